// Dijkstra's algorithm over (cell, heading), one cell at a time. Heading 4 is standing still.
#include <cstdio>
#include <queue>
#include <tuple>

char ice[503][503];
bool done[503][503][5];
const int DX[] = {0, 1, 0, -1}, DY[] = {-1, 0, 1, 0};

int main() {
    int width, height;
    scanf("%d %d", &width, &height);
    std::priority_queue<std::tuple<int, int, int, int>> queue;
    for (int y = 1; y <= height; y++) {
        scanf("%s", ice[y] + 1);
        for (int x = 1; x <= width; x++)
            if (ice[y][x] == 'T') queue.emplace(0, x, y, 4);
    }
    while (!queue.empty()) {
        auto [minusTime, x, y, heading] = queue.top();
        queue.pop();
        if (done[y][x][heading]) continue;
        done[y][x][heading] = true;
        if (ice[y][x] == 'E') return printf("%d\n", -minusTime), 0;
        for (int d = 0; d < 4; d++) {
            if (heading != 4 && heading != d) continue;
            char next = ice[y + DY[d]][x + DX[d]];
            int cost = next >= '0' && next <= '9' ? next - '0' : 0;
            if (next == 'R') queue.emplace(minusTime, x, y, 4);
            else if (next && next != 'H') queue.emplace(minusTime - cost, x + DX[d], y + DY[d], d);
        }
    }
    puts("-1");
}
