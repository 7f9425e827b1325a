"""Wrong: one flag for each cell, so a walk that has broken its wall shuts out one that has not."""

height, width = map(int, input().split())
maze = [input() for _ in range(height)]
lengths, queue = {(0, 0): 1}, [(0, 0, 0)]
for y, x, broken in queue:
    for row, column in ((y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)):
        if 0 <= row < height and 0 <= column < width and (row, column) not in lengths:
            walls = broken + int(maze[row][column])
            if walls <= 1:
                lengths[row, column] = lengths[y, x] + 1
                queue.append((row, column, walls))
print(lengths.get((height - 1, width - 1), -1))
