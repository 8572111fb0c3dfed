"""The spaCy reader's comparisons against the labelled ones, and its speed in one process.

    python benchmarks/reader_f1.py DATA [--errors]

DATA holds human/prose.jsonl. A finding is (row, scale, greater), for whole things on the twelve labelled
scales, ties left out.
"""

import argparse
import time
from pathlib import Path

from guesstwo.bundled import DATA
from guesstwo.kb.readers import get_reader
from guesstwo.kb.support.rows import read_rows

SCALES = {
    "size", "weight", "speed", "price", "danger", "loudness", "lifespan", "intelligence",
    "sweetness", "sourness", "saltiness", "bitterness",
}  # fmt: skip


def score(path: Path, show_errors: bool) -> str:
    rows = [row for row in read_rows(path, ["text"]) if row.get("comparisons") is not None]
    readings = get_reader().read_many(row.text("text") for row in rows)
    labelled = {
        (row.id, label["scale"], label["greater"]) for row in rows for label in row.get("comparisons")
    }
    found = {
        (row.id, comparison.scale, comparison.greater)
        for row, reading in zip(rows, readings, strict=True)
        for comparison in reading.comparisons
        if comparison.scale in SCALES and comparison.greater and not comparison.aspect
    }
    for error in sorted(found ^ labelled) if show_errors else ():
        print("  missed" if error in labelled else "  not labelled", *error)
    right = len(found & labelled)
    return (
        f"{path.name}: {len(rows)} rows, {len(labelled)} comparisons, "
        f"precision {right / max(len(found), 1):.2f}, recall {right / len(labelled):.2f}, "
        f"F1 {2 * right / (len(found) + len(labelled)):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--errors", action="store_true", help="list what was missed or is not labelled")
    args = parser.parse_args()
    for path in (DATA / "valid.jsonl", args.data / "human" / "prose.jsonl"):
        print(score(path, args.errors))
    texts = [row.text("text") for row in read_rows(DATA / "test.jsonl", ["text"])]
    start = time.process_time()
    count = sum(1 for _ in get_reader().read_many(texts))
    print(f"test.jsonl: {count / (time.process_time() - start):.0f} paragraphs a CPU second")


if __name__ == "__main__":
    main()
