// Round after round, every cell that is lit lights all that it can see.
const [, , ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const ends = rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "C" ? [[x, y]] : [])));
const mirrors = rows.map((row) => Array(row.length).fill(null));
mirrors[ends[0][1]][ends[0][0]] = -1;
const lit = [ends[0]];
for (const [fromX, fromY] of lit) {
  for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
    for (let x = fromX + dx, y = fromY + dy; (rows[y]?.[x] ?? "*") !== "*"; x += dx, y += dy) {
      if (mirrors[y][x] !== null) continue;
      mirrors[y][x] = mirrors[fromY][fromX] + 1;
      lit.push([x, y]);
    }
  }
}
console.log(String(mirrors[ends[1][1]][ends[1][0]]));
