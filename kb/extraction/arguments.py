"""One side of a comparison: the things that it names, and the part or attribute of them that is meant."""

from typing import NamedTuple

from guesstwo.kb.extraction.phrases import Mention, phrase, phrases
from guesstwo.kb.language.scales import LISTS, NOUNS
from guesstwo.kb.language.words import ARTICLES, Word, at, word_set

_OWNING = word_set("of in on for with from by")  # "the speed of", "rents in"
_EXAMPLES = (("like",), ("such", "as"), (",", "like"), (",", "such", "as"))
_STAND_INS = word_set("one ones counterpart counterparts equivalent equivalents")
_ATTRIBUTES = NOUNS.keys() | LISTS["attributes"]
_PARTS = _ATTRIBUTES | LISTS["plural_parts"] | LISTS["parts"]
ELIDED = "that"  # the part of "that of a fox" and "than a fox's"


class Argument(NamedTuple):
    mentions: list[Mention]
    part: str  # "tail" in "the tail of a fox" and "a fox's tail"
    start: int
    end: int

    @property
    def is_proper(self) -> bool:
        return self.mentions[-1].is_proper

    @property
    def may_be_proper(self) -> bool:
        """A sentence's first word has a capital either way."""
        last = self.mentions[-1]
        return last.is_proper or (last.opens and last.text[0].isupper() and not last.is_plural)

    @property
    def is_attribute(self) -> bool:
        """Whether its part is one that people set against a whole: "its speed is higher than Y"."""
        return self.part.rpartition(" ")[2] in _ATTRIBUTES or (self.part.endswith("ing") and self.is_proper)


def argument(words: list[Word], start: int, subject: bool) -> Argument | None:
    """The argument that starts at this word."""
    if at(words, start).low in ("that", "those") and (link := _link(words, start + 1)):
        owners, end = phrases(words, link + 1, subject)
        return Argument(owners, ELIDED, start, end) if owners else None
    if at(words, start).tag == "VBG" and (activity := _activity(words, start, subject)):
        return activity
    mentions, end = phrases(words, start, subject)
    if not mentions:
        return None
    head, following = words[end - 1], at(words, end)
    if len(mentions) == 1 and (head.text.islower() or (head.index == 0 and head.tag in ("NN", "NNS"))):
        if named := _examples(words, end, mentions[0], subject):
            return named._replace(start=start)
        if owned := _owned(words, end, mentions[0], subject):
            return owned._replace(start=start)
        if branded := _branded(words, start, end, mentions[0]):
            return branded
    if following.tag == "POS" or (following.low == "'s" and not subject):
        part = phrase(words, end + 1)
        if part is None:
            return Argument(mentions, ELIDED, start, end + 1)
        if part[0].is_proper:  # "Sony's PlayStation" needs no owner, but "Coxey's Army" does
            owner = "" if part[0].is_coined or len(mentions) > 1 else f"{mentions[0].text}'s "
            name = part[0]._replace(text=owner + part[0].text, singular=owner + part[0].singular)
            return Argument([name], "", start, part[1])
        return Argument(mentions, part[0].text.lower(), start, part[1])
    return Argument(mentions, "", start, end)


def are_parallel(target: Argument, standard: Argument, has: bool) -> bool:
    """A part is set against a part, and a whole against a whole or, with "has", against its part."""
    if target.part and standard.part:
        return standard.part == ELIDED or _head(target.part) == _head(standard.part)
    if target.part:
        return target.is_attribute or (target.may_be_proper and standard.is_proper and target.part in _PARTS)
    is_wares = standard.part == ELIDED and target.is_proper and target.mentions[0].is_plural  # "than Nike's"
    return not standard.part or has or is_wares or standard.part == "using"


def _head(part: str) -> str:
    return part.rpartition(" ")[2].removesuffix("s")


def _activity(words: list[Word], start: int, subject: bool) -> Argument | None:
    """As in "using Rust" and "dealing with Sony"."""
    first = start + 1 + (at(words, start + 1).tag == "IN")
    mentions, end = phrases(words, first, subject)
    is_object = mentions and (first > start + 1 or mentions[0].is_proper or mentions[0].article)
    return Argument(mentions, words[start].low, start, end) if is_object else None


def _examples(words: list[Word], end: int, kind: Mention, subject: bool) -> Argument | None:
    """The names in "metals such as tin and lead" and "its rival, the Prius"."""
    ahead = tuple(word.low for word in words[end : end + 3])
    length = next((len(lead) for lead in _EXAMPLES if ahead[: len(lead)] == lead), 0)
    is_kin = words[end - 1].lemma in LISTS["kin"] | {"competitor", "predecessor", "successor"}
    if not length and not (is_kin and ahead[:1] == (",",)):
        return None
    mentions, stop = phrases(words, end + (length or 1), subject)
    if not mentions or not (length or mentions[0].is_capitalised):
        return None
    return Argument(mentions, "", end, stop + (subject and ahead[0] == "," and at(words, stop).low == ","))


def _owned(words: list[Word], end: int, part: Mention, subject: bool) -> Argument | None:
    """As in "the tail of a fox", "rents in Oslo" and "a library written in Rust"."""
    head, link = words[end - 1], _link(words, end)
    owners, stop = phrases(words, link + 1, subject) if link else ([], end)
    if not link or not owners or part.is_proper or (part.is_name(None) and head.lemma not in _PARTS):
        return None
    is_of = words[link].low == "of"
    if is_of and head.lemma in LISTS["portions"] | {"flavor", "version"} and part.article != "the":
        return Argument(owners, "", end, stop)  # "a cup of tea"
    is_part = is_of and (head.low in _PARTS or head.lemma in _PARTS)
    is_attached = subject or link > end or words[link].low in ("of", "from", "by")  # and is no qualifier
    return (
        Argument(owners, part.text.lower(), end, stop)
        if is_part or (is_attached and owners[0].is_proper)
        else None
    )


def _link(words: list[Word], i: int) -> int | None:
    """The position of the preposition that brings in an owner here."""
    i += at(words, i).tag in ("VBN", "VBG", "JJ") or at(words, i).low in ("written", "made", "built")
    return i if at(words, i).low in _OWNING else None


def _branded(words: list[Word], start: int, end: int, mention: Mention) -> Argument | None:
    """As in "Volvo performance" and "the Volvo ones", where the head noun names nothing by itself."""
    head = words[end - 1]
    names = [i for i in range(start, end - 1) if words[i].text != words[i].low and words[i].is_noun]
    if not names or words[names[-1]].low in ARTICLES or words[names[-1]].tag == "NNS":
        return None
    if head.low not in _STAND_INS and head.lemma not in _ATTRIBUTES | LISTS["wares"]:
        return None
    name = phrase(words[: names[-1] + 1], start)
    if name is None or not name[0].is_proper:
        return None
    part = " ".join(word.low for word in words[names[-1] + 1 : end])
    is_whole = head.low in _STAND_INS or head.lemma in LISTS["wares"]
    return Argument([name[0]._replace(article="")], "" if is_whole else part, start, end)
