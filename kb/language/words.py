"""A paragraph as sentences of words, which the parser then tags and links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from guesstwo.kb.facts import Slot
from guesstwo.kb.language.mentions import mentions
from guesstwo.kb.language.scales import LISTS


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


MAX_WORDS = 150  # a longer sentence is read in pieces, so that no rule's time can grow with its square

ARTICLES = word_set("a an the")
COORDINATORS = word_set("and or but nor yet &")
NEGATIONS = word_set("not never no neither nor nowhere hardly barely scarcely rarely seldom")
AUXILIARIES = word_set("is are was were has have had does do did can could will would may might must should")

_EMOJI = "\u2600-\u27bf\u2b50\U0001f000-\U0001faff\ufe0f\u200d"
_OPENS = r"(?i:(?:(?:an?|the) )?[xy]s?|both|neither|they|it|its|i|you|we|my|the (?:two|former|latter))\b"
_SENTENCE_END = re.compile(
    rf"(?=[.!?…\n{_EMOJI}]|\s[XYxy/|])(?:"  # a quick test, which most places fail
    r"(?<![.!?…])[.!?…]++[\"'”’)\]]*(?:\s+|(?<=[a-zXY)…][.!?])(?=[A-Z][a-z ]))"
    rf"|\n\s*\n\s*|\n[ \t]*(?=[-*•{_EMOJI}]|\d+[.)]\s|[A-Z]|{_OPENS})|\s(?=[XYxy]\s?:\s)"
    rf"|(?<![{_EMOJI}])(?<!\b[Ii] )(?<!\b[Ww]e )[{_EMOJI}]++\s*+(?=[A-Z][a-z]|{_OPENS} ?\S\w)"
    rf"|(?<!\b[XYxy]) [/|] (?={_OPENS} \w))"
)
_GOES_ON = re.compile(
    r"(?:\b(?:[A-WZ]|Mrs?|Ms|Dr|St|Mt|vs|approx|ca|e\.g|i\.e|cf)\.\s*"
    r"|(?:,|\b(?:than|as|an?|the|and|or|but|of|while|whereas|unlike|like|is|are"
    r"|that|which|when|where|because|if))\s+)$"
)
_UNIT_GOES_ON = re.compile(r"\bsq\. |\d ?(?:ft|in|lbs?|oz|st)\. (?=[\d(]|(?:to|long|tall|high|wide|deep)\b)")
_PREPOSITION_LAST = re.compile(r"\b(?:to|in|with|for|from|on|by)\s+$")
_CLAUSE_FIRST = re.compile(rf"{_OPENS}(?:['’](?:s|re)| (?:is|are|has|have|can|do|does))\b")
_QUOTES = frozenset("\"'`*«»„")
_UNAPOSTROPHED = "(?:is|are|was|were|does|do|did|has|have|ca|wo|ai|could|would|should)"
_TOKEN = re.compile(
    rf"\b{_UNAPOSTROPHED}(?=nt\b)|\bcan(?=not\b)|[^\W\d_]+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b"
    r"|\d+(?:[.,/]\d+)*|[^\W\d_]+(?:-[^\W\d_]+)*|--+|\S",
    re.IGNORECASE,
)
_SPELLINGS = {
    "n't": "not", "nt": "not", "'re": "are", "'ve": "have", "'ll": "will",
    "'d": "would", "'m": "am", "“": '"', "”": '"', "‘": "'", "–": "-", "—": "--", "whilst": "while",
}  # fmt: skip
_STEMS = {"ca": "can", "wo": "will", "ai": "is"}  # what is left of "can't", "won't" and "ain't"


@dataclass(slots=True, eq=False)
class Word:
    text: str  # as the parser should see it: "not" for "n’t"
    low: str
    start: int  # in the paragraph
    end: int
    index: int  # in the sentence
    slot: Slot | None = None  # if the word is X or Y itself
    refers: tuple[Slot, ...] = ()  # also set for "it", "both" and "the former"
    tag: str = ""  # Penn Treebank
    lemma: str = ""
    dep: str = ""
    head: "Word | None" = field(default=None, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def is_finite(self) -> bool:
        return self.tag in ("VBZ", "VBP", "VBD", "MD")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_adjective(self) -> bool:
        return self.tag.startswith("JJ")

    @property
    def is_adverb(self) -> bool:
        return self.tag.startswith("RB")


NOTHING = Word("", "", 0, 0, -2)


def at(words: list[Word], index: int) -> Word:
    """The word at an index, or a blank one beyond either end."""
    return words[index] if 0 <= index < len(words) else NOTHING


def mention_at(words: list[Word], index: int) -> Slot | None:
    """The slot of an "X" or "the X" that starts at this index."""
    return at(words, index + (at(words, index).low in ARTICLES)).slot


def noun_after(words: list[Word], start: int) -> Word | None:
    """The head of the noun phrase that goes on from here: "content" gives way to "fat" before it."""
    i = start
    while not at(words, i).is_noun:
        word = at(words, i)
        joins = word.tag in (",", "CC") and (at(words, i + 1).is_adjective or at(words, i + 1).tag == "RBR")
        modifies = word.is_adjective or word.tag in ("CD", "HYPH") or word.low in ("more", "less", "very")
        if not (joins or modifies or (word.tag in ("VBN", "VBG") and word.dep in ("amod", "compound"))):
            return None
        i += 1
        if i - start > 8 or at(words, i).index != word.index + 1:  # an aside stood between
            return None
    while at(words, i + 1).is_noun and not words[i + 1].slot and words[i + 1].lemma not in LISTS["measures"]:
        i += 1
    return words[i]


@dataclass(slots=True, eq=False)
class Sentence:
    text: str
    start: int
    words: list[Word]


def sentence_bounds(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. "Y." ends one, though it looks like an initial."""
    start = 0
    ends = [match.end() for match in _SENTENCE_END.finditer(text) if not _goes_on(text, *match.span())]
    for end in (*ends, len(text)):
        if stripped := text[start:end].strip():
            start = text.index(stripped[0], start)
            yield start, start + len(stripped)
        start = end


def _goes_on(text: str, start: int, end: int) -> bool:
    """Whether a stop is that of an abbreviation, or a line break only wraps the text."""
    if any(unit.end() == end for unit in _UNIT_GOES_ON.finditer(text, max(0, start - 5), end + 5)):
        return True
    if _PREPOSITION_LAST.search(text, max(0, start - 10), end):
        return not _CLAUSE_FIRST.match(text, end)
    return bool(_GOES_ON.search(text, max(0, start - 10), end))


def split(text: str) -> list[Sentence]:
    """The sentences of a paragraph. A hyphenated word is one word, unless X or Y is part of it."""
    slots = {start: (end, slot) for start, end, slot in mentions(text)}
    sentences = []
    for start, end in sentence_bounds(text):
        words: list[Word] = []
        position = start
        while match := _TOKEN.search(text, position, end):
            first, position = match.span()
            if len(words) == MAX_WORDS:
                sentences.append(Sentence(text[start : words[-1].end], start, words))
                start, words = first, []
            if "-" in match[0]:
                position = next((i for i in range(first + 1, position) if i in slots), position + 1) - 1
                position = max(position, first + 1)
            position, slot = slots.get(first, (position, None))
            typed = text[first:position].replace("’", "'")
            low = typed.lower()
            if low in _SPELLINGS or (low in _STEMS and text[position : position + 1] in ("n", "N")):
                typed = low = (_SPELLINGS | _STEMS)[low]
            words.append(Word(typed, low, first, position, len(words), slot, (slot,) if slot else ()))
        sentences.append(Sentence(text[start:end], start, words))
    for sentence in sentences:
        sentence.words = _unquoted(sentence.words)
    return sentences


def _unquoted(words: list[Word]) -> list[Word]:
    """The words less the quotes or stars around a mention, which would cut it off from its clause."""
    marks: set[Word] = set()
    for i, word in enumerate(words):
        if word.slot and at(words, i - 1).text in _QUOTES and words[i - 1] not in marks:
            close = i + 1 + (at(words, i + 1).text in (",", "."))
            depth = 0
            while at(words, i - 1 - depth).text in _QUOTES and at(words, close + depth).text in _QUOTES:
                marks.update((words[i - 1 - depth], words[close + depth]))
                word.start, words[close - 1].end = words[i - 1 - depth].start, words[close + depth].end
                depth += 1
    if marks:
        words = [word for word in words if word not in marks]
        for index, word in enumerate(words):
            word.index = index
    return words
