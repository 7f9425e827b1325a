// Exits with 42 if standard input is a legal board in the exact format, and with 43 if not.
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

const int MIN_WIDTH = {{ smallest.width }}, MAX_WIDTH = {{ largest.width }};
const int MIN_HEIGHT = {{ smallest.height }}, MAX_HEIGHT = {{ largest.height }};
const std::string FLOORS = "{{ floors }}", OBSTACLES = "{{ obstacles }}";
// Each marker as often as a board has it.
const std::string MARKERS = "{{ markers }}";

std::string text;
std::size_t at = 0;

void require(bool holds, const char* rule) {
    if (holds) return;
    std::cerr << "at byte " << at << ": " << rule << '\n';
    std::exit(43);
}

char peek() { return at < text.size() ? text[at] : '\0'; }

bool has(const std::string& symbols, char symbol) {
    return symbols.find(symbol) != std::string::npos;
}

int side(int least, int most, char after) {
    require(peek() != '0', "a side does not start with 0");
    int value = 0;
    while (has("0123456789", peek()) && value <= most) value = 10 * value + (text[at++] - '0');
    require(least <= value && value <= most, "a side is a number within the limits");
    require(peek() == after, "the first line is two numbers with one space between");
    at++;
    return value;
}
{% if promises_route %}
// With a mirror on any free cell, a route exists exactly when free cells join the markers.
bool joined(std::string cells, int stride) {
    std::vector<int> waiting = {int(cells.find_first_of(MARKERS))};
    while (!waiting.empty()) {
        const int cell = waiting.back();
        waiting.pop_back();
        if (cell < 0 || cell >= int(cells.size()) || has(OBSTACLES + '\n', cells[cell])) continue;
        cells[cell] = '\n';
        waiting.insert(waiting.end(), {cell - 1, cell + 1, cell - stride, cell + stride});
    }
    return cells.find_first_of(MARKERS) == std::string::npos;
}
{% endif %}
int main() {
    text.assign(std::istreambuf_iterator<char>(std::cin), {});
    const int width = side(MIN_WIDTH, MAX_WIDTH, ' ');
    const int height = side(MIN_HEIGHT, MAX_HEIGHT, '\n');
    std::string unseen = MARKERS;
    for (int y = 0; y < height; y++, at++) {
        for (int x = 0; x < width; x++, at++) {
            if (has(FLOORS, peek()) || has(OBSTACLES, peek())) continue;
            require(has(unseen, peek()), "a cell is a floor, an obstacle or a marker not yet seen");
            unseen.erase(unseen.find(peek()), 1);
        }
        require(peek() == '\n', "a row ends with a line feed");
    }
    require(at == text.size(), "nothing follows the last row");
    require(unseen.empty(), "every marker is on the board");
{%- if promises_route %}
    require(joined(text.substr(text.find('\n') + 1), width + 1), "there is a route");
{%- endif %}
    return 42;
}
