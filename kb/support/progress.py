"""Progress of long work, and batching."""

import logging
from collections.abc import Iterable, Iterator
from typing import TypeVar

from guesstwo.kb.support.errors import GuesstwoError

T = TypeVar("T")
log = logging.getLogger(__name__)


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """The items, with a bar on standard error after two seconds if the `kb` logger shows INFO."""
    if not log.isEnabledFor(logging.INFO):
        return items
    import sys

    from tqdm import tqdm

    return tqdm(items, label, total, leave=False, delay=2, mininterval=0.2 if sys.stderr.isatty() else 30)


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Lists of `size` items. If the input turns out bad, the items before the fault come first."""
    batch: list[T] = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == size:
                yield batch
                batch = []
    except GuesstwoError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
