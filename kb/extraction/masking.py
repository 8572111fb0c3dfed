"""From a construction in running text to a plain sentence on X and Y, which the reader can read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from guesstwo.kb.extraction.arguments import ELIDED, Argument, are_parallel, argument
from guesstwo.kb.extraction.constructions import Construction, find_constructions
from guesstwo.kb.extraction.implicit import implicit_standard, preferences
from guesstwo.kb.extraction.phrases import Mention
from guesstwo.kb.extraction.predications import predication
from guesstwo.kb.extraction.sentences import Reason
from guesstwo.kb.extraction.standards import (
    LOCATIVES,
    correlate,
    inner_name,
    is_ambiguous,
    standard_end,
    standard_start,
    tail,
)
from guesstwo.kb.extraction.subjects import PERSONS
from guesstwo.kb.extraction.tokens import text
from guesstwo.kb.extraction.verbs import Predication
from guesstwo.kb.language.scales import LISTS
from guesstwo.kb.language.words import Word, at


class Masked(NamedTuple):
    xs: list[Mention]
    ys: Sequence[Mention | None]  # None for a figure
    text: str
    is_past: bool = False
    aspect: str = ""  # if the text does not show it
    correlate: str = ""  # another noun that Y may be set against


def mask_comparisons(words: list[Word], facts: set[Word]) -> Iterator[Masked | Reason]:
    """Each comparison of a sentence, or why it gives nothing. `facts` are the words vouched for."""
    for found in find_constructions(words):
        # A headline leaves the comma out of "..., says Smith".
        is_attributed = any(word.low == "says" for word in words[found.end : found.end + 6])
        is_asserted = words[found.degree] in facts and not is_attributed
        said = predication(words, found) if is_asserted else Reason.NOT_ASSERTED
        if isinstance(said, Reason):
            yield said
            continue
        if found.standard is None:
            yield _without_standard(words, found, said)
        else:
            start = standard_start(words, found.standard)
            yield _two_settings(words, found, said, start) or _with_standard(words, found, said, start)
    for x, y, judge in preferences(words):
        if words[x.start] in facts:
            yield Masked(x.mentions, y.mentions, "X is more preferred than Y.", aspect=judge)


def _masked(said: Predication, target: Argument, standard: Argument, marker: str, rest: list[Word]) -> Masked:
    x, y = (f"X's {target.part}", "Y's") if target.part not in ("", ELIDED) else ("X", "Y")
    setting = f"{text(said.subject.setting)}, " if said.subject.setting else ""
    plain = " ".join(f"{setting}{x} {said.text} {marker} {y} {text(rest)}".split())
    sentence = f"{plain[0].upper()}{plain[1:]}."
    return Masked(target.mentions, standard.mentions, sentence, said.is_past, said.aspect)


def _like_for_like(
    said: Predication, target: Argument, standard: Argument, marker: str, rest: list[Word]
) -> Masked | Reason:
    is_like = are_parallel(target, standard, said.verb.lemma != "be") and target.part != ELIDED
    return _masked(said, target, standard, marker, rest) if is_like else Reason.UNLIKE


def _without_standard(words: list[Word], found: Construction, said: Predication) -> Masked | Reason:
    target = said.subject.argument
    standard = target and implicit_standard(words, found, said, target)
    if not target or not standard:
        return Reason.NO_STANDARD
    return _like_for_like(said, target, standard, found.marker, tail(words, found.end))


def _with_standard(words: list[Word], found: Construction, said: Predication, start: int) -> Masked | Reason:
    if not (target := said.subject.argument):
        return Reason.NO_TARGET
    start += bool(target.part) and at(words, start).low in LOCATIVES  # "rents in Oslo ... than in Bergen"
    standard = argument(words, start, subject=False)
    if not standard or (end := standard_end(words, standard)) is None:
        return Reason.NO_STANDARD
    if any(word.low in ("some", "certain") for word in tail(words, end)):
        return Reason.HEDGED
    if is_ambiguous(words, found, said, target, standard):
        return Reason.AMBIGUOUS
    masked = _like_for_like(said, target, standard, found.marker, tail(words, end))
    other = correlate(words, found, said, standard)
    return masked if isinstance(masked, Reason) else masked._replace(correlate=other)


def _two_settings(words: list[Word], found: Construction, said: Predication, start: int) -> Masked | None:
    """In "rents are higher in Oslo than in Bergen" the places are compared, and "rent" is the aspect."""
    subject, inner = said.subject, inner_name(words, found)
    if inner is None or inner.part or subject.word.low in PERSONS:
        return None
    link = words[inner.start - 1]  # a preposition, or the verb of "easier to learn Python"
    start += at(words, start).low == "to" and link.is_verb
    is_repeated = at(words, start).low == link.low or (at(words, start).low in LOCATIVES and not link.is_verb)
    standard = argument(words, start + is_repeated, subject=False)
    if standard is None or standard.part or (end := standard_end(words, standard)) is None:
        return None
    named, are_names = subject.argument, inner.is_proper and standard.is_proper
    if subject.word.low in ("it", "this", "that") and (named is None or link.is_verb):
        if not is_repeated and inner.is_proper != standard.is_proper:
            return None
        aspect = "" if link.is_verb else _purpose(words[found.degree : inner.start - 1])
        if aspect == "use" and words[found.degree].low not in LISTS["verdicts"]:
            return None  # "it is more common on Venus" is said of something
    elif named and (is_repeated or (are_names and not named.may_be_proper and link.low not in ("for", "at"))):
        aspect = f"{named.mentions[0].singular} {named.part}".strip()
        aspect = aspect if named.is_proper else aspect.lower()
    else:
        return None
    degree = said.text.removesuffix(text(words[inner.start - (not link.is_verb) : found.end]))
    said = said._replace(subject=subject._replace(setting=[]), text=degree, aspect=aspect)
    return _masked(said, inner, standard, found.marker, tail(words, end))


def _purpose(degree: list[Word]) -> str:
    """The aspect of "it is easier to test in", "it is easier in" and "it is colder in"."""
    verb = next((at(degree, i + 1).lemma for i, word in enumerate(degree) if word.low == "to"), "")
    return verb or ("" if degree[0].low in LISTS["ambient"] else "use")
