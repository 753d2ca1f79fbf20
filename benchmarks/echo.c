/* The floor under any referee: a line to a child process and back. Prints microseconds for one round trip. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    const int trips = 100000;
    int to_child[2], to_parent[2];
    char move[] = "10 10 10 11\n";
    const ssize_t length = sizeof move - 1;
    if (pipe(to_child) != 0 || pipe(to_parent) != 0) return 1;
    if (fork() == 0) {
        close(to_child[1]);
        while (read(to_child[0], move, length) == length && write(to_parent[1], move, length) == length) {}
        return 0;
    }
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int trip = 0; trip < trips; trip++)
        if (write(to_child[1], move, length) != length || read(to_parent[0], move, length) != length) return 1;
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%f\n", ((end.tv_sec - start.tv_sec) * 1e6 + (end.tv_nsec - start.tv_nsec) / 1e3) / trips);
    return 0;
}
