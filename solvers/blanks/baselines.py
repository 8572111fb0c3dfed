"""The paper's four baselines that need no network (section 5.2)."""

import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.feature_extraction import FeatureHasher
from sklearn.preprocessing import normalize

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.progress import progress
from guesstwo.kb.support.vectors import word_vectors
from guesstwo.solvers.blanks.base import BlankSettings, BlankSolver, BlankTraining, in_batches, tables
from guesstwo.solvers.blanks.documents import Document
from guesstwo.solvers.blanks.text import BLANK
from guesstwo.solvers.common.vocabulary import Vocabulary

_COLUMNS = 1 << 20  # words are hashed, so that a corpus of any size can be streamed


class _Untrained(BlankSolver):
    def __init__(self, settings: BlankSettings) -> None:
        self.settings = settings

    @classmethod
    def load(cls, folder: Path, settings: BlankSettings) -> Self:
        return cls(settings)


class Random(_Untrained):
    def probabilities(self, documents: Sequence[Document]) -> list[np.ndarray]:
        """Equal but for a hair, which picks the answer."""
        seeds = ([self.settings.seed, zlib.crc32(d.text.encode(errors="replace"))] for d in documents)
        return [
            softmax(
                np.random.default_rng(seed).random((document.blanks, len(document.candidates))) / 1e6, axis=1
            )
            for seed, document in zip(seeds, documents, strict=True)
        ]


class FreqEnt(_Untrained):
    def probabilities(self, documents: Sequence[Document]) -> list[np.ndarray]:
        if not all(document.answers for document in documents):
            raise GuesstwoError("freqent counts each document's answers, so it can only be evaluated.")
        return [
            np.tile(np.bincount(d.answers, minlength=len(d.candidates)) / d.blanks, (d.blanks, 1))
            for d in documents
        ]


class AvgEmb(_Untrained):
    batch_pairs = 70_000  # the file of vectors is read once a batch

    def probabilities(self, documents: Sequence[Document]) -> list[np.ndarray]:
        texts = _contexts(documents), _definitions(documents)
        vocabulary = Vocabulary.build(texts[0] + texts[1])
        vectors = word_vectors(vocabulary.words, self.settings.vectors)
        sums = [np.array([vectors[vocabulary.encode(words)].sum(axis=0) for words in part]) for part in texts]
        return _by_cosine(documents, *sums)


class TfIdf(BlankSolver):
    """Contexts and definitions are two corpora, each with its own document frequencies."""

    def __init__(self, frequencies: np.ndarray, sizes: np.ndarray) -> None:
        self.frequencies, self.sizes = frequencies, sizes
        # scikit-learn's smoothed IDF, which it can fit only on a whole matrix, never on streamed counts.
        self.idf = np.log((sizes[:, None] + 1) / (frequencies + 1)) + 1

    @classmethod
    def train(cls, training: BlankTraining) -> Self:
        frequencies, sizes = np.zeros((2, _COLUMNS), np.int32), np.zeros(2, int)
        seen: set[str] = set()
        for batch in in_batches(progress(training.documents, "counting words"), 20_000):
            new = {e.id: e for document in batch for e in document.candidates if e.id not in seen}
            seen.update(new)
            for corpus, texts in enumerate((_contexts(batch), [e.definition() for e in new.values()])):
                if texts:
                    np.add.at(frequencies[corpus], _counts(texts).indices, 1)
                    sizes[corpus] += len(texts)
        return cls(frequencies, sizes)

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / "counts.npz", frequencies=self.frequencies, sizes=self.sizes)

    @classmethod
    def load(cls, folder: Path, settings: BlankSettings) -> Self:
        with np.load(folder / "counts.npz") as stored:
            return cls(**stored)

    def probabilities(self, documents: Sequence[Document]) -> list[np.ndarray]:
        matrices = _counts(_contexts(documents)), _counts(_definitions(documents))
        for matrix, idf in zip(matrices, self.idf, strict=True):
            matrix.data *= idf[matrix.indices]
        return _by_cosine(documents, *matrices)


def _contexts(documents: Sequence[Document]) -> list[list[str]]:
    contexts = (context for document in documents for context in document.contexts())
    return [[word for word in context.left + context.right if word != BLANK] for context in contexts]


def _definitions(documents: Sequence[Document]) -> list[list[str]]:
    return [entity.definition() for document in documents for entity in document.candidates]


def _counts(texts: Iterable[list[str]]) -> sparse.csr_array:
    hasher = FeatureHasher(_COLUMNS, input_type="string", alternate_sign=False)
    return sparse.csr_array(hasher.transform([word for word in words if word.isalnum()] for words in texts))


def _by_cosine(
    documents: Sequence[Document], contexts: np.ndarray, definitions: np.ndarray
) -> list[np.ndarray]:
    """A cosine is no probability: the softmax only keeps their order."""
    contexts, definitions = normalize(contexts), normalize(definitions)
    widths = [len(document.candidates) for document in documents]
    blanks = [document.blanks for document in documents]
    own = np.split(np.arange(sum(widths)), np.cumsum(widths)[:-1])
    blank = np.repeat(np.arange(sum(blanks)), np.repeat(widths, blanks))
    entity = np.concatenate([np.tile(*both) for both in zip(own, blanks, strict=True)])
    cosines = (contexts[blank] * definitions[entity]).sum(axis=1)
    return [softmax(5 * table, axis=1) for table in tables(cosines, documents)]
