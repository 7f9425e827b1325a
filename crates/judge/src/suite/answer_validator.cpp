// Exits with 42 if standard input is one possible answer on a line, and with 43 if not.
#include <iostream>
#include <iterator>
#include <string>

const bool MAY_HAVE_NO_ROUTE = {{ "false" if promises_route else "true" }};

int main() {
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    const std::size_t digits = text.find_first_not_of("0123456789");
    const bool is_number = 1 <= digits && digits <= 9 && text.substr(digits) == "\n" &&
                           (text[0] != '0' || digits == 1);
    if (is_number || (MAY_HAVE_NO_ROUTE && text == "-1\n")) return 42;
    std::cerr << "an answer is one number and a line feed\n";
    return 43;
}
