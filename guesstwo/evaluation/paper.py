"""Table 3 of Bakhshandeh and Allen (2017): its systems, and what they scored on the paper's own data."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from guesstwo.evaluation.results import Result
from guesstwo.evaluation.runner import System, opened, run_systems
from guesstwo.kb.query.lookup import Names
from guesstwo.model import Model

log = logging.getLogger(__name__)


class Reported(NamedTuple):
    """In percent, on crowdsourced paragraphs that were never released."""

    name: str
    system: System | None
    binary: float
    exact: float
    subcategory: float


TABLE_3 = (
    Reported("Human", None, 100.0, 94.2, 100.0),
    Reported("CBOW-Wikipedia", System("cbow-wikipedia"), 51.9, 0.0, 1.5),
    Reported("CBOW-GuessTwo", System("cbow"), 51.7, 0.0, 1.1),
    Reported("Encoder-Decoder RNN", System("encoder-decoder"), 58.8, 2.9, 6.8),
    Reported("CNN", System("cnn"), 57.6, 1.9, 2.5),
    Reported("Semantic (no constraints)", System("semantic", "constraints"), 61.5, 10.5, 38.5),
    Reported("Semantic (with ILP constraints)", System("semantic"), 69.2, 11.7, 40.4),
)


def reproduce(
    file: str | Path | None = None,
    *,
    model: Model | str | Path | None = None,
    settings: Mapping[str, str] | None = None,
    among: Names = None,
) -> list[Result]:
    """As `evaluate`, for the random floor and every system of the table. CBOW-Wikipedia needs `text` set."""
    model, settings = opened(model), settings or {}
    systems = [System("random"), *(row.system for row in TABLE_3 if row.system)]
    if "text" not in settings and "cbow-wikipedia" not in model.stored.info.get("solvers", {}):
        log.warning("Leaving out cbow-wikipedia, which needs a text such as text8: --set text=FILE")
        systems.remove(System("cbow-wikipedia"))
    return run_systems(file, systems, model, settings, among)
