"""TF-IDF, on scikit-learn, which is slow to import and so is loaded at first use."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix

from guesstwo.kb.support.errors import GuesstwoError

_BINARY = {"binary": True, "dtype": np.float32}


def tf_idf(rows: list[list[str]], **options: Any) -> tuple[csr_matrix, dict[str, float]]:
    """Lists of words as unit rows, and each word's IDF, log(N / df). Options are `TfidfVectorizer`'s."""
    if any(rows):
        with suppress(ValueError):  # the options leave no word
            vectorizer = _vectorizer(smooth_idf=False, **options).fit(rows)
            vectorizer.idf_ = vectorizer.idf_ - 1
            return vectorizer.transform(rows), _idf(vectorizer)
    return csr_matrix((len(rows), 1)), {}


@dataclass(frozen=True)
class Weighting:
    """A solver's stored weights, for the features that a row has or lacks."""

    vectorizer: Any

    @classmethod
    def fit(cls, rows: list[list[str]], most: int) -> Self:
        """Keep the `most` commonest features."""
        if not any(rows):
            raise GuesstwoError("the corpus says nothing of X or Y that a solver could learn from.")
        return cls(_vectorizer(max_features=most, **_BINARY).fit(rows))

    def __call__(self, rows: Iterable[list[str]]) -> csr_matrix:
        return self.vectorizer.transform(rows)

    def save(self, folder: Path) -> None:
        (folder / "idf.json").write_text(json.dumps(_idf(self.vectorizer)), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        idf = json.loads((folder / "idf.json").read_bytes())
        vectorizer = _vectorizer(vocabulary=list(idf), **_BINARY)
        vectorizer.idf_ = np.array(list(idf.values()), dtype=np.float32)
        return cls(vectorizer)


def _vectorizer(**options: Any) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(analyzer=list, **options)


def _idf(vectorizer: Any) -> dict[str, float]:
    return dict(zip(vectorizer.get_feature_names_out(), vectorizer.idf_.tolist(), strict=True))
