"""Claims that other sentences call false: a list under "Common myths:", or one before "That is false."."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from guesstwo.kb.language.words import sentence_bounds

T = TypeVar("T")

_FALSEHOOD = (
    r"(?:myth|misconception|fallacy|falsehood|fiction|lie|rumou?r|urban legend|old wives['’]? tale"
    r"|false (?:claim|belief|statement))"
)
_FALSE = r"(?:false|untrue|wrong|incorrect|mistaken|nonsense|rubbish)"
_CUE = re.compile(
    r"myth|misconception|fallac|fals|fiction|\blies?\b|rumou?r|legend|wives|true|wrong|incorrect|mistaken"
    r"|nonsense|rubbish|the case|not so|correct|debunk|dispro|nope|not really|not!|kidding|joking"
)
_VERDICT = re.compile(
    r"\W*(?:(?:but|however|well|actually|no|sadly|of course|in fact|in reality|except),? ){0,2}(?:"
    r"(?:that|this|it|these|those|both|all of (?:that|this|these))(?: (?:claim|idea|belief|statement|one)s?)?"
    r"(?:, \w+(?: \w+)?,)?(?:['’]s| is| are| was| were| turns? out to be| has been)"
    rf"(?:(?: (?!not )\w+ly| just| all| quite| plain| dead)? (?:{_FALSE}|debunked|disproved|disproven"
    rf"|(?:an? )?(?:\w+ )??(?<!no )(?<!not )(?<!not a ){_FALSEHOOD}s?)"
    r"|(?: \w+ly| just)?(?: not|n['’]t| never)(?: \w+ly| at all)? (?:true|correct|the case|so(?=[.!])))"
    rf"|{_FALSE}|not true|not so|not really|nope|not(?=!)|(?:just|only) (?:kidding|joking)"
    r"|(?:a )?myth|(?:none of (?:that|this)|neither) is true"
    r")(?= ?(?:[.!,;)—–]|-+ |$)"
    r"| (?:at all|though|because|and|of course|in (?:my|fact|reality))\b|: (?<!myth: )(?<!false: ))"
)
_HEADING = re.compile(
    rf"\b(?:{_FALSEHOOD}s\b|fallacies|following (?:\w+ )?(?:is|are) (?:all )?(?:{_FALSE}|not true))"
    rf"|^\W*(?:\w+ )?(?:{_FALSEHOOD}|false)(?: ?#?\d+)?\W*$"
)
_LABEL = re.compile(rf"\W*(?:\w+ )?(?:{_FALSEHOOD}|false|wrong)(?P<several>s)?(?: ?#?\d+)?[*_ ]*(?::|[-–—] )")
_CORRECTION = re.compile(r"\W*(?:the |in )?(?:facts?|truths?|reality|actually|true|correction)\b")
_ITEM = re.compile(r"\s*(?:[-*+•>]|\d{1,3}[.)])\s")
_MAX_HEADING = 100  # characters
_AHEAD = 200  # characters of the next paragraph in which a verdict may stand


def refuted(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence that the text itself calls false."""
    return _Section().read(text, "")


def without_refuted(paragraphs: Iterable[tuple[str, T]]) -> Iterator[tuple[str, T]]:
    """A document's paragraphs, with each refuted sentence blanked out. Lines keep their places."""
    section = _Section()
    for this, following in itertools.pairwise(itertools.chain(paragraphs, [None])):
        assert this is not None
        pieces, done = [], 0
        for start, end in section.read(this[0], following[0][:_AHEAD] if following else ""):
            pieces += [this[0][done:start], re.sub(r"[^\n]", " ", this[0][start:end])]
            done = end
        yield "".join([*pieces, this[0][done:]]), this[1]


class _Section:
    """Follows a heading's reach, which may run on into later paragraphs."""

    def __init__(self) -> None:
        # "next": the next sentence decides.
        # "section": up to the next Markdown heading. "list": its items. "lines": up to a blank line.
        self._reach = ""

    def read(self, text: str, following: str) -> list[tuple[int, int]]:
        closed = bool(_VERDICT.match(following.lower()))
        if not (self._reach or closed or _CUE.search(text.lower())):
            return []
        found: dict[tuple[int, int], None] = {}
        previous = None
        for start, end in sentence_bounds(text):
            sentence = " ".join(text[start:end].lower().split())
            if not any(map(str.isalpha, sentence)):
                continue
            if _VERDICT.match(sentence) and previous:
                found[previous] = None
            elif self._covers(sentence, text, start, end):
                found[start, end] = None
            previous = start, end
        if closed and previous:
            found[previous] = None
        if self._reach == "lines":
            self._reach = ""
        return list(found)

    def _covers(self, sentence: str, text: str, start: int, end: int) -> bool:
        before = text[max(0, start - 20) : start].rpartition("\n")
        is_item = bool(_ITEM.match(before[2] + text[start:end]))
        opens_line = is_item or (not before[2].strip() and bool(before[1] or start < 20))
        is_title = (
            len(sentence) <= _MAX_HEADING
            and text[end : end + 20].lstrip(" \t\r")[:1] in ("", "\n")
            and (sentence[-1] not in ".!" or "following" in sentence or sentence.startswith("here "))
        )
        if is_title and not is_item and not sentence.startswith("in ") and _HEADING.search(sentence):
            self._reach = "section" if sentence.startswith("#") else "next"
            return True
        if label := _LABEL.match(sentence):
            self._reach = "lines" if label["several"] else self._reach
            return True
        if _CORRECTION.match(sentence):
            self._reach = self._reach if self._reach in ("section", "list") and not is_title else ""
            return False
        if sentence.startswith("#") or (is_title and sentence.endswith(":")):
            self._reach = ""
        elif self._reach == "next":
            self._reach = "list" if is_item else "lines"
        elif self._reach == "list":
            self._reach = "" if opens_line and not is_item else "list"
        elif self._reach == "lines" and before[0].rstrip(" \t\r").endswith("\n"):
            self._reach = ""
        return bool(self._reach)
