"""Plays the first free place in the default dialect, and runs its arguments as code at the moments that they name.

    actor.py 'start=time.sleep(1)' 'move=os.abort()'

The moments are `start`, `greeted`, `move` (before each), `moved` and `end`. Code may replace `send`.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time

HOOKS = dict(argument.split("=", 1) for argument in sys.argv[1:])
SCOPE = {module.__name__: module for module in (contextlib, os, signal, subprocess, sys, threading, time)}


def work(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def at(moment):
    exec(HOOKS.get(moment, ""), SCOPE)


SCOPE.update(work=work, send=lambda text: print(text, flush=True))
at("start")
input()
SCOPE["send"]("PONG")
size = int(input())
at("greeted")
free = {(y, x) for y in range(1, size + 1) for x in range(1, size + 1)}
for line in sys.stdin:
    SCOPE["line"] = line.strip()
    if line[0].isdigit():
        x1, y1, x2, y2 = map(int, line.split())
        free -= {(y1, x1), (y2, x2)}
    elif line.strip().upper() != "ZACZYNAJ":
        at("end")
        break
    at("move")
    a, b = min(((y, x), other) for y, x in free for other in [(y, x + 1), (y + 1, x)] if other in free)
    free -= {a, b}
    SCOPE["send"](f"{a[1]} {a[0]} {b[1]} {b[0]}")
    at("moved")
