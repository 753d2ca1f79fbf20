"""Timing a call through the command, the app and Python. Each gets a new process, whose peak memory is its own."""

import contextlib
import json
import multiprocessing
import os
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from app import App
from calls import Call

LUDARIUM = os.environ["LUDARIUM"]


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    output: Any

    @property
    def answer(self) -> dict[str, Any]:
        """Empty unless the output is an object, or the JSON of one."""
        is_json = isinstance(self.output, str) and self.output.startswith("{")
        answer = json.loads(self.output) if is_json else self.output
        return answer if isinstance(answer, dict) else {}

    @property
    def pace(self) -> float:
        """Millions of agent steps a second."""
        return float(self.answer["agent_steps"]) / self.seconds / 1e6


@contextlib.contextmanager
def inside(folder: Path) -> Iterator[None]:
    before = Path.cwd()
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    yield
    os.chdir(before)


def peak_megabytes(process: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]) / 1024


def run(*words: object) -> Measured:
    # A child of this process would count this one's memory in its peak, and a child of `time` does not.
    start = time.perf_counter()
    ended = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, words)], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    assert ended.returncode == 0, f"{words}: {ended.stdout}{ended.stderr}"
    return Measured(seconds, int(ended.stderr.split()[-1]) / 1024, ended.stdout)


def command(call: Call) -> Measured | None:
    return run(LUDARIUM, *call.words) if call.words else None


def app(call: Call) -> Measured | None:
    if not call.app:
        return None
    with App.serve(LUDARIUM, with_page=call.needs_page) as served:
        start = time.perf_counter()
        output = call.app(served)
        seconds = time.perf_counter() - start
        return Measured(seconds, peak_megabytes(served.process) + served.heap_megabytes(), output)


def python(call: Call) -> Measured | None:
    if not (function := call.python):
        return None
    ours, theirs = multiprocessing.Pipe()

    def child() -> None:
        start = time.perf_counter()
        output = function()
        seconds = time.perf_counter() - start
        theirs.send(Measured(seconds, peak_megabytes(os.getpid()), getattr(output, "report", None)))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    theirs.close()
    measured: Measured = ours.recv()
    process.join()
    return measured


FRONTS = {"Command": command, "App": app, "Python": python}
