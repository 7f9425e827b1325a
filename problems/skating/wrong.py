"""Wrong: it does not slide in a heading whose first cell an earlier slide has touched."""

rink = [input() for _ in range(int(input().split()[0]))]
touched, stops = {(1, 1)}, [(1, 1)]
for stop in stops:
    for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        y, x = stop
        if rink[y + dy][x + dx] == "." and (y + dy, x + dx) not in touched:
            while rink[y + dy][x + dx] == ".":
                y, x = y + dy, x + dx
                touched.add((y, x))
            stops.append((y, x))
print(len(touched))
