"""Keeping BLAS to one thread: on small matrices a second only spins, at twice the CPU time."""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

import numpy  # noqa: F401  # the controller sees only libraries that are already loaded
from threadpoolctl import ThreadpoolController

_controller = cache(lambda _: ThreadpoolController())  # anew once SciPy has loaded its own BLAS
_lock, _limit = threading.Lock(), ExitStack()
_users = 0


@contextmanager
def one_thread() -> Iterator[None]:
    """The limit is the whole process's, so it is lifted only when the last of our threads leaves."""
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(_controller("scipy.linalg" in sys.modules).limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()
