import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import pytest
from distributed import Client, LocalCluster

import ludarium

SMALL: dict[str, Any] = {"generations": 3, "population": 12, "rounds": 4, "exam_rounds": 40, "ticks": 100}
JOBS = [
    partial(ludarium.tournament, "agar", "random", "greedy", ludarium.Brain.load("hunter"), rounds=9, edges="both"),
    partial(ludarium.tournament, "battle", "rush", "legion", size=24, units=6, round_limit=60),
    partial(ludarium.compare, "agar", "greedy", "random"),
    partial(ludarium.evolve, "agar", **SMALL),
    partial(ludarium.evolve, "agar", "hunter", opponents="champions", **SMALL),
    partial(ludarium.evolve, "agar", opponents="population", **SMALL),
    partial(ludarium.sweep, "simulate", "life", vary={"width": [32, 64]}, seeds=2, steps=100),
    partial(ludarium.sweep, "evolve", "agar", seeds=2, **SMALL),
    partial(ludarium.sweep, "play", "cram", "random", "random", vary={"size": [5, 7]}, seeds=2, games=9),
]


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    # With any other settings Dask listens on every interface, or probes an outside address.
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        processes=True,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )
    with cluster, Client(cluster) as client:
        yield client


class Watched(ThreadPoolExecutor):
    """Passes batches on, and calls `meddle` with the number of each."""

    def __init__(self, executor: Any, meddle: Callable[[int], object] = lambda _: None) -> None:
        super().__init__(2)
        self.executor, self.meddle, self.batches = executor, meddle, 0

    def submit(self, function: Any, /, *arguments: Any, **options: Any) -> Future[Any]:
        self.batches += 1
        number, future = self.batches, self.executor.submit(function, *arguments)
        self.meddle(number)
        return future  # type: ignore[no-any-return]


@pytest.mark.parametrize("job", JOBS)
def test_a_job_on_dask_has_the_hash_of_a_local_one(job: Callable[..., ludarium.Run], client: Client) -> None:
    watched = Watched(client)
    run = job(seed=7, executor=watched)
    assert run.finished and watched.batches > 1
    assert run.hash == job(seed=7).hash
    run.verify()


def test_a_process_pool_is_an_executor_too() -> None:
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert JOBS[0](seed=7, executor=pool).hash == JOBS[0](seed=7).hash


def test_workers_remove_the_programs_that_they_built(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    subprocess.run([Path(sys.executable).with_name("ludarium"), "new", "cram", "python", "-o", "ours"], check=True)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        ludarium.play("cram", "ours", "random", games=4, size=5, move_time=20, executor=pool)
        assert list(tmp_path.glob("ludarium-yard-*"))
    assert not list(tmp_path.glob("ludarium-yard-*"))


def test_a_program_travels_with_its_files(client: Client) -> None:
    subprocess.run([Path(sys.executable).with_name("ludarium"), "new", "cram", "c", "-o", "ours"], check=True)
    job = partial(ludarium.play, "cram", "ours", "random", games=12, size=7, seed=1, move_time=5)
    local = job()
    away = job(executor=Watched(client, lambda _: shutil.rmtree("ours", ignore_errors=True)))
    assert away.hash == local.hash and {game["reason"] for game in away.matches} == {"no-move"}


def test_the_command_takes_a_cluster(client: Client) -> None:
    line = [str(Path(sys.executable).with_name("ludarium")), *"compare agar greedy random --seed 7 --json".split()]
    assert client.scheduler
    done = subprocess.run([*line, "--cluster", str(client.scheduler.address)], capture_output=True, check=True)
    assert json.loads(done.stdout)["hash"] == JOBS[2](seed=7).hash
    assert b"4 at a time" in done.stderr


@pytest.mark.parametrize("job", [JOBS[0], JOBS[3]])
def test_a_failing_executor_leaves_a_run_that_can_be_resumed(job: Callable[..., ludarium.Run], client: Client) -> None:
    with pytest.raises(ludarium.LudariumError, match="a worker failed: ZeroDivisionError"):
        job(seed=7, out="cut.lud", executor=Watched(client, lambda number: 1 / (number < 3)))
    assert ludarium.resume("cut.lud", executor=client).hash == job(seed=7).hash


def test_a_worker_that_is_killed_in_mid_job_changes_nothing(client: Client) -> None:
    job = partial(ludarium.tournament, "agar", "hunter", "greedy", rounds=400, seed=7)
    victim = min(client.run(os.getpid).values())
    watched = Watched(client, lambda number: os.kill(victim, signal.SIGKILL) if number == 8 else None)
    assert job(executor=watched).hash == job().hash
    assert watched.batches > 8 and victim not in client.run(os.getpid).values()
