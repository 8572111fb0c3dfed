"""From scores for each slot to ranked pairs, and from those to an answer."""

import heapq
import itertools
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.solvers.base import Answer, Explanation, Guess, Options, Question

Pair = tuple[int, int]  # the positions of X and Y in the catalogue


def ranked_pairs(x_scores: np.ndarray, y_scores: np.ndarray) -> Iterator[Pair]:
    """Pairs of two different things, by falling sum of scores. Lazy: only the frontier is held."""
    xs, ys = (np.argsort(-scores, kind="stable") for scores in (x_scores, y_scores))

    def entry(i: int, j: int) -> tuple[float, int, int]:
        return -(float(x_scores[xs[i]]) + float(y_scores[ys[j]])), i, j

    frontier = [entry(0, 0)]
    while frontier:
        _, i, j = heapq.heappop(frontier)
        if xs[i] != ys[j]:
            yield int(xs[i]), int(ys[j])
        if j + 1 < len(ys):
            heapq.heappush(frontier, entry(i, j + 1))
        if j == 0 and i + 1 < len(xs):
            heapq.heappush(frontier, entry(i + 1, 0))


def both_orders(catalogue: Catalogue, choices: Sequence[str]) -> list[Pair]:
    """The two ways to assign the choices. A tie goes the same way whichever choice came first."""
    first, second = sorted(catalogue.index[name] for name in choices)
    return [(first, second), (second, first)]


def candidates(catalogue: Catalogue, options: Options) -> np.ndarray:
    """The positions of the things that an open question may name, in order."""
    if options.among is None:
        return np.arange(len(catalogue))
    return np.array(sorted(catalogue.index[name] for name in options.among))


def to_answer(
    catalogue: Catalogue, question: Question, options: Options, pairs: Sequence[Pair], logs: Iterable[float]
) -> Answer:
    """The best of the pairs, given the log probability of each. Two choices share all the probability."""
    scores = np.fromiter(logs, dtype=float)
    if question.choices:
        scores -= np.logaddexp.reduce(scores)
    best, *others = (
        Guess(catalogue.names[pairs[i][0]], catalogue.names[pairs[i][1]], min(1.0, float(np.exp(scores[i]))))
        for i in np.argsort(-scores, kind="stable")[: options.top]
    )
    explanation = Explanation(question.reading) if options.explain else None
    return Answer(best.x, best.y, best.confidence, tuple(others), explanation=explanation)


def independent_answer(
    catalogue: Catalogue, question: Question, options: Options, x_logs: np.ndarray, y_logs: np.ndarray
) -> Answer:
    """The answer of a model that gives X and Y their log probabilities apart."""
    if question.choices:
        pairs = both_orders(catalogue, question.choices)
    else:
        things = candidates(catalogue, options)
        if options.among is not None:
            x_logs, y_logs = (logs - np.logaddexp.reduce(logs[things]) for logs in (x_logs, y_logs))
        best = itertools.islice(ranked_pairs(x_logs[things], y_logs[things]), options.top)
        pairs = [(things[x], things[y]) for x, y in best]
    return to_answer(catalogue, question, options, pairs, (x_logs[x] + y_logs[y] for x, y in pairs))
