"""The table of solvers in docs/results.md: accuracy with intervals, training time, paragraphs a second.

    python benchmarks/paper_solvers.py DATA [--solver NAME ...] [--keep DIR] [--set NAME=VALUE]

DATA holds human/*.jsonl, and blanks/wiki for cbow-wikipedia. Training is in CPU seconds, with the reading
of the corpus. Speed is by the wall clock, from raw text to open-ended answers, with everything loaded.
"""

import argparse
import logging
import re
import tempfile
import time
from pathlib import Path

from guesstwo.bundled import DATA
from guesstwo.evaluation.runner import System, run_systems
from guesstwo.kb.support.rows import read_rows
from guesstwo.model import Model
from guesstwo.solvers.base import Solver
from guesstwo.solvers.registry import SOLVERS, solver_class

HUMAN = ("prose", "features", "jottings")
MEASURES = ("exact", "subcategory", "binary")


class TimedModel(Model):
    """Trains its solvers into a folder of their own, and notes how long each took."""

    def __init__(self, args: argparse.Namespace, folder: Path) -> None:
        super().__init__(args.model, language_model=args.language_model)
        self.args, self.folder = args, folder
        self.loaded: dict[str, Solver] = {}
        self.seconds: dict[str, float] = {}

    def solver(self, name: str = "", settings: object = None) -> Solver:
        if name not in self.loaded:
            stored = SOLVERS.stored_as(name) in self.stored.info["solvers"]
            self.loaded[name] = super().solver(name) if stored and not self.args.retrain else self.train(name)
        return self.loaded[name]

    def train(self, name: str) -> Solver:
        kind, folder, note = solver_class(name), self.folder / name, self.folder / f"{name}.seconds"
        if not note.exists():
            settings = dict(setting.split("=", 1) for setting in self.args.set)
            settings = {key: value for key, value in settings.items() if key in kind.settings}
            folder.mkdir(parents=True, exist_ok=True)
            if name == "cbow-wikipedia" and "text" not in settings:
                settings["text"] = str(fill_blanks(self.args.data / "blanks/wiki", self.folder / "wiki.txt"))
            start = time.process_time()
            kind.train(self.training(name, settings)).save(folder)
            note.write_text(str(time.process_time() - start))
        self.seconds[name] = float(note.read_text())
        return kind.load(folder, self.world_of(kind))


def fill_blanks(wiki: Path, text: Path) -> Path:
    """The training documents as plain text, with the names put back."""
    names = {row.text("id"): row.text("name") for row in read_rows(wiki / "entities.jsonl.gz", [])}
    with text.open("w", encoding="utf-8") as file:
        for row in read_rows(wiki / "train.jsonl.gz", []):
            pieces = re.split(r"\*\*blank\*\*", row.text("text"))
            answers = [names[answer] for answer in row.texts("answers")]
            print(*(a + b for a, b in zip(pieces, [*answers, ""], strict=True)), sep="", file=file)
    return text


def speed(model: Model, system: System, texts: list[str]) -> float:
    model.solve(texts[0], solver=system.solver)
    start = time.perf_counter()
    answers = list(model.solve_many(texts, solver=system.solver, constraints=system.without is None))
    return len(answers) / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--solver", nargs="+", choices=SOLVERS, default=["random", "tfidf", "semantic"])
    parser.add_argument("--model", help="a model folder in place of the bundled one")
    parser.add_argument("--language-model", help="for deep")
    parser.add_argument("--keep", type=Path, help="keep trained solvers here, and use those that it holds")
    parser.add_argument("--retrain", action="store_true", help="also train those that the model holds")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--timed", type=int, default=520, help="how many paragraphs to time")
    args = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("guesstwo").setLevel(logging.INFO)

    systems = [System(name) for name in args.solver]
    if "semantic" in args.solver:
        systems.insert(args.solver.index("semantic"), System("semantic", "constraints"))
    files = [DATA / "test.jsonl", *(args.data / "human" / f"{name}.jsonl" for name in HUMAN)]
    texts = [row.text("text") for row in read_rows(files[0], ["text"])][: args.timed]
    with tempfile.TemporaryDirectory() as scratch:
        model = TimedModel(args, args.keep or Path(scratch))
        by_file = [run_systems(file, systems, model, {}) for file in files]
        sets = [f"{file.stem} ({rows[0].exact.total})" for file, rows in zip(files, by_file, strict=True)]
        header = ["Solver", "Measure", *sets, "Training, CPU s", "Paragraphs/s"]
        print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
        for system, *results in zip(systems, *by_file, strict=True):
            seconds = f"{model.seconds[system.solver]:,.0f}" if system.solver in model.seconds else "-"
            name, costs = str(system), [seconds, f"{speed(model, system, texts):,.0f}"]
            for measure in MEASURES:
                cells = [name, measure, *(str(result.rate(measure)) for result in results), *costs]
                print("|", " | ".join(cells), "|", flush=True)
                name, costs = "", ["", ""]


if __name__ == "__main__":
    main()
