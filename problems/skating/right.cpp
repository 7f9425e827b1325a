// Slides from every stop that can be reached, and counts the cells on the way.
#include <cstdio>
#include <vector>

const int ROW = 201;
char rink[ROW * ROW];
bool touched[ROW * ROW], stopped[ROW * ROW];

int main() {
    int height, count = 0;
    scanf("%d %*d", &height);
    for (int y = 0; y < height; y++) scanf("%s", rink + y * ROW);
    std::vector<int> stops = {ROW + 1};
    for (size_t head = 0; head < stops.size(); head++)
        for (int step : {1, ROW, -1, -ROW}) {
            int at = stops[head];
            for (; rink[at] == '.'; at += step) count += !touched[at], touched[at] = true;
            at -= step;
            if (!stopped[at]) stopped[at] = true, stops.push_back(at);
        }
    printf("%d\n", count);
}
