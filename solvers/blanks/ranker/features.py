"""What the trees see of each pair of a blank and a candidate. None of it is an id or a place in a list."""

from collections.abc import Iterator

import numpy as np

from guesstwo.kb.support.embeddings import unit
from guesstwo.solvers.blanks.ranker.counts import NgramCounts, combine
from guesstwo.solvers.blanks.ranker.lexicon import SIDE, EncodedBatch, RankerLexicon
from guesstwo.solvers.blanks.ranker.towers import Towers, context_bags, entity_bags
from guesstwo.solvers.blanks.text import BLANK

Columns = Iterator[np.ndarray]
_DECAYS = np.stack([np.exp(-np.arange(SIDE) / reach) for reach in (2, 6, 30)], axis=1).astype(np.float32)
_MARKERS = ["the", "a", "an", ",", ".", "(", ")", "'s", "of", "in", "and", '"', "-", BLANK]
_NEAR = 6  # words on each side that are compared by meaning


class Pairs:
    """All the pairs of some documents, by document, then blank, then candidate."""

    def __init__(
        self, encoded: EncodedBatch, lexicon: RankerLexicon, counts: NgramCounts, towers: Towers
    ) -> None:
        self.encoded, self.lexicon, self.counts, self.towers = encoded, lexicon, counts, towers
        self.entities = encoded.entities
        self.widths = np.repeat([len(row) for row in encoded.candidates], encoded.blanks)
        self.blank = np.repeat(np.arange(len(self.widths)), self.widths)
        self.entity = np.concatenate(
            [np.tile(*both) for both in zip(encoded.candidates, encoded.blanks, strict=True)]
        )
        self.document = np.repeat(np.arange(len(encoded.texts)), encoded.blanks)[self.blank]
        self.starts = np.cumsum(self.widths) - self.widths

    def features(self) -> np.ndarray:
        """A row for each pair. Its first column is the towers' score."""
        compared = [*self._fit(), *self._overlap(), *self._whole_document()]
        plain = [
            *self._runs(),
            *self._description_runs(),
            *self._mentions(),
            *self._others(),
            *self._blank(),
            *self._entity(),
        ]
        table = np.array(compared, np.float32)
        best = np.maximum.reduceat(table, self.starts, axis=1)[:, self.blank]
        return np.vstack([table[:1] - best[:1], table, table[1:] - best[1:], np.array(plain, np.float32)]).T

    def _fit(self) -> Columns:
        """By meaning: the towers' score, and the closest word near the blank and in the entity's text."""
        contexts = self.towers.vectors("context", context_bags(self.encoded.left, self.encoded.right))
        entities = self.towers.vectors("entity", entity_bags(self.entities))
        yield np.einsum("ij,ij->i", contexts[self.blank], entities[self.entity])
        near = np.hstack([self.encoded.left["word"][:, :_NEAR], self.encoded.right["word"][:, :_NEAR]])
        own = np.hstack([self.entities.title["word"][:, :4], self.entities.kind["word"]])
        cosines = self.towers.directions[near][self.blank] @ self.towers.directions[own][self.entity].mT
        rare = np.minimum(self.lexicon.rarity[near] / 4, 1)[self.blank]
        for part in (cosines[:, :, :4].max(axis=2) * rare, cosines[:, :, 4:].max(axis=2) * rare):
            yield from (
                part[:, 0],
                part[:, _NEAR],
                part[:, :3].max(axis=1),
                part[:, _NEAR : _NEAR + 3].max(axis=1),
            )
            yield part.sum(axis=1)
        sides = np.hstack([self.encoded.left["word"], self.encoded.right["word"]])
        topics = [
            self.towers.mean(part["word"])[self.entity]
            for part in (self.entities.title, self.entities.description)
        ]
        for decay in _DECAYS.T[1:]:
            around = unit(self.towers.mean(sides, np.tile(decay, 2)))[self.blank]
            yield from (np.einsum("ij,ij->i", around, unit(topic)) for topic in topics)

    def _overlap(self) -> Columns:
        """Words that the entity's text shares with the context, by rarity and by distance from the blank."""
        sides = [
            (side["stem"][self.blank], self.lexicon.rarity[side["word"]][self.blank])
            for side in (self.encoded.left, self.encoded.right)
        ]
        both = np.zeros((len(self.blank), 3), np.float32)
        for stems, rarity in sides:
            in_title = _among(stems, self.entities.title["stem"][self.entity])
            in_kind = _among(stems[:, :4], self.entities.kind["stem"][self.entity])
            in_rest = _among(stems, self.entities.description["stem"][self.entity]) & ~in_title
            for found in (in_title * rarity, in_rest * rarity):
                yield from (found[:, 0], found[:, 1], *(found**2 @ _DECAYS).T)
            yield (in_kind * rarity[:, :4]).max(axis=1)
            both += (in_rest * rarity) ** 2 @ _DECAYS
        yield from both.T

    def _whole_document(self) -> Columns:
        texts = self.encoded.texts
        owner = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        present = np.sort(combine(owner, np.concatenate([text["stem"] for text in texts])))
        _, first, back = np.unique(
            combine(self.document, self.entity), return_index=True, return_inverse=True
        )
        for part in (self.entities.name, self.entities.description):
            wanted = combine(self.document[first, None], part["stem"][self.entity[first]])
            rarity = self.lexicon.rarity[part["word"]][self.entity[first]] ** 2
            shared = (rarity * (present.take(present.searchsorted(wanted), mode="clip") == wanted)).sum(
                axis=1
            )
            yield from (shared[back], (shared / (rarity.sum(axis=1) + 1))[back])

    def _runs(self) -> Columns:
        """How usual the name's first and last words are beside the blank's neighbours."""
        count = self.counts
        l1, l2 = _first_two(self.encoded.left, self.blank)
        r1, r2 = _first_two(self.encoded.right, self.blank)
        first, second = _first_two(self.entities.name, self.entity)
        last, before_last = _first_two(self.entities.ending, self.entity)
        is_long = second > 0
        opening = count(l1, first, np.where(is_long, second, r1))
        closing = count(np.where(is_long, before_last, l1), last, r1)
        left, right = count(l1, first), count(last, r1)
        whole = np.where(is_long, np.minimum(count(first, second), count(before_last, last)), count(first))
        yield from (left, right, opening, closing, whole, count(l2, l1, first), count(last, r1, r2))
        yield from (count(l1), count(r1), count(first), count(last), count(l2, l1), count(r1, r2))
        yield from (left - count(first), right - count(last), opening - whole, closing - whole)
        yield from (left - count(first) - count(l1), right - count(last) - count(r1))
        for marker in self.lexicon.tokens(["the", "a", "in"])["key"]:
            yield count(np.full_like(first, marker), first) - count(first)

    def _description_runs(self) -> Columns:
        """Whether the description has the very words that filling the blank would put side by side."""
        words = self.entities.description["stem"]
        runs = combine(words[:, :-1], words[:, 1:]).astype(np.uint32)[self.entity]
        left, right = self.encoded.left["stem"][self.blank, :9], self.encoded.right["stem"][self.blank, :9]
        first, last = (
            self.entities.name["stem"][self.entity, :1],
            self.entities.ending["stem"][self.entity, :1],
        )
        for line in (np.hstack([left[:, ::-1], first]), np.hstack([last, right])):
            found = (
                _among(combine(line[:, :-1], line[:, 1:]).astype(np.uint32), runs)
                & (line[:, 1:] > 0)
                & (line[:, :-1] > 0)
            )
            yield from (found[:, 0], found[:, -1], found.sum(axis=1))

    def _mentions(self) -> Columns:
        """How far off the name's first and last words stand in the text, and how far off its years are."""
        years = self.entities.description["year"]
        latest = years.max(axis=1)[self.entity]
        earliest = np.where(years > 0, years, 9999).min(axis=1)[self.entity]
        for side in (self.encoded.left, self.encoded.right):
            for end in (self.entities.name, self.entities.ending):
                same = side["key"][self.blank] == end["key"][self.entity, :1]
                yield from (_distance(same), same.sum(axis=1))
            year = side["year"][np.arange(len(side)), (side["year"] > 0).argmax(axis=1)][self.blank]
            yield _distance(side["year"] > 0)[self.blank]
            for own in (earliest, latest):
                yield np.where((year > 0) & (latest > 0), year - own, np.nan)

    def _others(self) -> Columns:
        """In "___, ___" the first is often a place whose description names the second."""
        names = np.where(
            self.lexicon.rarity[self.entities.ending["word"][:, 0]] > 2, self.entities.ending["stem"][:, 0], 1
        )
        stems, rows = self.entities.description["stem"], []
        for own, blanks in zip(self.encoded.candidates, self.encoded.blanks, strict=True):
            named = (stems[own][:, None] == names[own, None]).any(axis=2) & (names[own] != names[own, None])
            alike = (names[own] == names[own, None]).sum(axis=1)
            rows += [np.array([named.sum(axis=1), named.sum(axis=0), alike])] * blanks
        yield from np.hstack(rows)

    def _blank(self) -> Columns:
        markers = self.lexicon.tokens(_MARKERS)["key"]
        for side in (self.encoded.left, self.encoded.right):
            keys = side["key"]
            for column in (
                _distance(keys[:, :1] == markers),
                _distance(keys[:, 1:2] == markers),
                _distance(keys == markers[-1]),
                _distance(keys == 0),
                side["capital"][:, 0],
                self.lexicon.rarity[side["word"][:, 0]],
            ):
                yield column[self.blank]

    def _entity(self) -> Columns:
        name, ending, description = self.entities.name, self.entities.ending, self.entities.description
        for column in (
            (name["key"] > 0).sum(axis=1),
            name["capital"].sum(axis=1),
            ending["capital"][:, 0],
            (self.entities.title["key"] > 0).sum(axis=1) - (name["key"] > 0).sum(axis=1),
            self.lexicon.lower_share[name["word"][:, 0]],
            self.lexicon.rarity[name["word"]].max(axis=1),
            _distance(description["key"][:, :1] == self.lexicon.tokens(_MARKERS)["key"]),
            _distance(description["key"] == name["key"][:, :1]),
            (description["key"] > 0).sum(axis=1),
        ):
            yield column[self.entity]


def _first_two(tokens: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return tokens["key"][rows, 0], tokens["key"][rows, 1]


def _among(words: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Row by row, whether each of the words is among the known ones."""
    return (known[:, :, None] == words[:, None, :]).any(axis=1)


def _distance(found: np.ndarray) -> np.ndarray:
    """Each row's first true place, or its length."""
    return np.where(found.any(axis=1), found.argmax(axis=1), found.shape[1])
