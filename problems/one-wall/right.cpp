// Breadth-first search over (cell, walls broken).
#include <cstdio>
#include <queue>

char maze[1003][1003];
bool seen[1003][1003][2];
struct State { int x, y, broken, length; };
const int DX[] = {1, 0, -1, 0}, DY[] = {0, 1, 0, -1};

int main() {
    int height, width;
    scanf("%d %d", &height, &width);
    for (int y = 1; y <= height; y++) scanf("%s", maze[y] + 1);
    std::queue<State> queue;
    for (queue.push({1, 1, 0, 1}); !queue.empty(); queue.pop()) {
        State at = queue.front();
        if (at.x == width && at.y == height) return printf("%d\n", at.length), 0;
        for (int d = 0; d < 4; d++) {
            int x = at.x + DX[d], y = at.y + DY[d], broken = at.broken + (maze[y][x] == '1');
            if (!maze[y][x] || broken > 1 || seen[y][x][broken]) continue;
            seen[y][x][broken] = true;
            queue.push({x, y, broken, at.length + 1});
        }
    }
    puts("-1");
}
