"""What is timed. A group gives its calls for a scale, which is 1 or 10, and they run in order."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

import calls
import ludarium
import samples
import stepping
from calls import RUN, Call, job, page, resume, run_page
from ludarium.envs import agar_v0, battle_v0, cram_v0

Group: TypeAlias = Callable[[int], dict[str, Call]]


def reading(*exports: str) -> dict[str, Call]:
    return {
        "`report`": calls.report(),
        "`report --html`": calls.html_report(),
        "`verify`": calls.verify(),
        **{f"`export` {name}": calls.export(name) for name in exports},
    }


def side(usual: int, scale: int) -> int:
    """Of a square with `scale` times the area."""
    return round(usual * float(np.sqrt(scale)))


def many_games(scale: int) -> dict[str, Call]:
    return {
        "`tournament`": job("tournament", "cram", "random", "mirror", rounds=10_000 * scale),
        **reading("standings.csv", "games.csv", "copy.lud"),
        "`table` games": calls.table("games"),
        "Page: standings": run_page(),
        "Page: games": run_page("games"),
        "Page: a player": run_page("players/0"),
        "`resume`, a tenth more": resume(rounds=11_000 * scale),
        "`compare`": job("compare", "cram", "random", "random", elo1=0.1, max_games=20_000 * scale),
    }


def many_players(scale: int) -> dict[str, Call]:
    return {
        "`tournament`": job("tournament", "cram", *["random"] * 30 * scale, rounds=1),
        "`report`": calls.report(),
        "`report --html`": calls.html_report(),
        "Page: standings": run_page(),
        "Page: cross-table": run_page("cross"),
        "Page: entries": run_page("entries"),
    }


def programs(scale: int) -> dict[str, Call]:
    check = calls.check("cram", "./instant", size=side(21, scale) | 1)
    return {
        "`check`": replace(check, prepare=lambda: samples.compiled("instant")),
        "`play`": job("play", "cram", "./instant", "./instant", games=100 * scale),
    }


def large_board(scale: int) -> dict[str, Call]:
    size = min(side(81, scale), 255)
    master = job("play", "cram", "master", "random", games=1, settings={"size": size // 3})
    return {
        "`play`": job("play", "cram", "random", "random", games=1, settings={"size": size}),
        "Page: a replay": run_page("games/1"),
        "`play` with `master`, at a third of the side": replace(master, is_clock_bound=True),
        "`solve` 4 × 9, then 5 × 8": Call(["solve", "cram", "4x9" if scale == 1 else "5x8"]),
    }


def long_life(scale: int) -> dict[str, Call]:
    last = 2000 * scale
    return {
        "`simulate`": job("simulate", "life", steps=last),
        **reading("stats.csv", "stats.svg", "phylogeny.csv", "genome.genome", "picture.gif"),
        "Page: the world": run_page(),
        "Seeking": calls.seek(last - 1),
        "`branch`": calls.branch(last - 1),
        "`resume`, a tenth more": resume(steps=last + 200 * scale),
    }


def wide_life(scale: int) -> dict[str, Call]:
    def arrays() -> object:
        life = ludarium.Life.load(RUN)
        return life.cells(), life.bots(), life.picture()

    return {
        "`simulate`": job("simulate", "life", steps=3000, settings={"width": 180 * scale}),
        "`report --html`": calls.html_report(),
        "Seeking": calls.seek(2999),
        "`Life` as arrays": Call(python=arrays),
    }


def many_runs(scale: int) -> dict[str, Call]:
    def copy_runs() -> object:
        return shutil.copytree("run.runs", ".", dirs_exist_ok=True)

    return {
        "`sweep`": job("simulate", "life", steps=300, seeds=10 * scale),
        **reading("outcomes.csv", "curves.svg"),
        "Page: the sweep": run_page(),
        "Page: home, with those runs": replace(page(""), prepare=copy_runs),
    }


def agar_evolution(scale: int) -> dict[str, Call]:
    def score() -> object:
        return ludarium.score(np.random.default_rng(1).normal(size=(64 * scale, len(ludarium.Brain().weights))), seed=1)

    return {
        "`evolve`": job("evolve", "agar", generations=4 * scale),
        **reading("champion.brain", "stats.csv", "round.gif", "map.png"),
        "Page: the evolution": run_page(),
        "`resume`, a quarter more": resume(generations=5 * scale),
        "`score`, 64 brains": Call(python=score),
        "Page: a new evolution": page("evolve/agar"),
    }


def agar_rounds(scale: int) -> dict[str, Call]:
    return {
        "`tournament`": job("tournament", "agar", "hunter", "greedy", rounds=500 * scale),
        **reading(),
    }


def large_dish(scale: int) -> dict[str, Call]:
    dish = {"cells": 100 * scale, "cells_each": 50 * scale}
    return {
        "`play`": job("play", "agar", "hunter", "greedy", games=16, settings=dish),
        "`export` round.gif": calls.export("round.gif"),
        "Page: a replay": run_page("games/1"),
    }


def many_battles(scale: int) -> dict[str, Call]:
    return {
        "`tournament`": job("tournament", "battle", "legion", "bulls", rounds=10 * scale),
        **reading("rules.csv"),
        "Page: a player": run_page("players/0"),
        "`evolve`, one small generation": job(
            "evolve", "battle", "legion", generations=scale, settings={"population": 4, "rounds": 4, "exam_rounds": 4}
        ),
    }


def large_battle(scale: int) -> dict[str, Call]:
    field = {"units": 100 * scale, "size": side(64, scale), "round_limit": 300}
    return {
        "`play`": job("play", "battle", "legion", "bulls", games=1, settings=field),
        **reading("round.gif"),
        "Page: a replay": run_page("games/1"),
    }


def long_army(scale: int) -> dict[str, Call]:
    text, path = samples.army(1000 * scale), "armies/long.army"
    question = {"text": text, "cursor": 40, "facing": 0}
    return {
        "`check`": replace(calls.check("battle", path), prepare=lambda: samples.save_army("long", text)),
        "`fmt`": Call(["fmt", path], lambda app: app.ask("battle/layouts", text)),
        "The editor's answer": Call(app=lambda app: app.ask("battle/analyses", question)),
        "Page: the editor": page("army/battle", "places"),
        "Page: a new scenario": page("scenario/battle"),
        "Page: a new job": page("new/battle"),
    }


def environments(scale: int) -> dict[str, Call]:
    field: dict[str, Any] = {"size": side(45, scale), "units": 81 * scale, "bases": False}
    return {
        "Agar, a batch of 16": Call(python=lambda: stepping.batched(agar_v0.batch(16 * scale), 300)),
        "Agar, 10 cells": Call(python=lambda: stepping.parallel(agar_v0.parallel_env(cells=10 * scale), 300)),
        "Battle, a batch of 4": Call(python=lambda: stepping.batched(battle_v0.batch(4 * scale), 300)),
        "Battle, 162 units": Call(python=lambda: stepping.parallel(battle_v0.parallel_env(**field), 300)),
        "Cram, size 21": Call(python=lambda: stepping.in_turns(cram_v0.env(size=side(21, scale) | 1), 300)),
    }


GROUPS: dict[str, Group] = {
    "Cram, 20,000 games": many_games,
    "Cram, 30 players": many_players,
    "Cram, 100 games between programs": programs,
    "Cram, a board of 81 × 81": large_board,
    "Life, 2,000 turns": long_life,
    "Life, 180 columns": wide_life,
    "Life, a sweep of 10 runs": many_runs,
    "Agar, 4 generations": agar_evolution,
    "Agar, 1,000 rounds": agar_rounds,
    "Agar, 100 cells": large_dish,
    "Battle, 20 games": many_battles,
    "Battle, 200 units": large_battle,
    "Battle, an army of 1,000 lines": long_army,
    "Environments, 300 steps": environments,
}
