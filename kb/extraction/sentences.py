"""The sentences of users' files, and the quick test that spares the parser most of them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from guesstwo.kb.language.refutations import without_refuted
from guesstwo.kb.language.scales import OUTDO
from guesstwo.kb.language.units import UNITS
from guesstwo.kb.readers.spacy.words import sentence_bounds
from guesstwo.kb.support.progress import progress
from guesstwo.kb.support.rows import read_rows, read_text, source_name

MAX_SENTENCE = 600  # characters; longer ones are lists or run-ons, and are skipped
_BLOCK = 20_000  # characters of a paragraph held at once
_BULLET = r"\s*(?:[-*+•>]|#+|\d{1,3}[.)])\s+"
_MARKUP = re.compile(rf"^(?:{_BULLET})+|\*+|`|(?<!\w)_+|(?<!_)_+(?!\w)")  # Markdown's lists and emphasis
_WRAPPED = re.compile(rf"(?<=[^\n]{{45}})\n(?!{_BULLET})")

OUTDOING = rf"(?:{'|'.join(verb.removesuffix('e') for verb in OUTDO if OUTDO[verb][0])})(?:e|e?s)?"
MEASURING = (
    r"(?:weigh(?:s|ed)?|costs?|lives?|stands?|stood|measure[sd]?|reach(?:es)?|grows?|runs?|fl(?:y|ies)|swims?"
    r"|is|are|was|were|ha(?:s|ve|d) an? (?:\w+ )?(?:length|height|width|depth|weight|mass|speed|lifespan) of)"
)
HEDGE = (
    r"(?:about|around|roughly|approximately|nearly|almost|some|typically|usually"
    r"|up to|to|for|at|between|from|speeds of)"
)
_UNITS = "|".join(map(re.escape, UNITS))
FIGURE = re.compile(
    rf"\b{MEASURING}(?: {HEDGE}){{0,3}} (?:[$€£]\d|\d[\d.,]* ?(?:(?:[-–]|to) ?\d[\d.,]* ?)?(?:{_UNITS})\b)"
)
_CUE = re.compile(
    rf"\b(?:(?<!rather )(?<!other )than (?![\d$])|(?:as (?!well )|same )\S+ as |compared (?:to|with) "
    rf"|{OUTDOING} "
    r"|(?:twice|times|half|third|quarter) the )"
)


class Passage(NamedTuple):
    text: str
    source: str  # the file's name and a line number


class Documents:
    """The sentences of some files that may hold a claim, and a count of the paragraphs read so far."""

    def __init__(self, files: Sequence[str | Path]) -> None:
        self.files, self.paragraphs = files, 0

    def __iter__(self) -> Iterator[Passage]:
        for file in self.files:
            for text, line in progress(without_refuted(paragraphs(file)), f"Reading {Path(file).name}"):
                self.paragraphs += 1
                if has_cue(text):
                    yield from (each for each in sentences(text, file, line) if has_cue(each.text))


def has_cue(text: str) -> bool:
    """Whether the text may hold a claim. Every pattern in `claims` needs one of these cues."""
    lower = " ".join(without_brackets(text).lower().split())
    return bool(_CUE.search(lower) or FIGURE.search(lower))


def without_brackets(text: str) -> str:
    """The text less its remarks in brackets, unless they deny something."""
    if "(" not in text and "[" not in text:
        return text
    return re.sub(r" ?[(\[](?![^()\[\]]{0,200}\b(?:not|if|false)\b)[^()\[\]]{0,200}[)\]]", "", text)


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
        if end - start <= MAX_SENTENCE:
            yield Passage(" ".join(_MARKUP.sub("", joined[start:end]).split()), f"{name}:{line}")
