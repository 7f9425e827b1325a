// Reads an input that keeps the file's other rules, and exits with 0 if the walk stays on the grid.
#include <cstdio>

char rows[103][103];

int main() {
    int height, row = 1, column = 1;
    scanf("%d %*d", &height);
    for (int y = 1; y <= height; y++) scanf("%s", rows[y] + 1);
    for (;;) {
        char cell = rows[row][column];
        rows[row][column] = '+';
        switch (cell) {
            case '>': column++; break;
            case '<': column--; break;
            case 'v': row++; break;
            case '^': row--; break;
            case 0: return puts("the walk leaves the grid"), 1;
            default: return 0;
        }
    }
}
