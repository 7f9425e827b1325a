// Dijkstra's algorithm over the stops.
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

const int INF = 2000000000;
const int DX[] = {1, -1, 0, 0}, DY[] = {0, 0, 1, -1};

int main() {
    int w, h;
    cin >> w >> h;
    vector<string> rows(h);
    vector<int> best(w * h + 250000, INF);
    priority_queue<tuple<int, int, int>> heap;
    for (int y = 0; y < h; y++) {
        cin >> rows[y];
        for (int x = 0; x < w; x++)
            if (rows[y][x] == 'T') heap.push({0, x, y});
    }
    while (!heap.empty()) {
        auto [minusTime, fromX, fromY] = heap.top();
        heap.pop();
        if (rows[fromY][fromX] == 'E') return cout << -minusTime << '\n', 0;
        for (int d = 0; d < 4; d++) {
            int x = fromX, y = fromY, time = -minusTime;
            char ahead = 0;
            while (ahead != 'E') {
                int nx = x + DX[d], ny = y + DY[d];
                ahead = nx < 0 || ny < 0 || nx >= w || ny >= h ? 'H' : rows[ny][nx];
                if (ahead == 'R' || ahead == 'H') break;
                x = nx, y = ny;
                time += ahead >= '0' && ahead <= '9' ? ahead - '0' : 0;
            }
            if (ahead == 'H') continue;
            int &known = best[y * w + x];
            if (time < known) known = time, heap.push({-time, x, y});
        }
    }
    cout << "-1\n";
}
