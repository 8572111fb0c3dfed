"""Bare comparisons of things that people ordered, plain and denied, as a binary choice.

    python benchmarks/reader_denials.py DATA [--rows N] [--solver NAME]

DATA holds human/orderings.csv. Each sampled row is put once plainly, and once in one of the denials.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import guesstwo
from guesstwo.kb.language.scales import comparative
from guesstwo.kb.support.rows import read_rows
from guesstwo.solvers.registry import DEFAULT

DENIALS = ("not", "never", "no", "unlikely to be", "far from")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--solver", default=DEFAULT)
    args = parser.parse_args()
    chance, model = random.Random(0), guesstwo.load()
    rows = list(read_rows(args.data / "human" / "orderings.csv", ["scale", "greater", "lesser"]))
    rows = chance.sample(rows, min(args.rows, len(rows)))
    for kind in ("plain", "denied"):
        questions, truths = [], []
        for row in rows:
            pair = [row.text("greater"), row.text("lesser")]
            greater, lesser = chance.sample("XY", 2)
            more = comparative(row.text("scale"))
            denied = f"{lesser} is {chance.choice(DENIALS)} {more} than {greater}."
            questions.append(
                (denied if kind == "denied" else f"{greater} is {more} than {lesser}.", sorted(pair))
            )
            truths.append(model.catalogue.resolve(pair[greater == "Y"]).name)
        right: Counter[str] = Counter()
        for row, truth, answer in zip(
            rows, truths, model.solve_many(questions, solver=args.solver), strict=True
        ):
            right[row.text("scale")] += not isinstance(answer, guesstwo.GuesstwoError) and answer.x == truth
        totals = Counter(row.text("scale") for row in rows)
        scales = ", ".join(f"{scale} {right[scale]}/{total}" for scale, total in totals.most_common())
        print(f"{kind}: {right.total() / len(rows):.1%} of {len(rows)} ({scales})")


if __name__ == "__main__":
    main()
