"""Wrong: it takes cells from the end of its list, which makes the search depth-first."""

rows = [input() for _ in range(int(input().split()[0]))]
cells = {complex(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"}
start, goal = (next(at for at, cell in cells.items() if cell == marker) for marker in "AB")
routes, waiting = {start: ""}, [start]
while waiting and goal not in routes:
    at = waiting.pop()
    for letter, step in zip("LRUD", (-1, 1, -1j, 1j)):
        if at + step in cells and at + step not in routes:
            routes[at + step] = routes[at] + letter
            waiting.append(at + step)
print(f"YES\n{len(routes[goal])}\n{routes[goal]}" if goal in routes else "NO")
