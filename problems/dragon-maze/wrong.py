"""Wrong: the sums of one case are still there in the next."""

best: dict[tuple[int, int], int] = {}
for number in range(1, int(input()) + 1):
    height = int(input().split()[0])
    from_y, from_x, to_y, to_x = map(int, input().split())
    rooms = {(y, x): int(word) for y in range(height) for x, word in enumerate(input().split()) if word != "-1"}
    steps, queue = {(from_y, from_x): 0}, [(from_y, from_x)]
    best[from_y, from_x] = rooms[from_y, from_x]
    for y, x in queue:
        for room in rooms.keys() & {(y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)}:
            if room not in steps:
                steps[room] = steps[y, x] + 1
                queue.append(room)
            if steps[room] == steps[y, x] + 1:
                best[room] = max(best.get(room, 0), best[y, x] + rooms[room])
    print(f"Case #{number}:", best[to_y, to_x] if (to_y, to_x) in steps else "Mission Impossible.")
