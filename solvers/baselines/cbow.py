"""The paper's CBOW language model: the answer is the pair that makes the paragraph likeliest."""

import dataclasses
import itertools
import logging
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import Example
from guesstwo.kb.support.errors import GuesstwoError, require_extra
from guesstwo.kb.support.progress import batches, progress
from guesstwo.kb.support.rows import read_text
from guesstwo.solvers.base import Answer, Options, Question, Solver, Training, World
from guesstwo.solvers.baselines.cbow_search import LanguageModel, Window, X, Y
from guesstwo.solvers.baselines.text import tokens, words
from guesstwo.solvers.common.pairs import both_orders, candidates, to_answer
from guesstwo.solvers.common.settings import Settings, setting
from guesstwo.solvers.common.vocabulary import UNKNOWN, Vocabulary

log = logging.getLogger(__name__)
_LINE = 1000  # words; gensim drops the end of a line that is far longer


@dataclass(frozen=True)
class CbowSettings(Settings):
    """The default of `window` is the paper's; those of `width` and `learning_rate` are word2vec's."""

    window: int = setting(5, least=3, most=99)  # words, with the target in the middle
    width: int = setting(100, most=4096)
    learning_rate: float = setting(0.025, most=1)
    min_count: int = setting(2, most=1_000_000)
    epochs: int = setting(20, most=10_000)
    patience: int = setting(3, most=10_000)


@dataclass(frozen=True)
class WikipediaSettings(CbowSettings):
    min_count: int = setting(5, most=1_000_000)
    epochs: int = setting(5, most=10_000)
    text: str = ""  # any plain text, such as text8


@dataclass
class Cbow(Solver):
    """Trained on the corpus, with the names filled in."""

    catalogue: Catalogue
    vocabulary: Vocabulary
    model: LanguageModel
    config: CbowSettings

    reads = False
    core_only = True
    settings = CbowSettings.names()
    configuration: ClassVar[type[CbowSettings]] = CbowSettings

    @classmethod
    def lines(cls, training: Training) -> Iterable[list[str]]:
        # A corpus sorted by topic would leave the model knowing mostly the last one.
        for example in random.Random(training.seed).sample(training.examples, len(training.examples)):
            names = {"X": _token(example.x), "Y": _token(example.y)}
            yield [names.get(token, token) for token in tokens(example.reading.text)]

    @classmethod
    def train(cls, training: Training) -> Self:
        require_extra("neural", "training cbow", "gensim")
        from gensim.models import Word2Vec

        config, catalogue = cls.configuration.parse(training.settings), training.world.catalogue
        if config.window % 2 == 0:
            raise GuesstwoError(
                f"the setting window counts the middle word, so it is odd, not {config.window}."
            )
        trainer = Word2Vec(
            vector_size=config.width, window=config.window // 2, shrink_windows=False, hs=1, negative=0,
            sample=0, min_count=config.min_count, seed=training.seed, workers=1,  # more would not repeat
        )  # fmt: skip
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "words.txt"
            counts = _write(path, cls.lines(training))
            names = [_token(name) for name in catalogue.names]
            # Every thing needs a leaf in the tree, and the tree needs two leaves.
            counts |= Counter(dict.fromkeys([*names, ".", ";"], config.min_count))
            trainer.build_vocab_from_freq(counts)
            vocabulary = Vocabulary(trainer.wv.index_to_key)
            tree = _tree(trainer.wv.expandos["point"], trainer.wv.expandos["code"])
            things = np.array(vocabulary.encode(names)) - UNKNOWN - 1
            rates = np.linspace(config.learning_rate, 1e-4, config.epochs + 1)
            solvers: list[tuple[float, int, Self]] = []
            for epoch in progress(range(config.epochs), "cbow"):
                trainer.alpha, trainer.min_alpha_yet_reached = rates[epoch], rates[epoch]
                trainer.train(
                    corpus_file=str(path), total_words=counts.total(), epochs=1,
                    start_alpha=rates[epoch], end_alpha=rates[epoch + 1],
                )  # fmt: skip
                model = LanguageModel(trainer.wv.vectors.copy(), trainer.syn1.copy(), *tree, things)
                solver = cls(catalogue, vocabulary, model, config)
                score = solver.likelihood(training.valid)
                if training.valid:
                    log.info("cbow: epoch %d, held-out log likelihood %.2f", epoch + 1, score)
                if not solvers or score >= solvers[0][0]:
                    solvers = [(score, epoch, solver)]
                if epoch - solvers[0][1] >= config.patience:
                    break
        return solvers[0][2]

    def save(self, folder: Path) -> None:
        self.config.save(folder)
        self.vocabulary.save(folder / "words.json")
        np.savez(folder / "model.npz", **dataclasses.asdict(self.model))

    @classmethod
    def load(cls, folder: Path, world: World) -> Self:
        with np.load(folder / "model.npz") as arrays:
            model = LanguageModel(**arrays)
        return cls(
            world.catalogue, Vocabulary.load(folder / "words.json"), model, cls.configuration.load(folder)
        )

    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]:
        answers, among = [], candidates(self.catalogue, options)
        narrowed = dataclasses.replace(self.model, things=self.model.things[among])
        for question in questions:
            windows = self.windows(question.reading.text)
            if question.choices:
                pairs = both_orders(self.catalogue, question.choices)
                scores, total = self.model.score(windows, *np.transpose(pairs)), 0.0
            else:
                pairs, scores, total = narrowed.search(windows, options.top)
                pairs = [(among[x], among[y]) for x, y in pairs]
            answers.append(to_answer(self.catalogue, question, options, pairs, scores - total))
        return answers

    def windows(self, text: str) -> list[Window]:
        """As in word2vec, words outside the vocabulary are dropped."""
        found = tokens(text)
        numbers = [
            X if token == "X" else Y if token == "Y" else number - UNKNOWN - 1
            for token, number in zip(found, self.vocabulary.encode(found), strict=True)
            if token in ("X", "Y") or number != UNKNOWN
        ]
        return list(self.model.windows(numbers, self.config.window // 2))

    def likelihood(self, examples: Sequence[Example]) -> float:
        """The mean log probability of the windows around the true names."""
        index = self.catalogue.index
        scores = (
            self.model.score(self.windows(e.reading.text), np.array([index[e.x]]), np.array([index[e.y]]))
            for e in examples
        )
        return sum(score.item() for score in scores) / max(1, len(examples))


class CbowWikipedia(Cbow):
    """Trained on other text, in which each name of several words is joined into one."""

    settings = WikipediaSettings.names()
    configuration = WikipediaSettings

    @classmethod
    def lines(cls, training: Training) -> Iterator[list[str]]:
        path = WikipediaSettings.parse(training.settings).text
        if not path:
            raise GuesstwoError(
                "cbow-wikipedia learns from a file of plain text, such as text8. "
                "Name one to train or evaluate with: --set text=FILE"
            )
        phrases: dict[str, list[list[str]]] = {}
        for name in sorted(map(words, training.world.catalogue.names), key=len, reverse=True):
            if len(name) > 1:
                phrases.setdefault(name[0], []).append(name)
        for piece in progress(read_text(path), "Reading the text"):
            yield list(_joined(words(piece), phrases))


def _token(name: str) -> str:
    return "_".join(words(name) or name.split())


def _joined(text: list[str], phrases: dict[str, list[list[str]]]) -> Iterator[str]:
    places = enumerate(text)
    for place, word in places:
        for phrase in phrases.get(word, ()):
            if text[place : place + len(phrase)] == phrase:
                yield "_".join([word, *(later for _, later in itertools.islice(places, len(phrase) - 1))])
                break
        else:
            yield word


def _write(path: Path, lines: Iterable[list[str]]) -> Counter[str]:
    """Write the words as gensim streams them, and count them."""
    counts: Counter[str] = Counter()
    with path.open("w", encoding="utf-8") as file:
        for line in lines:
            counts.update(line)
            file.writelines(" ".join(piece) + "\n" for piece in batches(line, _LINE))
    if not counts:
        raise GuesstwoError("the text for cbow holds no words.")
    return counts


def _tree(points: Sequence[np.ndarray], codes: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """gensim's Huffman codes as `paths` and `turns`."""
    paths = np.zeros((len(codes), max(map(len, codes))), dtype=np.int32)
    turns = np.zeros(paths.shape, dtype=np.float32)
    for word, (point, code) in enumerate(zip(points, codes, strict=True)):
        paths[word, : len(code)], turns[word, : len(code)] = point, 1 - 2.0 * code
    return paths, turns
