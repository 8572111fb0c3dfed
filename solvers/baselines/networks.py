"""What the PyTorch baselines share: their schedule, their input, and their files."""

import logging
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import SLOTS, Example
from guesstwo.kb.support.progress import batches
from guesstwo.solvers.base import Question, Solver, Training, World
from guesstwo.solvers.baselines.text import tokens
from guesstwo.solvers.common.settings import Settings, setting
from guesstwo.solvers.common.torch_training import Schedule, fit, load_weights, save_weights
from guesstwo.solvers.common.vocabulary import PAD, UNKNOWN, Vocabulary

log = logging.getLogger(__name__)
BATCH = 32


@dataclass(frozen=True)
class NetworkSettings(Settings):
    learning_rate: float = setting(0.001, most=1)
    dropout: float = setting(0.5, least=0, most=0.95)
    swap: float = setting(0.5, least=0, most=1)  # how often training exchanges X and Y; the paper never does
    epochs: int = setting(30, most=10_000)
    patience: int = setting(3, most=10_000)
    minutes: float = setting(0.0, least=0, most=100_000)  # for each network; 0 for no limit


class Batch(NamedTuple):
    words: Tensor  # paragraphs by words, padded at the end
    x: Tensor
    y: Tensor


@dataclass
class NetworkSolver(Solver):
    catalogue: Catalogue
    vocabulary: Vocabulary
    config: Any
    networks: dict[str, Any]  # by the name of each one's file

    reads = False
    core_only = True
    config_class: ClassVar[type[NetworkSettings]]

    @classmethod
    @abstractmethod
    def untrained(cls, folder: Path, words: int, things: int, config: Any) -> dict[str, nn.Module]:
        """Networks of the shapes that the folder's weights fit."""

    def save(self, folder: Path) -> None:
        self.config.save(folder)
        self.vocabulary.save(folder / "words.json")
        for name, network in self.networks.items():
            save_weights(network, folder / f"{name}.safetensors")

    @classmethod
    def load(cls, folder: Path, world: World) -> Self:
        config, vocabulary = cls.config_class.load(folder), Vocabulary.load(folder / "words.json")
        networks = cls.untrained(folder, len(vocabulary), len(world.catalogue), config)
        for name, network in networks.items():
            load_weights(network, folder / f"{name}.safetensors")
        return cls(world.catalogue, vocabulary, config, networks)

    def word_ids(self, questions: Sequence[Question]) -> Tensor:
        words = encode(self.vocabulary, [question.reading.text for question in questions])
        return words.to(device_of(next(iter(self.networks.values()))))


def vocabulary_of(examples: Sequence[Example]) -> Vocabulary:
    """Words seen once are left out, so that training meets unknown words too."""
    return Vocabulary.build((tokens(example.reading.text) for example in examples), min_count=2)


def encode(vocabulary: Vocabulary, texts: Sequence[str]) -> Tensor:
    rows = [torch.tensor(vocabulary.encode(tokens(text)) or [UNKNOWN]) for text in texts]
    return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD)


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


def train_network(
    network: nn.Module,
    loss: Callable[[Batch], Tensor],
    training: Training,
    vocabulary: Vocabulary,
    settings: NetworkSettings,
    label: str,
) -> None:
    """Minimise `loss`, which gives one figure for each paragraph, and stop early on the held-out loss."""
    catalogue = training.world.catalogue
    train, valid = (
        _batched(part, vocabulary, catalogue, training.seed) for part in (training.examples, training.valid)
    )

    def total(batch: Batch) -> Tensor:
        return loss(Batch(*(part.to(device_of(network)) for part in batch))).sum()

    def descend(one: list[Batch]) -> Tensor:
        return total(_swapped(one[0], vocabulary, settings.swap)) / BATCH

    def score() -> float:
        return -sum(total(batch).item() for batch in valid) / len(training.valid)

    schedule = Schedule(
        settings.learning_rate,
        batch_size=1,  # of ready-made batches
        epochs=settings.epochs,
        patience=settings.patience,
        minutes=settings.minutes or None,
        seed=training.seed,
        bfloat16=True,
    )
    report = fit(network, train, descend, score if valid else None, schedule, label=label)
    if not report.finished:
        log.info("%s: stopped by the time limit, after %.1f epochs.", label, report.steps / len(train))


def _swapped(batch: Batch, vocabulary: Vocabulary, share: float) -> Batch:
    """Some paragraphs with X and Y exchanged, so that a network cannot learn each pair's order by heart."""
    x, y = vocabulary.encode(SLOTS)
    swap = torch.rand(len(batch.x)) < share * (UNKNOWN not in (x, y))
    is_mention = (batch.words == x) | (batch.words == y)
    words = torch.where(is_mention & swap[:, None], x + y - batch.words, batch.words)
    return Batch(words, torch.where(swap, batch.y, batch.x), torch.where(swap, batch.x, batch.y))


def _batched(
    examples: Sequence[Example], vocabulary: Vocabulary, catalogue: Catalogue, seed: int
) -> list[Batch]:
    """Paragraphs of like length go together, so that little time is spent on padding."""
    shuffled = [examples[i] for i in np.random.default_rng(seed).permutation(len(examples))]
    return [
        Batch(
            encode(vocabulary, [example.reading.text for example in group]),
            torch.tensor([catalogue.index[example.x] for example in group]),
            torch.tensor([catalogue.index[example.y] for example in group]),
        )
        for group in batches(sorted(shuffled, key=lambda e: len(tokens(e.reading.text))), BATCH)
    ]
