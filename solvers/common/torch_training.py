"""The one training loop of every PyTorch model: Adam, early stopping, a time limit and checkpoints."""

import dataclasses
import json
import logging
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.progress import progress
from guesstwo.kb.support.storage import atomic_path

T = TypeVar("T")
CHECKPOINT_VERSION = 1
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Schedule:
    learning_rate: float = 1e-3
    batch_size: int = 32
    epochs: int = 20
    patience: int = 3  # checks without a better score before training stops
    check_every: int | None = None  # examples between checks; at least once an epoch
    minutes: float | None = None  # of wall clock, for this run
    seed: int = 0
    clip: float = 5.0  # largest norm of the dense gradient
    bfloat16: bool = False  # mixed precision, where the hardware has it


@dataclass(slots=True)
class Report:
    """How far training has come, over all the runs that shared a checkpoint."""

    steps: int = 0
    examples_seen: int = 0
    cpu_seconds: float = 0.0
    best_score: float | None = None
    checks_since_best: int = 0
    finished: bool = False  # False if the time limit stopped it


def choose_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in bfloat16. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def seed_everything(seed: int) -> None:
    """Call it before building a network, so that the first weights repeat too."""
    torch.manual_seed(seed)


def save_weights(network: nn.Module, path: Path) -> None:
    path.write_bytes(save(_copy(network)))


def load_weights(network: nn.Module, path: Path) -> None:
    """Fill the network, and make it ready to predict on the best device."""
    network.load_state_dict(load_file(path))
    network.to(choose_device()).eval()


def fit(
    network: nn.Module,
    examples: Sequence[T],
    loss: Callable[[list[T]], Tensor],
    score: Callable[[], float] | None,
    schedule: Schedule,
    *,
    checkpoint: Path | None = None,
    fingerprint: str = "",
    label: str = "training",
) -> Report:
    """Train on `choose_device()`, and leave the network in eval mode with its best weights.

    `loss` takes a batch. `score` measures the network on held-out data, higher being better; without it
    the last weights are kept. The `checkpoint` file is written at every check, and a run that finds one
    goes on from it if its `fingerprint`, which stands for the data and settings, is the same.
    """
    device = choose_device()
    network.to(device)
    state = _State(network, schedule, f"{fingerprint}/{len(examples)}/{schedule.batch_size}/{schedule.seed}")
    if checkpoint and checkpoint.exists():
        state.restore(checkpoint)
        log.info("%s: resuming after %s examples.", label, f"{state.report.examples_seen:,}")
    report, size = state.report, schedule.batch_size
    per_epoch = math.ceil(len(examples) / size)
    per_check = math.ceil((schedule.check_every or len(examples)) / size)
    deadline = time.monotonic() + 60 * (schedule.minutes or math.inf)
    clock = time.process_time() - report.cpu_seconds
    mixed = schedule.bfloat16 and has_bfloat16(device)
    order: list[int] = []
    losses = []
    report.finished = True
    for step in progress(range(report.steps, schedule.epochs * per_epoch), label):
        if report.checks_since_best >= schedule.patience:
            break
        epoch, place = divmod(step, per_epoch)
        if place == 0 or not order:
            order = np.random.default_rng([schedule.seed, epoch]).permutation(len(examples)).tolist()
        batch = [examples[number] for number in order[place * size : (place + 1) * size]]
        torch.manual_seed(schedule.seed * 1_000_003 + step)  # so a resumed run drops the same units
        network.train()
        with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
            value = loss(batch)
        state.descend(value)
        losses.append(value.item())
        report.examples_seen += len(batch)
        out_of_time = time.monotonic() > deadline
        if out_of_time or (place + 1) % per_check == 0 or place + 1 == per_epoch:
            current = state.check(score)
            report.cpu_seconds = time.process_time() - clock
            held_out = "" if current is None else f", held-out score {current:.4f}"
            log.info("%s: epoch %.2f, loss %.4f%s", label, (step + 1) / per_epoch, np.mean(losses), held_out)
            losses.clear()
            if checkpoint:
                state.save(checkpoint)
        if out_of_time:
            report.finished = False
            break
    if state.best:
        network.load_state_dict(state.best)
    network.eval()
    return report


class _State:
    """Everything that a checkpoint holds."""

    def __init__(self, network: nn.Module, schedule: Schedule, fingerprint: str) -> None:
        self.network, self.fingerprint, self.clip = network, fingerprint, schedule.clip
        self.report = Report()
        self.best: dict[str, Tensor] = {}
        # A table made with `sparse=True` updates only the rows that a batch used.
        tables = [part for part in network.modules() if isinstance(part, nn.Embedding | nn.EmbeddingBag)]
        sparse = [table.weight for table in tables if table.sparse and table.weight.requires_grad]
        self.dense = [p for p in network.parameters() if p.requires_grad and all(p is not s for s in sparse)]
        self.optimisers: list[torch.optim.Optimizer] = []
        if self.dense:
            self.optimisers.append(torch.optim.Adam(self.dense, schedule.learning_rate, fused=True))
        if sparse:
            self.optimisers.append(torch.optim.SparseAdam(sparse, schedule.learning_rate))

    def descend(self, loss: Tensor) -> None:
        self.network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.dense, self.clip)
        for optimiser in self.optimisers:
            optimiser.step()
        self.report.steps += 1

    def check(self, score: Callable[[], float] | None) -> float | None:
        if score is None:
            return None
        self.network.eval()
        with torch.no_grad():
            current = float(score())
        self.report.checks_since_best += 1
        if self.report.best_score is None or current > self.report.best_score:
            self.report.best_score, self.report.checks_since_best = current, 0
            self.best = _copy(self.network)
        return current

    def save(self, path: Path) -> None:
        tensors = {f"now/{name}": tensor for name, tensor in _copy(self.network).items()}
        tensors |= {f"best/{name}": tensor for name, tensor in self.best.items()}
        for number, optimiser in enumerate(self.optimisers):
            for parameter, moments in optimiser.state_dict()["state"].items():
                for name, value in moments.items():
                    tensors[f"adam{number}/{parameter}/{name}"] = torch.as_tensor(value).cpu().contiguous()
        about = {"version": CHECKPOINT_VERSION, "fingerprint": self.fingerprint}
        about["report"] = dataclasses.asdict(self.report)
        with atomic_path(path) as draft:
            draft.write_bytes(save(tensors, {"about": json.dumps(about)}))

    def restore(self, path: Path) -> None:
        try:
            with safe_open(path, "pt") as file:
                about = json.loads(file.metadata()["about"])
            if (about["version"], about["fingerprint"]) != (CHECKPOINT_VERSION, self.fingerprint):
                raise GuesstwoError(
                    f"the checkpoint {path} comes from other data, other settings or another release. "
                    "Delete it to start afresh."
                )
            tensors = load_file(path)
            self.network.load_state_dict(_under("now/", tensors))
            self.best, self.report = _under("best/", tensors), Report(**about["report"])
        except (SafetensorError, OSError, ValueError, KeyError, TypeError, RuntimeError):
            raise GuesstwoError(f"the checkpoint {path} is damaged. Delete it to start afresh.") from None
        for number, optimiser in enumerate(self.optimisers):
            saved = optimiser.state_dict()
            for key, value in _under(f"adam{number}/", tensors).items():
                parameter, name = key.split("/")
                saved["state"].setdefault(int(parameter), {})[name] = int(value) if name == "step" else value
            optimiser.load_state_dict(saved)


def _copy(network: nn.Module) -> dict[str, Tensor]:
    return {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in network.state_dict().items()}


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}
