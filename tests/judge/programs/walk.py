"""Walking, from standard input or by the GPPC's command line."""

import heapq
import math
import sys
import time

Cell = tuple[int, int]
DIAGONAL = math.sqrt(2)


def route(free: set[Cell], start: Cell, goal: Cell) -> list[Cell]:
    parents: dict[Cell, Cell] = {}
    heap = [(0.0, start, start)]
    while heap and goal not in parents:
        cost, (x, y), parent = heapq.heappop(heap)
        if (x, y) in parents:
            continue
        parents[x, y] = parent
        for to in [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]:
            if to in free and to not in parents and (x, to[1]) in free and (to[0], y) in free:
                step = DIAGONAL if to[0] != x and to[1] != y else 1
                heapq.heappush(heap, (cost + step, to, (x, y)))
    cells = [goal] if goal in parents and goal != start else []
    while cells and cells[-1] != start:
        cells.append(parents[cells[-1]])
    return cells[::-1]


def cells_of(rows: list[str], symbols: str) -> set[Cell]:
    return {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in symbols}


def answer_board() -> None:
    rows = sys.stdin.read().split()[2:]
    cells = route(cells_of(rows, ".SG"), min(cells_of(rows, "S")), min(cells_of(rows, "G")))
    print(sum(map(math.dist, cells, cells[1:])) if cells else -1)


def answer_scenario(scenario: str) -> None:
    with open("index_data/rows") as index, open(scenario) as lines, open("result.csv", "w") as out:
        free = cells_of(index.read().split(), ".")
        print("map,scen,experiment_id,time_cost", file=out)
        for number, line in enumerate(lines.readlines()[1:]):
            x, y, to_x, to_y = map(int, line.split()[4:8])
            began = time.perf_counter_ns()
            cells = route(free, (x, y), (to_x, to_y))
            print(f"m,s,{number},{time.perf_counter_ns() - began}", file=out)
            print(x, y, to_x, to_y, "valid", len(cells), *(n for cell in cells for n in cell), 0)


if len(sys.argv) == 1:
    answer_board()
elif sys.argv[1] == "-pre":
    with open(sys.argv[2]) as source, open("index_data/rows", "w") as copy:
        copy.writelines(source.readlines()[4:])
else:
    answer_scenario(sys.argv[3])
