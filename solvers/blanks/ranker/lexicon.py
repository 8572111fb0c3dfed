"""What the ranker knows of each word, and documents as fixed-width arrays of such tokens."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from guesstwo.solvers.blanks.documents import Document, Entity
from guesstwo.solvers.blanks.text import around_blanks, short_name, tokens, without_brackets
from guesstwo.solvers.common.vocabulary import PAD, UNKNOWN, Vocabulary

MAX_WORDS = 40_000
SHAPES = 1024  # rows after the words' rows, shared by hashing
SIDE = 48  # tokens kept on each side of a blank
NAME, TITLE, KIND, DESCRIPTION = 6, 10, 8, 48  # tokens kept of each part of an entity
_COPULAS = frozenset(["is", "was", "are", "were", "refers"])

# `key` tells any two words apart, `stem` joins a word's forms, `word` and `shape` are rows of the vectors.
TOKEN = np.dtype(
    [("key", "u4"), ("stem", "u4"), ("word", "u2"), ("shape", "u2"), ("year", "i2"), ("capital", "u2")]
)


@dataclass(frozen=True, slots=True)
class Entities:
    """A row of tokens for each entity, padded with zeros."""

    name: np.ndarray
    ending: np.ndarray  # the name, last word first
    title: np.ndarray  # the name with what qualifies it, in brackets or after a comma
    kind: np.ndarray  # what follows "is" in the description
    description: np.ndarray


@dataclass(frozen=True, slots=True)
class EncodedBatch:
    left: np.ndarray  # a row of tokens for each blank, nearest first
    right: np.ndarray
    texts: list[np.ndarray]  # each document's tokens
    entities: Entities
    candidates: list[np.ndarray]  # each document's rows in `entities`
    blanks: list[int]  # how many each document has


class RankerLexicon:
    def __init__(self, vocabulary: Vocabulary, rarity: np.ndarray, lower_share: np.ndarray) -> None:
        self.vocabulary = vocabulary
        self.rarity = rarity  # inverse document frequency
        self.lower_share = lower_share  # how often the word is written in lower case
        self._token = lru_cache(1 << 17)(self._describe)

    @classmethod
    def build(cls, texts: Iterable[str]) -> Self:
        spellings: Counter[str] = Counter()
        total = 0
        for text in texts:
            spellings.update(dict.fromkeys(tokens(text)).keys())
            total += 1
            if len(spellings) > 50 * MAX_WORDS:  # the web's tail of words has no end
                spellings = Counter(dict(spellings.most_common(10 * MAX_WORDS)))
        counts: Counter[str] = Counter()
        for spelling, count in spellings.items():
            counts[spelling.lower()] += count
        words = [word for word, _ in counts.most_common(MAX_WORDS) if len(word) < 40]
        frequency = np.array([total, 1, *(counts[word] for word in words)])
        rarity = np.log((total + 1) / frequency).clip(0.1)
        rarity[PAD] = 0
        lower = np.array([0, 0, *(spellings[word] for word in words)]) / frequency
        return cls(Vocabulary(words), rarity.astype(np.float32), lower.astype(np.float32))

    def __len__(self) -> int:
        return len(self.vocabulary) + SHAPES

    def tokens(self, line: Iterable[str]) -> np.ndarray:
        return np.frombuffer(b"".join(map(self._token, line)), TOKEN)

    def encode(self, documents: Sequence[Document]) -> EncodedBatch:
        rows: dict[Entity, int] = {}
        candidates = [np.array([rows.setdefault(e, len(rows)) for e in d.candidates]) for d in documents]
        blanks = [document.blanks for document in documents]
        return EncodedBatch(*self.sides(documents), self.entities(list(rows)), candidates, blanks)

    def sides(self, documents: Sequence[Document]) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        """The tokens left of each blank, those right of it, and each whole text."""
        lefts, rights, texts = [], [], []
        for document in documents:
            line, places = around_blanks(document.text, tokens)
            text = self.tokens(line)
            lefts += [text[:place][::-1] for place in places]
            rights += [text[place + 1 :] for place in places]
            texts.append(text)
        return _padded(lefts, SIDE), _padded(rights, SIDE), texts

    def entities(self, entities: Sequence[Entity]) -> Entities:
        names = [self.tokens(tokens(short_name(entity.name))) for entity in entities]
        titles = [self.tokens(tokens(entity.name)) for entity in entities]
        kinds, descriptions = [], []
        for entity in entities:
            text = entity.description[:1000]
            plain = tokens(without_brackets(text))
            start = next((place for place, word in enumerate(plain) if word in _COPULAS), len(plain) // 3)
            kinds.append(self.tokens(plain[start : start + KIND]))
            # Brackets hold mostly foreign spellings, but also dates and abbreviations.
            bracketed = (
                [word for word in tokens(text) if word.isalnum() and word not in plain] if "(" in text else []
            )
            descriptions.append(self.tokens((plain + bracketed)[:DESCRIPTION]))
        return Entities(
            _padded(names, NAME),
            _padded([name[::-1] for name in names], NAME),
            _padded(titles, TITLE),
            _padded(kinds, KIND),
            _padded(descriptions, DESCRIPTION),
        )

    def _describe(self, token: str) -> bytes:
        lower = token.lower().replace("’", "'")
        [word] = self.vocabulary.encode([lower])
        case = "0" if token[0].isdigit() else "A" if token.isupper() else "Aa" if token[0].isupper() else "a"
        form = lower[-2:] if word == UNKNOWN else (lower[0] in "aeiou", lower[-1] == "s")
        shape = len(self.vocabulary) + _hash(f"{case}{form}") % SHAPES
        year = int(token[:4]) if len(token) in (4, 5) and token[:4].isdecimal() and "1" <= token < "21" else 0
        stem = lower.removesuffix("s")[:5] or lower if lower.isalpha() else lower
        return np.array((_hash(lower), _hash(stem), word, shape, year, token[0].isupper()), TOKEN).tobytes()


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) or 1  # 0 is padding


def _padded(rows: Sequence[np.ndarray], width: int) -> np.ndarray:
    plain = f"V{TOKEN.itemsize}"  # NumPy copies fields one by one, but plain bytes at once
    size = width * TOKEN.itemsize
    joined = b"".join(row[:width].view(plain).tobytes().ljust(size, b"\0") for row in rows)
    return np.frombuffer(joined, TOKEN).reshape(len(rows), width)
