"""Names the two things that a paragraph compares, and learns how things rank on every scale."""

import importlib
from typing import Any

__version__ = "0.2.0"

# Each public name and its module, imported on first use so that `import guesstwo` is instant.
_EXPORTS = {
    "Answer": "guesstwo.solvers.base",
    "Entity": "guesstwo.kb.entities",
    "GuesstwoError": "guesstwo.kb.support.errors",
    "KnowledgeBase": "guesstwo.knowledge_base",
    "Model": "guesstwo.model",
    "Reading": "guesstwo.kb.facts",
    "ablate": "guesstwo.evaluation.ablation",
    "evaluate": "guesstwo.evaluation.runner",
    "reproduce": "guesstwo.evaluation.paper",
    "save_csv": "guesstwo.evaluation.results",
    "save_plot": "guesstwo.evaluation.results",
    "save_predictions": "guesstwo.evaluation.results",
    "add": "guesstwo.adding",
    "learn": "guesstwo.learning",
    "load": "guesstwo.model",
    "read": "guesstwo.reading",
    "read_many": "guesstwo.reading",
    "serve": "guesstwo.web.server",
    "solve": "guesstwo.model",
    "to_frame": "guesstwo.evaluation.tables",
    "train": "guesstwo.training",
}
__all__ = sorted(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name == "blanks":
        return importlib.import_module("guesstwo.blanks")
    if name not in _EXPORTS:
        raise AttributeError(f"module 'guesstwo' has no attribute {name!r}")
    return getattr(importlib.import_module(_EXPORTS[name]), name)


def __dir__() -> list[str]:
    return __all__
