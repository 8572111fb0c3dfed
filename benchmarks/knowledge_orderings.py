"""Coverage and accuracy of `kb compare` on orderings that people made, by basis, scale and confidence."""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

from guesstwo import KnowledgeBase
from guesstwo.bundled import MODEL_FORMAT
from guesstwo.cli.output import print_table
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.query.verdicts import BASES
from guesstwo.kb.store import schema
from guesstwo.kb.store.building import write_knowledge
from guesstwo.kb.support.rows import read_rows
from guesstwo.kb.support.storage import write_folder

BANDS = (0.7, 0.8, 0.9, 0.97)


def without_ratings(base: KnowledgeBase, folder: str) -> KnowledgeBase:
    """How the estimator fares on a scale that nobody rated."""
    evidence = base.knowledge.evidence()
    evidence.ratings.clear()
    with write_folder(folder, MODEL_FORMAT) as draft:
        write_knowledge(
            draft.parts / schema.FILE, Catalogue.read(base.stored.parts / "entities.jsonl"), evidence
        )
    return KnowledgeBase(folder)


def line(label: str, right: list[bool], asked: int) -> list[str]:
    accuracy = f"{sum(right) / len(right):.1%}" if right else "-"
    return [label, f"{asked:,}", f"{len(right):,}", f"{len(right) / max(asked, 1):.1%}", accuracy]


def report(base: KnowledgeBase, path: Path) -> None:
    rows = [
        (row.text("greater"), row.text("lesser"), row.text("scale"))
        for row in read_rows(path, ["scale", "greater", "lesser"])
    ]
    by_scale = defaultdict(list)
    for verdict in base.compare_many(rows):
        by_scale[verdict.scale].append(verdict)
    verdicts = [verdict for group in by_scale.values() for verdict in group]

    def right(some, bases=BASES):
        return [verdict.greater == verdict.a for verdict in some if verdict.basis in bases]

    table = [line(basis, right(verdicts, [basis]), len(rows)) for basis in BASES]
    table += [
        line("without estimates", right(verdicts, BASES[:3]), len(rows)),
        line("all", right(verdicts), len(rows)),
    ]
    table += [line(f"  {scale}", right(group), len(group)) for scale, group in sorted(by_scale.items())]
    for low, high in zip(BANDS, (*BANDS[1:], 1), strict=True):
        band = (verdict for verdict in verdicts if low <= (verdict.confidence or 0) < high)
        table.append(line(f"estimated at {low} to {high}", right(band, ["estimated"]), len(rows)))
    print_table(["", "asked", "answered", "coverage", "right"], table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds human/orderings.csv")
    parser.add_argument("--model")
    parser.add_argument("--without-ratings", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        base = KnowledgeBase(args.model)
        report(
            without_ratings(base, folder) if args.without_ratings else base,
            args.data / "human" / "orderings.csv",
        )


if __name__ == "__main__":
    main()
