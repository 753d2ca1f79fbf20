"""Prints the benchmarks as Markdown. Run it through `./bench`, which builds what it times."""

import contextlib
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import fronts
from calls import Call
from features import GROUPS, Group
from targets import TARGETS

SCALES = (1, 10)


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for number, row in enumerate(rows):
        if number == 0:
            print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
        print(f"| {' | '.join(row)} |", flush=True)
    print()


@contextlib.contextmanager
def scratch() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="ludarium-bench-") as folder:
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        os.chdir(folder)
        yield
        os.chdir(Path(__file__).parent)


def measure(call: Call, scale: int) -> list[fronts.Measured | None]:
    """Each front has a folder of its own, so it reads the run that it made."""
    results = []
    for name, front in fronts.FRONTS.items():
        with fronts.inside(Path(f"{name}-{scale}")):
            call.prepare()
            results.append(front(call))
    hashes = {result.answer["hash"] for result in results if result and "hash" in result.answer}
    assert len(hashes) <= 1 or call.is_clock_bound, f"the fronts disagree: {hashes}"
    return results


def cell(usual: fronts.Measured | None, large: fronts.Measured | None) -> str:
    if not usual or not large:
        return ""
    time = f"{usual.seconds:.1f} s" if usual.seconds >= 1 else f"{usual.seconds * 1000:.0f} ms"
    return f"{time}, {large.seconds / usual.seconds:.1f}×, {large.megabytes:.0f} MB"


def feature_rows(title: str, group: Group, word: str) -> Iterator[list[str]]:
    calls = [group(scale) for scale in SCALES]
    wanted = [name for name in calls[0] if word in f"{title} {name}".lower()]
    if not wanted:
        return
    yield [f"**{title}**", *[""] * len(fronts.FRONTS)]
    with scratch():
        for name in calls[0]:
            if name in wanted or calls[0][name].makes_run:
                usual, large = (measure(its[name], scale) for its, scale in zip(calls, SCALES, strict=True))
                if usual[0] and large[0] and calls[0][name].makes_run and usual[0].answer["agent_steps"]:
                    name += f" (work {large[0].answer['agent_steps'] / usual[0].answer['agent_steps']:.1f}×)"
                yield [name, *map(cell, usual, large)]


def target_rows(word: str) -> Iterator[Sequence[str]]:
    for target in TARGETS:
        if word in f"targets {target.__name__}":
            with scratch():
                yield from target()


def main(word: str = "") -> None:
    rows = (row for title, group in GROUPS.items() for row in feature_rows(title, group, word))
    print_table(["Feature", *fronts.FRONTS], rows)
    # These come last, since they start threads in this process, which then must not fork.
    print_table(["What", "Figure", "Target"], target_rows(word))


if __name__ == "__main__":
    main(*map(str.lower, sys.argv[1:]))
