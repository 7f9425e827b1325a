"""Wrong: a ray stops at a cell that another has lit, though it could cross it."""

rows = [input() for _ in range(int(input().split()[1]))]
free = {complex(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "*"}
source, target = [at for at, cell in free.items() if cell == "C"]
mirrors, lit = {source: -1}, [source]
for start in lit:
    for step in (1, 1j, -1, -1j):
        at = start + step
        while at in free and at not in mirrors:
            mirrors[at] = mirrors[start] + 1
            lit.append(at)
            at += step
print(mirrors.get(target, -1))
