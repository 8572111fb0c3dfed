"""Text as sorted arrays of hashed terms, so that no vocabulary has to be stored or loaded."""

import itertools
import re
import threading
import zlib
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import Stemmer

from guesstwo.kb.language.numbers import numbers

_PHRASE, NEGATED = 1, 2  # the two low bits of a term's number

_WORD = re.compile(r"[^\W_]+")
_TOKEN = re.compile(r"n['’]t\b|[^\W_]+?(?=n['’]t\b)|[^\W_]+|[.,;:!?()\n]")
_STOP_WORDS = frozenset(
    "x y xs ys s a an the is are was were be been has have had do does and or but of to in on for by at from "
    "with as than it its they their them this these that which both each also while whereas".split()
)
_NEGATIONS = frozenset("not n't n’t no never cannot without lack lacks lacking neither nor".split())
_SCOPE_ENDS = frozenset("and but while whereas so because than only just which".split())
_STEMMER, _STEMMING = Stemmer.Stemmer("english", 0), threading.Lock()


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    with _STEMMING:
        return _STEMMER.stemWord(word)


def content_words(text: str) -> Iterator[tuple[str, bool]]:
    """Each word that carries meaning, in lower case, and whether it is in the scope of a negation."""
    negated = False
    for word in _TOKEN.findall(text.lower()):
        if word in _NEGATIONS:
            negated = not negated or word == "nor"
        elif word in _SCOPE_ENDS or not word[0].isalnum():
            negated = False
        if word[0].isalnum() and word not in _STOP_WORDS and word not in _NEGATIONS:
            yield word, negated


def word_terms(text: str) -> np.ndarray:
    """The text's stems, pairs of neighbours and numbers. What it denies is not the term that it affirms."""
    stems = [(_stem(word), negated) for word, negated in content_words(text)]
    phrases = [(f"{first} {second}", negated) for (first, _), (second, negated) in itertools.pairwise(stems)]
    figures = [(f"#{number:.3g}", False) for number in numbers(text)]  # sources round differently
    return np.array(sorted(set(itertools.starmap(_term, stems + phrases + figures))), np.uint32)


def term_weights(terms: np.ndarray) -> np.ndarray:
    """A pair of words counts for little, as each of the two counts already."""
    return np.where(terms & _PHRASE, np.float32(0.3), np.float32(1))


def name_term(name: str) -> int:
    """The term that a text has if it uses this name. No text has that of "vitamin A", or of a long name."""
    return _term(" ".join(map(_stem, _WORD.findall(name.lower()))), False)


def _term(text: str, negated: bool) -> int:
    return zlib.crc32(text.encode()) & ~3 | _PHRASE * (" " in text) | NEGATED * negated
