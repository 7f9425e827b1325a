// Dijkstra's algorithm over (cell, heading), one cell at a time, so that slides which share a
// corridor are followed only once.
#include <functional>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

using Arrival = std::pair<int, int>;  // A time, and 4 * cell + heading.
using Queue = std::priority_queue<Arrival, std::vector<Arrival>, std::greater<Arrival>>;

const int NEVER = 1000000000;

int main() {
    int width, height;
    std::cin >> width >> height;
    // A ring of holes stands for the edge.
    const int stride = width + 2;
    std::string cells(stride * (height + 2), 'H');
    for (int y = 1; y <= height; y++) {
        std::string row;
        std::cin >> row;
        cells.replace(y * stride + 1, width, row);
    }
    const int steps[4] = {-stride, 1, stride, -1};
    const int start = cells.find('T');
    cells[start] = '0';

    std::vector<int> best(4 * cells.size(), NEVER);
    Queue queue;
    for (int heading = 0; heading < 4; heading++) {
        best[4 * start + heading] = 0;
        queue.push({0, 4 * start + heading});
    }
    while (!queue.empty()) {
        const auto [time, state] = queue.top();
        queue.pop();
        const int cell = state / 4, heading = state % 4;
        if (cells[cell] == 'E') {
            std::cout << time << '\n';
            return 0;
        }
        const char ahead = cells[cell + steps[heading]];
        const bool stops = ahead == 'R';
        for (int way = 0; way < 4; way++) {
            const int next = cell + steps[way];
            if ((way != heading && !stops) || cells[next] == 'R' || cells[next] == 'H') continue;
            const int arrival = time + (cells[next] == 'E' ? 0 : cells[next] - '0');
            if (arrival < best[4 * next + way]) {
                best[4 * next + way] = arrival;
                queue.push({arrival, 4 * next + way});
            }
        }
    }
    std::cout << "-1\n";
}
