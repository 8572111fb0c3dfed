"""Making model folders."""

import itertools
import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

from guesstwo.blanks.data import Dataset, file_in, table_for
from guesstwo.blanks.model import FORMAT, Model
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import MANIFEST, check_output_folder, open_folder, write_folder
from guesstwo.solvers.blanks.base import BlankSettings, BlankSolver, BlankTraining
from guesstwo.solvers.blanks.documents import Document
from guesstwo.solvers.registry import BLANK_SOLVERS, BLANKS_DEFAULT

MAX_VALID = 1_000  # documents that each check of a network reads
log = logging.getLogger(__name__)


def train(
    data: str | Path,
    output: str | Path,
    *,
    entities: str | Path | None = None,
    valid: str | Path | None = None,
    solvers: Sequence[str] = (BLANKS_DEFAULT,),
    seed: int = 0,
    vectors: str | Path | None = None,
    epochs: int | None = None,
    minutes: float | None = None,
    peepholes: bool = True,
    credit: str | None = None,
) -> Model:
    """Train on a data set's folder or on a file of documents, and add the solvers to the folder `output`.

    The networks keep a checkpoint beside `output` until they finish, and the same call goes on from it.
    `minutes` limits each network's run. `credit` is kept in the manifest.
    """
    parts = dict.fromkeys(_stored_as(name) for name in ([solvers] if isinstance(solvers, str) else solvers))
    settings = BlankSettings(seed, vectors)
    check_output_folder(output, FORMAT)
    path: str | Path | None = data
    if Path(data).is_dir():
        path, valid = file_in(data, "train"), valid or file_in(data, "valid")
    if path is None:
        raise GuesstwoError(
            f"{data} has no file called train. Make a data set with `guesstwo blanks prepare`."
        )
    table = table_for(data, entities)
    dataset = Dataset(path, table)
    documents: Iterable[Document] = dataset if Path(path).is_file() else list(dataset)  # a pipe is read once
    held_out = [] if valid is None else list(itertools.islice(Dataset(valid, table), MAX_VALID))
    for part in parts:
        log.info("Training %s.", part)
        folder = Path(output).resolve()
        checkpoint = folder.with_name(f"{folder.name}.{part}.checkpoint")
        solver = BLANK_SOLVERS.solver_class(part).train(
            BlankTraining(documents, held_out, settings, epochs, minutes, peepholes, checkpoint)
        )
        store(solver, part, output, {"seed": seed} | ({"credit": credit} if credit else {}))
        if solver.about.get("finished"):
            checkpoint.unlink(missing_ok=True)
        elif "finished" in solver.about:
            log.info("Time ran out. Run the same command to go on from %s.", checkpoint)
    return Model(output, settings)


def store(solver: BlankSolver, part: str, output: str | Path, about: dict[str, object]) -> None:
    """Put the solver in the model folder, and keep the folder's other solvers."""
    with write_folder(output, FORMAT) as draft:
        if Path(output, MANIFEST).exists():
            open_folder(output, FORMAT).copy_into(draft, leave=[part])
        solver.save_into(draft, part, **about)


def _stored_as(name: str) -> str:
    if not BLANK_SOLVERS[name].learns:
        raise GuesstwoError(f"{name} learns nothing, so it needs no training.")
    BLANK_SOLVERS.solver_class(part := BLANK_SOLVERS.stored_as(name))  # refuses now if it needs an extra
    return part
