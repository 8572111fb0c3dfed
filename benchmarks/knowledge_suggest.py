"""Simulates collecting comparisons: those that `kb suggest` picks, against open pairs picked at random.

The truth is the middle of each thing's range. The estimates know those ranges, so they are withheld.
"""

import argparse

import numpy as np

from guesstwo import KnowledgeBase
from guesstwo.cli.output import print_table
from guesstwo.kb.query.suggestions import best_question, chances, closure_matrix, settle

ASKED = (0, 25, 100, 400)
CASES = (("weight", "animal"), ("speed", "vehicle"), ("price", "household"))


def simulate(known: np.ndarray, truth: np.ndarray, chance: np.random.Generator | None) -> list[float]:
    """The share of all pairs that is ordered after each number of questions."""
    known, size, shares = known.copy(), len(known), []
    nothing = np.full(size, np.nan, dtype=np.float32)
    for asked in range(ASKED[-1] + 1):
        open_pairs = np.argwhere(~(known | known.T))
        if asked in ASKED:
            shares.append(1 - len(open_pairs) / (size * size - size))
        if len(open_pairs):
            a, b = (
                chance.choice(open_pairs)
                if chance
                else best_question(known, chances(known, nothing, nothing))[:2]
            )
            settle(known, *((a, b) if truth[a] > truth[b] else (b, a)))
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not needed")
    parser.add_argument("--model")
    base = KnowledgeBase(parser.parse_args().model)
    table = []
    for scale, category in CASES:
        ranges = base.knowledge.ranges(scale)
        names = [name for name in base.things(category) if name in ranges]
        known = closure_matrix(base.knowledge.lattice(scale), names)
        truth = np.array([np.prod(ranges[name]) for name in names])
        at_random = np.mean(
            [simulate(known, truth, np.random.default_rng(seed)) for seed in range(10)], axis=0
        )
        for label, shares in (("suggested", simulate(known, truth, None)), ("random", at_random)):
            table.append(
                [f"{scale}, {category} ({len(names)})", label, *(f"{share:.0%}" for share in shares)]
            )
    print_table(["scale", "pairs", *(f"after {asked}" for asked in ASKED)], table)


if __name__ == "__main__":
    main()
