"""Runs `find_claims` over batches of sentences: here, on every core, or on a Dask cluster."""

import itertools
import os
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack

from guesstwo.kb.extraction.extractor import Claim, find_claims
from guesstwo.kb.extraction.sentences import Passage, Skipped
from guesstwo.kb.support.errors import GuesstwoError, require_extra
from guesstwo.kb.support.progress import batches

BATCH = 200  # sentences
_WORTH_SHARING = 6  # batches: with fewer, starting spaCy in each process costs more than it saves


def claims_in(
    passages: Iterable[Passage | Skipped], jobs: int | None = None, dask: str | None = None
) -> Iterator[Claim | Skipped]:
    """The claims and the skipped, in the order of their sentences. Only a few batches are held at a time."""
    pending = batches(passages, BATCH)
    first = list(itertools.islice(pending, _WORTH_SHARING))
    work = itertools.chain(first, pending)
    if not dask and (jobs == 1 or len(first) < _WORTH_SHARING):
        yield from itertools.chain.from_iterable(map(find_claims, work))
        return
    import joblib

    with ExitStack() as stack:
        if dask:
            _join_cluster(stack, dask, jobs)
            stack.enter_context(joblib.parallel_config("dask"))
        else:
            stack.enter_context(joblib.parallel_config("loky", initializer=_follow, initargs=(os.getpid(),)))
        run = joblib.Parallel(jobs or -1, batch_size=1, return_as="generator")
        try:
            yield from itertools.chain.from_iterable(run(map(joblib.delayed(find_claims), work)))
        except BrokenExecutor:
            raise GuesstwoError(
                "a worker process died, perhaps for lack of memory. Try fewer --jobs."
            ) from None


def _follow(parent: int) -> None:
    """Make this worker end when its parent does. A killed parent cannot tell it to."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    if os.name == "posix":  # elsewhere an orphan keeps its parent's number
        threading.Thread(target=watch, daemon=True).start()


def _join_cluster(stack: ExitStack, address: str, jobs: int | None) -> None:
    require_extra("dask", "learning on a cluster", "distributed")
    from distributed import Client, LocalCluster

    if address == "local":
        cluster = LocalCluster(
            n_workers=jobs,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        )
        address = stack.enter_context(cluster).scheduler_address
    try:
        stack.enter_context(Client(address, timeout=10))
    except (OSError, ValueError) as error:
        raise GuesstwoError(f"cannot reach a Dask scheduler at {address}: {error}.") from None
