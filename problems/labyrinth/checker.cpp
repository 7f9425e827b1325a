// Called with the paths of the input, the output and the answer. It exits with 0 if the output is right.
#include <fstream>
#include <iostream>
#include <vector>

int refuse(const char* why) {
    std::cerr << why << "\n";
    return 1;
}

int main(int, char** paths) {
    std::ifstream input(paths[1]), output(paths[2]), answer(paths[3]);
    size_t height, width, x = 0, y = 0, length = 0, shortest = 0;
    input >> height >> width;
    std::vector<std::string> rows(height);
    for (size_t row = 0; row < height; row++)
        if (input >> rows[row] && rows[row].find('A') < width) y = row, x = rows[row].find('A');
    std::string said, right, route;
    output >> said >> length >> route;
    answer >> right >> shortest;
    if (said != right) return refuse("YES and NO are mixed up");
    if (said == "NO") return 0;
    if (route.size() != length) return refuse("the route has another length than is stated");
    for (char step : route) {
        x += (step == 'R') - (step == 'L'), y += (step == 'D') - (step == 'U');
        if (x >= width || y >= height || rows[y][x] == '#') return refuse("the route leaves the floor");
    }
    if (rows[y][x] != 'B') return refuse("the route does not end at B");
    return length > shortest ? refuse("there is a shorter route") : 0;
}
