// Breadth-first search, in which each cell keeps the best sum of all its shortest walks.
#include <cstdio>
#include <cstring>
#include <vector>

const int ROW = 102;
int power[ROW * ROW], steps[ROW * ROW], best[ROW * ROW];

int main() {
    int cases;
    scanf("%d", &cases);
    for (int number = 1; number <= cases; number++) {
        int height, width, fromY, fromX, toY, toX;
        scanf("%d %d %d %d %d %d", &height, &width, &fromY, &fromX, &toY, &toX);
        memset(power, -1, sizeof power);
        memset(steps, 0, sizeof steps);
        memset(best, 0, sizeof best);
        for (int y = 1; y <= height; y++)
            for (int x = 1; x <= width; x++) scanf("%d", &power[y * ROW + x]);
        int from = (fromY + 1) * ROW + fromX + 1, to = (toY + 1) * ROW + toX + 1;
        std::vector<int> queue = {from};
        steps[from] = 1, best[from] = power[from];
        for (size_t head = 0; head < queue.size(); head++)
            for (int step : {1, ROW, -1, -ROW}) {
                int at = queue[head], next = at + step;
                if (power[next] < 0) continue;
                if (!steps[next]) steps[next] = steps[at] + 1, queue.push_back(next);
                if (steps[next] == steps[at] + 1 && best[at] + power[next] > best[next])
                    best[next] = best[at] + power[next];
            }
        if (steps[to]) printf("Case #%d: %d\n", number, best[to]);
        else printf("Case #%d: Mission Impossible.\n", number);
    }
}
