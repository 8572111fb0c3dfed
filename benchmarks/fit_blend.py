"""Fit the weights in solvers/hybrid/blend.json, and report cross-validated accuracy and calibration.

    python benchmarks/fit_blend.py $DATA [--blend wide|narrow|deep] [--write]

`wide` is hybrid among all things, and `narrow` is hybrid with `--among core`. `deep` builds on `wide`.
Only these few weights see people's text. Each figure printed comes from weights fitted on other pairs.
"""

import argparse
import json
import random
import re
import zlib
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from blend_fitting import Case, fit

import guesstwo
from guesstwo.bundled import DATA
from guesstwo.cli.output import print_table
from guesstwo.corpus import parsed, typed_rows
from guesstwo.evaluation.matching import is_right_pair, resolved
from guesstwo.evaluation.statistics import Rate
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import Reading
from guesstwo.kb.support.progress import progress
from guesstwo.solvers.base import Options, Question
from guesstwo.solvers.hybrid import zero_shot
from guesstwo.solvers.hybrid.blend import BLENDS, FILE
from guesstwo.solvers.hybrid.doubts import UNSURE

FOLDS = 5
# Each row's weight. Wild and prose are most like real use; valid is there for its many comparisons.
SETS = {"wild": 2.0, "prose": 2.0, "features": 0.8, "jottings": 0.8, "valid": 0.2, "nonsense": 1.0}
WEIGHTS = {
    "wide": SETS,
    "narrow": SETS | {"wild": 0.3},  # nearly all outside the core, so it teaches doubt
    "deep": {name: weight for name, weight in SETS.items() if name != "valid"},
}
NONSENSE = 40  # paragraphs of valid, with random words put in


def examples_of(model, data, name):
    path = DATA / "valid.jsonl" if name in ("valid", "nonsense") else data / "human" / f"{name}.jsonl"
    examples = [example for _, example in typed_rows(path)]
    if name == "nonsense":
        chance = random.Random(0)
        words = [word for thing in model.catalogue for word in re.findall("[a-z]{4,}", thing.description)]
        examples = [
            replace(
                e, reading=Reading(re.sub("[A-Za-z]{4,}", lambda _: chance.choice(words), e.reading.text))
            )
            for e in examples[:NONSENSE]
        ]
    return parsed(examples, model.reader)


def condensed(shortlist, is_choice):
    """For `deep`: all of hybrid's columns as one."""
    if "language_model" not in shortlist.columns:
        return shortlist
    own = {name: shortlist.columns[name] for name in ("language_model", "writing", "constraints")}
    return replace(
        shortlist,
        columns=own | {"hybrid": shortlist.blend(BLENDS["wide"].weights(is_choice) | {"constraints": 0})},
    )


def collect(model, data, blend):
    catalogue, solver = model.catalogue, model.solver("deep" if blend == "deep" else "hybrid")
    options = Options(among=model.candidates("core", solver) if blend == "narrow" else None)
    for name, weight in WEIGHTS[blend].items():
        for example in progress(examples_of(model, data, name), name):
            truth = resolved(example, catalogue)
            fold = zlib.crc32(" ".join(sorted((truth.x, truth.y))).encode()) % FOLDS
            [pairs] = solver.shortlists([Question(example.reading)], options)
            right = np.array([is_right_pair(pair, (example.x, example.y), catalogue) for pair in pairs.pairs])
            case = Case(name, weight, fold, condensed(pairs, False), right & (name != "nonsense"))
            if name == "prose" or (name != "nonsense" and blend != "deep"):  # deep is too slow for all
                [orders] = solver.shortlists([Question(example.reading, (truth.x, truth.y))], options)
                case.orders = condensed(
                    orders.keep(np.argsort([x != truth.x for x, _ in orders.pairs])), True
                )
            if case.orders and blend != "deep":
                lead = zero_shot.lead(pairs.query, Catalogue([]), truth.x, truth.y)
                case.unknown = replace(case.orders, columns={"zero_shot": np.array([lead, 0])})
            yield case


def best(pairs, blend, is_choice=False):
    """The best row that the blacklist allows, and its confidence."""
    chances = blend.chances(pairs, is_choice)
    row = np.argmax(chances + pairs.columns.get("constraints", 0))
    return row, chances[row]


def report(cases):
    blends = [fit([case for case in cases if case.fold != fold]) for fold in range(FOLDS)]
    rows = []
    for name in dict.fromkeys(case.set for case in cases):
        own = [(case, blends[case.fold]) for case in cases if case.set == name]
        answers = [best(case.pairs, blend) for case, blend in own]
        exact = np.array([case.right[row] for (case, _), (row, _) in zip(own, answers, strict=True)])
        confidence = np.array([chance for _, chance in answers])
        sure = Rate.of(exact[confidence >= 0.8])
        rows.append([
            name, len(own), Rate.of(exact),
            Rate.of(best(c.orders, blend, True)[0] == 0 for c, blend in own if c.orders),
            Rate.of(best(c.unknown, blend, True)[0] == 0 for c, blend in own if c.unknown),
            f"{100 * np.mean([case.right.any() for case, _ in own]):.0f}",
            f"{sure.right} of {sure.total}", int((~exact & (confidence >= UNSURE)).sum()),
        ])  # fmt: skip
    head = "set, rows, exact, binary, by names alone, listed, right at 0.8+, wrong with no note"
    print_table(head.split(", "), ([str(cell) for cell in row] for row in rows))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--blend", choices=list(WEIGHTS), default="wide")
    parser.add_argument("--model", help="a model folder, in place of the bundled one")
    parser.add_argument("--write", action="store_true", help="store the weights fitted on all rows")
    args = parser.parse_args()
    cases = list(collect(guesstwo.load(args.model), args.data, args.blend))
    report(cases)
    blends = {name: asdict(blend) for name, blend in (BLENDS | {args.blend: fit(cases)}).items()}
    print(json.dumps(blends[args.blend]))
    if args.write:
        FILE.write_text(json.dumps(blends, indent=1) + "\n")


if __name__ == "__main__":
    main()
