"""Carrying a job's batches to an executor or to Dask."""

import concurrent.futures
import functools
import multiprocessing.util
import os
import threading
from typing import Any, Protocol

from . import _native

_MOST_AT_ONCE = 1024


class Executor(Protocol):
    """Any `concurrent.futures.Executor`, or a Dask `Client`."""

    def submit(self, function: Any, /, *arguments: Any) -> Any: ...


@functools.cache
def _tidy_at_exit(process: int) -> None:
    """A pool's processes end without running `atexit`."""
    multiprocessing.util.Finalize(None, _native.clear_shelf, exitpriority=0)


def work(batch: bytes) -> bytes:
    _tidy_at_exit(os.getpid())
    return _native.work(batch)


class Parcel:
    def __init__(self, future: Any) -> None:
        self._future, self._done = future, threading.Event()
        done = self._done
        future.add_done_callback(lambda _: done.set())

    def wait(self) -> bytes | None:
        """Only briefly, so that the job can look for a stop."""
        return bytes(self._future.result()) if self._done.wait(0.1) else None

    def cancel(self) -> None:
        self._future.cancel()


class Courier:
    """It keeps `width` batches out: by default two for each worker thread, so that none waits for its next."""

    def __init__(self, executor: Any, width: int | None = None) -> None:
        self._executor = executor
        self._options = {}
        if isinstance(executor, concurrent.futures.Executor):
            threads = getattr(executor, "_max_workers", None) or os.cpu_count() or 1
        elif hasattr(executor, "nthreads"):
            self._options = {"pure": False}
            self._executor.wait_for_workers(1)
            threads = sum(self._executor.nthreads().values())
        else:
            raise TypeError(f"`executor` is a concurrent.futures.Executor or a Dask client, not {executor!r}")
        self.width = width or max(1, min(2 * threads, _MOST_AT_ONCE))

    def send(self, batch: bytes) -> Parcel:
        return Parcel(self._executor.submit(work, batch, **self._options))


def connect(address: str, width: int | None) -> Courier:
    """For the command's `--cluster`."""
    if not address.strip():
        raise ValueError("the address is empty")
    try:
        from distributed import Client
    except ImportError:
        raise ImportError("Dask is not installed; run: pip install distributed") from None
    return Courier(Client(address, set_as_default=False), width)
