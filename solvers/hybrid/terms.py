"""Words and frames as sorted arrays of hashed terms, so that no vocabulary has to be stored or loaded."""

import itertools
import re
import threading
import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import Stemmer

from guesstwo.kb.facts import Frame

_WORD = re.compile(r"[^\W_]+")
_EMPTY_WORDS = frozenset(
    "x y xs ys s a an the is are was were be been has have had do does and or but of to in on for by at from "
    "with as than it its they their them this these that which both each also while whereas".split()
)
_STEMMER, _STEMMING = Stemmer.Stemmer("english", 0), threading.Lock()


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    with _STEMMING:
        return _STEMMER.stemWord(word)


def plain_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _EMPTY_WORDS]


def stems(text: str) -> list[str]:
    return [_stem(word) for word in plain_words(text)]


def term(text: str) -> int:
    """A term's number, which is odd for a phrase and even for a single word."""
    return zlib.crc32(text.encode()) & ~1 | (" " in text)


def word_terms(text: str) -> np.ndarray:
    """The text's stems, and each pair of neighbours."""
    words = stems(text)
    return _hashed([*words, *map(" ".join, itertools.pairwise(words))])


def frame_terms(frames: Iterable[Frame]) -> np.ndarray:
    """Each frame's predicate joined to each word of its value. Unlike bare words, these keep negation."""
    return _hashed(
        f"{frame.negated}:{frame.predicate.replace(' ', '_')}:{word}"
        for frame in frames
        for word in stems(frame.value) or [""]
    )


def _hashed(terms: Iterable[str]) -> np.ndarray:
    return np.array(sorted(set(map(term, terms))), dtype=np.uint32)
