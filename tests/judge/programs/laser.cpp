// A queue of beams, with a count for each cell and heading.
#include <algorithm>
#include <cstdio>
#include <queue>
using namespace std;

const int INF = 1000000000;
const int DX[] = {1, 0, -1, 0}, DY[] = {0, 1, 0, -1};
struct Beam { int x, y, d, mirrors; };
char cells[101][102];
int best[101][101][4];

int fewest(int x, int y) { return *min_element(best[y][x], best[y][x] + 4); }

int main() {
    int w, h, ends = 0, endX[2], endY[2];
    if (scanf("%d %d", &w, &h) != 2) return 0;
    for (int y = 0; y < h; y++) {
        if (scanf("%s", cells[y]) != 1) return 0;
        for (int x = 0; x < w; x++) {
            fill(best[y][x], best[y][x] + 4, INF);
            if (cells[y][x] == 'C') endX[ends] = x, endY[ends++] = y;
        }
    }
    queue<Beam> beams;
    for (int d = 0; d < 4; d++) {
        best[endY[0]][endX[0]][d] = 0;
        beams.push({endX[0], endY[0], d, 0});
    }
    for (; !beams.empty(); beams.pop()) {
        Beam beam = beams.front();
        for (int d = 0; d < 4; d++) {
            bool isSource = beam.x == endX[0] && beam.y == endY[0];
            if (d == (beam.d ^ 2) || (isSource && d != beam.d)) continue;
            int x = beam.x + DX[d], y = beam.y + DY[d], mirrors = beam.mirrors + (d != beam.d);
            if (x < 0 || y < 0 || x >= w || y >= h || cells[y][x] == '*') continue;
            if (mirrors < best[y][x][d]) {
                best[y][x][d] = mirrors;
                beams.push({x, y, d, mirrors});
            }
        }
    }
    printf("%d\n", fewest(endX[1], endY[1]));
}
