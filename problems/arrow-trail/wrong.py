"""Wrong: it takes a walk that is longer than the grid is wide and high for one that goes round."""

height, width = int(input()), int(input())
rows, at = [input() for _ in range(height)], 0j
for _ in range(height + width):
    at += {">": 1, "<": -1, "v": 1j, "^": -1j}.get(rows[int(at.imag)][int(at.real)], 0)
print({"A": "sushi", "B": "samuraj"}.get(rows[int(at.imag)][int(at.real)], "cykel"))
