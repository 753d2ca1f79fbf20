/* A Cram player that speaks all three dialects. Make choose() cleverer. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int x1, y1, x2, y2; } Move; /* columns and rows, from 0 */

static int size;
static bool wraps;
static bool covered[255][255]; /* [column][row] */

static bool is_free(int x, int y) {
    return (wraps || (x < size && y < size)) && !covered[x % size][y % size];
}

/* Called only when there is a legal move. Debug with fprintf(stderr, ...). */
static Move choose(void) {
    for (int cell = rand() % (size * size);; cell = (cell + 1) % (size * size)) {
        int x = cell % size, y = cell / size;
        if (is_free(x, y) && is_free(x + 1, y)) return (Move){x, y, (x + 1) % size, y};
        if (is_free(x, y) && is_free(x, y + 1)) return (Move){x, y, x, (y + 1) % size};
    }
}

static int numbers_in(char *line, int *numbers) {
    int count = 0;
    while (*line) {
        if (isdigit((unsigned char)*line)) numbers[count++] = (int)strtol(line, &line, 10);
        else line++;
    }
    return count;
}

int main(void) {
    static char line[1 << 20];
    static int numbers[1 << 18];
    const char *notation = "%dx%d_%dx%d\n";
    const char *seed = getenv("LUDARIUM_SEED"); /* so that a game can be played again */
    int origin = 0;
    bool after_bare_size = false;
    if (seed) srand((unsigned)atoi(seed));
    for (; fgets(line, sizeof line, stdin); fflush(stdout)) {
        int count = numbers_in(line, numbers);
        bool greeting = size == 0;
        if (strncmp(line, "PING", 4) == 0) {
            notation = "%d %d %d %d\n";
            origin = 1;
            puts("PONG");
            continue;
        }
        if (greeting) {
            size = numbers[0];
        } else if (after_bare_size && strchr("{\r\n", line[0])) {
            notation = "{%d;%d},{%d;%d}\n";
            wraps = greeting = true;
        } else if (count == 0 && strncmp(line, "ZACZYNAJ", 8) != 0 && strncmp(line, "START", 5) != 0) {
            break;
        }
        after_bare_size = count == 1 && origin == 0;
        for (int i = count % 2; i < count; i += 2) covered[numbers[i] - origin][numbers[i + 1] - origin] = true;
        if (!greeting) {
            Move move = choose();
            covered[move.x1][move.y1] = covered[move.x2][move.y2] = true;
            printf(notation, move.x1 + origin, move.y1 + origin, move.x2 + origin, move.y2 + origin);
        } else if (origin == 0) {
            puts("ok");
        }
    }
    return 0;
}
