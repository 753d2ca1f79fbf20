"""The headline figures, each beside its target.

Peers are not part of this project. Each is timed in turns with Ludarium if its variable names a program:

LIFE_YARDSTICK  life's rules: takes `seed=S steps=N width=W`, and prints `agent_steps` as JSON
AGAR_YARDSTICK  agar's rules among brains: takes nothing, and prints the same
IGSOLVE         igsolve, a solver of Cram
MAGENT          a Python that has MAgent2
"""

import math
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import ludarium
import samples
import stepping
from app import App
from calls import RUN
from fronts import LUDARIUM, Measured, run
from ludarium.envs import agar_v0, battle_v0

Rows: TypeAlias = Iterator[tuple[str, str, str]]

COUNT_PICTURES = """() => {
  const context = OffscreenCanvasRenderingContext2D.prototype, put = context.putImageData;
  window.pictures = 0;
  context.putImageData = function (...picture) {
    window.pictures++;
    put.apply(this, picture);
  };
}"""

SCRUB = """async (slider) => {
  const start = performance.now();
  for (let frame = 0; frame < 120; frame++) {
    slider.value = frame * 240;
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return 120_000 / (performance.now() - start);
}"""


def medians(sample: Callable[[], Sequence[float]], times: int = 3) -> list[float]:
    return [statistics.median(figures) for figures in zip(*(sample() for _ in range(times)), strict=True)]


def ours(words: str) -> Measured:
    return run(LUDARIUM, *words.split())


def job(words: str, seed: int = 1, before: Sequence[str] = ()) -> Measured:
    Path(RUN).unlink(missing_ok=True)
    return run(*before, LUDARIUM, *words.split(), f"--seed={seed}", "--json", f"--out={RUN}")


def peer(variable: str, words: str = "") -> Measured | None:
    return run(os.environ[variable], *words.split()) if variable in os.environ else None


def ratio(times: float, whose: str) -> str:
    return "" if math.isnan(times) else f": {times:.{2 if times < 3 else 1}f}× {whose}"


def at_least(figure: float, least: float, unit: str = "×") -> str:
    return f"≥ {least:g}{unit}" + (" **missed**" if figure < least else "")


def at_most(figure: float, most: float, unit: str = "×") -> str:
    return f"≤ {most:g}{unit}" + (" **missed**" if figure > most else "")


def cram_referee() -> Rows:
    player, echo, pinned = samples.compiled("instant"), samples.compiled("echo"), ["taskset", "-c", "0"]

    def sample() -> list[float]:
        trip = float(run(*pinned, echo).output)
        long, short = (
            job(f"play cram {player} {player} --set size={size} --games {games}", before=pinned)
            for size, games in [(255, 4), (5, 200)]
        )
        assert all(game["reason"] == "no-move" for game in long.answer["matches"] + short.answer["matches"])
        return [1 / long.pace, 1 / long.pace / trip, long.seconds / 4, short.seconds / 200 * 1000]

    move, trips, long, short = medians(sample)
    yield "Cram: a refereed move", f"{move:.1f} µs{ratio(trips, 'a pipe round trip')}", at_most(trips, 2)
    yield "A game between programs at size 255", f"{long:.2f} s", at_most(long, 0.5, " s")
    yield "A game at size 5, freshly started and confined", f"{short:.1f} ms", at_most(short, 10, " ms")
    many, report = job("tournament cram random mirror --rounds 50000"), ours(f"report {RUN}").seconds
    figure = f"{many.seconds:.2f} s, {many.megabytes:.0f} MB"
    yield "100,000 games between built-ins", figure, at_most(many.megabytes, 200, " MB")
    yield "Their report", f"{report:.2f} s", at_most(report, 1, " s")


def cram_solver() -> Rows:
    def sample(rows: int, columns: int) -> list[float]:
        solved = ours(f"solve cram {rows}x{columns} --json --threads 1")
        theirs = peer("IGSOLVE", f"--tt hash-map cram --rows {rows} --cols {columns}")
        assert not theirs or f"Nimber of initial position: {solved.answer['grundy']}\n" in theirs.output
        return [solved.seconds, theirs.seconds / solved.seconds if theirs else math.nan]

    for rows, columns, times in [(5, 7, 3), (5, 8, 3), (3, 15, 3), (3, 14, 1), (4, 11, 1)]:
        seconds, lead = medians(partial(sample, rows, columns), times)
        target = at_least(lead, 4) if times > 1 else ""
        yield f"Solving {rows} × {columns} on one thread", f"{seconds:.2f} s{ratio(lead, 'igsolve')}", target
    for board in ["6x7", "7x7"]:
        solved = ours(f"solve cram {board} --threads 2")
        figure = f"{solved.seconds:.0f} s, {solved.megabytes:.0f} MB"
        yield f"Solving {board.replace('x', ' × ')} on two", figure, at_most(solved.seconds, 60, " s")


def life_pace() -> Rows:
    def sample(width: int) -> list[float]:
        seconds, turns = [0.0] * 3, 0
        for seed in (1, 2, 3):
            runs = [job(f"simulate life --steps 4000 --set width={width} --threads {it}", seed) for it in (1, 2)]
            runs += filter(None, [peer("LIFE_YARDSTICK", f"seed={seed} steps=4000 width={width}")])
            (same,) = {it.answer["agent_steps"] for it in runs}
            seconds, turns = [total + it.seconds for total, it in zip(seconds, runs, strict=False)], turns + same
        one, two, theirs = [*seconds, math.nan][:3]
        return [turns / one / 1e6, theirs / one, turns / two / 1e6, theirs / two]

    for width, least in [(180, (1.2, 1.8)), (1800, (1.5, 2.5))]:
        figures = sample(width)
        for threads, pace, lead, target in zip(("one", "two"), figures[::2], figures[1::2], least, strict=True):
            figure = f"{pace:.0f} M bot turns a second{ratio(lead, 'the yardstick')}"
            yield f"Life: {width} columns on {threads}", figure, at_least(lead, target)


def life_history() -> Rows:
    long = job("simulate life --steps 100000")
    size = Path(RUN).stat().st_size / 100_000
    yield "100,000 turns", f"{size:.0f} bytes a turn, {long.megabytes:.0f} MB", at_most(size, 600, " bytes")
    seek = max(ours(f"export {RUN} picture --at {turn} -o turn.png").seconds for turn in range(9999, 100_000, 10_000))
    yield "The slowest of ten seeks in them", f"{seek:.2f} s", at_most(seek, 1, " s")


def life_live_view() -> Rows:
    def watch(app: App, file: str, threads: int, is_watched: bool) -> tuple[float, float]:
        page, start = app.visit(f"new/life?{file}"), time.perf_counter()
        words = f"simulate life --evolved --seed 1 --steps 32000 --threads {threads} -o {file}".split()
        with subprocess.Popen([LUDARIUM, *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while not Path(file).exists() and process.poll() is None:
                time.sleep(0.01)
            if is_watched:
                app.visit(f"runs/{file}", "Turn")
            opened, before = time.perf_counter(), page.evaluate("pictures")
            while process.poll() is None:
                page.wait_for_timeout(50)
        return time.perf_counter() - start, (page.evaluate("pictures") - before) / (time.perf_counter() - opened)

    with App.serve(LUDARIUM, with_page=True) as app:
        app.visit("new/life").evaluate(COUNT_PICTURES)
        for threads, cores in [(1, "a core to spare"), (2, "no core to spare")]:
            (alone, _), (watched, rate) = (watch(app, f"{threads}{it}.lud", threads, it) for it in (False, True))
            cost = 100 * (1 - alone / watched)
            yield (
                f"A live view, with {cores}",
                f"{rate:.0f} frames a second, costs {round(cost)}%",
                at_most(cost, 15, "%"),
            )


def agar_pace() -> Rows:
    one, two = (job(f"evolve agar --threads {threads}") for threads in (1, 2))
    brains = job("evolve agar --threads 1 --set opponents=population --set rounds=640 --generations 25")
    theirs = found.pace if (found := peer("AGAR_YARDSTICK")) else math.nan
    for name, pace in [("Agar: `evolve` on one thread", one.pace), ("With brains in every seat", brains.pace)]:
        lead = pace / theirs
        yield name, f"{pace:.0f} M cell steps a second{ratio(lead, 'the yardstick')}", at_least(lead, 0.7)
    gain = two.pace / one.pace
    yield "`evolve` on two", f"{two.seconds:.1f} s{ratio(gain, 'one')}", at_least(gain, 1.8)


def agar_large_dish() -> Rows:
    def sample() -> list[float]:
        usual, large = (
            job(f"play agar best.brain --threads 1 --games {games} --set ticks=400 {size}").pace
            for games, size in [(32_000, "--set cells_each=10"), (640, "--set cells=1000 --set cells_each=1000")]
        )
        return [large, usual / large]

    job("evolve agar --generations 30")
    ours(f"export {RUN} champion -o best.brain")
    pace, cost = medians(sample)
    yield "`play` with 1,000 cells", f"{pace:.1f} M{ratio(cost, 'the cost of a step with 10')}", at_most(cost, 5)


def battle_pace() -> Rows:
    def sample(size: int, units: int, games: int, steps: int) -> list[float]:
        theirs = peer("MAGENT", f"{stepping.__file__} {size} {steps}")
        parallel, raw = map(float, theirs.output.split()[-2:]) if theirs else (math.nan, math.nan)
        field = f"--games {games} --threads 1 --preset open --set size={size} --set units={units}"
        settings: dict[str, Any] = {"size": size, "units": units, "bases": False}
        paces = [
            *(job(f"play battle {player} {player} {field}").pace for player in ("random", "rush")),
            stepping.batched(battle_v0.batch(1, **settings), steps),
            stepping.parallel(battle_v0.parallel_env(**settings), steps),
        ]
        return [*paces, *(pace / its for pace, its in zip(paces, (raw, raw, raw, parallel), strict=True))]

    ways = [("`random`", 2), ("`rush`", 1), ("a batch in Python", 2), ("PettingZoo", 2)]
    for size, units, games, steps in [(45, 81, 100, 300), (355, 5041, 1, 20)]:
        figures = medians(partial(sample, size, units, games, steps))
        for (name, least), pace, lead in zip(ways, figures[:4], figures[4:], strict=True):
            figure = f"{pace:.1f} M unit steps a second{ratio(lead, 'MAgent2')}"
            yield f"Battle: {2 * units:,} units, {name}", figure, at_least(lead, least)


def battle_armies() -> Rows:
    for units, size, games in [(40, 64, 20), (1000, 160, 1)]:
        field = f"--threads 1 --games {games} --set units={units} --set size={size} --set round_limit=720"
        pairs = ["legion bulls", "foxes hedgehogs", "vipers wolves"]
        pace = min(job(f"play battle {pair} {field}").pace for pair in pairs)
        yield f"The slowest pair of armies, {2 * units:,} units", f"{pace:.1f} M", at_least(pace, 0.5, " M")
    restless, field = samples.save_army("restless", samples.RESTLESS), "--set units=1000 --set size=200"
    drill = job(f"play battle {restless} {restless} --threads 1 --preset open {field} --set round_limit=100")
    each = 1000 * drill.seconds / drill.answer["matches"][0]["steps"]
    yield "A round in which two armies of 1,000 change formation", f"{each:.1f} ms", at_most(each, 45, " ms")


def agar_batch() -> Rows:
    (pace,) = medians(lambda: [stepping.batched(agar_v0.batch(256), 400)])
    yield "A batch of 256 dishes in Python", f"{pace:.0f} M cell steps a second", at_least(pace, 5, " M")


def cram_scrubbing() -> Rows:
    job("play cram random random --set size=255")
    with App.serve(LUDARIUM, with_page=True) as app:
        rate = app.visit(f"runs/{RUN}/games/1?step=0").get_by_label("Step", exact=True).evaluate(SCRUB)
    yield "Scrubbing a replay at size 255", f"{rate:.0f} frames a second", ""


def cluster() -> Rows:
    from distributed import Client, LocalCluster

    def timed(out: str, **means: Any) -> tuple[float, str]:
        start = time.perf_counter()
        cup = ludarium.tournament("battle", "legion", "rush", rounds=6800, seed=1, out=out, **means)
        return time.perf_counter() - start, cup.hash

    local, local_hash = timed("local.lud", threads=2)
    workers = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        processes=True,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
    with workers, Client(workers) as client:
        away, away_hash = timed("away.lud", executor=client)
    assert away_hash == local_hash
    share = 100 * local / away
    yield "13,600 battles on two Dask workers", f"{away:.0f} s: {share:.0f}% of two threads", at_least(share, 85, "%")


TARGETS: list[Callable[[], Rows]] = [
    cram_referee,
    cram_scrubbing,
    cram_solver,
    life_pace,
    life_history,
    life_live_view,
    agar_pace,
    agar_large_dish,
    agar_batch,
    battle_pace,
    battle_armies,
    cluster,
]
