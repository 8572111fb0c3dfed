"""The paragraph in stretches, each given to X, Y, both or neither."""

import itertools
from collections.abc import Iterator

from guesstwo.kb.facts import Slot, Span
from guesstwo.kb.language.words import Word, at, noun_after
from guesstwo.kb.readers.spacy.clauses import Clause


def spans(clauses: list[Clause]) -> tuple[Span, ...]:
    """The paragraph in stretches, each given to the things that it describes."""
    owners: list[tuple[Word, tuple[int, tuple[Slot, ...]]]] = []
    for number, clause in enumerate(clauses):
        described = dict(_described_apart(clause))
        owners += [
            (word, (number, described.get(word, clause.narrows or clause.about))) for word in clause.words
        ]
        for standard in clause.standards:
            owners += [(word, (number, standard.slots or clause.about)) for word in standard.words]
    owners.sort(key=lambda pair: pair[0].start)
    found: list[Span] = []
    for (_, slots), group in itertools.groupby(owners, key=lambda pair: pair[1]):
        words = [word for word, _ in group]
        first = next((i for i, word in enumerate(words) if word.low not in ".,;:!?)"), len(words))
        if first and found:  # closing punctuation stays with the words before it
            found[-1] = Span(found[-1].start, words[first - 1].end, found[-1].slots)
            words = words[first:]
        if any(map(str.isalnum, "".join(word.low for word in words))):  # a bullet alone is on no side
            found.append(Span(words[0].start, words[-1].end, tuple(sorted(slots))))
    return tuple(found)


def _described_apart(clause: Clause) -> Iterator[tuple[Word, tuple[Slot, ...]]]:
    """Words that describe one thing in a clause about the other: "X chases the spotted Y", "and Y's cubs"."""
    words = clause.words
    for i, word in enumerate(words):
        if word.slot and clause.about != word.refers:
            first = last = i
            while at(words, first - 1).is_adjective or at(words, first - 1).tag in ("VBN", "RB", "RBR"):
                first -= 1
            first = first - 1 if first < i and at(words, first - 1).low == "the" else i
            if at(words, i + 1).tag == "POS" and (noun := noun_after(words, i + 2)):
                last = words.index(noun)
            if last > first:
                yield from ((inner, word.refers) for inner in words[first : last + 1])
