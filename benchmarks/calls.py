"""How each front spells each feature. All but the jobs work on the run that the last job made."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ludarium
from app import App

RUN = "run.lud"
USUAL: dict[str, dict[str, Any]] = {"tournament": {"gauntlet": False}, "compare": {"elo0": 0}}


@dataclass
class Call:
    """A front that lacks the feature has no entry."""

    words: Sequence[object] = ()
    app: Callable[[App], object] | None = None
    python: Callable[[], object] | None = None
    prepare: Callable[[], object] = lambda: None
    """Not timed."""
    needs_page: bool = False
    makes_run: bool = False
    is_clock_bound: bool = False
    """Otherwise every front must give the same hash."""


def flags(options: Mapping[str, Any]) -> list[str]:
    return [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]


def finish(app: App, file: str) -> Any:
    """Waits by SQLite's log, which goes when a job ends, since each report of a live job would take time from it."""
    while True:
        time.sleep(0.002)
        if not os.path.exists(f"{file}-wal") and not (status := app.ask(f"runs/{file}"))["live"]:
            assert not status["failure"], status["failure"]
            return status["report"]


def job(kind: str, world: str, *players: str, settings: Mapping[str, Any] = {}, seeds: int = 0, **options: Any) -> Call:
    """With `seeds` it is a sweep of that job."""
    changes = [f"--set={key}={value}" for key, value in settings.items()]
    words = [kind, world, *players, *flags(options), *changes, "--seed=1", "--json", f"--out={RUN}"]
    keywords = {**options, **settings, "seed": 1, "out": RUN}
    wanted = {"kind": kind, **USUAL.get(kind, {}), **options}
    request = {
        "world": world,
        "job": {"kind": "sweep", "job": wanted, "vary": [], "seeds": seeds} if seeds else wanted,
        "players": [{"source": player} for player in players],
        "settings": settings,
        "seed": 1,
    }

    def through_app(app: App) -> Any:
        file = app.ask("runs", request)
        report = finish(app, file)
        for path in Path().glob(f"{Path(file).stem}.*"):
            path.rename(path.with_stem(Path(RUN).stem))
        return report

    def through_python() -> Any:
        functions: dict[str, Any] = vars(ludarium)
        if seeds:
            return functions["sweep"](kind, world, *players, seeds=seeds, **keywords)
        return functions[kind](world, *players, **keywords)

    words = ["sweep", *words, f"--seeds={seeds}"] if seeds else words
    return Call(words, through_app, through_python, lambda: Path(RUN).unlink(missing_ok=True), makes_run=True)


def resume(**total: Any) -> Call:
    def through_app(app: App) -> Any:
        app.ask(f"runs/{RUN}/resume", total)
        return finish(app, RUN)

    return Call(["resume", RUN, "--json", *flags(total)], through_app, lambda: ludarium.resume(RUN, **total))


def report() -> Call:
    return Call(["report", RUN], lambda app: app.fetch(f"runs/{RUN}"), lambda: ludarium.open(RUN))


def html_report() -> Call:
    return Call(["report", RUN, "--html"], lambda app: app.fetch(f"runs/{RUN}/export/report.html"))


def verify() -> Call:
    return Call(["verify", RUN], python=lambda: ludarium.open(RUN).verify())


def export(name: str, **options: int) -> Call:
    what = Path(name).stem
    return Call(
        ["export", RUN, what, "-o", name, *flags(options)],
        None if what == "copy" else lambda app: app.fetch(f"runs/{RUN}/export/{name}", None, **options),
        lambda: ludarium.open(RUN).export(what, name, **options),
    )


def table(what: str) -> Call:
    return Call(python=lambda: ludarium.open(RUN).table(what))


def branch(turn: int) -> Call:
    edit = {"viewer": "", "turn": turn, "edits": []}
    return Call(["branch", RUN, f"--at={turn}", f"--steps={turn}"], lambda app: app.ask(f"runs/{RUN}/edit", edit))


def seek(turn: int) -> Call:
    return Call(
        export("picture.png", at=turn).words,
        page(f"runs/{RUN}?step={turn}", f"Turn {turn:,}").app,
        lambda: ludarium.open(RUN).picture(at=turn),
        needs_page=True,
    )


def check(world: str, player: str, **settings: Any) -> Call:
    request = {"world": world, "player": {"source": player}, "settings": settings}
    changes = [f"--set={key}={value}" for key, value in settings.items()]
    return Call(["check", world, player, *changes], lambda app: app.ask("check", request))


def page(view: str, text: str = "") -> Call:
    return Call(app=lambda app: app.visit(view, text), needs_page=True)


def run_page(view: str = "", text: str = "") -> Call:
    return page(f"runs/{RUN}/{view}", text)
