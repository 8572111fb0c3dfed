"""The share of words that the reader gives to the right side: X, Y, or the rest (both or neither).

    python benchmarks/reader_sides.py DATA LABELS [--errors HALF]

DATA holds human/wild.jsonl. LABELS has a row for some of its paragraphs, with `id`, `half` and `clauses`.
The clauses are as `guesstwo read --json` gives them: `start`, `end` and `slots`.
"""

import argparse
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from guesstwo.kb.facts import Span
from guesstwo.kb.readers import get_reader
from guesstwo.kb.support.rows import read_rows

REST = "-"


def side(clauses: Sequence[Span], position: int) -> str:
    slots = next(clause.slots for clause in clauses if clause.start <= position < clause.end)
    return slots[0] if len(slots) == 1 else REST


def marked(words: list[tuple[str, str, str]]) -> str:
    """The paragraph, with each wrong stretch as [labelled>read words]."""
    pieces = []
    for (labelled, read), run in itertools.groupby(words, key=lambda word: word[1:]):
        text = " ".join(word[0] for word in run)
        pieces.append(text if labelled == read else f"[{labelled}>{read} {text}]")
    return " ".join(pieces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--errors", metavar="HALF", help="show this half's wrong stretches")
    args = parser.parse_args()
    texts = {row.id: row.text("text") for row in read_rows(args.data / "human" / "wild.jsonl", ["text"])}
    rows = list(read_rows(args.labels, ["half", "clauses"]))
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for row, reading in zip(rows, get_reader().read_many(texts[row.id] for row in rows), strict=True):
        labels = [Span(**clause) for clause in row.get("clauses")]
        words = [
            (word[0], side(labels, word.start()), side(reading.clauses, word.start()))
            for word in re.finditer(r"[^\W_]\S*", reading.text)
        ]
        counts[row.text("half")].update(word[1:] for word in words)
        if row.text("half") == args.errors and any(word[1] != word[2] for word in words):
            print(marked(words))
    for half, count in counts.items():
        right = sum(count[each, each] for each in ("X", "Y", REST))
        one_sided = sum(number for (labelled, _), number in count.items() if labelled != REST)
        print(
            f"{half}: {count.total()} words, {right / count.total():.1%} on the right side, "
            f"{(count['X', 'Y'] + count['Y', 'X']) / count.total():.1%} on the opposite one; "
            f"{(right - count[REST, REST]) / one_sided:.1%} of the {one_sided} labelled X or Y are right"
        )


if __name__ == "__main__":
    main()
