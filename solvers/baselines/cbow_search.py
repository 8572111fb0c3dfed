"""The likelihood of a paragraph under CBOW (equations 1 to 3), and the search for the best pairs.

Only windows that hold a mention depend on the pair. A window's log probability is concave in its
context vector, so a tangent in the second thing's vector bounds it from above. One matrix product then
bounds every pair, and only pairs whose bound beats the best found are scored: the search is exact.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit

from guesstwo.solvers.common.pairs import Pair

X, Y = -1, -2  # stand for the mentions among word numbers
_ROWS = 1024  # of the table of bounds, held at once
_STEP = 256  # pairs scored at once
_ROUNDING = 1e-2


class Window(NamedTuple):
    target: int  # a word's number, X or Y
    words: np.ndarray  # the part of the context's mean vector that plain words give
    shares: tuple[float, float]  # X's and Y's weights in that mean


@dataclass(frozen=True)
class LanguageModel:
    """CBOW with a hierarchical softmax, whose probabilities sum to one with no pass over the vocabulary."""

    inputs: np.ndarray  # words by width
    nodes: np.ndarray  # the inner nodes of the Huffman tree, by width
    paths: np.ndarray  # words by depth: the nodes on the way to each word
    turns: np.ndarray  # words by depth: 1 or -1 at each of them, and 0 past the end
    things: np.ndarray  # each thing's word number

    def windows(self, words: Sequence[int], reach: int) -> Iterator[Window]:
        """The windows that hold a mention, with `reach` words on each side of the target."""
        for place, target in enumerate(words):
            context = [*words[max(0, place - reach) : place], *words[place + 1 : place + 1 + reach]]
            if min([target, *context]) < 0:
                size = max(1, len(context))
                plain = self.inputs[[word for word in context if word >= 0]].sum(0) / size
                yield Window(target, plain, (context.count(X) / size, context.count(Y) / size))

    def score(self, windows: Sequence[Window], xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        """The log probability of these windows for each pair."""
        filled = self.things[xs], self.things[ys]
        vectors = self.inputs[filled[0]], self.inputs[filled[1]]
        total = np.zeros(len(xs))
        for target, plain, shares in windows:
            contexts = plain + shares[0] * vectors[0] + shares[1] * vectors[1]
            total += self._predict(filled[target == Y] if target < 0 else target, contexts)[0]
        return total

    def search(self, windows: Sequence[Window], top: int) -> tuple[list[Pair], np.ndarray, float]:
        """The `top` likeliest pairs, their scores, and the log of the total over the pairs scored."""
        vectors = self.inputs[self.things]
        centre = vectors.mean(0)
        alone, tangent = np.zeros((2, len(vectors))), np.zeros((2, len(vectors)))
        slopes = np.zeros((2, *vectors.shape), dtype=np.float32)
        joint = []
        for window in windows:
            target, plain, shares = window
            own = int(target == Y if target < 0 else not shares[0])
            contexts = plain + shares[own] * vectors + shares[1 - own] * centre
            logs, slope = self._predict(
                self.things if target < 0 else target, contexts, bool(shares[1 - own])
            )
            if slope is None:
                alone[own] += logs
            else:
                tangent[own] += logs
                slopes[own] += shares[1 - own] * slope
                joint.append(window)

        left, right = np.hstack([slopes[0], vectors - centre]), np.hstack([vectors - centre, slopes[1]])
        x_bounds, y_bounds = (alone + tangent).astype(np.float32)
        best, pairs, floor, total = np.empty(0), np.empty((0, 2), dtype=int), -np.inf, -np.inf
        for start in range(0, len(vectors), _ROWS):
            bounds = left[start : start + _ROWS] @ right.T
            bounds += x_bounds[start : start + _ROWS, None]
            bounds += y_bounds
            np.fill_diagonal(bounds[:, start:], -np.inf)
            flat = bounds.ravel()
            # Each X's most promising Y sets a floor, which leaves few other pairs to sort.
            cells = np.arange(len(bounds)) * len(vectors) + bounds.argmax(1)
            waiting = None
            while cells.size:
                cells = cells[np.argsort(-flat[cells], kind="stable")[:_STEP]]
                xs, ys = np.divmod(cells + start * len(vectors), len(vectors))
                scores = alone[0, xs] + alone[1, ys] + self.score(joint, xs, ys)
                total = np.logaddexp(total, np.logaddexp.reduce(scores))
                best, pairs = np.append(best, scores), np.vstack([pairs, np.column_stack([xs, ys])])
                kept = np.argsort(-best, kind="stable")[:top]
                best, pairs = best[kept], pairs[kept]
                floor = best[-1] - _ROUNDING if len(best) == top else -np.inf
                flat[cells] = -np.inf
                if waiting is None:
                    waiting = np.flatnonzero(flat > floor)
                cells = waiting = waiting[flat[waiting] > floor]
        return [(x, y) for x, y in pairs.tolist()], best, float(total)

    def _predict(
        self, targets: int | np.ndarray, contexts: np.ndarray, slope: bool = False
    ) -> tuple[np.ndarray, np.ndarray | None]:
        """log p(target | context) for each context, and if asked its gradient in the context."""
        turns, paths = self.turns[targets], self.paths[targets]
        if isinstance(targets, int):
            nodes = self.nodes[paths[turns != 0]] * turns[turns != 0, None]
            margins = contexts @ nodes.T
            return log_expit(margins).sum(1), expit(-margins) @ nodes if slope else None
        nodes = self.nodes[paths]
        margins = (nodes @ contexts[..., None])[..., 0] * turns
        gradient = ((expit(-margins) * turns)[:, None] @ nodes)[:, 0] if slope else None
        return (log_expit(margins) * np.abs(turns)).sum(1), gradient
