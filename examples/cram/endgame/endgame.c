/* Plays at random until few enough places are left to search them all, and perfectly from then on. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEARCHED = 22, REMEMBERED = 1 << 18 };

typedef struct { int x1, y1, x2, y2; } Move;

static char covered[257][257];
static Move places[2 * 255 * 255];
static int count;
static uint32_t overlaps[SEARCHED]; /* bit j of entry i: places i and j share a cell */
static struct { uint32_t open; char wins; } known[REMEMBERED];

static int fits(Move m) { return !covered[m.x1][m.y1] && !covered[m.x2][m.y2]; }
static void cover(Move m) { covered[m.x1][m.y1] = covered[m.x2][m.y2] = 1; }
static int has(Move m, int x, int y) { return (m.x1 == x && m.y1 == y) || (m.x2 == x && m.y2 == y); }

/* Whether the player to move wins, with the places in `open` still free. */
static int wins(uint32_t open) {
    uint32_t slot = open * 2654435761u >> 14;
    if (known[slot].open == open) return known[slot].wins;
    int found = 0;
    for (int i = 0; i < count && !found; i++) found = (open >> i & 1) && !wins(open & ~overlaps[i]);
    known[slot].open = open;
    return known[slot].wins = (char)found;
}

static Move choose(void) {
    static int searching;
    if (!searching) {
        for (int i = count - 1; i >= 0; i--)
            if (!fits(places[i])) places[i] = places[--count];
        if (count > SEARCHED) return places[rand() % count];
        searching = 1;
        for (int i = 0; i < count; i++)
            for (int j = 0; j < count; j++)
                if (has(places[j], places[i].x1, places[i].y1) || has(places[j], places[i].x2, places[i].y2))
                    overlaps[i] |= 1u << j;
    }
    uint32_t open = 0;
    int best = 0;
    for (int i = 0; i < count; i++)
        if (fits(places[i])) open |= 1u << i, best = i;
    for (int i = 0; i < count; i++)
        if ((open >> i & 1) && !wins(open & ~overlaps[i])) best = i;
    return places[best];
}

int main(void) {
    char line[64];
    int size;
    if (getenv("LUDARIUM_SEED")) srand((unsigned)atoi(getenv("LUDARIUM_SEED")));
    if (!fgets(line, sizeof line, stdin)) return 1;
    puts("PONG");
    fflush(stdout);
    if (!fgets(line, sizeof line, stdin) || sscanf(line, "%d", &size) != 1) return 1;
    for (int x = 1; x <= size; x++)
        for (int y = 1; y < size; y++) {
            places[count++] = (Move){x, y, x, y + 1};
            places[count++] = (Move){y, x, y + 1, x};
        }
    for (Move m; fgets(line, sizeof line, stdin);) {
        if (sscanf(line, "%d %d %d %d", &m.x1, &m.y1, &m.x2, &m.y2) == 4) cover(m);
        else if (line[0] != 'Z') break;
        cover(m = choose());
        printf("%d %d %d %d\n", m.x1, m.y1, m.x2, m.y2);
        fflush(stdout);
    }
    return 0;
}
