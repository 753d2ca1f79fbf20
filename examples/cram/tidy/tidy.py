"""Plays at random, but near the end tries to leave an even number of separate clusters of places."""

import os
import random
import sys

Place = tuple[tuple[int, int], ...]
FEW_PLACES = 30


def clusters(places: list[Place]) -> int:
    groups: list[set[tuple[int, int]]] = []
    for place in places:
        touching = [group for group in groups if not group.isdisjoint(place)]
        groups = [group for group in groups if group not in touching] + [set(place).union(*touching)]
    return len(groups)


def choose(places: list[Place], covered: set[tuple[int, int]]) -> Place:
    """`places` is shuffled, and may hold some that no longer fit."""
    while not covered.isdisjoint(places[-1]):
        places.pop()
    if len(places) > 10 * FEW_PLACES:
        return places[-1]
    free = [place for place in places if covered.isdisjoint(place)]
    if len(free) > FEW_PLACES:
        return places[-1]
    return min(free, key=lambda move: clusters([place for place in free if set(move).isdisjoint(place)]) % 2)


def main() -> None:
    random.seed(os.environ.get("LUDARIUM_SEED"))
    input()
    print("PONG", flush=True)
    size = int(input())
    places: list[Place] = []
    for x in range(1, size + 1):
        for y in range(1, size):
            places += [((x, y), (x, y + 1)), ((y, x), (y + 1, x))]
    random.shuffle(places)
    covered: set[tuple[int, int]] = set()
    for line in sys.stdin:
        if line[0].isdigit():
            x1, y1, x2, y2 = map(int, line.split())
            covered.update([(x1, y1), (x2, y2)])
        elif line.strip() != "ZACZYNAJ":
            return
        a, b = choose(places, covered)
        covered.update([a, b])
        print(*a, *b, flush=True)


main()
