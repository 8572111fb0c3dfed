"""The sentences of users' files, and the quick test that spares the parser most of them."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from guesstwo.kb.language.figures import find_figures
from guesstwo.kb.language.numbers import NUMBERS
from guesstwo.kb.language.refutations import without_refuted
from guesstwo.kb.language.scales import LISTS, OUTDO, graded_words
from guesstwo.kb.language.units import UNITS
from guesstwo.kb.language.words import sentence_bounds, word_set
from guesstwo.kb.support.progress import progress
from guesstwo.kb.support.rows import read_rows, read_text, source_name

MAX_SENTENCE = 600  # characters; longer ones are lists or run-ons, and are skipped
_BLOCK = 20_000  # characters of a paragraph held at once
_BULLET = r"\s*(?:[-*+•>]|#+|\d{1,3}[.)])\s+"
_MARKUP = re.compile(rf"^(?:{_BULLET})+|\*+|`|(?<!\w)_+|(?<!_)_+(?!\w)")  # Markdown's lists and emphasis
_WRAPPED = re.compile(rf"(?<=[^\n]{{45}})\n(?!{_BULLET})")

RATIOS = word_set("twice times half third quarter double triple")
_OUTDO = [verb for verb, (scale, _) in OUTDO.items() if scale and verb != "tower"]
OUTDOING = rf"(?:{'|'.join(_OUTDO)})s?"
MEASURING = (
    r"(?:weigh(?:s|ed)?|costs?|lives?|stands?|stood|measure[sd]?|reach(?:es)?|grows?|runs?|fl(?:y|ies)|swims?"
    r"|covers?|is|are|was|were"
    r"|ha(?:s|ve|d) an? (?:\w+ )?(?:length|height|width|depth|weight|mass|speed|lifespan|area|population) of)"
)
HEDGE = (
    r"(?:about|around|roughly|approximately|nearly|almost|some|typically|usually"
    r"|up to|to|for|at|between|from|speeds of)"
)
_UNITS = "|".join(map(re.escape, UNITS))
FIGURE = re.compile(
    rf"\b{MEASURING}(?: {HEDGE}){{0,3}} (?:[$€£]\d|\d[\d.,]* ?(?:(?:[-–]|to) ?\d[\d.,]* ?)?(?:{_UNITS})\b)"
    rf"|\bha(?:s|ve) a population of(?: {HEDGE})? \d"
)
_SPELT = {unit: form for form, (_, unit) in UNITS.items() if form.replace(" ", "").isalpha()}
_LEAD = re.compile(
    rf"\b{MEASURING}(?: {HEDGE}){{0,3}} (?=[$€£\d.¼-¾]|(?:{'|'.join(NUMBERS)}|half|a hundred)\b)"
)
_NO_NAME = (
    r"(?!(?:19|20)\d\d )[\d$£€]|(?:one|two|three|four|five|six|seven|eight|nine|ten|half|twice|once"
    r"|a year|a dozen|ever|before|usual|expected|normal|previously|originally|he|she|i|we|you"
    r"|(?:any |all |most |the )?others?)\b"
)
_SCALED = "|".join((*RATIOS, "not|n't|never|is|are|weighs?|costs?"))
_STATED = (
    r"(?:\b(?:is|are|be|ha(?:s|ve)|(?:seem|look|offer|provide|work|perform)s?)|'s"
    r"|\b(?:but|because) (?:\S+ ){1,3}(?:was|were))"
)
_VERDICT = rf"{_STATED} (?:(?!no |not )\S+ ){{0,4}}?{{}}\b(?! known|-)"
# A pattern is tried only where its word stands, which a search finds far sooner.
_CUES = {
    " than ": rf"(?<!rather)(?<!other) than (?!{_NO_NAME})",
    " as ": rf"(?:{_SCALED}) (?:\S+ ){{0,2}}(?:as (?!well|far|soon|early|late|an? |the )|same )"
    rf"\S+ (?:\S+ ){{0,2}}?as (?!{_NO_NAME})",
    "compar": rf"compar(?:ed|ison) (?:to|with|against) (?!{_NO_NAME})",
    "rior ": r"(?:supe|infe)rior (?:\S+ ){0,2}(?:to|over) ",
    "prefer": r"prefer(?:s|able)? (?!to )(?:\S+ ){0,5}(?:to|over) |preferable to ",
    "er then ": rf"(?:{'|'.join(word for word in graded_words() if word.endswith('er'))}) then ",
    "alternative to": r"(?:er|(?:more|less) \w+) alternative to ",
    **{f"{ratio} the ": rf"{ratio} the \w+ of " for ratio in RATIOS},
    **{verb[:-1]: rf"\b{verb}s{'' if verb == 'dwarf' else '?'} " for verb in _OUTDO},
    **{word: _VERDICT.replace("{}", word) for word in LISTS["verdicts"]},
}
_PATTERNS = {word: re.compile(pattern) for word, pattern in _CUES.items()}


class Passage(NamedTuple):
    text: str
    source: str  # the file's name and a line number


class Reason(StrEnum):
    """Why a sentence gave nothing. Of several, the last in this order is the one that came closest."""

    TOO_LONG = f"it has over {MAX_SENTENCE} characters"
    REFUTED = "the text calls it false"
    NO_COMPARISON = "it compares no two things"
    NOT_ASSERTED = "it is a question, a condition, a wish or hearsay"
    NO_TARGET = "its subject is no name"
    NO_STANDARD = "it names no second thing"
    HEDGED = "it holds only at times"
    UNLIKE = "it sets a part against a whole"
    AMBIGUOUS = "it is unclear what is compared with what"
    NO_SCALE = "it gives no scale, or states no order"
    DENIED = "the comparison is denied"
    VAGUE = "a name is vague, or means one particular thing"
    SENSES = "a name has several senses"
    UNLISTED = "a name is not listed"


class Skipped(NamedTuple):
    """A sentence with a cue that gave nothing."""

    sentence: str
    source: str
    reason: str


class Documents:
    """The sentences of some files that may hold a claim, and a count of the paragraphs read so far."""

    def __init__(self, files: Sequence[str | Path]) -> None:
        self.files, self.paragraphs = files, 0

    def __iter__(self) -> Iterator[Passage | Skipped]:
        for file in self.files:
            whole = ((text, (text, line)) for text, line in paragraphs(file))
            for kept, (text, line) in progress(without_refuted(whole), f"Reading {Path(file).name}"):
                self.paragraphs += 1
                if not has_cue(text):
                    continue
                cued = [each for each in sentences(text, file, line) if has_cue(each.text)]
                standing = None if kept == text else {each.text for each in sentences(kept, file, line)}
                for each in cued:
                    if len(each.text) > MAX_SENTENCE:
                        yield Skipped(each.text[:MAX_SENTENCE], each.source, Reason.TOO_LONG)
                    elif standing is not None and each.text not in standing:
                        yield Skipped(*each, Reason.REFUTED)
                    else:
                        yield each


def has_cue(text: str) -> bool:
    """Whether the text may hold a claim, and is worth parsing."""
    lower = " ".join(without_brackets(text).lower().replace("’", "'").split())
    if any(word in lower and pattern.search(lower) for word, pattern in _PATTERNS.items()):
        return True
    stretches = (lower[lead.start() : lead.end() + 80] for lead in _LEAD.finditer(lower))
    return any(FIGURE.match(with_plain_figures(stretch).lower()) for stretch in stretches)


def with_plain_figures(text: str) -> str:
    """What is measured, in plain digits that stay whole when cut into words: "6 lb 12 oz" is "6.75 lb"."""
    starts = {lead.end() for lead in _LEAD.finditer(text)}
    for figure in reversed(find_figures(text) if starts else ()):
        if figure.start in starts and figure.unit in _SPELT:
            ends = " to ".join(dict.fromkeys(f"{end:.15g}" for end in (figure.low, figure.high)))
            plain = f"${ends}" if figure.unit == "USD" else f"{ends} {_SPELT[figure.unit]}"
            text = text[: figure.start] + plain + text[figure.end :]
    return text


def without_brackets(text: str) -> str:
    """The text less its remarks in brackets, unless they deny or compare something."""
    if "(" not in text and "[" not in text:
        return text
    return re.sub(r" ?[(\[](?![^()\[\]]{0,200}\b(?:not|if|false|than)\b)[^()\[\]]{0,200}[)\]]", "", text)


def paragraphs(path: str | Path) -> Iterator[tuple[str, int]]:
    """Each paragraph and its first line: from the `text` column of a table, or else from plain text."""
    if Path(str(path).lower().removesuffix(".gz")).suffix in (".csv", ".tsv", ".jsonl", ".ndjson", ".json"):
        for row in read_rows(path, ["text"]):
            yield row.text("text", None if row.get("text") is None else "").replace("\n", " "), row.line
        return
    block, first, line = "", 1, 1
    for piece in read_text(path):
        if piece.strip():
            block, first = block + piece, first if block else line
        elif block:
            yield block, first
            block = ""
        line += piece.endswith("\n")
        if len(block) > _BLOCK:  # the last sentence may be unfinished, so it waits for the next block
            cut = max(start for start, _ in sentence_bounds(block))
            cut = cut if len(block) - cut <= _BLOCK / 2 else len(block)
            yield block[:cut], first
            block, first = block[cut:], first + block.count("\n", 0, cut)
    if block:
        yield block, first


def sentences(paragraph: str, path: str | Path, line: int) -> Iterator[Passage]:
    """A line break after a long line is wrapping, unless the paragraph is a list without full stops."""
    joined = _WRAPPED.sub(" ", paragraph) if re.search(r"\.\s", paragraph) else paragraph
    name, position = Path(source_name(path)).name.encode(errors="replace").decode(), 0
    for start, end in sentence_bounds(joined):
        line, position = line + paragraph.count("\n", position, start), start
        yield Passage(" ".join(_MARKUP.sub("", joined[start:end]).split()), f"{name}:{line}")
