"""Training: profiles from the whole corpus, and a ranker from pairs that its features have not seen."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import numpy as np

from guesstwo.kb.lattice.order import Lattices
from guesstwo.kb.support.progress import progress
from guesstwo.solvers.base import Training
from guesstwo.solvers.hybrid.agreement import Agreement
from guesstwo.solvers.hybrid.blend import BLEND
from guesstwo.solvers.hybrid.features import Fit, Shortlist
from guesstwo.solvers.hybrid.hardening import harden
from guesstwo.solvers.hybrid.index import Index
from guesstwo.solvers.hybrid.profiles import Profiles, read_names
from guesstwo.solvers.hybrid.ranker import Ranker
from guesstwo.solvers.hybrid.sides import Passage, described, split, told
from guesstwo.solvers.hybrid.terms import word_terms

T = TypeVar("T")
R = TypeVar("R")

_FOLDS = 4
_FEWEST, _MOST = 500, 8_000  # shortlists for the ranker. With fewer, the blend does better alone.
_TELLING = 0.04  # a word used of at most this share of things gives one away


def learn(training: Training) -> tuple[Profiles, Ranker | None]:
    catalogue = training.world.catalogue
    names = read_names(catalogue.entities)
    accounts = _on_every_core(
        lambda thing: list(described([catalogue.entities[thing]], thing)),
        range(len(catalogue)),
        "Embedding descriptions",
    )
    descriptions = [passage for own in accounts for passage in own]
    passages = _on_every_core(
        lambda e: list(told(e, split(e.reading), catalogue)), training.examples, "Embedding paragraphs"
    )
    profiles = Profiles.build([*descriptions, *(passage for own in passages for passage in own)], names)
    if len(training.examples) < _FEWEST:
        return profiles, None
    lessons = list(_lessons(training, descriptions, passages, names))
    if len(lessons) < _FEWEST:
        return profiles, None
    shortlists, answers = zip(*lessons, strict=True)
    return profiles, Ranker.train(shortlists, list(answers), training.seed)


def _lessons(
    training: Training, descriptions: list[Passage], passages: Sequence[list[Passage]], names: np.ndarray
) -> Iterator[tuple[Shortlist, int]]:
    """Shortlists for hardened paragraphs, each with the row of its true pair."""
    world, examples, chance = training.world, training.examples, random.Random(training.seed)
    pairs = [tuple(sorted((example.x, example.y))) for example in examples]
    fold_of = {pair: chance.randrange(_FOLDS) for pair in sorted(set(pairs))}
    for fold in range(_FOLDS):
        seen = [row for row, pair in enumerate(pairs) if fold_of[pair] != fold]
        unseen = [example for example, pair in zip(examples, pairs, strict=True) if fold_of[pair] == fold]
        profiles = Profiles.build([*descriptions, *(p for row in seen for p in passages[row])], names)
        index = Index(profiles, world.catalogue)
        agreement = Agreement(world, Lattices.from_examples(examples[row] for row in seen).lattice)

        @cache
        def telling(word: str, index: Index = index) -> bool:
            return bool((index.words.users(word_terms(word)) <= _TELLING * len(names)).any())

        sample = chance.sample(unseen, min(len(unseen), _MOST // _FOLDS))
        hardened = [harden(example, chance.choice(unseen), telling, chance) for example in sample]
        sides = _on_every_core(lambda e: split(e.reading), hardened, f"Ranking fold {fold + 1} of {_FOLDS}")
        for hard, parts in zip(hardened, sides, strict=True):
            shortlist = Fit(parts, index).shortlist(agreement, BLEND.columns)
            x, y = world.catalogue.index[hard.x], world.catalogue.index[hard.y]
            for row in np.flatnonzero((shortlist.xs == x) & (shortlist.ys == y)):
                yield shortlist, int(row)


def _on_every_core(embed: Callable[[T], R], items: Sequence[T], label: str) -> list[R]:
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        return list(progress(pool.map(embed, items), label, len(items)))
    finally:
        pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for them all
