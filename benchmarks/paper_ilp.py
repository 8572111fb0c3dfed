"""The semantic solver's ILP on the bundled test set: its speed, and that pruning keeps the optimum.

python benchmarks/paper_ilp.py [--model DIR]
"""

import argparse
import time
from unittest import mock

from guesstwo.bundled import DATA
from guesstwo.corpus import parsed, read_corpus
from guesstwo.kb.facts import SLOTS
from guesstwo.model import load
from guesstwo.solvers.common.pairs import ranked_pairs
from guesstwo.solvers.constraints import Blacklist
from guesstwo.solvers.semantic import ilp
from guesstwo.solvers.semantic.frame_classifier import frames_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    model = load(parser.parse_args().model)
    solver = model.solver("semantic")
    classifier, names = solver.classifier, solver.world.catalogue.names
    problems = []
    for example in parsed(read_corpus(DATA / "test.jsonl"), model.reader):
        blacklist = Blacklist(solver.world, example.reading)
        px, py = classifier.probabilities([frames_of(example.reading, slot) for slot in SLOTS])
        problems.append((px, py, lambda x, y, blacklist=blacklist: (names[x], names[y]) in blacklist))

    with mock.patch.object(ilp, "solve_program", wraps=ilp.solve_program) as program:
        start = time.process_time()
        found = [ilp.best_pair(*problem) for problem in problems]
        seconds = time.process_time() - start
    sizes = [len(call.args[2]) + len(call.args[3]) for call in program.call_args_list]
    same = 0
    for (x, y), (px, py, banned) in zip(found, problems, strict=True):
        a, b = next(pair for pair in ranked_pairs(px, py) if not banned(*pair))
        same += abs(px[x] + py[y] - px[a] - py[b]) < 1e-12
    print(f"{len(problems) / seconds:,.0f} programs a CPU second")
    print(f"{len(sizes)} of {len(problems)} reach PuLP, with at most {max(sizes, default=0)} variables")
    print(f"{same} of {len(problems)} have the optimum found by trying pairs in falling order")


if __name__ == "__main__":
    main()
