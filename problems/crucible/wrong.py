"""Wrong: a cell is done for a heading, however many steps have been taken in it."""

import heapq
import sys

city = sys.stdin.read().split()
done: set[tuple[int, int, int, int]] = set()
queue = [(0, 0, 0, 0, 0, 0)]
while queue:
    loss, straight, y, x, dy, dx = heapq.heappop(queue)
    if y == x == len(city) - 1:
        print(loss)
        break
    if (y, x, dy, dx) not in done:
        done.add((y, x, dy, dx))
        for step in {(0, 1), (1, 0), (0, -1), (-1, 0)} - {(-dy, -dx)}:
            row, column, count = y + step[0], x + step[1], straight + 1 if step == (dy, dx) else 1
            if 0 <= min(row, column) and max(row, column) < len(city) and count <= 3:
                heapq.heappush(queue, (loss + int(city[row][column]), count, row, column, *step))
