"""Asking a causal language model who X and Y are: it scores given pairs, and writes its own."""

import copy
import threading
from collections.abc import Iterator, Sequence

import numpy as np
import torch

from guesstwo.solvers.common.language_models import load_language_model
from guesstwo.solvers.deep.continuations import Continuations, Tokens
from guesstwo.solvers.hybrid.features import Pair

_PROMPT = """In each passage, the names of the two things that it compares were replaced by X and Y. \
The solution gives the hidden names.

Passage: Unlike a Y, an X is entered by a judge after a trial. \
A Y is agreed between the parties, often before one.
Solution: X = verdict, Y = settlement

Passage: X is worn on a finger, is metal, helps with sewing. Y: a box where letters are posted.
Solution: X = thimble, Y = mailbox

Passage: The main difference is that Y sits at 2,850 m in the Andes and is the seat of Ecuador's government, \
while X is the hot port on the coast.
Solution: X = Guayaquil, Y = Quito

Passage:"""
_QUESTION, _SEPARATOR = "\nSolution: X =", ", Y ="
_MAX_TOKENS = 400  # of the paragraph

# Writing is a best-first search. Each pass reads all the weights again, so it goes on only while it may win.
_PASSES = 5
_BEAM = 4
_LEAST_LIKELY = -3.0  # log probability


class PromptScorer:
    def __init__(self, name: str) -> None:
        self._tokenizer, self._model = load_language_model(name)
        [self._separator] = self._encode([_SEPARATOR])
        pieces = self._tokenizer.batch_decode([[token] for token in range(len(self._tokenizer))])
        self._line_ends = np.flatnonzero([piece.startswith("\n") for piece in pieces])
        self._lock = threading.Lock()
        with torch.inference_mode():
            prompt = self._tokenizer(_PROMPT, return_tensors="pt").input_ids.to(self._model.device)
            self._prompted = self._model(prompt, use_cache=True, logits_to_keep=1).cache

    def ask(self, text: str, pairs: Sequence[Pair], write: bool) -> dict[Pair, float]:
        """The log probability of each pair as the solution; and, if it may `write`, of likely others."""
        story, question = self._encode([f" {' '.join(text.split())}", _QUESTION])
        given = self._encode([f" {x}{_SEPARATOR} {y}" for x, y in pairs])
        with self._lock, torch.inference_mode():
            tree = Continuations(self._model, copy.deepcopy(self._prompted), story[:_MAX_TOKENS] + question)
            tree.grow(given)
            if write:
                self._search(tree)
        written = {pair: logs for pair, logs in self._solutions(tree) if write and logs > _LEAST_LIKELY}
        return written | {pair: self._ended(tree, path) for pair, path in zip(pairs, given, strict=True)}

    def _search(self, tree: Continuations) -> None:
        for _ in range(_PASSES):
            least = max([_LEAST_LIKELY, *(logs for _, logs in self._solutions(tree))])
            paths = [path for path in tree.frontier(least) if path[-1] not in self._line_ends][:_BEAM]
            if not paths:
                return
            tree.grow([self._anticipated(path) for path in paths])

    def _anticipated(self, path: Tokens) -> Tokens:
        """A name for X may end at any token, so reading the separator now can save a pass."""
        if path[-1] == self._separator[0]:
            return path + self._separator[1:]
        return path if self._separator[0] in path else path + self._separator

    def _solutions(self, tree: Continuations) -> Iterator[tuple[Pair, float]]:
        for path in tree.paths():
            x, _, y = (part.strip() for part in self._tokenizer.decode(path).partition(_SEPARATOR))
            if x and y and _SEPARATOR[0] not in y:
                yield (x, y), self._ended(tree, path)

    def _ended(self, tree: Continuations, path: Tokens) -> float:
        return tree.log_probability(path) + float(np.logaddexp.reduce(tree.next(path)[self._line_ends]))

    def _encode(self, texts: list[str]) -> list[Tokens]:
        return [tuple(ids) for ids in self._tokenizer(texts, add_special_tokens=False).input_ids]
