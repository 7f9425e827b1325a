// An arrow must be turned if no other lies ahead of it, and cannot be if none lies in any heading.
#include <cstdio>

char grid[101][101];
int height, width;
const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};

bool seesArrow(int x, int y, int d) {
    for (x += DX[d], y += DY[d]; x >= 0 && y >= 0 && x < width && y < height; x += DX[d], y += DY[d])
        if (grid[y][x] != '.') return true;
    return false;
}

int main() {
    int cases;
    scanf("%d", &cases);
    for (int number = 1; number <= cases; number++) {
        scanf("%d %d", &height, &width);
        for (int y = 0; y < height; y++) scanf("%s", grid[y]);
        int turns = 0, alone = 0;
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++) {
                if (grid[y][x] == '.') continue;
                int seen = 0;
                for (int d = 0; d < 4; d++) {
                    if (seesArrow(x, y, d)) seen++;
                    else if (grid[y][x] == "^>v<"[d]) turns++;
                }
                alone += !seen;
            }
        if (alone) printf("Case #%d: IMPOSSIBLE\n", number);
        else printf("Case #%d: %d\n", number, turns);
    }
}
