"""Wrong: a stroke may jump over leaves, and only its last cell is looked at."""

height, width, k = map(int, input().split())
from_y, from_x, to_y, to_x = (int(word) - 1 for word in input().split())
pond = [input() for _ in range(height)]
strokes, queue = {(from_y, from_x): 0}, [(from_y, from_x)]
for y, x in queue:
    across = [(y, column) for column in range(max(0, x - k), min(width, x + k + 1))]
    down = [(row, x) for row in range(max(0, y - k), min(height, y + k + 1))]
    for row, column in across + down:
        if pond[row][column] == "." and (row, column) not in strokes:
            strokes[row, column] = strokes[y, x] + 1
            queue.append((row, column))
print(strokes.get((to_y, to_x), -1))
