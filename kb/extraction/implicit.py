"""Comparisons with no "than": "Go is fine, but Rust is faster", "I prefer tea to coffee"."""

import itertools
from collections.abc import Iterator

from guesstwo.kb.extraction.arguments import Argument, argument
from guesstwo.kb.extraction.constructions import Construction
from guesstwo.kb.extraction.subjects import PERSONS, is_rejected, proper_names, subject_of, verb_group
from guesstwo.kb.extraction.verbs import Predication
from guesstwo.kb.language.scales import LISTS
from guesstwo.kb.language.words import NEGATIONS, Word, at, word_set

_CONTRASTS = word_set("but while whereas although though however yet vs vs. versus")
_GOES_ON = word_set("of off now then as yet still to")
_GOOD_OR_BAD = word_set("better worse superior inferior nicer")
_STATING = word_set("be have seem look offer provide work perform")


def implicit_standard(
    words: list[Word], found: Construction, said: Predication, target: Argument
) -> Argument | None:
    """The one other thing that the sentence sets against the target."""
    if fronted := _fronted(words, target):
        return fronted
    if said.rival or not target.may_be_proper or not _is_lone(words, found):
        return None
    others = [name for name in proper_names(words, 0, len(words)) if not _overlaps(name, target)]
    if not said.subject.is_direct:  # "chose X over Y because it is faster"
        rejected = [name for name in others if is_rejected(words, name) and name.end <= said.start]
        return rejected[0] if len(rejected) == 1 else None
    if said.verb.lemma not in _STATING:
        return None
    rivals = [
        rival
        for rival in _topics(words, others, target)
        if not _overlaps(rival, target) and _is_contrasted(words, rival, target) and _is_akin(rival, target)
    ]
    return rivals[0] if len({rival.mentions[0].text.lower() for rival in rivals}) == 1 else None


def _is_lone(words: list[Word], found: Construction) -> bool:
    """Whether a verdict such as "better" lacks a standard, and is not given to the other thing as well."""
    degree = words[found.degree].low
    if degree not in LISTS["verdicts"] or at(words, found.end).low in _GOES_ON:
        return False
    if any(word.low == "than" and at(words, i - 1).low != "rather" for i, word in enumerate(words)):
        return False
    if at(words, found.degree + 1).is_noun and degree not in _GOOD_OR_BAD:
        return False  # "has a slower tempo" is as often said against the usual
    return sum(word.low == degree for word in words) == 1


def preferences(words: list[Word]) -> Iterator[tuple[Argument, Argument, str]]:
    """What is preferred, to what, and by whom, unless that is the writer."""
    for i, word in enumerate(words):
        if word.lemma != "prefer" or not word.is_verb:
            continue
        start = verb_group(words, i)
        chosen = argument(words, i + 1 + (at(words, i + 1).low == "using"), subject=False)
        if not chosen or at(words, chosen.end).low not in ("to", "over"):
            continue
        other = argument(words, chosen.end + 1, subject=False)
        subject = subject_of(words, start)
        is_denied = any(each.low in NEGATIONS or each.tag == "TO" for each in words[max(0, start - 1) : i])
        if not other or not subject or is_denied or words[other.start].tag == "VB":
            continue
        if chosen.part or other.part:
            continue
        if subject.word.low in ("i", "we"):
            yield chosen, other, ""
        elif subject.argument:
            yield chosen, other, subject.argument.mentions[0].singular.lower()


def _fronted(words: list[Word], target: Argument) -> Argument | None:
    """As in "compared to wolves, foxes are smaller"."""
    for i in range(1, target.start):
        if words[i].low in ("to", "with") and words[i - 1].low in ("compared", "comparison"):
            found = argument(words[: target.start], i + 1, subject=False)
            return found if found and target.start - found.end <= 1 else None
    return None


def _topics(words: list[Word], names: list[Argument], target: Argument) -> Iterator[Argument]:
    """What the other clauses are about: a subject or, where that is a person, the one name after it."""
    verbs = [i for i, word in enumerate(words) if word.is_finite]
    for verb, following in itertools.pairwise([*verbs, len(words)]):
        subject = subject_of(words, verb)
        if subject and subject.argument and subject.is_direct:
            is_judged = words[verb].lemma == "be" and not at(words, verb + 1).is_verb
            if subject.argument.part.endswith("ing"):
                continue
            if is_judged or (target.is_proper and words[verb].tag != "VBD"):
                yield subject.argument
        elif subject and subject.word.low in PERSONS and verb < target.start:
            yield from (name for name in names if verb < name.start < min(following, verb + 6))


def _overlaps(one: Argument, other: Argument) -> bool:
    lows = {mention.text.lower() for mention in other.mentions}
    shares_words = one.start < other.end and other.start < one.end
    return shares_words or any(mention.text.lower() in lows for mention in one.mentions)


def _is_contrasted(words: list[Word], rival: Argument, target: Argument) -> bool:
    first, second = sorted((rival.start, target.start))
    joins = [word.low for word in (*words[max(0, first - 1) : first], *words[first:second])]
    return sum(low in _CONTRASTS for low in joins) == 1


def _is_akin(rival: Argument, target: Argument) -> bool:
    """Two bare names, or two with one head: "the Dell display" is no rival of "the Intel processor"."""
    heads = [each.mentions[-1].singular.split() for each in (rival, target)]
    are_names = all(len(words) == 1 or not words[-1].islower() for words in heads)
    return rival.may_be_proper and (are_names or heads[0][-1] == heads[1][-1])
