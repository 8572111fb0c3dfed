"""Training and running the paper's networks."""

import dataclasses
import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
import torch
from scipy.special import log_expit, softmax
from torch import Tensor

from guesstwo.kb.support.progress import batches, progress
from guesstwo.kb.support.vectors import word_vectors
from guesstwo.solvers.blanks import networks
from guesstwo.solvers.blanks.base import BlankSettings, BlankSolver, BlankTraining, in_batches
from guesstwo.solvers.blanks.documents import Document, Entity
from guesstwo.solvers.common import torch_training
from guesstwo.solvers.common.vocabulary import PAD, Vocabulary

BATCH = 8  # documents
CHECK_EVERY = 10_000  # documents
PATIENCE = 8  # checks: at the paper's learning rate, accuracy rises more slowly than it wobbles
MAX_WORDS = 100_000


class Neural(BlankSolver):
    architecture: ClassVar[type[networks.BlankNetwork]]

    def __init__(self, vocabulary: Vocabulary, peepholes: bool) -> None:
        self.vocabulary, self.peepholes = vocabulary, peepholes
        self.network = self.architecture(len(vocabulary), peepholes)

    @classmethod
    def train(cls, training: BlankTraining) -> Self:
        torch_training.seed_everything(training.settings.seed)
        solver = cls(Vocabulary.build(cls._texts(training), 2, MAX_WORDS), training.peepholes)
        solver._start_from_vectors(training.settings.vectors)
        known: dict[Entity, np.ndarray] = {}
        examples = [solver._encode(document, known) for document in progress(training.documents, "encoding")]
        valid = [solver._encode(document, known) for document in training.valid]
        schedule = torch_training.Schedule(
            cls.architecture.learning_rate,
            BATCH,
            training.epochs or 10,
            patience=PATIENCE,
            check_every=CHECK_EVERY,
            minutes=training.minutes,
            seed=training.settings.seed,
            bfloat16=True,
        )
        words = zlib.crc32(json.dumps(solver.vocabulary.words).encode())
        report = torch_training.fit(
            solver.network,
            examples,
            solver._loss,
            (lambda: solver._accuracy(valid)) if valid else None,
            schedule,
            checkpoint=training.checkpoint,
            fingerprint=f"{cls.architecture.__name__}/{training.peepholes}/{words}",
            label=cls.architecture.__name__,
        )
        solver.about = dataclasses.asdict(report)
        return solver

    def save(self, folder: Path) -> None:
        self.vocabulary.save(folder / "words.json")
        (folder / "settings.json").write_text(json.dumps({"peepholes": self.peepholes}))
        torch_training.save_weights(self.network, folder / "weights.safetensors")

    @classmethod
    def load(cls, folder: Path, settings: BlankSettings) -> Self:
        solver = cls(
            Vocabulary.load(folder / "words.json"), **json.loads((folder / "settings.json").read_bytes())
        )
        torch_training.load_weights(solver.network, folder / "weights.safetensors")
        return solver

    def probabilities(self, documents: Sequence[Document]) -> list[np.ndarray]:
        known: dict[Entity, np.ndarray] = {}
        encoded = ([self._encode(d, known) for d in batch] for batch in in_batches(documents, 600))
        tables = (table for batch in encoded for table in self._logits(batch))
        return [softmax(log_expit(table.astype(float)), axis=1) for table in tables]

    @classmethod
    def _entity_words(cls, entity: Entity) -> list[str]:
        return entity.definition() if cls.architecture.reads_definitions else [f"entity {entity.id}"]

    @classmethod
    def _texts(cls, training: BlankTraining) -> Iterator[list[str]]:
        seen = set()
        for document in progress(training.documents, "counting words"):
            yield from (context.left + context.right for context in document.contexts())
            for entity in document.candidates:
                if entity not in seen or not cls.architecture.reads_definitions:
                    seen.add(entity)
                    yield cls._entity_words(entity)

    def _start_from_vectors(self, path: str | Path | None) -> None:
        """The paper leaves open how word vectors start. Pretrained ones learn far more in half an hour."""
        vectors = torch.as_tensor(word_vectors(self.vocabulary.words, path)[:, : networks.SIZE])
        known = vectors.any(dim=1)
        scaled = torch.nn.functional.normalize(vectors[known]) * vectors.shape[1] ** 0.5
        self.network.embedding.weight.data[known, : vectors.shape[1]] = scaled - scaled.mean(dim=0)

    def _encode(self, document: Document, known: dict[Entity, np.ndarray]) -> networks.EncodedDocument:
        def numbers(words: list[str], *start: int) -> np.ndarray:
            return np.array([*start, *self.vocabulary.encode(words)], dtype=np.int32)

        for entity in document.candidates:
            if entity not in known:
                known[entity] = numbers(self._entity_words(entity))
        contexts = document.contexts()
        return networks.EncodedDocument(
            [numbers(context.left, PAD) for context in contexts],  # PAD marks the start, so none is empty
            [numbers(context.right) for context in contexts],
            [known[entity] for entity in document.candidates],
            document.answers,
        )

    def _loss(self, documents: list[networks.EncodedDocument]) -> Tensor:
        """Binary cross-entropy, with every other candidate as a negative example."""
        logits = self.network(networks.DocumentBatch(documents))
        right = [
            place == answer for d in documents for answer in d.answers for place in range(len(d.candidates))
        ]
        return torch.nn.functional.binary_cross_entropy_with_logits(logits, logits.new_tensor(right))

    def _logits(self, documents: Sequence[networks.EncodedDocument]) -> Iterator[np.ndarray]:
        for batch in batches(documents, 64):
            with torch.no_grad():
                logits = self.network(networks.DocumentBatch(batch)).cpu()
            for document, part in zip(
                batch, logits.split([len(d.lefts) * len(d.candidates) for d in batch]), strict=True
            ):
                yield part.numpy().reshape(len(document.lefts), -1)

    def _accuracy(self, documents: Sequence[networks.EncodedDocument]) -> float:
        tables = zip(self._logits(documents), documents, strict=True)
        return float(np.concatenate([table.argmax(axis=1) == d.answers for table, d in tables]).mean())


class ContEncSolver(Neural):
    architecture = networks.ContEnc


class DoubEncSolver(Neural):
    architecture = networks.DoubEnc


class HierEncSolver(Neural):
    architecture = networks.HierEnc


class CrossedHierEncSolver(Neural):
    architecture = networks.CrossedHierEnc
