import _thread
import json
import pickle
import runpy
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import ludarium
from ludarium import Brain, Life

COMMAND = Path(sys.executable).with_name("ludarium")
SMALL: dict[str, Any] = {"population": 8, "rounds": 2, "exam_rounds": 4, "ticks": 100}


def command(line: str) -> Any:
    return json.loads(subprocess.run([COMMAND, *line.split(), "--json"], capture_output=True, check=True).stdout)


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("simulate life --steps 200 --set width=64", lambda: ludarium.simulate(steps=200, width=64, seed=3)),
        ("play cram random random --set size=5,7", lambda: ludarium.play("cram", *["random"] * 2, size=[5, 7], seed=3)),
        ("tournament agar random greedy", lambda: ludarium.tournament("agar", "random", "greedy", seed=np.int64(3))),
        ("compare agar greedy random", lambda: ludarium.compare("agar", "greedy", "random", seed=3)),
        (
            "play battle rush random --set knight.health=50",
            lambda: ludarium.play("battle", "rush", "random", knight={"health": 50}, seed=3),
        ),
        (
            "evolve agar --generations 2 " + " ".join(f"--set {key}={value}" for key, value in SMALL.items()),
            lambda: ludarium.evolve("agar", generations=2, seed=3, **SMALL),
        ),
        (
            "sweep --vary width=32,64 --seeds 2 simulate life --steps 50",
            lambda: ludarium.sweep("simulate", "life", vary={"width": [32, 64]}, seeds=2, steps=50, seed=3),
        ),
    ],
)
def test_a_job_gives_what_the_command_gives(line: str, call: Callable[[], ludarium.Run]) -> None:
    run = call()
    assert run.hash == command(f"{line} --seed 3")["hash"]
    run.verify()


def test_the_command_has_its_exit_codes() -> None:
    refused = subprocess.run([COMMAND, "play", "chess", "random"], capture_output=True, text=True)
    assert (refused.returncode, "no world `chess`" in refused.stderr) == (2, True)


def test_a_run_has_tables_and_pictures() -> None:
    ludarium.tournament("agar", "random", "greedy", rounds=3, out="cup.lud")
    run = ludarium.open("cup.lud")
    wins = sum(game["winner"] == "greedy" for game in run.table("games"))
    assert {row["name"]: row["wins"] for row in run.table("standings")}["greedy"] == wins
    assert run.picture("round", at=2, to=10).shape[2] == 3
    run.export("games", "games.csv")
    assert len(Path("games.csv").read_text().splitlines()) == 1 + 6
    assert ludarium.resume(run, rounds=4, add="hunter").games == 4 * 6


def test_wrong_calls_name_their_cause() -> None:
    Path("junk.lud").write_text("not a run file " * 99)
    with pytest.raises(ludarium.LudariumError):
        ludarium.open("junk.lud")
    calls: dict[str, Callable[[], object]] = {
        "did you mean `pellets`": lambda: ludarium.play("agar", "random", pelets=3),
        "`regrowth` must be a number": lambda: ludarium.play("agar", "random", regrowth=float("nan")),
        "`games` must be from 1": lambda: ludarium.play("agar", "random", games=0),
        "`threads` is from 1": lambda: ludarium.play("agar", "random", threads=0),
        "`seed` must be from 0": lambda: Life(seed=-1),
        "missing.lud": lambda: ludarium.open("missing.lud"),
        "weights, not 3": lambda: Brain([1, 2, 3]),
        "row 0: it has the weight NaN": lambda: ludarium.score([Brain().weights * np.nan]),
        "a row of weights for each": lambda: ludarium.score(Brain().weights),
        "a list of values": lambda: ludarium.sweep("play", "agar", "random", vary={"edges": "walls"}),
        "has no brain": lambda: Brain.load("greedy"),
        "outside the world": lambda: Life().drop([1] * 64, 10_000, 0),
    }
    for cause, call in calls.items():
        with pytest.raises(ValueError, match=cause):
            call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: ludarium.simulate(out="sea.lud", seed=1),
        lambda: Life(seed=1).step(10**12),
        lambda: ludarium.score(np.zeros((5000, len(Brain().weights))), rounds=1000),
    ],
)
def test_ctrl_c_stops_a_long_call_while_other_threads_run(call: Callable[[], object]) -> None:
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_ctrl_c_stops_an_export_and_no_file_appears() -> None:
    run = ludarium.simulate(steps=900, seed=1)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        run.export("picture", "film/sea.gif", frames=300, scale=8)
    assert not Path("film/sea.gif").exists()


def test_a_life_world_is_the_one_that_a_simulation_records() -> None:
    life, run = Life(seed=5, width=64), ludarium.simulate(steps=400, seed=5, width=64)
    life.step(399)
    life.step()
    assert life.hash == run.hash == Life.load(run).hash
    cells, bots = life.cells(), life.bots()
    assert (cells[bots["y"], bots["x"]] == Life.BOT).all()
    assert (cells == Life.BOT).sum() == len(bots["genome"]) == run.bots > 1
    assert bots["energy"].sum() == life.figures()["energy"] == run.energy
    assert np.array_equal(life.picture(), run.picture(scale=1))


def test_a_brain_survives_arrays_files_and_pickles() -> None:
    hunter = Brain.load("hunter")
    copy = pickle.loads(pickle.dumps(Brain(hunter.weights, **hunter.settings)))
    copy.save("copy.brain")
    assert str(Brain.load("copy.brain")) == str(hunter)
    assert ludarium.play("agar", copy, "greedy", seed=1).hash == ludarium.play("agar", "hunter", "greedy", seed=1).hash
    run = ludarium.evolve("agar", generations=1, **SMALL)
    assert str(run.champion()) == str(Brain.load(run))


def test_a_score_depends_on_the_brain_and_the_seed_alone() -> None:
    hunter = Brain.load("hunter")
    rows = np.stack([hunter.weights, 0 * hunter.weights])
    both = ludarium.score(rows, seed=1, threads=2, rounds=16, **hunter.settings)
    alone = ludarium.score(rows[:1], seed=1, threads=1, rounds=16, **hunter.settings)
    assert both["fitness"][0] == alone["fitness"][0] > both["fitness"][1]
    assert both["food"][0] > both["food"][1]


def test_the_example_trains_a_brain_that_beats_random() -> None:
    run = runpy.run_path(str(Path(__file__).parents[2] / "examples/python/train.py"))["run"]
    standings = {player["name"]: player for player in run.standings}
    assert standings["mine"]["elo_low"] > standings["random"]["elo_high"]
