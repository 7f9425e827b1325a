// Dijkstra's algorithm, afresh for each case.
#include <cstdio>
#include <queue>
#include <vector>

const int FAR = 1000000000, DX[] = {1, 0, -1, 0}, DY[] = {0, 1, 0, -1};

int main() {
    for (int number = 1, side; scanf("%d", &side) == 1 && side; number++) {
        std::vector<int> cave(side * side), least(side * side, FAR);
        for (int& cell : cave) scanf("%d", &cell);
        std::priority_queue<std::pair<int, int>> queue;
        queue.push({-(least[0] = cave[0]), 0});
        while (!queue.empty()) {
            auto [minusSum, at] = queue.top();
            queue.pop();
            if (-minusSum > least[at]) continue;
            for (int d = 0; d < 4; d++) {
                int x = at % side + DX[d], y = at / side + DY[d], next = y * side + x;
                if (x < 0 || y < 0 || x >= side || y >= side) continue;
                if (least[at] + cave[next] < least[next]) queue.push({-(least[next] = least[at] + cave[next]), next});
            }
        }
        printf("Problem %d: %d\n", number, least.back());
    }
}
