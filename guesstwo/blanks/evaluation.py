"""The paper's Table 3 and Figure 4."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from guesstwo.blanks.data import SPLITS, Dataset, file_in, table_for, with_distractors
from guesstwo.blanks.entities import EntityTable
from guesstwo.blanks.model import Model
from guesstwo.blanks.preparing import FREQUENCY_LIMITS
from guesstwo.evaluation.plots import plot_rates
from guesstwo.evaluation.statistics import Rate, mcnemar
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.progress import progress
from guesstwo.solvers.blanks.base import in_batches
from guesstwo.solvers.blanks.documents import Document
from guesstwo.solvers.blanks.joint import decide
from guesstwo.solvers.registry import BLANK_SOLVERS

BANDS = ("n ≤ 5", "5 < n ≤ 10", "10 < n ≤ 20", "n > 20")


@dataclass(frozen=True, slots=True)
class BlankSystem:
    solver: str
    joint: bool = True
    names: bool = True

    def __str__(self) -> str:
        changes = ["no joint step"] * (not self.joint) + ["descriptions only"] * (not self.names)
        return ", ".join([self.solver, *changes])


@dataclass(frozen=True, slots=True)
class Score:
    system: BlankSystem
    split: str
    accuracy: Rate  # over blanks
    by_frequency: dict[str, Rate]  # by how many blanks of the whole corpus the right entity answers
    p: dict[str, float]  # McNemar's exact test against each other system
    seconds: float

    def record(self) -> dict[str, Any]:
        return {
            "solver": self.system.solver,
            "system": str(self.system),
            "split": self.split,
            "blanks": self.accuracy.total,
            **self.accuracy.record("accuracy"),
            "by_frequency": {
                band: {"blanks": r.total} | r.record("accuracy") for band, r in self.by_frequency.items()
            },
            "p": self.p,
            "seconds": round(self.seconds, 2),
        }


def evaluate(
    data: str | Path,
    *,
    entities: str | Path | None = None,
    model: Model | str | Path | None = None,
    solvers: Sequence[str] | None = None,
    joint: bool = True,
    names: bool = True,
    variants: bool = False,
    sample: int | None = None,
    distractors: int = 0,
    seed: int = 0,
) -> list[Score]:
    """Score solvers on a file of documents, or on the `valid` and `test` of a data set's folder.

    By default these are the baselines, the model's own solvers and the ranker. `variants` adds ours without
    the joint step and with descriptions only. `sample` takes so many documents at random from each file.
    """
    opened = model if isinstance(model, Model) else Model(model)
    usual = [n for n, e in BLANK_SOLVERS.items() if n in opened.trained or not e.neural]
    systems = []
    for name in dict.fromkeys([solvers] if isinstance(solvers, str) else solvers or usual):
        ways = [(joint, names), *[(True, True), (False, True), (True, False), (False, False)] * variants]
        systems += (
            [BlankSystem(name, *way) for way in dict.fromkeys(ways)]
            if BLANK_SOLVERS[name].joint
            else [BlankSystem(name)]
        )
        opened.solver(name)  # refuses before any long work
    scored, others = _files(data)
    table = table_for(data, entities)
    frequency = Counter(answer for path in others for d in Dataset(path, table) for answer in _answer_ids(d))
    runs = {}
    for split, path in scored.items():
        documents = _chosen(Dataset(path, table), frequency, sample, seed)
        runs[split] = _run(opened, systems, _harder(documents, table, distractors, seed), split)
    return [score for split, run in runs.items() for score in _scores(split, *run, frequency)]


def save_plot(scores: Sequence[Score], path: str | Path) -> None:
    """Figure 4 for the last split, which is `test` if there is one, as .png, .svg or .pdf."""
    last = [score for score in scores if score.split == scores[-1].split]
    groups = [f"{band}\n{rate.total:,} blanks" for band, rate in last[0].by_frequency.items()]
    series = {str(score.system): list(score.by_frequency.values()) for score in last}
    plot_rates(
        path,
        groups,
        series,
        f"Accuracy on {last[0].split}",
        "n: blanks that the entity answers in the corpus",
    )


def _files(data: str | Path) -> tuple[dict[str, Path], list[Path]]:
    """The files to score, by name, and the rest of their data set, which counts towards frequencies."""
    path = Path(data)
    name = path.name.partition(".")[0]
    found = {
        split: file for split in SPLITS if (file := file_in(path if path.is_dir() else path.parent, split))
    }
    if not path.is_dir():
        return {name: path}, [file for split, file in found.items() if split != name and name in SPLITS]
    if not (scored := {split: file for split, file in found.items() if split != "train"}):
        raise GuesstwoError(f"{data} has no file called valid or test. Name a file, or a prepared data set.")
    return scored, [file for split, file in found.items() if split == "train"]


def _answer_ids(document: Document) -> list[str]:
    return [document.candidates[answer].id for answer in document.answers]


def _chosen(dataset: Dataset, frequency: Counter[str], sample: int | None, seed: int) -> Iterable[Document]:
    """All the documents or a sample of them, with every one counted in `frequency`."""
    chance, kept = random.Random(seed), []
    for number, document in enumerate(dataset):
        frequency.update(_answer_ids(document))
        if sample is None:
            yield document
        elif number < sample:
            kept.append(document)
        elif (place := chance.randrange(number + 1)) < sample:
            kept[place] = document
    yield from kept


def _harder(
    documents: Iterable[Document], table: EntityTable, distractors: int, seed: int
) -> Iterable[Document]:
    chance, pool = random.Random(seed), [entity for entity in table.by_id.values() if entity.description]
    if distractors and not pool:
        raise GuesstwoError("distractors are drawn from a table of entities, and there is none.")
    return (with_distractors(d, pool, distractors, chance) if distractors else d for d in documents)


def _run(
    model: Model, systems: list[BlankSystem], documents: Iterable[Document], label: str
) -> tuple[list[str], dict[BlankSystem, list[bool]], dict[BlankSystem, float]]:
    """Each blank's answer; whether each system got it; and each system's time."""
    answers: list[str] = []
    right: dict[BlankSystem, list[bool]] = defaultdict(list)
    seconds: dict[BlankSystem, float] = defaultdict(float)
    size = max(model.solver(system.solver).batch_pairs for system in systems)
    for batch in in_batches(progress((document.in_order() for document in documents), label), size):
        answers += [answer for document in batch for answer in _answer_ids(document)]
        shared = {}  # a system and its variant without the joint step differ only in the last step
        for system in systems:
            start, key = time.perf_counter(), (system.solver, system.names)
            if key not in shared:
                shared[key] = model.probabilities(batch, *key), time.perf_counter() - start
            start = time.perf_counter()
            for document, table in zip(batch, shared[key][0], strict=True):
                chosen, _ = decide(table, system.joint and BLANK_SOLVERS[system.solver].joint)
                right[system] += (chosen == document.answers).tolist()
            seconds[system] += shared[key][1] + time.perf_counter() - start
    return answers, right, seconds


def _scores(
    split: str,
    answers: list[str],
    right: dict[BlankSystem, list[bool]],
    seconds: dict[BlankSystem, float],
    frequency: Counter[str],
) -> Iterable[Score]:
    bands = np.searchsorted(FREQUENCY_LIMITS, [frequency[answer] for answer in answers])
    for system, marks in right.items():
        by_frequency = {band: Rate.of(np.array(marks)[bands == number]) for number, band in enumerate(BANDS)}
        p = {str(other): mcnemar(theirs, marks).p for other, theirs in right.items() if other != system}
        yield Score(system, split, Rate.of(marks), by_frequency, p, seconds[system])
