"""Figures in running text, as plain sentences on X: "Ostriches weigh 100 to 130 kg"."""

import re
from collections.abc import Iterator

from guesstwo.kb.extraction.arguments import Argument
from guesstwo.kb.extraction.masking import Masked
from guesstwo.kb.extraction.sentences import FIGURE, Reason
from guesstwo.kb.extraction.subjects import Subject, subject_of, verb_group
from guesstwo.kb.extraction.tokens import text
from guesstwo.kb.language.scales import NOUNS
from guesstwo.kb.language.words import NEGATIONS, Word, at, word_set

_STOPS = word_set(". ; , ! and but with which")
_NARROWING = word_set("when at per than from above below more less")
_MAX_WORDS = 14


def mask_figures(words: list[Word], facts: set[Word]) -> Iterator[Masked | Reason]:
    if not FIGURE.search(_text(words).lower()):
        return
    for i, word in enumerate(words):
        if word.tag not in ("CD", "$") and FIGURE.match(_text(words[i : i + _MAX_WORDS])):
            start = verb_group(words, i)
            subject = subject_of(words, start)
            if word not in facts:
                yield Reason.NOT_ASSERTED
            elif not subject or not subject.argument or not _is_measured(subject, subject.argument):
                yield Reason.NO_TARGET
            elif all(
                each.low == "can" or (each.is_adverb and each.low not in NEGATIONS) for each in words[start:i]
            ):
                yield from _figures(words[start:], subject.argument)


def _is_measured(subject: Subject, name: Argument) -> bool:
    """Whether the figure is the named thing's own: "the length of the Nile", but not "its total length"."""
    if subject.word.low in ("it", "they") or name.mentions[0].article in ("this", "these"):
        return False
    part = name.part.removeprefix("average ")
    is_named = name.is_proper or name.mentions[0].is_counted
    return not part or (part in NOUNS and part != "distance" and is_named)


def _text(words: list[Word]) -> str:
    return text(words).replace("$ ", "$")


def _figures(words: list[Word], subject: Argument) -> Iterator[Masked]:
    """Up to the end of the figure's clause, and those listed after it: "is 5 m long and 2 m wide"."""
    stop = next((i for i, word in enumerate(words) if word.low in _STOPS), len(words))
    said, rest = words[:stop], words[stop + 1 :]
    if said and rest and words[stop].low in (",", "and"):
        rest = rest[rest[0].low == "and" :]
        if said[0].is_finite and at(rest, 0).tag == "CD":
            yield from _figures(said[:1] + rest, subject)
    plain = re.sub("^(?:can|typically|usually|generally) ", "", _text(said))
    if FIGURE.match(plain) and len(said) <= _MAX_WORDS and _NARROWING.isdisjoint(w.low for w in said[3:]):
        x = f"X's {subject.part}" if subject.part else "X"
        yield Masked(subject.mentions, [None], f"{x} {_text(said)}.", said[0].tag == "VBD")
