"""A paragraph parted into what it says of X, of Y and of both."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from guesstwo.kb.facts import SLOTS, Reading
from guesstwo.kb.language.mentions import fill, mentions
from guesstwo.kb.language.scales import resolve_scale
from guesstwo.kb.support.embeddings import WIDTH, Encoder
from guesstwo.solvers.hybrid.terms import content_words, word_terms

_DEGREE = frozenset("more less much far lot bit way slightly even usually generally any unlikely".split())


@dataclass(frozen=True, slots=True)
class Sides:
    """`texts`, `terms` and `vectors` have an entry for X, for Y and for both."""

    reading: Reading
    texts: tuple[str, ...]
    terms: tuple[np.ndarray, ...]
    vectors: np.ndarray

    @classmethod
    def of(cls, reading: Reading, encoder: Encoder) -> "Sides":
        parts: list[list[str]] = [[], [], []]
        for clause in reading.clauses:
            side = SLOTS.index(clause.slots[0]) if len(clause.slots) == 1 else 2
            parts[side].append(reading.text[clause.start : clause.end].strip())
        texts = tuple(" ".join(part) for part in parts)
        vectors = np.array([embed(fill(text, "it", "it"), encoder) for text in texts])
        return cls(reading, texts, tuple(map(word_terms, texts)), vectors)


@lru_cache(1024)  # a batch is evaluated twice, and explanations quote the same texts
def embed(text: str, encoder: Encoder) -> np.ndarray:
    return encoder.embed([text])[0] if text else np.zeros(WIDTH, np.float32)


def informativeness(reading: Reading) -> float:
    """From 0 for a bare comparison, whose words describe nothing, to 1."""
    scales = {comparison.scale for comparison in (*reading.comparisons, *reading.denials)}
    words = [word for word, _ in content_words(reading.text) if word not in _DEGREE] if scales else []
    others = [word for word in words if (resolve_scale(word) or ("",))[0] not in scales]
    return min(1.0, 2 * len(others) / len(words)) if words else 1.0


def is_comparative(reading: Reading) -> bool:
    """Whether the text ever speaks of the two together. Two separate accounts need not be of alike things."""
    sentences = re.split(r"[.?!]\s|\n", reading.text)
    return (
        bool(reading.comparisons or reading.denials)
        or any(len(clause.slots) == 2 for clause in reading.clauses)
        or any(len({slot for *_, slot in mentions(sentence)}) == 2 for sentence in sentences)
    )
