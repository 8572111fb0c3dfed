"""The paper's two convolutional models: one names X and Y, the other orders two choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import SLOTS
from guesstwo.kb.support.progress import batches
from guesstwo.kb.support.vectors import word_vectors
from guesstwo.solvers.base import Answer, Options, Question, Training
from guesstwo.solvers.baselines.networks import (
    BATCH,
    Batch,
    NetworkSettings,
    NetworkSolver,
    device_of,
    train_network,
    vocabulary_of,
)
from guesstwo.solvers.baselines.text import words
from guesstwo.solvers.common.pairs import both_orders, independent_answer, to_answer
from guesstwo.solvers.common.settings import setting
from guesstwo.solvers.common.torch_training import seed_everything
from guesstwo.solvers.common.vocabulary import PAD, Vocabulary

WINDOWS = (3, 4, 5)  # words, as in Kim (2014), whom the paper follows


@dataclass(frozen=True)
class CnnSettings(NetworkSettings):
    """The default of `units` is the paper's, and those of `filters` and `dropout` are Kim's."""

    units: int = setting(300, most=4096)
    filters: int = setting(100, most=4096)
    vectors: str = ""  # a GloVe or word2vec file; spaCy's vectors without one


class ConvolutionalEncoder(nn.Module):
    """One layer of convolution over fixed word vectors, pooled, and fed forward."""

    def __init__(self, vectors: Tensor, settings: CnnSettings) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(vectors)
        self.convolutions = nn.ModuleList(
            nn.Conv1d(vectors.shape[1], settings.filters, window, padding=window - 1) for window in WINDOWS
        )
        self.dense = nn.Linear(len(WINDOWS) * settings.filters, settings.units)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, ids: Tensor) -> Tensor:
        vectors, lengths = self.words(ids).transpose(1, 2), (ids != PAD).sum(1)
        pooled = []
        for window, convolution in zip(WINDOWS, self.convolutions, strict=True):
            maps = convolution(vectors)
            beyond = torch.arange(maps.shape[2], device=ids.device) >= (lengths + window - 1)[:, None]
            pooled.append(maps.masked_fill(beyond[:, None], 0).max(2).values.relu())
        return self.dense(self.dropout(torch.cat(pooled, 1)))


class OpenEnded(nn.Module):
    def __init__(self, vectors: Tensor, things: int, settings: CnnSettings) -> None:
        super().__init__()
        self.encoder = ConvolutionalEncoder(vectors, settings)
        self.output = nn.Linear(settings.units, 2 * things)

    def forward(self, ids: Tensor) -> Tensor:
        """Log probabilities: paragraphs by slots by things."""
        return self.output(self.encoder(ids)).float().view(len(ids), 2, -1).log_softmax(-1)

    def loss(self, batch: Batch) -> Tensor:
        return -self(batch.words).gather(2, torch.stack([batch.x, batch.y], 1)[..., None]).sum(1)


class Binary(nn.Module):
    def __init__(self, vectors: Tensor, names: Tensor, settings: CnnSettings) -> None:
        super().__init__()
        self.encoder = ConvolutionalEncoder(vectors, settings)
        self.name = nn.Sequential(
            nn.Embedding.from_pretrained(names, freeze=False), nn.Linear(names.shape[1], settings.units)
        )
        self.judge = nn.Sequential(
            nn.Linear(3 * settings.units, settings.units), nn.ReLU(), nn.Linear(settings.units, 1)
        )

    def forward(self, ids: Tensor, first: Tensor, second: Tensor) -> Tensor:
        """The log odds that `first` is X. Both orders are judged, so the order given cannot matter."""
        paragraph, a, b = self.encoder(ids), self.name(first), self.name(second)
        given, swapped = (self.judge(torch.cat([paragraph, *pair], 1)).float() for pair in ((a, b), (b, a)))
        return (given - swapped)[:, 0]

    def loss(self, batch: Batch) -> Tensor:
        return -functional.logsigmoid(self(*batch))


class Cnn(NetworkSolver):
    config_class = CnnSettings
    settings = CnnSettings.names()

    @classmethod
    def train(cls, training: Training) -> Self:
        config = CnnSettings.parse(training.settings)
        catalogue, vocabulary = training.world.catalogue, vocabulary_of(training.examples)
        seed_everything(training.seed)
        vectors, names = _pretrained(vocabulary, catalogue, config.vectors or None)
        open_ended, binary = OpenEnded(vectors, len(catalogue), config), Binary(vectors, names, config)
        train_network(open_ended, open_ended.loss, training, vocabulary, config, "open-ended cnn")
        train_network(binary, binary.loss, training, vocabulary, config, "binary cnn")
        return cls(catalogue, vocabulary, config, {"open": open_ended, "binary": binary})

    @classmethod
    def untrained(cls, folder: Path, words: int, things: int, config: CnnSettings) -> dict[str, nn.Module]:
        with safe_open(folder / "open.safetensors", "pt") as file:
            vectors = torch.zeros(file.get_slice("encoder.words.weight").get_shape())
        names = torch.zeros(things, vectors.shape[1])
        return {"open": OpenEnded(vectors, things, config), "binary": Binary(vectors, names, config)}

    @torch.inference_mode()
    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]:
        named = iter(self._name([question for question in questions if not question.choices], options))
        ordered = iter(self._order([question for question in questions if question.choices], options))
        return [next(ordered if question.choices else named) for question in questions]

    def _name(self, questions: list[Question], options: Options) -> list[Answer]:
        network = self.networks["open"]
        return [
            independent_answer(self.catalogue, question, options, *logs)
            for batch in batches(questions, BATCH)
            for question, logs in zip(batch, network(self.word_ids(batch)).cpu().numpy(), strict=True)
        ]

    def _order(self, questions: list[Question], options: Options) -> list[Answer]:
        answers, network = [], self.networks["binary"]
        for batch in batches(questions, BATCH):
            orders = [both_orders(self.catalogue, question.choices or ()) for question in batch]
            choices = torch.tensor([pairs[0] for pairs in orders], device=device_of(network))
            log_odds = network(self.word_ids(batch), *choices.T).tolist()
            for question, pairs, odds in zip(batch, orders, log_odds, strict=True):
                answers.append(to_answer(self.catalogue, question, options, pairs, [odds, 0.0]))
        return answers


def _pretrained(vocabulary: Vocabulary, catalogue: Catalogue, path: str | None) -> tuple[Tensor, Tensor]:
    """Vectors for the vocabulary, and for each thing the mean over the words of its name."""
    names = [words(name) or [name] for name in catalogue.names]
    wanted = [*vocabulary.words, *(word for name in names for word in name)]
    table = torch.from_numpy(word_vectors(wanted, path))
    # As letters X and Y have nearly one vector, and the network must tell them apart.
    missing = ~table.any(1) | torch.tensor([word in SLOTS for word in wanted])
    table[missing] = torch.randn(int(missing.sum()), table.shape[1]) * table[table.any(1)].std()
    table /= 2 * table.std()
    table[PAD] = 0
    by_name = table[len(vocabulary) :].split([len(name) for name in names])
    return table[: len(vocabulary)], torch.stack([vectors.mean(0) for vectors in by_name])
