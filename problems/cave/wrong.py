"""Wrong: it walks only right and down."""

for number, line in enumerate(iter(input, "0"), 1):
    least = [0] + [10**9] * (int(line) - 1)
    for _ in range(int(line)):
        for x, cell in enumerate(map(int, input().split())):
            least[x] = cell + min(least[max(x - 1, 0) : x + 1])
    print(f"Problem {number}: {least[-1]}")
