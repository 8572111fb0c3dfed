"""Faster start-up: spaCy imports PyTorch, and XGBoost scikit-learn, only because they are installed."""

import importlib
import os
import sys

LEAN = "GUESSTWO_LEAN_IMPORTS"  # in the environment, so that worker processes inherit it
_UNUSED = {"spacy": "torch", "xgboost": "sklearn"}


def import_lean(library: str) -> None:
    """Import a library without the companion that we never use it with, if the command line asked for that.

    A program that calls us from Python may need the two together, so there this does nothing.
    """
    companion = _UNUSED[library]
    if os.environ.get(LEAN) and library not in sys.modules and companion not in sys.modules:
        sys.modules[companion] = None  # type: ignore[assignment]  # makes importing it fail
        try:
            importlib.import_module(library)
        finally:
            del sys.modules[companion]
