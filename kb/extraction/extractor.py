"""Finds the two names that a sentence compares, masks them as X and Y, and asks the reader.

Running text is tangled, so only a plain shape is trusted: a clause that starts with one name, says little
but the comparison, and ends with the other name.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from guesstwo.kb.extraction import predicates
from guesstwo.kb.extraction.clause_starts import clause_starts, relative_starts
from guesstwo.kb.extraction.phrases import Mention, glued, phrase, phrases
from guesstwo.kb.extraction.sentences import FIGURE, Passage, without_brackets
from guesstwo.kb.facts import Comparison, Quantity
from guesstwo.kb.language.factuality import asserted
from guesstwo.kb.language.scales import LISTS, NOUNS
from guesstwo.kb.readers import get_reader
from guesstwo.kb.readers.spacy.parser import parse
from guesstwo.kb.readers.spacy.words import Word, at, word_set

_AFTER_NOUN = word_set(
    ". ! ; : , and but because while whereas although though since by due so as -- - despite"
)
_AFTER_NAME = _AFTER_NOUN | word_set("at in on with for when after which who")
_ECHOES = word_set("is are do does was were did has have")
_ASIDES = word_set("which who whose a an the however though also like unlike with on in for")
# These say nothing without a "to what" or an "of what".
_NO_SCALES = word_set("greatness distance similar proneness amount relatedness lateness rate ratio")
_PARTS = LISTS["plural_parts"] | word_set(
    "tail beak bill neck head brain skin coat fur shell area population"
)


class Claim(NamedTuple):
    """What the reader made of a sentence, with the mentions that stood for X and Y."""

    x: Mention
    y: Mention | None
    fact: Comparison | Quantity
    is_past: bool
    passage: Passage


class _Masked(NamedTuple):
    xs: list[Mention]
    ys: Sequence[Mention | None]
    text: str
    is_past: bool = False


class _Subject(NamedTuple):
    mentions: list[Mention]
    part: str  # "tail" in "the tail of a fox" and "a fox's tail"
    end: int

    def __str__(self) -> str:
        is_plural = self.mentions[-1].is_plural or len(self.mentions) > 1
        return f"X's {self.part}" if self.part else "Xs" if is_plural else "X"


def find_claims(passages: Sequence[Passage]) -> list[Claim]:
    """The claims in a batch of sentences. This is the work that is sent to other processes."""
    parsed = parse([without_brackets(passage.text) for passage in passages]) if passages else []
    found = [
        (masked, passage)
        for passage, sentences in zip(passages, parsed, strict=True)
        for sentence in sentences
        if not any(word.slot for word in sentence.words)
        for stretch in asserted(sentence.words)
        for masked in _mask(glued(stretch))
    ]
    texts = list(dict.fromkeys(masked.text for masked, _ in found))
    readings = dict(zip(texts, get_reader().read_many(texts), strict=True))
    return [
        Claim(x, y, meant, masked.is_past, passage)
        for masked, passage in found
        for x in masked.xs
        for y in masked.ys
        for fact in (readings[masked.text].comparisons if y else readings[masked.text].quantities)
        if (meant := _as_meant(fact, x, masked.text))
    ]


def _as_meant(fact: Comparison | Quantity, x: Mention, said: str) -> Comparison | Quantity | None:
    """The reader expects everyday things. Of others, "higher" may tell no height, and "is $5" no price."""
    if isinstance(fact, Quantity):
        is_distance = fact.scale == "size" or re.search("deep (?:in|under|below)", said)
        is_sum = fact.scale in ("price", "weight") and not re.search("cost|price|weigh|mass", said)
        return None if is_distance or is_sum else fact
    if fact.scale in _NO_SCALES or (fact.scale == "height" and fact.aspect in _NO_SCALES):
        return None
    if fact.scale == "loudness" and "volume" in said:
        return None
    if fact.scale != "height" or not re.search(r"\b(?:high|low)", said) or fact.aspect in _PARTS:
        return fact
    if fact.aspect:
        return replace(fact, scale=fact.aspect, aspect=None)  # "has lower rents"
    return fact if x.is_capitalised or " " not in x.text else None


def _mask(words: list[Word]) -> Iterator[_Masked]:
    yield from _fronted(words)
    for start in relative_starts(words):
        if (subject := _subject(words, start)) and at(words, subject.end + 1).low in ("which", "who"):
            yield from _comparisons(words, subject.end + 2, subject)
            yield from _figure(words[subject.end + 2 :], subject)
    listed_until = 0
    for start in clause_starts(words):
        if start < listed_until or not (subject := _subject(words, start)):
            continue
        listed_until = verb = subject.end
        if at(words, verb).low == "," and at(words, verb + 1).low in _ASIDES:  # ", which nests on cliffs,"
            verb = next((i + 1 for i in range(verb + 1, len(words)) if words[i].low == ","), verb)
        yield from _comparisons(words, verb, subject)
        yield from _figure(words[verb:], subject)


def _subject(words: list[Word], start: int) -> _Subject | None:
    mentions, end = phrases(words, start, subject=True)
    if len(mentions) == 1 and at(words, end).low == "of" and _is_part(words[end - 1]):
        owners, stop = phrases(words, end + 1, subject=True)
        return _Subject(owners, mentions[0].text.lower(), stop) if owners else None
    if mentions and at(words, end).tag == "POS" and (part := phrase(words, end + 1)):
        return _Subject(mentions, part[0].text, part[1]) if part[0].text.islower() else None
    return _Subject(mentions, "", end) if mentions else None


def _is_part(word: Word) -> bool:
    return word.low in _PARTS or word.low in NOUNS


def _fronted(words: list[Word]) -> Iterator[_Masked]:
    """ "Compared to wolves, foxes are small"."""
    if predicates.text(words[:2]).lower() in ("compared to", "compared with"):
        rivals, end = phrases(words, 2, subject=False)
        if rivals and at(words, end).low == "," and (subject := _subject(words, end + 1)):
            rest = _until(words[subject.end :], (".", ";", "!"))
            if predicates.is_plain(rest):
                text = f"Compared to Y, {subject} {predicates.text(rest)}."
                yield _Masked(subject.mentions, rivals, text, predicates.is_past(rest))


def _comparisons(words: list[Word], start: int, subject: _Subject) -> Iterator[_Masked]:
    """Each "larger than crows" of a subject, and any "but smaller than eagles" after it."""
    verb: list[Word] = []
    while (marker := predicates.marker(words, start)) is not None:
        said = words[start : marker + 1]
        said = said if not verb or any(word.is_finite for word in said) else verb + said
        if not (plain := predicates.last_plain(said)):
            return
        first = marker + 1
        owned = at(words, first).low in ("that", "those") and at(words, first + 1).low == "of"
        ys, end = phrases(words, first + 2 * owned, subject=False)
        if at(words, end).tag == "POS":
            owned, end = True, end + 1
        end += at(words, end).low in _ECHOES and at(words, end + 1).low in ("", ".", ",", ";")
        # A part is set against a part, and a whole against a whole or, with "has", against its part.
        matched = owned if subject.part else not owned or plain[0].lemma == "have"
        if ys and matched and _ends_claim(words, end, ys[-1]):
            text = f"{subject} {predicates.text(plain)} Y" + "'s" * bool(subject.part) + "."
            yield _Masked(subject.mentions, ys, text, predicates.is_past(plain))
        start, verb = end + (at(words, end).low == ","), plain[:1]
        if not ys or at(words, start).low not in ("and", "but", "yet", "though"):
            return
        start += 1


def _ends_claim(words: list[Word], end: int, last: Mention) -> bool:
    """Whether the second name is whole, and nothing after it narrows the claim."""
    following = at(words, end)
    if not following.text or predicates.text(words[end : end + 2]) in ("on average", "in general"):
        return True
    return following.low in (_AFTER_NAME if last.is_capitalised else _AFTER_NOUN)


def _figure(words: list[Word], subject: _Subject) -> Iterator[_Masked]:
    """ "Ostriches weigh 100 to 130 kg", up to the end of the figure's clause."""
    stop = len(_until(words, (".", ";", ",", "!", "and", "but", "with", "which")))
    said, rest = words[:stop], words[stop + 1 :]
    if said and rest and words[stop].low in (",", "and"):  # "is 5 m long, 2 m wide and weighs 3 tons"
        rest = rest[rest[0].low == "and" :]
        goes_on = at(rest, 0).is_finite or (at(rest, 0).tag == "CD" and FIGURE.match(predicates.text(said)))
        if said[0].is_finite and goes_on and sum(word.is_finite for word in said) == 1:
            yield from _figure(rest if rest[0].is_finite else said[:1] + rest, subject)
    text = predicates.text(said).replace("$ ", "$")
    narrowed = any(
        word.low in ("when", "at", "per", "than", "from", "above", "below", "more", "less")
        for word in said[3:]
    )
    if (
        FIGURE.match(re.sub("^(?:can|typically|usually|generally) ", "", text))
        and len(said) <= 14
        and not narrowed
    ):
        yield _Masked(subject.mentions, [None], f"{subject} {text}.", predicates.is_past(said))


def _until(words: list[Word], marks: Sequence[str]) -> list[Word]:
    return words[: next((i for i, word in enumerate(words) if word.low in marks), None)]
