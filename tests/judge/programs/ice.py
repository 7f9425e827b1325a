# Dijkstra's algorithm over the stops. A slide is two searches in a string and a difference of sums.
import heapq
import sys
from itertools import accumulate

TIMES = bytes.maketrans(b"0123456789TERH", bytes(range(10)) + bytes(4))
ENDS = bytes.maketrans(b"EH", b"RR")


def lane(cells):
    cells = b"H" + bytes(cells) + b"H"
    return cells, cells.translate(ENDS), list(accumulate(cells.translate(TIMES)))


def slides(lane, at):
    cells, ends, sums = lane
    ahead, behind = ends.find(b"R", at + 1), ends.rfind(b"R", 0, at)
    return (
        (cells[ahead], ahead - 1, sums[ahead] - sums[at]),
        (cells[behind], behind + 1, sums[at - 1] - sums[behind]),
    )


def main():
    rows = sys.stdin.buffer.read().split()[2:]
    lanes = [None] + [lane(row) for row in rows], [None] + [lane(column) for column in zip(*rows)]
    y = next(y for y, row in enumerate(rows, 1) if b"T" in row)
    x = rows[y - 1].index(b"T") + 1
    heap, done = [(0, 0, y, x), (0, 1, x, y)], set()
    while heap:
        time, axis, line, at = heapq.heappop(heap)
        if axis < 0:
            return time
        if (axis, line, at) not in done:
            done.add((axis, line, at))
            for blocker, stop, cost in slides(lanes[axis][line], at):
                if blocker == 69:
                    heapq.heappush(heap, (time + cost, -1, 0, 0))
                elif blocker == 82 and stop != at and (1 - axis, stop, line) not in done:
                    heapq.heappush(heap, (time + cost, 1 - axis, stop, line))
    return -1


print(main())
