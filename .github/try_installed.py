"""Tries an installed command in an empty folder: a job in each world, and the app.

python .github/try_installed.py COMMAND
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

JOBS = [
    "tournament cram random mirror student --rounds 2",
    "simulate life --evolved --steps 12200",
    "evolve agar --generations 2",
    "play battle legion wolves",
]


def try_jobs(command: Path, folder: str) -> None:
    for job in JOBS:
        words = [*job.split(), "--seed", "1", "--json"]
        report = json.loads(subprocess.check_output([command, *words], cwd=folder))
        subprocess.run([command, "verify", report["run"]], cwd=folder, check=True)


def try_app(command: Path, folder: str) -> None:
    with subprocess.Popen([command, "open", "--no-browser"], cwd=folder, stdout=subprocess.PIPE, text=True) as app:
        try:
            assert app.stdout
            address, direct = app.stdout.readline().split()[-1], build_opener(ProxyHandler({}))
            assert b"<title>Ludarium</title>" in direct.open(address).read()
            listing = json.load(direct.open(urlsplit(address)._replace(path="/api/runs").geturl()))
            assert [run["card"]["finished"] for run in listing["runs"]] == [True] * len(JOBS), listing
        finally:
            app.terminate()


def main() -> None:
    command = Path(shutil.which(sys.argv[1]) or sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try_jobs(command, folder)
        try_app(command, folder)
    print(f"{command} works")


if __name__ == "__main__":
    main()
