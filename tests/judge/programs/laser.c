/* Round after round, every cell that is lit lights all that it can see. */
#include <stdio.h>

static char cells[102][103];
static int moves[102][102], queue[10001][2];

int main(void) {
    int w, h, head = 0, tail = 0, targetX = 0, targetY = 0;
    if (scanf("%d %d", &w, &h) != 2) return 1;
    for (int y = 1; y <= h; y++) {
        if (scanf("%s", cells[y] + 1) != 1) return 1;
        for (int x = 1; x <= w; x++) {
            if (cells[y][x] != 'C') continue;
            if (tail == 0) queue[0][0] = x, queue[tail++][1] = y, moves[y][x] = 1;
            targetX = x, targetY = y;
        }
    }
    for (; head < tail; head++) {
        int fromX = queue[head][0], fromY = queue[head][1];
        for (int d = 0; d < 4; d++) {
            int dx = (d == 0) - (d == 1), dy = (d == 2) - (d == 3);
            for (int x = fromX + dx, y = fromY + dy; cells[y][x] && cells[y][x] != '*'; x += dx, y += dy) {
                if (moves[y][x]) continue;
                moves[y][x] = moves[fromY][fromX] + 1;
                queue[tail][0] = x, queue[tail++][1] = y;
            }
        }
    }
    printf("%d\n", moves[targetY][targetX] - 2);
    return 0;
}
