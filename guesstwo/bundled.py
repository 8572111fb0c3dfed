"""Where the bundled data is: inside the installed package, or beside it in a checkout."""

from collections.abc import Collection
from pathlib import Path

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import Format, Stored, open_folder

_PACKAGE = Path(__file__).parent
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
MODEL = DATA / "model"

# A model folder's parts hold knowledge.sqlite; `kb learn` may make one that holds nothing else.
MODEL_FORMAT = Format("guesstwo model", 1)
ENTITIES, CORPUS, VALID = "entities.jsonl", "corpus.jsonl.gz", "valid.jsonl.gz"


def check_not_bundled(output: str | Path) -> None:
    if Path(output).resolve() == MODEL.resolve():
        raise GuesstwoError("the bundled model is not for changing. Name a new folder.")


def start_from(model: Path, draft: Stored, leave: Collection[str] = ()) -> None:
    """Copy a model into a draft. A copy of the bundled one is marked, to go on being called model-written."""
    open_folder(model, MODEL_FORMAT).copy_into(draft, leave)
    if model.resolve() == MODEL.resolve():
        draft.info["base"] = "bundled"
