"""Uses the parts of Python that a sandbox is most likely to break, and says on stderr that they worked."""

import asyncio
import concurrent.futures
import multiprocessing
import shutil
import subprocess
import sys
import tempfile
from multiprocessing import shared_memory


def add(value, queue):
    with value.get_lock():
        value.value += 1
    queue.put("added")


if __name__ == "__main__":
    for method in ("fork", "spawn"):
        context = multiprocessing.get_context(method)
        with context.Pool(2) as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]
        value, queue = context.Value("i", 41), context.Queue()
        child = context.Process(target=add, args=(value, queue))
        child.start()
        assert (queue.get(), value.value) == ("added", 42)
        child.join()
    with concurrent.futures.ProcessPoolExecutor(2) as executor:
        assert executor.submit(abs, -3).result() == 3
    block = shared_memory.SharedMemory(create=True, size=8)
    block.close()
    block.unlink()
    subprocess.run(["python3", "-c", "import sqlite3, decimal"], check=True, start_new_session=True)
    with tempfile.NamedTemporaryFile() as file:
        shutil.copy2(__file__, file.name)
    asyncio.run(asyncio.sleep(0))
    print("all worked", file=sys.stderr)
