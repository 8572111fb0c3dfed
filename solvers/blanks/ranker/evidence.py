"""Everything that the features are made from, and how it is stored in a few megabytes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from guesstwo.solvers.blanks.documents import Document
from guesstwo.solvers.blanks.ranker.counts import NgramCounts
from guesstwo.solvers.blanks.ranker.features import Pairs
from guesstwo.solvers.blanks.ranker.lexicon import RankerLexicon
from guesstwo.solvers.blanks.ranker.towers import Towers
from guesstwo.solvers.common.vocabulary import Vocabulary

_LEVELS = 31  # on each side of zero, for a stored weight: more gain nothing, and compress less


@dataclass(frozen=True, slots=True)
class RankerEvidence:
    lexicon: RankerLexicon
    counts: NgramCounts
    towers: Towers

    def features(self, documents: Sequence[Document]) -> np.ndarray:
        return Pairs(self.lexicon.encode(documents), self.lexicon, self.counts, self.towers).features()

    def save(self, folder: Path) -> None:
        self.lexicon.vocabulary.save(folder / "words.json")
        np.savez_compressed(
            folder / "counts.npz",
            table=self.counts.table,
            rarity=self.lexicon.rarity,
            lower_share=self.lexicon.lower_share,
        )
        rounded: dict[str, np.ndarray] = {}
        for name, weights in self.towers.weights.items():
            step = np.abs(weights).max(axis=-1, keepdims=True) / _LEVELS + np.float32(1e-12)
            rounded |= {name: np.round(weights / step).astype(np.int8), f"{name}.step": step}
        np.savez_compressed(folder / "towers.npz", allow_pickle=False, **rounded)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / "counts.npz") as counts, np.load(folder / "towers.npz") as towers:
            lexicon = RankerLexicon(
                Vocabulary.load(folder / "words.json"), counts["rarity"], counts["lower_share"]
            )
            weights = {
                name: towers[name] * towers[f"{name}.step"] for name in towers if f"{name}.step" in towers
            }
            return cls(lexicon, NgramCounts(counts["table"]), Towers(weights, lexicon.rarity))
