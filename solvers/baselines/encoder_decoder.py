"""The paper's encoder-decoder: read the paragraph, then generate X and after it Y, with attention."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

from guesstwo.kb.support.progress import batches
from guesstwo.solvers.base import Answer, Options, Question, Training
from guesstwo.solvers.baselines.networks import (
    BATCH,
    Batch,
    NetworkSettings,
    NetworkSolver,
    train_network,
    vocabulary_of,
)
from guesstwo.solvers.common.pairs import both_orders, candidates, to_answer
from guesstwo.solvers.common.settings import setting
from guesstwo.solvers.common.torch_training import seed_everything
from guesstwo.solvers.common.vocabulary import PAD


@dataclass(frozen=True)
class EncoderDecoderSettings(NetworkSettings):
    """The defaults of `units`, `layers` and `beam` are the paper's."""

    units: int = setting(512, most=4096)
    layers: int = setting(2, most=8)
    beam: int = setting(25, most=1000)
    embedding: int = setting(256, most=4096)
    dropout: float = setting(0.3, least=0, most=0.95)
    epochs: int = setting(14, most=10_000)  # each takes most of a minute on one core


class EncoderStates(NamedTuple):
    states: Tensor  # paragraphs by words by units
    keys: Tensor  # the states, as attention sees them
    padding: Tensor
    last: Tensor  # layers by paragraphs by units


class Network(nn.Module):
    def __init__(self, words: int, things: int, settings: EncoderDecoderSettings) -> None:
        super().__init__()
        units, width = settings.units, settings.embedding
        self.start = things
        self.words = nn.Embedding(words, width, padding_idx=PAD)
        self.things = nn.Embedding(things + 1, width)
        # One module a layer: each layer's last state can then be picked without packing, which is slow.
        self.encoder = nn.ModuleList(
            nn.LSTM(units if layer else width, units, batch_first=True) for layer in range(settings.layers)
        )
        self.decoder = nn.LSTM(width, units, settings.layers)
        self.key, self.query = nn.Linear(units, units // 4 + 1), nn.Linear(units, units // 4 + 1, bias=False)
        self.energy = nn.Linear(units // 4 + 1, 1, bias=False)
        self.output = nn.Linear(2 * units, things)
        self.norm = nn.LayerNorm(units)
        self.dropout = nn.Dropout(settings.dropout)

    def encode(self, words: Tensor) -> EncoderStates:
        padding = words == PAD
        ends = (~padding).sum(1) - 1
        states, last = self.dropout(self.words(words)), []
        for depth, layer in enumerate(self.encoder):
            above = layer(states)[0]
            last.append(above[torch.arange(len(words)), ends])
            states = above + states if depth else above
        states = self.norm(states)
        return EncoderStates(states, self.key(states), padding, torch.stack(last))

    def step(
        self, encoded: EncoderStates, previous: Tensor, state: tuple[Tensor, Tensor]
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """Log probabilities of the next thing, after each of `previous` (paragraphs by beams)."""
        paragraphs, beams = previous.shape
        hidden, cell = (part.repeat_interleave(beams, dim=1) for part in state)
        output, state = self.decoder(self.things(previous).flatten(0, 1)[None], (hidden, cell))
        output = output.view(paragraphs, beams, -1)
        energy = self.energy(torch.tanh(encoded.keys[:, None] + self.query(output)[:, :, None]))[..., 0]
        context = energy.masked_fill(encoded.padding[:, None], -torch.inf).softmax(-1) @ encoded.states
        logits = self.output(self.dropout(torch.cat([output, context], -1))).float()
        is_previous = previous[..., None] == torch.arange(self.start, device=previous.device)
        return logits.masked_fill(is_previous, -torch.inf).log_softmax(-1), state

    def first(self, encoded: EncoderStates) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """Log probabilities of X, and the decoder's state after it."""
        start = torch.full((len(encoded.states), 1), self.start, device=encoded.states.device)
        logs, state = self.step(encoded, start, (encoded.last, torch.zeros_like(encoded.last)))
        return logs[:, 0], state

    def loss(self, batch: Batch) -> Tensor:
        encoded = self.encode(batch.words)
        x_logs, state = self.first(encoded)
        y_logs = self.step(encoded, batch.x[:, None], state)[0][:, 0]
        return -(x_logs.gather(1, batch.x[:, None]) + y_logs.gather(1, batch.y[:, None]))


class EncoderDecoder(NetworkSolver):
    config_class = EncoderDecoderSettings
    settings = EncoderDecoderSettings.names()

    @classmethod
    def train(cls, training: Training) -> Self:
        config = EncoderDecoderSettings.parse(training.settings)
        catalogue, vocabulary = training.world.catalogue, vocabulary_of(training.examples)
        seed_everything(training.seed)
        network = Network(len(vocabulary), len(catalogue), config)
        train_network(network, network.loss, training, vocabulary, config, "encoder-decoder")
        return cls(catalogue, vocabulary, config, {"weights": network})

    @classmethod
    def untrained(
        cls, folder: Path, words: int, things: int, config: EncoderDecoderSettings
    ) -> dict[str, nn.Module]:
        return {"weights": Network(words, things, config)}

    @torch.inference_mode()
    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]:
        return [answer for batch in batches(questions, BATCH) for answer in self._search(batch, options)]

    def _search(self, questions: list[Question], options: Options) -> list[Answer]:
        """Beam search, two steps deep. Two choices take the first two places in the beam."""
        network = self.networks["weights"]
        encoded = network.encode(self.word_ids(questions))
        x_logs, state = network.first(encoded)
        among = torch.from_numpy(candidates(self.catalogue, options))
        things = len(among)
        is_open = any(question.choices is None for question in questions)
        beam = min(self.config.beam, things)
        xs = among.to(x_logs.device)[x_logs[:, among].topk(max(2, beam * is_open)).indices]
        for row, question in enumerate(questions):
            if question.choices:
                xs[row, :2] = torch.tensor(both_orders(self.catalogue, question.choices)[0])
        logs = (x_logs.gather(1, xs)[..., None] + network.step(encoded, xs, state)[0]).cpu()
        answers = []
        for question, firsts, grid in zip(questions, xs.tolist(), logs, strict=True):
            if question.choices:
                cells = [(0, firsts[1]), (1, firsts[0])]
            else:
                best = grid[:beam, among].flatten().topk(min(options.top, beam * (things - 1))).indices
                cells = [(cell // things, int(among[cell % things])) for cell in best.tolist()]
            pairs = [(firsts[place], y) for place, y in cells]
            scores = (grid[cell].item() for cell in cells)
            answers.append(to_answer(self.catalogue, question, options, pairs, scores))
        return answers
