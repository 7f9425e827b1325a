// A walk with more steps than there are cells has gone round.
#include <cstdio>

char map[101][101];

int main() {
    int height, width, x = 0, y = 0;
    scanf("%d %d", &height, &width);
    for (int row = 0; row < height; row++) scanf("%s", map[row]);
    for (int steps = 0; steps < height * width; steps++) {
        char cell = map[y][x];
        if (cell == 'A' || cell == 'B') return puts(cell == 'A' ? "sushi" : "samuraj"), 0;
        x += (cell == '>') - (cell == '<');
        y += (cell == 'v') - (cell == '^');
    }
    puts("cykel");
}
