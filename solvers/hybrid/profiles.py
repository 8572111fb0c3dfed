"""What is stored of each thing: sums over its passages, so that a new thing is only more rows."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np

from guesstwo.kb.entities import Entity
from guesstwo.kb.support.embeddings import WIDTH, encoder
from guesstwo.solvers.hybrid.lexicon import Counts
from guesstwo.solvers.hybrid.sides import Passage, described

_SHRINKAGE = 0.5
_FIRST_WORD, _LAST_WORD = 1_900, 30_522  # the encoder's vocabulary lists words from common to rare


@dataclass(frozen=True, slots=True)
class Profiles:
    told: Counts  # words of paragraphs
    described: Counts  # words of descriptions
    frames: Counts
    sums: np.ndarray  # (things, told or described, WIDTH + 1): summed vectors, then their total weight
    names: np.ndarray  # (things, WIDTH + 1): the name's vector, then how common a word it is
    whitening: np.ndarray  # (WIDTH + 1, WIDTH): the map that shrinks differences of wording, then the mean

    @classmethod
    def build(cls, passages: Sequence[Passage], names: np.ndarray) -> "Profiles":
        """From all the passages, and what `read_names` gives for their things."""
        things = np.array([passage.thing for passage in passages])
        kinds = np.array([passage.described for passage in passages], int)
        weights = np.array([passage.weight for passage in passages], np.float32)
        vectors = np.array([passage.vector for passage in passages])
        sums = np.zeros((len(names), 2, WIDTH + 1), np.float32)
        np.add.at(sums, (things, kinds), np.c_[vectors * weights[:, None], weights])
        totals = sums.sum(axis=1)[things]
        return cls(
            Counts.of((p.thing, p.weight, p.words) for p in passages if not p.described),
            Counts.of((p.thing, p.weight, p.words) for p in passages if p.described),
            Counts.of((p.thing, p.weight, p.frames) for p in passages),
            sums,
            names,
            np.vstack(
                [_whitening((vectors - totals[:, :-1] / totals[:, -1:])[weights == 1]), vectors.mean(0)]
            ),
        )

    def extended(self, entities: Sequence[Entity]) -> "Profiles":
        """With more things, known by their descriptions alone."""
        new = Profiles.build(list(described(entities)), read_names(entities))
        words = replace(new.described, things=new.described.things + len(self.names))
        return replace(
            self,
            described=Counts.joined([(self.described, 1), (words, 1)]),
            sums=np.concatenate([self.sums, new.sums]),
            names=np.concatenate([self.names, new.names]),
        )

    def save(self, path: Path) -> None:
        arrays = {name: getattr(self, name).astype(np.float16) for name in ("sums", "names", "whitening")}
        for name in ("told", "described", "frames"):
            table: Counts = getattr(self, name)
            arrays[f"{name}_terms"] = np.diff(table.terms, prepend=np.uint32(0))  # gaps compress better
            arrays[f"{name}_things"] = table.things.astype(np.min_scalar_type(len(self.names)))
            arrays[f"{name}_counts"] = table.counts
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Profiles":
        with np.load(path) as arrays:
            tables = [
                Counts(
                    np.cumsum(arrays[f"{name}_terms"], dtype=np.uint32),
                    arrays[f"{name}_things"].astype(np.int32),
                    arrays[f"{name}_counts"],
                )
                for name in ("told", "described", "frames")
            ]
            sums, names, whitening = (arrays[field.name].astype(np.float32) for field in fields(cls)[3:])
        return cls(tables[0], tables[1], tables[2], sums, names, whitening)


def read_names(entities: Sequence[Entity]) -> np.ndarray:
    names = [entity.name for entity in entities]
    pieces = [encoder().tokenizer.encode(name, add_special_tokens=False).ids for name in names]
    ranks = [ids[0] if len(ids) == 1 and ids[0] > _FIRST_WORD else 1.4 * _LAST_WORD for ids in pieces]
    return np.c_[encoder().embed(names), np.log(_LAST_WORD / (np.array(ranks) - _FIRST_WORD))].astype(
        np.float32
    )


def _whitening(residuals: np.ndarray) -> np.ndarray:
    """Shrinks the directions in which accounts of one thing differ; the fewer the accounts, the less."""
    variances, axes = np.linalg.eigh(residuals.T @ residuals)
    variances = variances / max(variances.mean(), 1e-6)
    return axes / np.sqrt(np.maximum(variances, 0) + _SHRINKAGE + 2 * WIDTH / max(len(residuals), 1))
