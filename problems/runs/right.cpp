// Breadth-first search. A run ends at a cell that was reached earlier, which can do the rest itself.
#include <cstdio>
#include <queue>

char gym[1003][1003];
int runs[1003][1003];
const int DX[] = {1, 0, -1, 0}, DY[] = {0, 1, 0, -1};

int main() {
    int height, width, k, fromY, fromX, toY, toX;
    scanf("%d %d %d", &height, &width, &k);
    for (int y = 1; y <= height; y++) scanf("%s", gym[y] + 1);
    scanf("%d %d %d %d", &fromY, &fromX, &toY, &toX);
    std::queue<std::pair<int, int>> queue;
    runs[fromY][fromX] = 1;
    for (queue.push({fromX, fromY}); !queue.empty(); queue.pop()) {
        auto [startX, startY] = queue.front();
        int own = runs[startY][startX];
        for (int d = 0; d < 4; d++)
            for (int length = 1; length <= k; length++) {
                int x = startX + length * DX[d], y = startY + length * DY[d];
                if (gym[y][x] != '.') break;
                if (runs[y][x] && runs[y][x] <= own) break;
                if (!runs[y][x]) runs[y][x] = own + 1, queue.push({x, y});
            }
    }
    printf("%d\n", runs[toY][toX] - 1);
}
