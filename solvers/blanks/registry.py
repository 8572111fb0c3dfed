"""Every solver of blanks by name, in the order of the paper's Table 3. Importing this imports none."""

import importlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

from guesstwo.kb.support.errors import GuesstwoError, did_you_mean, require_extra

if TYPE_CHECKING:
    from guesstwo.solvers.blanks.base import Solver


@dataclass(frozen=True, slots=True)
class Entry:
    place: str  # module and class
    summary: str
    stored_as: str | None = None  # its subfolder in a model; None if it learns nothing
    neural: bool = False  # needs the `neural` extra
    ours: bool = False  # reads names, and ends with the joint step


DEFAULT = "ranker"
SOLVERS = {
    "random": Entry("baselines.Random", "any candidate"),
    "freqent": Entry("baselines.FreqEnt", "the document's commonest answer; it reads the answers"),
    "contenc": Entry("neural.ContEnc", "an LSTM over the sentence, with no descriptions", "contenc", True),
    "tfidf": Entry("baselines.TfIdf", "cosine of the sentence's and the definition's TF-IDF", "tfidf"),
    "avgemb": Entry("baselines.AvgEmb", "cosine of their mean word vectors"),
    "doubenc": Entry("neural.DoubEnc", "LSTMs over the sentence and the definition", "doubenc", True),
    "hierenc": Entry("neural.HierEnc", "doubenc with an LSTM over the blanks, as printed", "hierenc", True),
    "hierenc-crossed": Entry(
        "neural.CrossedHierEnc",
        "hierenc in which earlier blanks can change the answer",
        "hierenc-crossed",
        True,
    ),
    "ranker": Entry("ranker.solver.Ranker", "names and descriptions, ranked by XGBoost", "ranker", ours=True),
    "deep": Entry("deep.Deep", "ranker with a pretrained language model", "ranker", True, ours=True),
}


def entry(name: str) -> Entry:
    if name not in SOLVERS:
        hint = did_you_mean(name, SOLVERS) or f" There are: {', '.join(SOLVERS)}."
        raise GuesstwoError(f'no solver of blanks is called "{name}".{hint}')
    return SOLVERS[name]


def solver_class(name: str) -> "type[Solver]":
    if entry(name).neural:
        require_extra("neural", f"the {name} solver", "torch", "transformers")
    module, _, class_name = entry(name).place.rpartition(".")
    return getattr(importlib.import_module(f"guesstwo.solvers.blanks.{module}"), class_name)
