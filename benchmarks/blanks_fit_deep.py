"""Fit the weights of solvers/blanks/deep.py: python benchmarks/blanks_fit_deep.py $DATA"""

import argparse
import random
from pathlib import Path

import numpy as np
from scipy.special import softmax

from guesstwo import blanks
from guesstwo.solvers.blanks.deep import WEIGHTS
from guesstwo.solvers.blanks.joint import decide


def fit(tables: list[np.ndarray], answers: list[tuple[int, ...]]) -> np.ndarray:
    """Newton's method, until the evidence expected after the joint step is that of the right answers."""
    weights = WEIGHTS
    for _ in range(12):
        gradient, curvature = np.zeros(len(weights)), np.eye(len(weights))
        for table, right in zip(tables, answers, strict=True):
            beliefs = decide(softmax(table @ weights, axis=1))[1]
            centred = table - np.einsum("bc,bcf->bf", beliefs, table)[:, None]
            gradient += centred[range(len(right)), right].sum(axis=0)
            curvature += np.einsum("bc,bcf,bcg->fg", beliefs, centred, centred)
        weights = weights + 0.8 * np.linalg.solve(curvature, gradient)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--documents", type=int, default=400)
    parser.add_argument("--language-model")
    args = parser.parse_args()
    valid = list(blanks.Dataset(args.data / "blanks/wiki/valid.jsonl.gz"))
    documents = random.Random(0).sample(valid, args.documents)
    tables = blanks.load(language_model=args.language_model).solver("deep").evidence(documents)
    answers = [document.answers for document in documents]
    for name, weights in (("now", WEIGHTS), ("fitted", fit(tables, answers))):
        chosen = np.concatenate([decide(softmax(table @ weights, axis=1))[0] for table in tables])
        print(name, weights.round(2).tolist(), f"{(chosen == np.concatenate(answers)).mean():.1%}")


if __name__ == "__main__":
    main()
