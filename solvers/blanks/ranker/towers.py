"""Two small networks that turn a blank's surroundings and an entity into vectors whose product is their fit.

They are written in NumPy, gradients too, so that the base install can train as well as solve.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import softmax

from guesstwo.kb.support.embeddings import unit
from guesstwo.kb.support.progress import progress
from guesstwo.solvers.blanks.ranker.lexicon import Entities
from guesstwo.solvers.common.vocabulary import UNKNOWN

WIDTH, HIDDEN, OUTPUT = 96, 512, 128
BATCH = 128  # documents
LEARNING_RATE, WORD_RATE, DROPOUT = 2e-3, 0.05, 0.05

Weights = dict[str, np.ndarray]


@dataclass(frozen=True, slots=True)
class Bags:
    """A tower's input: rows of the word vectors, in bags of given sizes that are each averaged."""

    rows: np.ndarray
    sizes: tuple[int, ...]

    @classmethod
    def of(cls, *bags: np.ndarray) -> "Bags":
        return cls(np.hstack(bags), tuple(bag.shape[1] for bag in bags))

    @classmethod
    def stack(cls, parts: Sequence["Bags"]) -> "Bags":
        return cls(np.vstack([part.rows for part in parts]), parts[0].sizes)

    def matrix(self, rarity: np.ndarray) -> sparse.csr_array:
        """Times the word vectors, it gives each bag's mean. In long bags rare words count for more."""
        starts = np.cumsum([0, *self.sizes[:-1]])
        weights = np.where(np.repeat(self.sizes, self.sizes) > 2, rarity.take(self.rows, mode="clip"), 1)
        weights /= np.repeat(np.sqrt(np.add.reduceat(weights**2, starts, axis=1)) + 1e-6, self.sizes, axis=1)
        ends = np.cumsum([0, *self.sizes * len(self.rows)])
        return sparse.csr_array((weights.ravel(), self.rows.ravel().astype(np.int32), ends))


def context_bags(left: np.ndarray, right: np.ndarray) -> Bags:
    return Bags.of(
        *(_spelt(side[:, place]) for side in (left, right) for place in range(3)),
        left["word"][:, :10],
        right["word"][:, :10],
        np.hstack([left["word"][:, 10:36], right["word"][:, 10:36]]),
    )


def entity_bags(entities: Entities) -> Bags:
    return Bags.of(
        _spelt(entities.name[:, 0]),
        _spelt(entities.ending[:, 0]),
        np.stack([entities.description["word"][:, 0], entities.kind["word"][:, 0]], axis=1),
        entities.name["shape"][:, 1:3],
        entities.title["word"],
        entities.kind["word"],
        entities.description["word"],
    )


def _spelt(tokens: np.ndarray) -> np.ndarray:
    return np.stack([tokens["word"], tokens["shape"]], axis=1)


class Towers:
    def __init__(self, weights: Weights, rarity: np.ndarray) -> None:
        self.weights, self.rarity = weights, rarity

    @cached_property
    def directions(self) -> np.ndarray:
        """The word vectors at length one. Ask only after training."""
        directions = unit(self.weights["words"])
        directions[: UNKNOWN + 1] = 0
        return directions

    def mean(self, words: np.ndarray, weights: np.ndarray | float = 1) -> np.ndarray:
        """For each row of words, the sum of their directions, each times its rarity and its weight."""
        ends = np.arange(len(words) + 1) * words.shape[1]
        entries = (self.rarity[words] * weights).ravel(), words.ravel().astype(np.int32), ends
        return sparse.csr_array(entries, (len(words), len(self.directions))) @ self.directions

    def vectors(self, tower: str, bags: Bags) -> np.ndarray:
        return self._layers(tower, self._inputs(bags)[1])[1]

    def _inputs(self, bags: Bags) -> tuple[sparse.csr_array, np.ndarray]:
        matrix = bags.matrix(self.rarity)
        matrix.resize(matrix.shape[0], len(self.weights["words"]))
        return matrix, (matrix @ self.weights["words"]).reshape(len(bags.rows), -1)

    def _layers(self, tower: str, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = np.maximum(inputs @ self.weights[f"{tower}.in"] + self.weights[f"{tower}.bias"], 0)
        return hidden, hidden @ self.weights[f"{tower}.out"]

    def fit(
        self, contexts: Bags, entities: Bags, answers: Sequence[np.ndarray], epochs: int, seed: int
    ) -> None:
        """`answers` holds, for each document, the row in `entities` of each of its blanks in `contexts`."""
        random = np.random.default_rng(seed)
        for tower, bags in (("context", contexts), ("entity", entities)):
            for name, shape in (("in", (len(bags.sizes) * WIDTH, HIDDEN)), ("out", (HIDDEN, OUTPUT))):
                first = random.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
                self.weights.setdefault(f"{tower}.{name}", first)
            self.weights.setdefault(f"{tower}.bias", np.zeros(HIDDEN, np.float32))
        starts = np.cumsum([0, *map(len, answers)])
        order = np.concatenate([random.permutation(len(answers)) for _ in range(epochs)])
        optimiser = _Optimiser(self.weights)
        for start in progress(range(0, len(order), BATCH), "training the towers"):
            chosen = order[start : start + BATCH]
            blanks = np.concatenate([np.arange(starts[number], starts[number + 1]) for number in chosen])
            used, truth = np.unique(
                np.concatenate([answers[number] for number in chosen]), return_inverse=True
            )
            document = np.repeat(np.arange(len(chosen)), starts[chosen + 1] - starts[chosen])
            batch = Bags(contexts.rows[blanks], contexts.sizes), Bags(entities.rows[used], entities.sizes)
            optimiser.step(*self.gradients(*batch, truth, document, random), 1 - start / len(order))

    def gradients(
        self,
        contexts: Bags,
        entities: Bags,
        truth: np.ndarray,
        document: np.ndarray,
        random: np.random.Generator,
    ) -> tuple[Weights, np.ndarray]:
        """Of two cross-entropies: among the document's own entities, and among all those of the batch.

        The gradient of "words" covers only the rows that are returned beside it.
        """
        passes = {}
        for tower, bags in (("context", contexts), ("entity", entities)):
            matrix, inputs = self._inputs(bags)
            kept = (random.random(inputs.shape, np.float32) >= DROPOUT) / np.float32(1 - DROPOUT)
            inputs *= kept
            passes[tower] = (matrix, kept, inputs, *self._layers(tower, inputs))
        context, entity = passes["context"][-1], passes["entity"][-1]
        scores = context @ entity.T
        own = np.zeros((document[-1] + 1, len(entity)), bool)
        own[document, truth] = True
        error = softmax(scores, axis=1) + softmax(np.where(own[document], scores, -np.inf), axis=1)
        error[np.arange(len(truth)), truth] -= 2
        error[np.abs(error) < 1e-9] = 0  # subnormal numbers are very slow to multiply
        gradients, by_bag = {}, []
        for tower, by_output in (("context", error @ entity), ("entity", error.T @ context)):
            _, kept, inputs, hidden, _ = passes[tower]
            by_hidden = by_output @ self.weights[f"{tower}.out"].T * (hidden > 0)
            gradients[f"{tower}.out"] = hidden.T @ by_output
            gradients[f"{tower}.in"] = inputs.T @ by_hidden
            gradients[f"{tower}.bias"] = by_hidden.sum(axis=0)
            by_bag.append((by_hidden @ self.weights[f"{tower}.in"].T * kept).reshape(-1, WIDTH))
        matrix = sparse.vstack([passes["context"][0], passes["entity"][0]], "csr")
        rows = np.flatnonzero(np.bincount(matrix.indices))
        gradients["words"] = matrix.T.tocsr()[rows] @ np.vstack(by_bag)
        return gradients, rows


class _Optimiser:
    """Adam for the layers, and Adagrad by row for the words, of which a batch uses few."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self.steps = weights, 0
        self.moments = {
            name: np.zeros((2, *value.shape), np.float32)
            for name, value in weights.items()
            if name != "words"
        }
        self.squares = np.full(len(weights["words"]), 0.1, np.float32)

    def step(self, gradients: Weights, rows: np.ndarray, remaining: float) -> None:
        self.steps += 1
        by_word = gradients["words"]
        self.squares[rows] += np.einsum("ij,ij->i", by_word, by_word) / WIDTH
        self.weights["words"][rows] -= by_word * (WORD_RATE / np.sqrt(self.squares[rows]))[:, None]
        rate = LEARNING_RATE * remaining * (1 - 0.99**self.steps) ** 0.5
        for name, (mean, square) in self.moments.items():
            gradient = gradients[name] + np.float32(1e-12)  # keeps a dead unit's moments from going subnormal
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            self.weights[name] -= rate * mean / (np.sqrt(square) + 1e-6)
