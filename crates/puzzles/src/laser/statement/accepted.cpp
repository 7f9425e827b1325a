// Breadth-first search over (cell, heading) with a deque: going straight on is free and goes to
// the front, and a turn costs a mirror and goes to the back.
#include <algorithm>
#include <array>
#include <deque>
#include <iostream>
#include <string>
#include <vector>

struct Beam {
    int cell, heading, mirrors;
};

const int NEVER = 1000000000;

int main() {
    int width, height;
    std::cin >> width >> height;
    // A ring of walls stands for the edge.
    const int stride = width + 2;
    std::string cells(stride * (height + 2), '*');
    for (int y = 1; y <= height; y++) {
        std::string row;
        std::cin >> row;
        cells.replace(y * stride + 1, width, row);
    }
    const int steps[4] = {-stride, 1, stride, -1};
    const int source = cells.find('C'), target = cells.rfind('C');

    std::vector<std::array<int, 4>> best(cells.size(), {NEVER, NEVER, NEVER, NEVER});
    const auto fewest = [&](int cell) {
        return *std::min_element(best[cell].begin(), best[cell].end());
    };
    std::deque<Beam> beams;
    for (int heading = 0; heading < 4; heading++) {
        best[source][heading] = 0;
        beams.push_back({source, heading, 0});
    }
    while (!beams.empty()) {
        const Beam beam = beams.front();
        beams.pop_front();
        for (const int way : {beam.heading, beam.heading ^ 1, beam.heading ^ 3}) {
            const bool turns = way != beam.heading;
            const int next = beam.cell + steps[way], mirrors = beam.mirrors + turns;
            if (cells[next] == '*' || mirrors >= best[next][way]) continue;
            best[next][way] = mirrors;
            beams.insert(turns ? beams.end() : beams.begin(), {next, way, mirrors});
        }
    }
    std::cout << fewest(target) << '\n';
}
