// Breadth-first search in which one step is a whole ray.
#include <cstdio>
#include <vector>

char field[103][103];
int rays[103][103];
struct Cell { int x, y; };

int main() {
    int width, height;
    scanf("%d %d", &width, &height);
    std::vector<Cell> ends;
    for (int y = 1; y <= height; y++) {
        scanf("%s", field[y] + 1);
        for (int x = 1; x <= width; x++)
            if (field[y][x] == 'C') ends.push_back({x, y});
    }
    std::vector<Cell> lit = {ends[0]};
    rays[ends[0].y][ends[0].x] = 1;
    for (size_t next = 0; next < lit.size(); next++)
        for (Cell step : {Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            Cell from = lit[next];
            for (int x = from.x, y = from.y; field[y][x] && field[y][x] != '*'; x += step.x, y += step.y)
                if (!rays[y][x]) rays[y][x] = rays[from.y][from.x] + 1, lit.push_back({x, y});
        }
    int found = rays[ends[1].y][ends[1].x];
    printf("%d\n", found ? found - 2 : -1);
}
