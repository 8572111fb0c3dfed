"""A tree of continuations of one text, which a causal language model reads a shared token at a time."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from guesstwo.solvers.common.language_models import read_tree

Tokens = tuple[int, ...]


class Continuations:
    def __init__(self, model: Any, cache: Any, trunk: Tokens) -> None:
        """`cache` holds a prompt, which `trunk` follows. Paths are what follows the trunk."""
        self._model, self._cache = model, cache
        self._nodes = list(enumerate(trunk, -1))  # the parent and the token of each
        self._read = 0
        self._places: dict[Tokens, int] = {(): len(trunk) - 1}
        self._next: dict[Tokens, np.ndarray] = {}

    def grow(self, paths: Sequence[Tokens]) -> None:
        """Read these paths, in one pass."""
        for path in (whole[:end] for whole in paths for end in range(1, len(whole) + 1)):
            if path not in self._places:
                self._places[path] = len(self._nodes)
                self._nodes.append((self._places[path[:-1]], path[-1]))
        new = [path for path in self._places if path not in self._next]
        logits = read_tree(self._model, self._nodes, [self._places[p] for p in new], self._read, self._cache)
        self._next.update(zip(new, logits.log_softmax(-1).cpu().numpy(), strict=True))
        self._read = len(self._nodes)

    def paths(self) -> Iterable[Tokens]:
        return self._next.keys()

    def next(self, path: Tokens) -> np.ndarray:
        """The log probability of every token after a path that was read."""
        return self._next[path]

    def log_probability(self, path: Tokens) -> float:
        return float(sum(self._next[path[:place]][token] for place, token in enumerate(path)))

    def frontier(self, least: float) -> list[Tokens]:
        """The paths one token beyond those read, with a log probability above `least`; best first."""
        paths = [
            (*path, token)
            for path, logs in self._next.items()
            if (so_far := self.log_probability(path)) > least
            for token in np.flatnonzero(logs > least - so_far).tolist()
        ]
        return sorted(
            (path for path in paths if path not in self._next), key=self.log_probability, reverse=True
        )
