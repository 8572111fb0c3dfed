"""How often short runs of words occur in the training text, in a hashed table of fixed size."""

from collections.abc import Iterable

import numpy as np

BITS = 24
_MIX = np.uint64(0x9E3779B97F4A7C15)


def combine(*keys: np.ndarray) -> np.ndarray:
    """One hash for each run of these tokens' keys."""
    mixed = np.zeros((), np.uint64)
    for key in keys:
        mixed = (mixed + key.astype(np.uint64) + np.uint64(1)) * _MIX
        mixed ^= mixed >> np.uint64(29)
    return mixed


def _slots(*keys: np.ndarray) -> np.ndarray:
    return (combine(*keys) >> np.uint64(64 - BITS)).astype(np.intp)


class NgramCounts:
    """Counts of single words and pairs, and of triples with a capital letter, on a logarithmic scale."""

    def __init__(self, table: np.ndarray) -> None:
        self.table = table

    @classmethod
    def build(cls, texts: Iterable[np.ndarray]) -> "NgramCounts":
        totals = np.zeros(1 << BITS, np.uint32)
        for text in texts:
            keys, capital = text["key"], text["capital"] > 0
            named = capital[:-2] | capital[1:-1] | capital[2:]
            triples = _slots(keys[:-2], keys[1:-1], keys[2:])[named]
            np.add.at(
                totals, np.concatenate([_slots(keys), _slots(keys[:-1], keys[1:]), triples]), np.uint32(1)
            )
        return cls(np.round(np.log2(totals + 1, dtype=np.float32)).astype(np.uint8))

    def __call__(self, *keys: np.ndarray) -> np.ndarray:
        return self.table[_slots(*keys)].astype(np.float32)
