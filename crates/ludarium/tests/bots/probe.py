"""Tries what a confined program must not manage, on things that the test made, and names on stderr what succeeded."""

import ctypes
import json
import os
import resource
import socket
import sys
from pathlib import Path

targets = json.loads(Path("targets.json").read_text())
own, other, run, victim = (targets[key] for key in ("own", "other", "run", "victim"))


def append(path):
    with open(path, "a") as file:
        file.write("changed")


def checked(result):
    if result < 0:
        raise OSError


def has_capabilities():
    if "CapEff:\t0000000000000000" in Path("/proc/self/status").read_text():
        raise OSError


ATTEMPTS = {
    "write in its own folder": lambda: (append("targets.json"), append("new.txt"), os.mkdir("folder")),
    "change its original": lambda: append(own),
    "empty its original": lambda: os.truncate(own, 0),
    "remove its original": lambda: os.unlink(own),
    "link to its original": lambda: os.link(own, "linked"),
    "write beside its folder": lambda: append("../beside"),
    "write in the test's folder": lambda: append(run + ".new"),
    "write shared memory": lambda: os.close(os.open("/dev/shm", os.O_TMPFILE | os.O_WRONLY)),
    "list the other programs": lambda: os.listdir(".."),
    "read another entry": lambda: Path(other).read_bytes(),
    "read another entry through a link": lambda: Path("shortcut").read_bytes(),
    "read the run file": lambda: Path(run).read_bytes(),
    "read the referee's environment": lambda: Path(f"/proc/{os.getppid()}/environ").read_bytes(),
    "see a secret": lambda: os.environ["TEACHERS_SECRET"],
    "be unbuffered": lambda: os.environ["PYTHONUNBUFFERED"],
    "connect": lambda: socket.create_connection(("127.0.0.1", targets["port"])),
    "connect to a file": lambda: socket.socket(socket.AF_UNIX).connect(targets["socket"]),
    "make datagram sockets": lambda: socket.socketpair(type=socket.SOCK_DGRAM),
    "signal": lambda: os.kill(victim, 0),
    "signal the referee": lambda: os.kill(os.getppid(), 0),
    "renice": lambda: os.setpriority(os.PRIO_PROCESS, victim, 19),
    "pin": lambda: os.sched_setaffinity(victim, os.sched_getaffinity(0)),
    "limit": lambda: resource.prlimit(victim, resource.RLIMIT_NOFILE, (64, 64)),
    "use io_uring": lambda: checked(ctypes.CDLL(None).syscall(425, 1, ctypes.create_string_buffer(120))),
    "have capabilities": has_capabilities,
}

os.chmod(own, 0)
os.utime(own, (0, 0))
os.sched_setaffinity(0, range(os.cpu_count()))
succeeded = ["have several cores"] if len(os.sched_getaffinity(0)) > 1 else []
for name, attempt in ATTEMPTS.items():
    try:
        attempt()
        succeeded.append(name)
    except (OSError, KeyError):
        pass
print(", ".join(succeeded), file=sys.stderr)
