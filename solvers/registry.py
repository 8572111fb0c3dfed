"""Every GuessTwo solver by name. Importing this module imports none of them."""

import importlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from guesstwo.kb.support.errors import GuesstwoError, did_you_mean, require_extra

if TYPE_CHECKING:
    from guesstwo.solvers.base import Solver


@dataclass(frozen=True, slots=True)
class Entry:
    module: str
    class_name: str
    summary: str
    neural: bool = False  # needs the `neural` extra


DEFAULT = "hybrid"
SOLVERS = {
    "hybrid": Entry("hybrid.solver", "Hybrid", "words, embeddings and knowledge, ranked by XGBoost"),
    "deep": Entry("deep.solver", "Deep", "hybrid with pretrained language models", neural=True),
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


def solver_class(name: str) -> "type[Solver]":
    if name not in SOLVERS:
        hint = did_you_mean(name, SOLVERS) or f" There are: {', '.join(SOLVERS)}."
        raise GuesstwoError(f'no solver is called "{name}".{hint}')
    entry = SOLVERS[name]
    if entry.neural:
        require_extra("neural", f"the {name} solver", "torch", "transformers")
    return getattr(importlib.import_module(f"guesstwo.solvers.{entry.module}"), entry.class_name)


def check_settings(solvers: Collection[str], settings: Iterable[str]) -> None:
    """Refuse a setting that none of these solvers has."""
    known = sorted({name for solver in solvers for name in solver_class(solver).settings})
    for name in settings:
        if name not in known:
            hint = did_you_mean(name, known) or f" They have: {', '.join(known) or 'none'}."
            raise GuesstwoError(f'none of these solvers has a setting "{name}".{hint}')
