"""Lets a confined Python program use `multiprocessing`.

That package keeps its locks and shared memory in /dev/shm, which all programs would share and which outlives a game.
Python imports this file as it starts, and it moves them into the program's own working folder.
"""

import os
import sys

FOLDER = os.environ.get("TMPDIR", ".")


def private(name: str) -> str:
    return os.path.join(FOLDER, ".shared-" + name.strip("/"))


def unlink(name: str) -> None:
    os.unlink(private(name))


def move_semaphores() -> None:
    import ctypes
    import mmap

    module, pages = __import__("_multiprocessing"), []

    def attach(_handle: int, kind: int, most: int, name: str, value: int = -1) -> object:
        with open(private(name), "a+b") as file:
            file.truncate(mmap.PAGESIZE)
            pages.append(mmap.mmap(file.fileno(), mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
        if value >= 0:
            ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
        lock = rebuild(address, kind, most, None)
        vars(lock)["name"] = name
        return lock

    def create(_class: type, kind: int, value: int, most: int, name: str, _unlink: bool) -> object:
        return attach(0, kind, most, name, value)

    # A subclass, so that the name can be set without the C library opening it.
    lock_type = type("SemLock", (module.SemLock,), {"name": None, "__new__": create})
    rebuild = vars(module.SemLock)["_rebuild"].__get__(None, lock_type)
    lock_type._rebuild = staticmethod(attach)  # type: ignore[attr-defined]
    vars(module).update(SemLock=lock_type, sem_unlink=unlink)


def move_shared_memory() -> None:
    opener = {"shm_open": lambda name, flags, mode: os.open(private(name), flags, mode)}
    vars(__import__("_posixshmem")).update(opener, shm_unlink=unlink)
    arena = __import__("multiprocessing.heap").heap.Arena
    arena._dir_candidates = [FOLDER]
    # Since Python 3.14 the default is a fork server, which listens on a socket.
    contexts = __import__("multiprocessing.context").context
    contexts._default_context._default_context = contexts._concrete_contexts["fork"]


class AfterImport:
    """Does the moving once the package has loaded, so that other programs pay nothing for it."""

    def find_spec(self, name: str, *_: object) -> object:
        if name != "multiprocessing":
            return None
        sys.meta_path.remove(self)  # type: ignore[arg-type]
        spec = __import__("importlib.util").util.find_spec(name)
        load = spec.loader.exec_module

        def load_and_move(module: object) -> None:
            move_semaphores()
            load(module)
            move_shared_memory()

        spec.loader.exec_module = load_and_move
        return spec


sys.meta_path.insert(0, AfterImport())  # type: ignore[arg-type]
