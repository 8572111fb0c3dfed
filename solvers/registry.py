"""Every solver by name, for GuessTwo and for blanks. Importing this module imports none of them."""

import importlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from guesstwo.kb.support.errors import GuesstwoError, did_you_mean, require_extra

if TYPE_CHECKING:
    from guesstwo.solvers.base import Solver
    from guesstwo.solvers.blanks.base import BlankSolver

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class Entry:
    module: str
    class_name: str
    summary: str
    neural: bool = False  # needs the `neural` extra
    shares: str | None = None  # the solver whose saved files it uses
    learns: bool = True
    joint: bool = False  # for blanks: it reads names, and ends with the joint step


class Registry(dict[str, Entry], Generic[S]):
    """The solvers of one task. An unknown name is an error that suggests the nearest."""

    def __missing__(self, name: str) -> Entry:
        hint = did_you_mean(name, self) or f" There are: {', '.join(self)}."
        raise GuesstwoError(f'no solver is called "{name}".{hint}')

    def solver_class(self, name: str) -> type[S]:
        entry = self[name]
        if entry.neural:
            require_extra("neural", f"the {name} solver", "torch", "transformers")
        return getattr(importlib.import_module(f"guesstwo.solvers.{entry.module}"), entry.class_name)

    def stored_as(self, name: str) -> str:
        """The name of its subfolder in a model."""
        return self[name].shares or name


DEFAULT, BLANKS_DEFAULT = "hybrid", "ranker"
SOLVERS: "Registry[Solver]" = Registry()
SOLVERS |= {
    "hybrid": Entry("hybrid.solver", "Hybrid", "words, embeddings, rivals and knowledge"),
    "deep": Entry("deep.solver", "Deep", "hybrid with a pretrained language model", True, shares="hybrid"),
    "semantic": Entry("semantic.solver", "Semantic", "the paper's frames, XGBoost and ILP"),
    "cbow": Entry("baselines.cbow", "Cbow", "the paper's CBOW on the corpus", neural=True),
    "cbow-wikipedia": Entry(
        "baselines.cbow",
        "CbowWikipedia",
        "its CBOW on a text of yours (--set text=F)",
        neural=True,
    ),
    "encoder-decoder": Entry(
        "baselines.encoder_decoder", "EncoderDecoder", "its RNN with attention", neural=True
    ),
    "cnn": Entry("baselines.cnn", "Cnn", "its CNN over word vectors", neural=True),
    "tfidf": Entry("baselines.tfidf", "Tfidf", "naive Bayes on TF-IDF, as a floor"),
    "random": Entry("baselines.chance", "Chance", "a guess, as a floor"),
}
solver_class = SOLVERS.solver_class

BLANK_SOLVERS: "Registry[BlankSolver]" = Registry()  # in the order of the paper's Table 3
BLANK_SOLVERS |= {
    "random": Entry("blanks.baselines", "Random", "any candidate", learns=False),
    "freqent": Entry(
        "blanks.baselines", "FreqEnt", "the document's commonest answer; it reads the answers", learns=False
    ),
    "contenc": Entry(
        "blanks.neural", "ContEncSolver", "an LSTM over the sentence, with no descriptions", True
    ),
    "tfidf": Entry("blanks.baselines", "TfIdf", "cosine of the sentence's and the definition's TF-IDF"),
    "avgemb": Entry("blanks.baselines", "AvgEmb", "cosine of their mean word vectors", learns=False),
    "doubenc": Entry("blanks.neural", "DoubEncSolver", "LSTMs over the sentence and the definition", True),
    "hierenc": Entry(
        "blanks.neural", "HierEncSolver", "doubenc with an LSTM over the blanks, as printed", True
    ),
    "hierenc-crossed": Entry(
        "blanks.neural", "CrossedHierEncSolver", "hierenc in which earlier blanks can change the answer", True
    ),
    "ranker": Entry(
        "blanks.ranker.solver", "BlankRanker", "names and descriptions, ranked by XGBoost", joint=True
    ),
    "deep": Entry(
        "blanks.deep", "DeepRanker", "ranker with a pretrained language model", True, "ranker", joint=True
    ),
}


def check_settings(solvers: Collection[str], settings: Iterable[str]) -> None:
    """Refuse a setting that none of these solvers has."""
    known = sorted({name for solver in solvers for name in solver_class(solver).settings})
    for name in settings:
        if name not in known:
            hint = did_you_mean(name, known) or f" They have: {', '.join(known) or 'none'}."
            raise GuesstwoError(f'none of these solvers has a setting "{name}".{hint}')
