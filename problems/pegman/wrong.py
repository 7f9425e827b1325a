"""Wrong: it looks for an arrow that leads off the grid only on the outer ring."""

for number in range(1, int(input()) + 1):
    rows = [input() for _ in range(int(input().split()[0]))]
    columns = ["".join(column) for column in zip(*rows)]
    arrows = [(row, columns[x]) for row in rows for x, cell in enumerate(row) if cell != "."]
    is_hopeless = any(len((row + column).replace(".", "")) == 2 for row, column in arrows)
    turns = rows[0].count("^") + rows[-1].count("v") + columns[0].count("<") + columns[-1].count(">")
    print(f"Case #{number}:", "IMPOSSIBLE" if is_hopeless else turns)
