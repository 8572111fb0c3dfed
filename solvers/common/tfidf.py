"""Lists of features as rows of TF-IDF weights."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer

from guesstwo.kb.support.errors import GuesstwoError

_OPTIONS = {"analyzer": list, "binary": True, "dtype": np.float32}


@dataclass(frozen=True)
class Weighting:
    vectorizer: TfidfVectorizer

    @classmethod
    def fit(cls, rows: list[list[str]], most: int) -> Self:
        """Keep the `most` commonest features."""
        if not any(rows):
            raise GuesstwoError("the corpus says nothing of X or Y that a solver could learn from.")
        return cls(TfidfVectorizer(max_features=most, **_OPTIONS).fit(rows))

    def __call__(self, rows: Iterable[list[str]]) -> csr_matrix:
        return self.vectorizer.transform(rows)

    def save(self, folder: Path) -> None:
        idf = dict(zip(self.vectorizer.get_feature_names_out(), self.vectorizer.idf_.tolist(), strict=True))
        (folder / "idf.json").write_text(json.dumps(idf), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        idf = json.loads((folder / "idf.json").read_bytes())
        vectorizer = TfidfVectorizer(vocabulary=list(idf), **_OPTIONS)
        vectorizer.idf_ = np.array(list(idf.values()), dtype=np.float32)
        return cls(vectorizer)
