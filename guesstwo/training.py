"""Making model folders."""

import hashlib
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from guesstwo.bundled import CORPUS, ENTITIES, MODEL_FORMAT, VALID
from guesstwo.corpus import parsed, read_corpus, things_of, write_corpus
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.readers import get_reader
from guesstwo.kb.store.knowledge import Knowledge, build_knowledge
from guesstwo.kb.store.schema import FILE as KNOWLEDGE
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import Paths, each_path
from guesstwo.kb.support.storage import checksum, write_folder
from guesstwo.model import Model
from guesstwo.overwriting import TRAINED, check_nothing_lost
from guesstwo.solvers.base import Training, World
from guesstwo.solvers.common.settings import check_seed
from guesstwo.solvers.registry import DEFAULT, SOLVERS, check_settings, solver_class

log = logging.getLogger(__name__)


def train(
    corpus: Paths,
    output: str | Path,
    *,
    entities: Paths | None = None,
    quantities: str | Path | None = None,
    ratings: str | Path | None = None,
    valid: str | Path | None = None,
    solvers: Sequence[str] = (DEFAULT,),
    settings: Mapping[str, str] | None = None,
    seed: int = 0,
    reader: str = "spacy",
    trips_url: str | None = None,
) -> Model:
    """Train on files of `x`, `y` and `text`, write the model to the folder `output`, and open it."""
    names = [solvers] if isinstance(solvers, str) else solvers
    kinds = {SOLVERS.stored_as(name): solver_class(name) for name in names}
    settings = dict(settings or {})
    check_settings(names, settings)
    check_seed(seed)
    if not each_path(corpus):
        raise GuesstwoError("there is no corpus to train on. Name a file with x, y and text.")
    check_nothing_lost(output)

    catalogue = Catalogue.read_linked(entities) if entities else None
    examples = read_corpus(corpus, catalogue, strict=True)
    catalogue = catalogue or things_of(examples)
    held_out = [] if valid is None else read_corpus(valid, catalogue, strict=True)
    parser = get_reader(reader, trips_url)
    examples, held_out = parsed(examples, parser), parsed(held_out, parser)

    with write_folder(output, MODEL_FORMAT) as draft:
        catalogue.save(draft.parts / ENTITIES)
        write_corpus(draft.parts / CORPUS, examples)
        if held_out:
            write_corpus(draft.parts / VALID, held_out)
        log.info("Building the knowledge base.")
        build_knowledge(draft.parts / KNOWLEDGE, catalogue, examples, quantities, ratings)
        world = World(catalogue, Knowledge(draft.parts / KNOWLEDGE))
        check_nothing_lost(output, world.knowledge)
        draft.info.update(reader=reader, seed=seed, solvers={})
        draft.info["encoder"] = world.encoder
        draft.info[TRAINED] = checksum(draft.parts / KNOWLEDGE)
        draft.info["fingerprint"] = fingerprint(
            *each_path(corpus), *each_path(entities), quantities, ratings, valid
        )
        for name, kind in kinds.items():
            log.info("Training the %s solver.", name)
            own = kind.own_settings(settings)
            training = Training(world, examples, held_out, seed, own)
            kind.train(training.core() if kind.core_only else training).save_into(draft, name, settings=own)
        world.knowledge.database.close()  # Windows cannot rename the draft around an open file
    return Model(output, reader, trips_url)


def fingerprint(*files: str | Path | None) -> str:
    """A digest of the files that a model is made from."""
    digest = hashlib.sha256()
    for file in files:
        if file is not None and Path(file).is_file():
            digest.update(Path(file).read_bytes())
    return digest.hexdigest()
