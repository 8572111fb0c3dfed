"""`deep`: a language model scores hybrid's best pairs, and may write names that they lack."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from guesstwo.kb.facts import SLOTS
from guesstwo.kb.names import same_name, split_sense
from guesstwo.solvers.base import Options, Question
from guesstwo.solvers.deep.prompt_scoring import PromptScorer
from guesstwo.solvers.hybrid.blend import BLENDS, Blend
from guesstwo.solvers.hybrid.features import Pair, Shortlist
from guesstwo.solvers.hybrid.solver import Hybrid

LANGUAGE_MODEL = "HuggingFaceTB/SmolLM3-3B"
PAIRS = 8  # of hybrid's that the language model reads
_RANGE = 18.0  # further below the best, a log probability says only that the names are rare

_scorer = cache(PromptScorer)


@lru_cache(4096)  # ablating asks about each paragraph many times
def _ask(model: str, text: str, pairs: tuple[Pair, ...], write: bool) -> dict[Pair, float]:
    return _scorer(model).ask(text, pairs, write)


class Deep(Hybrid):
    sources = (*Hybrid.sources, "language_model", "writing")
    threads = 1  # PyTorch already uses every core

    def blend(self, options: Options) -> Blend:
        base = super().blend(options)
        return base if "language_model" in options.without else BLENDS["deep"].over(base)

    def shortlists(self, questions: Sequence[Question], options: Options) -> list[Shortlist]:
        asked = zip(questions, super().shortlists(questions, options), strict=True)
        return [self._rescored(shortlist, bool(question.choices), options) for question, shortlist in asked]

    def _rescored(self, shortlist: Shortlist, is_choice: bool, options: Options) -> Shortlist:
        if "language_model" in options.without:
            return shortlist
        shortlist = shortlist.keep(
            np.argsort(-shortlist.blend(super().blend(options).open), kind="stable")[:PAIRS].tolist()
        )
        given = {pair: (split_sense(pair[0])[0], split_sense(pair[1])[0]) for pair in shortlist.pairs}
        write = not is_choice and "writing" not in options.without
        text, model = shortlist.query.sides.reading.text, options.language_model or LANGUAGE_MODEL
        answers = _ask(model, text, tuple(given.values()), write)
        logs = {pair: answers[spelled] for pair, spelled in given.items()}
        for spelled in sorted(answers.keys() - given.values()):
            if pair := self._meant(spelled, options.among):
                logs[pair] = np.logaddexp(logs.get(pair, -np.inf), answers[spelled])
        rows = [shortlist, *(self._row(pair, shortlist) for pair in logs if pair not in given)]
        columns = {name: np.concatenate([row.columns[name] for row in rows]) for name in shortlist.columns}
        columns["language_model"] = np.maximum(list(logs.values()), max(logs.values()) - _RANGE)
        columns["writing"] = -np.array([len(self.outside(pair)) for pair in logs], float)
        return Shortlist(shortlist.query, list(logs), columns)

    def _meant(self, written: Pair, among: frozenset[str] | None) -> Pair | None:
        """The names as the catalogue spells them, where it has them. None if they are no answer."""
        x, y = self.world.catalogue.find_pair(*written, among)
        pair = x.name if x else written[0], y.name if y else written[1]
        if same_name(*pair) or {name.upper() for name in written} & set(SLOTS):
            return None
        return pair if among is None or among.issuperset(pair) else None

    def _row(self, pair: Pair, shortlist: Shortlist) -> Shortlist:
        """A written pair's columns. One outside the catalogue has none of its own, so it takes the best's."""
        if self.outside(pair):
            return self.checked(shortlist.query, [pair], shortlist.keep([0]).columns)
        return self.scored(shortlist.query, [pair])
