"""The JSON API: each route is one call of the Python API."""

import re
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import FileResponse

from guesstwo import __version__
from guesstwo.bundled import ENTITIES, MODEL
from guesstwo.kb.export.drawing import Diagram
from guesstwo.kb.export.formats import FORMATS, choose_format
from guesstwo.kb.query.verdicts import Verdict
from guesstwo.knowledge_base import KnowledgeBase
from guesstwo.model import Model
from guesstwo.solvers.base import Answer
from guesstwo.solvers.registry import solver_class
from guesstwo.web.schemas import Drawing, ExampleParagraph, Export, Overview, Paragraph, Problem, TwoThings

EXAMPLES = [
    ExampleParagraph(**each)
    for each in tomllib.loads(Path(__file__).with_name("examples.toml").read_text("utf-8"))["example"]
]
_WARM_UP = "X is bigger than Y and weighs 2 kg."
_BYTES = "application/octet-stream"


def routes(model: Model, solver: str) -> APIRouter:
    """The solver is fixed and loaded here, so that no request can start a download or a training."""
    knowledge, kind = KnowledgeBase(model.path), solver_class(solver)
    solves = (model.stored.parts / ENTITIES).exists()
    if solves:
        model.solve(_WARM_UP, solver=solver, explain=True)
    contents = Overview(
        version=__version__,
        solver=solver if solves else None,
        has_constraints="constraints" in kind.sources,
        model_written=knowledge.model_written,
        examples=EXAMPLES if model.path.resolve() == MODEL.resolve() else [],
        scales=knowledge.scales(),
        categories=knowledge.categories(),
        things=knowledge.things(),
        formats=[*FORMATS],
    )
    api = APIRouter(prefix="/api", responses={"4XX": {"model": Problem, "description": "What is wrong"}})

    @api.get("/overview")
    def overview() -> Overview:
        """The model's scales, categories and things."""
        return contents

    @api.post("/solve")
    def solve(paragraph: Paragraph) -> Answer:
        """Name the two things that a paragraph compares."""
        return model.solve(**paragraph.model_dump(), solver=solver)

    @api.get("/compare")
    def compare(asked: Annotated[TwoThings, Query()]) -> list[Verdict]:
        """Which of two things is greater: one verdict for a scale, or one for each scale that orders them."""
        if asked.scale:
            return [knowledge.compare(asked.a, asked.b, asked.scale, aspect=asked.aspect)]
        return knowledge.compare_all(asked.a, asked.b, aspect=asked.aspect)

    @api.get("/diagram")
    def diagram(asked: Annotated[Drawing, Query()]) -> Diagram:
        """A scale's Hasse diagram, laid out in pixels, with each link's sentences."""
        return knowledge.diagram(**asked.model_dump())

    @api.get("/diagram.svg", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
    def picture(asked: Annotated[Drawing, Query()]) -> Response:
        """The same diagram as a picture."""
        return Response(
            diagram(asked).svg(), headers=_attachment(asked.scale, ".svg"), media_type="image/svg+xml"
        )

    @api.get("/export", response_class=FileResponse, responses={200: {"content": {_BYTES: {}}}})
    def export(asked: Annotated[Export, Query()], folder: Annotated[Path, Depends(_scratch)]) -> Response:
        """A scale's stated and derived orderings, as a file."""
        path = folder / "export"
        format = choose_format(path, asked.format or "csv")
        knowledge.export(path, format, scale=asked.scale, among=asked.among, aspects=False)
        return FileResponse(path, headers=_attachment(asked.scale, FORMATS[format]), media_type=_BYTES)

    return api


def _scratch() -> Iterator[Path]:
    """A folder that lasts until the reply is sent, or its client has gone."""
    with tempfile.TemporaryDirectory(prefix="guesstwo-") as folder:
        yield Path(folder)


def _attachment(scale: str, suffix: str) -> dict[str, str]:
    name = "-".join(["guesstwo", *re.findall("[a-z0-9]+", scale.lower())])
    return {"Content-Disposition": f'attachment; filename="{name}{suffix}"'}
