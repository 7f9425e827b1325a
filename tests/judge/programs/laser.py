# A deque over (cell, heading).
import sys
from collections import deque

INF = 10**9
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
words = sys.stdin.read().split()
width, height, rows = int(words[0]), int(words[1]), words[2:]
ends = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "C"]
source, target = ends[0], ends[1]
best = {(*source, heading): 0 for heading in range(4)}
beams = deque((*state, 0) for state in best)
while beams:
    x, y, heading, mirrors = beams.popleft()
    if mirrors > best[x, y, heading]:
        continue
    for way in (heading, heading ^ 1, heading ^ 3):
        nx, ny, count = x + STEPS[way][0], y + STEPS[way][1], mirrors + (way != heading)
        if 0 <= nx < width and 0 <= ny < height and rows[ny][nx] != "*":
            if count < best.get((nx, ny, way), INF):
                best[nx, ny, way] = count
                (beams.appendleft if way == heading else beams.append)((nx, ny, way, count))
print(min(best.get((*target, heading), INF) for heading in range(4)))
