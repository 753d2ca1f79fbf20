"""A Cram player that speaks all three dialects. Make `choose` cleverer."""

import os
import random
import re
import sys
from collections.abc import Iterator

Cell = tuple[int, int]  # column and row, from 0
Move = tuple[Cell, Cell]


class Board:
    def __init__(self, size: int, wraps: bool) -> None:
        self.size = size
        self.wraps = wraps
        self.covered: set[Cell] = set()

    def moves(self, first_row: int = 0) -> Iterator[Move]:
        """Every legal move, row by row from `first_row` and round again."""
        for row in range(first_row, first_row + self.size):
            y = row % self.size
            for x in range(self.size):
                for right, down in ((x + 1, y), (x, y + 1)):
                    if self.wraps or max(right, down) < self.size:
                        move = (x, y), (right % self.size, down % self.size)
                        if self.covered.isdisjoint(move):
                            yield move


def choose(board: Board) -> Move:
    """Called only when there is a legal move. Debug with print(..., file=sys.stderr)."""
    return next(board.moves(random.randrange(board.size)))


def numbers_in(line: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", line)]


def main() -> None:
    random.seed(os.environ.get("LUDARIUM_SEED"))  # so that a game can be played again
    board = Board(0, wraps=False)
    notation, origin = "%dx%d_%dx%d", 0
    after_bare_size = False
    for line in sys.stdin:
        word = line.strip().upper()
        numbers = numbers_in(line)
        if word == "PING":
            notation, origin = "%d %d %d %d", 1
            print("PONG", flush=True)
            continue
        greeting = board.size == 0
        if greeting:
            board.size = numbers.pop(0)
        elif after_bare_size and word[:1] in ("", "{"):
            notation, board.wraps, greeting = "{%d;%d},{%d;%d}", True, True
        elif not numbers and word not in ("ZACZYNAJ", "START"):
            return
        after_bare_size = word.isdigit() and origin == 0
        for index in range(0, len(numbers), 2):
            board.covered.add((numbers[index] - origin, numbers[index + 1] - origin))
        if not greeting:
            a, b = choose(board)
            board.covered.update((a, b))
            print(notation % tuple(number + origin for number in a + b), flush=True)
        elif origin == 0:
            print("ok", flush=True)


if __name__ == "__main__":
    main()
