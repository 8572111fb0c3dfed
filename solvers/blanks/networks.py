"""The paper's networks (sections 4 and 5.2). Each gives a logit for every pair of a blank and a candidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from guesstwo.solvers.blanks.lstm import FusedLSTM, PeepholeLSTM

SIZE = 300  # of both encoders, and so of a word: a definition's encoding takes a word's place
TEMPORAL_SIZE = 200


@dataclass(frozen=True, slots=True)
class EncodedDocument:
    """A document as word numbers."""

    lefts: list[np.ndarray]
    rights: list[np.ndarray]
    candidates: list[np.ndarray]  # each one's definition, or for ContEnc its own token
    answers: tuple[int, ...]


class DocumentBatch:
    """Documents' words, renumbered to index `words`; pairs run by document, then blank, then candidate."""

    def __init__(self, documents: Sequence[EncodedDocument]) -> None:
        lefts = [row for document in documents for row in document.lefts]
        rights = [row for document in documents for row in document.rights]
        entities: dict[bytes, int] = {}  # so that each definition is encoded once a batch
        definitions: list[np.ndarray] = []
        blank_of, entity_of = [], []
        self.histories: list[np.ndarray] = []  # for each blank, its document's blanks so far
        for document in documents:
            for row in document.candidates:
                if entities.setdefault(row.tobytes(), len(entities)) == len(definitions):
                    definitions.append(row)
            own, first = [entities[row.tobytes()] for row in document.candidates], len(self.histories)
            for blank in range(first, first + len(document.lefts)):
                blank_of += [blank] * len(own)
                entity_of += own
                self.histories.append(np.arange(first, blank + 1))
        self.blank_of, self.entity_of = np.array(blank_of), np.array(entity_of)
        self.words = np.unique(np.concatenate(lefts + rights + definitions))
        self.lefts, self.rights, self.definitions = (
            [self.words.searchsorted(row) for row in rows] for rows in (lefts, rights, definitions)
        )


class BlankNetwork(nn.Module):
    """What all three share: word vectors, and the context encoder f."""

    learning_rate: ClassVar[float] = 1e-4
    reads_definitions: ClassVar[bool] = True

    def __init__(self, vocabulary: int, peepholes: bool) -> None:
        super().__init__()
        self.lstm = PeepholeLSTM if peepholes else FusedLSTM
        self.embedding = nn.Embedding(vocabulary, SIZE, sparse=True)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.context_encoder = self.lstm(SIZE, SIZE)

    def word_vectors(self, batch: DocumentBatch) -> Tensor:
        return self.embedding(
            torch.as_tensor(batch.words, dtype=torch.long, device=self.embedding.weight.device)
        )

    def contexts(self, batch: DocumentBatch, words: Tensor, entities: Tensor) -> Tensor:
        """h for each pair: the sentence with the entity in its blank. The words before it are read once."""
        hidden, cell = self.context_encoder(words, batch.lefts)
        rests = [
            np.concatenate(([len(words) + entity], batch.rights[blank]))
            for blank, entity in zip(batch.blank_of, batch.entity_of, strict=True)
        ]
        state = hidden[batch.blank_of], cell[batch.blank_of]
        return self.context_encoder(torch.cat([words, entities]), rests, state)[0]


class ContEnc(BlankNetwork):
    """An entity is a word like any other: sigmoid(h W + b)."""

    learning_rate = 1e-3
    reads_definitions = False

    def __init__(self, vocabulary: int, peepholes: bool) -> None:
        super().__init__(vocabulary, peepholes)
        self.predictor = nn.Linear(SIZE, 1)

    def forward(self, batch: DocumentBatch) -> Tensor:
        words = self.word_vectors(batch)
        return self.predictor(self.contexts(batch, words, words[np.concatenate(batch.definitions)]))[
            :, 0
        ].float()


class DoubEnc(BlankNetwork):
    """The lexical encoder g turns a definition into d, which fills the blank: sigmoid(h W d + b)."""

    def __init__(self, vocabulary: int, peepholes: bool) -> None:
        super().__init__(vocabulary, peepholes)
        self.lexical_encoder = self.lstm(SIZE, SIZE)
        self.cross = nn.Linear(SIZE, SIZE, bias=False)
        self.bias = nn.Parameter(torch.tensor(-1.0))  # about one candidate in four is right
        # So h W d starts as the likeness of sentence and definition. From random weights it stays
        # near chance for tens of thousands of documents.
        self.lexical_encoder.load_state_dict(self.context_encoder.state_dict())
        self.cross.weight.data = torch.eye(SIZE) / 5

    def forward(self, batch: DocumentBatch) -> Tensor:
        words = self.word_vectors(batch)
        entities = self.lexical_encoder(words, batch.definitions)[0]
        return self.logits(batch, self.contexts(batch, words, entities), entities[batch.entity_of])

    def logits(self, batch: DocumentBatch, h: Tensor, d: Tensor) -> Tensor:
        return (h * self.cross(d)).float().sum(dim=1) + self.bias


class HierEnc(DoubEnc):
    """The temporal network r reads each blank's mean h in turn: sigmoid(h W d + r V + b), as printed.

    r V is the same for all the candidates of a blank. It shapes training, but cannot reorder them.
    """

    temporal_outputs: ClassVar[int] = 1

    def __init__(self, vocabulary: int, peepholes: bool) -> None:
        super().__init__(vocabulary, peepholes)
        self.temporal = self.lstm(SIZE, TEMPORAL_SIZE)
        self.temporal_weights = nn.Linear(TEMPORAL_SIZE, self.temporal_outputs, bias=False)
        nn.init.zeros_(self.temporal_weights.weight)

    def logits(self, batch: DocumentBatch, h: Tensor, d: Tensor) -> Tensor:
        means = torch.stack([part.mean(dim=0) for part in h.split(np.bincount(batch.blank_of).tolist())])
        r = self.temporal(means, batch.histories)[0]
        return super().logits(batch, h, d) + self.temporal_term(self.temporal_weights(r)[batch.blank_of], d)

    def temporal_term(self, rv: Tensor, d: Tensor) -> Tensor:
        return rv[:, 0].float()


class CrossedHierEnc(HierEnc):
    """Our variant, in which earlier blanks can reorder the candidates: sigmoid(h W d + r V d + b)."""

    temporal_outputs = SIZE

    def temporal_term(self, rv: Tensor, d: Tensor) -> Tensor:
        return (rv * d).float().sum(dim=1)
