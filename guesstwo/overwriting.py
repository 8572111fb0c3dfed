"""Whether training may replace a model folder: not if it holds anything that was added or learned."""

from pathlib import Path

from guesstwo.bundled import CORPUS, ENTITIES, MODEL_FORMAT
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.evidence import Evidence
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.store.schema import FILE as KNOWLEDGE
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import read_rows
from guesstwo.kb.support.storage import MANIFEST, check_output_folder, read_manifest

TRAINED = "trained_knowledge"  # in a manifest's info: the knowledge base's checksum as training left it


def check_nothing_lost(output: str | Path, rebuilt: Knowledge | None = None) -> None:
    """Call it before long work, and again under the folder's lock with the new knowledge base."""
    check_output_folder(output, MODEL_FORMAT)
    if not Path(output, MANIFEST).exists():
        return
    manifest = read_manifest(output, MODEL_FORMAT)
    info, parts = manifest["info"], Path(output, manifest["parts"])
    if TRAINED in info:
        is_lost = info[TRAINED] != manifest["files"].get(KNOWLEDGE)
    else:  # `add` clears the fingerprint, and a knowledge base alone never had one
        is_lost = not info.get("fingerprint") or _holds_more(parts, rebuilt)
    if is_lost:
        raise GuesstwoError(
            f"{output} holds things or facts that were added or learned, and training would discard them. "
            "Name a new folder, or delete this one first."
        )


def _holds_more(parts: Path, rebuilt: Knowledge | None) -> bool:
    """Whether a folder knows more than its corpus, its things and the tables that are given again."""
    knowledge = Knowledge(parts / KNOWLEDGE)
    try:
        ids = {str(row.id) for row in read_rows(parts / CORPUS, [])}
        evidence = knowledge.evidence()
        if len(knowledge.names) > len(Catalogue.load(parts / ENTITIES)):
            return True
    except (GuesstwoError, OSError, ValueError):  # too damaged to tell
        return True
    sources = {fact.source for fact in evidence.statements}
    sources |= {fact.source for fact in evidence.measures if fact.sentence}
    return not sources <= ids or bool(rebuilt and _table_rows(evidence) - _table_rows(rebuilt.evidence()))


def _table_rows(evidence: Evidence) -> set[tuple[str, str, str]]:
    rows = {(row.scale, row.thing, row.source) for row in evidence.measures if not row.sentence}
    return rows | {(row.scale, row.thing, row.source) for row in evidence.ratings}
