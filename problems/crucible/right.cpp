// Dijkstra's algorithm over (cell, axis of the next move), where a move is one to three steps.
#include <cstdio>
#include <queue>
#include <tuple>

char city[142][142];
bool done[142][142][2];

int main() {
    int side = 0;
    while (scanf("%s", city[side]) == 1) side++;
    std::priority_queue<std::tuple<int, int, int, int>> moves;
    for (int axis : {0, 1}) moves.emplace(0, 0, 0, axis);
    for (;;) {
        auto [minusLoss, fromX, fromY, axis] = moves.top();
        moves.pop();
        if (fromX == side - 1 && fromY == side - 1) return printf("%d\n", -minusLoss), 0;
        if (done[fromY][fromX][axis]) continue;
        done[fromY][fromX][axis] = true;
        for (int sign : {1, -1})
            for (int steps = 1, sum = minusLoss; steps <= 3; steps++) {
                int x = fromX + sign * steps * (1 - axis), y = fromY + sign * steps * axis;
                if (x < 0 || y < 0 || x >= side || y >= side) break;
                moves.emplace(sum -= city[y][x] - '0', x, y, 1 - axis);
            }
    }
}
