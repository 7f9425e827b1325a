"""Wrong: a run stops at any cell that has been reached, even by just as many runs."""

height, width, k = map(int, input().split())
gym = [input() for _ in range(height)]
from_y, from_x, to_y, to_x = (int(word) - 1 for word in input().split())
runs, queue = {(from_y, from_x): 0}, [(from_y, from_x)]
for start in queue:
    for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        for length in range(1, k + 1):
            y, x = start[0] + length * dy, start[1] + length * dx
            if not (0 <= y < height and 0 <= x < width) or gym[y][x] == "#" or (y, x) in runs:
                break
            runs[y, x] = runs[start] + 1
            queue.append((y, x))
print(runs.get((to_y, to_x), -1))
