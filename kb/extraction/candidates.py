"""Guesses at a side that the grammar does not give. Linking keeps one only if it is of the other's kind."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from guesstwo.kb.extraction.arguments import Argument
from guesstwo.kb.extraction.constructions import Construction
from guesstwo.kb.extraction.implicit import CONTRASTS, STATING, is_lone, overlaps
from guesstwo.kb.extraction.phrases import phrase, phrases
from guesstwo.kb.extraction.standards import ENDS, LOCATIVES, MAX_TAIL, inner_name, is_cluttered
from guesstwo.kb.extraction.subjects import PERSONS
from guesstwo.kb.extraction.tokens import text
from guesstwo.kb.extraction.verbs import Predication
from guesstwo.kb.readers.spacy.words import Word, at

_STOPS = ENDS - {"and", "or", ","}


class Guess(NamedTuple):
    degree: int  # the position of the comparison that needs it
    names: tuple[str, ...]  # their first words, so that "Ford" and "Ford Focus" are one guess


def guesses(
    words: list[Word], found: Construction, said: Predication
) -> Iterator[tuple[Guess, Argument, Argument, Predication]]:
    """Each pair that the construction may compare, with what it would say of the two."""
    if said.subject.word.low in PERSONS or said.verb.lemma == "become":
        return
    standards = _standards(words, found.standard) if found.standard else _rivals(words, found, said)
    for (x, guessed), y in itertools.product(_targets(words, found, said) if standards else (), standards):
        if not overlaps(x, y) and (y.is_proper or not x.part):
            names = tuple(each.mentions[0].singular.lower().partition(" ")[0] for each in (x, y))
            yield Guess(found.degree, names), x, y, guessed


def _targets(
    words: list[Word], found: Construction, said: Predication
) -> Iterator[tuple[Argument, Predication]]:
    """The subject, or else a name in it or in the degree's phrase, of which the subject is the aspect."""
    subject, target = said.subject, said.subject.argument
    head = target.mentions[0].singular if target else subject.head
    head = (head if target and target.is_proper else head.lower()) if subject.is_direct else ""
    is_named = target and (target.may_be_proper or target.mentions[0].article in ("", "a", "an"))
    if target and is_named and not said.rival and not is_cluttered(words, found, said):
        yield target, said
    elif found.standard and head and subject.word in words:  # "the clients that come with Oracle are better"
        names = list(_candidates(words, words.index(subject.word), said.start))
        if [name.is_proper for name in names] == [False, True]:
            yield names[1], said._replace(aspect=head)
    inner = inner_name(words, found) if found.standard and head else None
    if inner and words[inner.start - 1].low in LOCATIVES - {"for"} and not inner.part:
        degree = said.text.removesuffix(text(words[inner.start - 1 : found.end]))
        yield inner, said._replace(text=degree, aspect=head)


def _standards(words: list[Word], start: int) -> list[Argument]:
    """The first name after "than", unless a clause of its own follows it or it is "any other"."""
    stops = (i for i in range(start + 1, len(words)) if words[i].is_finite or words[i].low in _STOPS)
    stop = next(stops, len(words))
    is_clause = at(words, stop).is_finite and at(words, stop + 1).tag in ("VBG", "IN")
    if is_clause or any(word.low in ("other", "others", "combined") for word in words[start : stop + 1]):
        return []
    return list(_candidates(words, start, min(stop, start + MAX_TAIL), whole=True))[:1]


def _rivals(words: list[Word], found: Construction, said: Predication) -> list[Argument]:
    """The names in other clauses, which a lone "is better" may be said against."""
    target = said.subject.argument
    if not target or len(target.mentions) > 1 or target.part.endswith("ing"):
        return []
    is_listed = at(words, target.start - 1).low in ("and", "or") and at(words, target.start - 2).is_noun
    if is_listed or said.verb.lemma not in STATING or said.is_past or not is_lone(words, found):
        return []
    contrast = next((i for i in range(found.end, len(words)) if words[i].low in CONTRASTS), len(words))
    clause = target.start if said.subject.is_direct else said.start
    names = [*_candidates(words, 0, clause), *_candidates(words, contrast, len(words))]
    return [name for name in names if "where" not in (word.low for word in words[name.end : name.end + 2])]


def _candidates(words: list[Word], start: int, end: int, whole: bool = False) -> Iterator[Argument]:
    """The noun phrases among these words. Unless `whole`, "Volvo drivers" stands for Volvo."""
    i, end = start, min(end, len(words))
    while i < end:
        word = words[i]
        mentions, stop = phrases(words[:end], i, subject=False) if _may_start(word) else ([], i)
        if not mentions or not mentions[-1].is_noun:
            i += 1
            continue
        names = [j for j in range(i, stop) if words[j].is_noun and _is_name(words[j])]
        if (
            not whole
            and len(mentions) == 1
            and names
            and names[-1] < stop - 1
            and words[stop - 1].text.islower()
        ):
            named = phrase(words[: names[-1] + 1], i)
            mentions = [named[0]._replace(article="")] if named else mentions
        yield Argument(mentions, "", i, stop + (at(words, stop).tag == "POS"))
        i = stop


def _may_start(word: Word) -> bool:
    return word.is_noun or word.tag in ("DT", "PRP$", "JJ")


def _is_name(word: Word) -> bool:
    return word.tag == "NNP" or (word.index > 0 and word.text != word.low)
