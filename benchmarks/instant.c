/* A player that costs as little as one can: the first free place, with one read and one write a move. */
#include <unistd.h>

static char covered[257][257];

static char *put(char *at, int number, char after) {
    if (number > 99) *at++ = (char)('0' + number / 100);
    if (number > 9) *at++ = (char)('0' + number / 10 % 10);
    *at++ = (char)('0' + number % 10);
    *at++ = after;
    return at;
}

int main(void) {
    char input[256], reply[32];
    int size = 0, x = 1, y = 1, numbers[5] = {0}, count = 0, word = 0;
    for (ssize_t length; (length = read(0, input, sizeof input)) > 0;)
        for (char *at = input; at < input + length; at++) {
            if (*at >= 'A') word += 1;
            else if (*at >= '0') numbers[count] = 10 * numbers[count] + *at - '0';
            else if (*at == ' ') numbers[++count] = 0;
            if (*at != '\n') continue;
            if (word == 4 && write(1, "PONG\n", 5) < 0) return 1;
            if (word > 8 || (word == 8 && at[-1] == 'S')) return 0;
            if (word == 0 && count == 0) size = numbers[0];
            if (count == 3) covered[numbers[0]][numbers[1]] = covered[numbers[2]][numbers[3]] = 1;
            if (count == 3 || word == 8) {
                int right;
                while (right = x < size && !covered[x + 1][y], covered[x][y] || !(right || (y < size && !covered[x][y + 1])))
                    if (++x > size) x = 1, y++;
                covered[x][y] = covered[x + right][y + !right] = 1;
                char *end = put(put(put(put(reply, x, ' '), y, ' '), x + right, ' '), y + !right, '\n');
                if (write(1, reply, (size_t)(end - reply)) < 0) return 1;
            }
            word = count = numbers[0] = 0;
        }
    return 0;
}
