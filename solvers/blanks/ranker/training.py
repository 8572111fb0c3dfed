"""Training the ranker, in a few passes over documents that need not fit in memory."""

import itertools
import logging
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from guesstwo.kb.support.embeddings import unit
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.progress import batches, progress
from guesstwo.kb.support.vectors import word_vectors
from guesstwo.solvers.blanks.base import BlankTraining, in_batches
from guesstwo.solvers.blanks.documents import MAX_CANDIDATES, MAX_PAIRS, Document, Entity
from guesstwo.solvers.blanks.ranker import towers
from guesstwo.solvers.blanks.ranker.counts import NgramCounts
from guesstwo.solvers.blanks.ranker.evidence import RankerEvidence
from guesstwo.solvers.blanks.ranker.examples import Mentions, filled_text, with_repeats
from guesstwo.solvers.blanks.ranker.lexicon import RankerLexicon
from guesstwo.solvers.blanks.ranker.towers import Bags, Towers, context_bags, entity_bags
from guesstwo.solvers.blanks.ranker.trees import Trees
from guesstwo.solvers.blanks.text import tokens

HELD_OUT = 12_000  # documents at most, for the trees
MAX_UNLINKED = 60_000  # documents whose unlinked names are examples too; it bounds memory
log = logging.getLogger(__name__)


def train(training: BlankTraining) -> tuple[RankerEvidence, Trees]:
    """The trees must see how the evidence does on text that it has not met, so it is learnt twice."""
    documents, seed, epochs = training.documents, training.settings.seed, training.epochs or 2
    total = sum(1 for _ in documents)
    if total < 2:
        raise GuesstwoError("the ranker needs at least two documents to learn from.")
    if total < 5_000:
        log.warning("With only %d documents, the bundled model will probably do better.", total)
    # Neighbours in a file tend to share a source, so they are held out in runs.
    run, every = min(50, total // 20 + 1), max(5, total // HELD_OUT)

    def part(held_out: bool) -> Iterator[Document]:
        return (d for number, d in enumerate(documents) if (number // run % every == 0) == held_out)

    entities = _entities(documents)
    lexicon = RankerLexicon.build(_texts(documents, entities))
    start = _first_vectors(lexicon, word_vectors(lexicon.vocabulary.words, training.settings.vectors), seed)

    log.info("Learning from most of the %s documents.", f"{total:,}")
    first = _learn(lambda: part(False), lexicon, start, epochs, seed)
    log.info("Growing trees on the rest.")
    varied = _varied(list(part(True)), seed)
    trees = Trees.train(np.vstack([first.features(batch) for batch in in_batches(varied)]), varied, seed)
    del first, varied
    log.info("Learning again from them all.")
    return _learn(lambda: documents, lexicon, start, epochs, seed), trees


def _learn(
    documents: Callable[[], Iterable[Document]],
    lexicon: RankerLexicon,
    start: np.ndarray,
    epochs: int,
    seed: int,
) -> RankerEvidence:
    entities = _entities(documents())
    counts = NgramCounts.build(lexicon.tokens(tokens(text)) for text in _texts(documents(), entities))
    rows = {entity.id: row for row, entity in enumerate(entities)}
    described = Bags.stack([entity_bags(lexicon.entities(batch)) for batch in batches(entities, 2_000)])

    def examples(source: Iterable[Document]) -> tuple[list[Bags], list[np.ndarray]]:
        contexts, answers = [], []
        for batch in in_batches(progress(source, "encoding")):
            contexts.append(context_bags(*lexicon.sides(batch)[:2]))
            answers += [np.array([rows[d.candidates[answer].id] for answer in d.answers]) for d in batch]
        return contexts, answers

    contexts, answers = examples(documents())
    unlinked = filter(None, map(Mentions(entities).blanked, documents()))
    more_contexts, more_answers = examples(itertools.islice(unlinked, MAX_UNLINKED))
    network = Towers({"words": start.copy()}, lexicon.rarity)
    network.fit(Bags.stack(contexts + more_contexts), described, answers + more_answers, 1, seed)
    network.fit(Bags.stack(contexts), described, answers, epochs, seed)
    return RankerEvidence(lexicon, counts, network)


def _entities(documents: Iterable[Document]) -> list[Entity]:
    found = {entity.id: entity for document in documents for entity in document.candidates}
    return sorted(found.values(), key=lambda entity: (entity.name, entity.description))


def _texts(documents: Iterable[Document], entities: Sequence[Entity]) -> Iterable[str]:
    texts = itertools.chain(map(filled_text, documents), (entity.description for entity in entities))
    return progress(texts, "counting words")


def _first_vectors(lexicon: RankerLexicon, pretrained: np.ndarray, seed: int) -> np.ndarray:
    """The pretrained vectors' main directions, half whitened; small random ones for the other words."""
    vectors = np.random.default_rng(seed).normal(0, 0.1, (len(lexicon), towers.WIDTH)).astype(np.float32)
    known = np.flatnonzero(pretrained.any(axis=1))
    if len(known) > 1:
        centred = unit(pretrained[known]) - unit(pretrained[known]).mean(axis=0)
        spreads, axes = (part[..., ::-1][..., : towers.WIDTH] for part in np.linalg.eigh(centred.T @ centred))
        reduced = centred @ axes / spreads.clip(1e-3) ** 0.25
        vectors[known, : reduced.shape[1]] = 0.4 * reduced / (reduced.std() + 1e-9)
    return vectors


def _varied(documents: list[Document], seed: int) -> list[Document]:
    """With copies in which entities repeat, and a distractor here and there, as users' documents have."""
    chance = random.Random(seed)
    pool = _entities(documents)
    varied = documents + [copy for document in documents if (copy := with_repeats(document))]
    for number, document in enumerate(varied):
        extra = chance.choice(pool)
        has_room = len(document.candidates) < MAX_CANDIDATES and document.pairs + document.blanks <= MAX_PAIRS
        if chance.random() < 0.3 and has_room and extra not in document.candidates:
            varied[number] = replace(document, candidates=(*document.candidates, extra))
    return varied
