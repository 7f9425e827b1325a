"""Wrong: the first slide to reach the exit is taken for the best."""

import heapq


def least_time(rows: list[str]) -> int:
    cells = {complex(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    queue = [(0, at.real, at.imag) for at, cell in cells.items() if cell == "T"]
    done: set[complex] = set()
    while queue:
        time, x, y = heapq.heappop(queue)
        if complex(x, y) in done:
            continue
        done.add(complex(x, y))
        for step in (1, -1, 1j, -1j):
            at, total = complex(x, y), time
            while (ahead := cells.get(at + step, "H")) not in "RHE":
                at, total = at + step, total + int(ahead.replace("T", "0"))
            if ahead == "E":
                return total
            if ahead == "R":
                heapq.heappush(queue, (total, at.real, at.imag))
    return -1


print(least_time([input() for _ in range(int(input().split()[1]))]))
