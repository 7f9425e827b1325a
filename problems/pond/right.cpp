// Breadth-first search by levels. A stroke passes over cells of the next level, but of no earlier one.
#include <cstdio>
#include <vector>

int main() {
    int height, width, k, fromY, fromX, toY, toX;
    scanf("%d %d %d %d %d %d %d", &height, &width, &k, &fromY, &fromX, &toY, &toX);
    int row = width + 2, goal = toY * row + toX;
    std::vector<char> pond(row * (height + 2));
    for (int y = 1; y <= height; y++) scanf("%s", &pond[y * row + 1]);
    std::vector<int> level = {fromY * row + fromX}, next;
    for (int strokes = 0; !level.empty(); strokes++, level.swap(next), next.clear()) {
        for (int at : level) pond[at] = '@';
        if (pond[goal] == '@') return printf("%d\n", strokes), 0;
        for (int start : level)
            for (int step : {1, row, -1, -row})
                for (int left = k, at = start + step; left && pond[at] && pond[at] != '@'; left--, at += step)
                    if (pond[at] == '.') pond[at] = '+', next.push_back(at);
    }
    puts("-1");
}
