// Breadth-first search from B, so that each cell knows its first step towards it.
#include <cstdio>
#include <string>
#include <vector>

const int ROW = 1003, STEPS[] = {1, ROW, -1, -ROW};
char map[ROW * ROW];
int towards[ROW * ROW];

int main() {
    int height, width, start = 0;
    scanf("%d %d", &height, &width);
    for (int y = 1; y <= height; y++) scanf("%s", map + y * ROW + 1);
    std::vector<int> queue;
    for (int at = 0; at < (height + 1) * ROW; at++) {
        if (map[at] == 'A') start = at;
        if (map[at] == 'B') queue.push_back(at);
    }
    for (size_t head = 0; head < queue.size(); head++)
        for (int d = 0; d < 4; d++) {
            int next = queue[head] - STEPS[d];
            if (map[next] == '.' || map[next] == 'A') map[next] = '+', towards[next] = d, queue.push_back(next);
        }
    if (map[start] == 'A') return puts("NO"), 0;
    std::string route;
    for (int at = start; map[at] != 'B'; at += STEPS[towards[at]]) route += "RDLU"[towards[at]];
    printf("YES\n%zu\n%s\n", route.size(), route.c_str());
}
