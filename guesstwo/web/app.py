"""The page, the API and their errors, put together."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from guesstwo import __version__
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.model import Model
from guesstwo.solvers.registry import DEFAULT
from guesstwo.web.api import routes
from guesstwo.web.guard import Guard, error_response

STATIC = Path(__file__).parent / "static"


def create_app(model: Model, solver: str = DEFAULT) -> FastAPI:
    app = FastAPI(
        title="guesstwo",
        version=__version__,
        summary="Names the two things that a paragraph compares, and says how things rank.",
        docs_url=None,  # these two pages load their scripts from other hosts
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(Guard)
    app.include_router(routes(model, solver))
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which browsers refuse
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.exception_handler(GuesstwoError)
    async def foreseen(_: Request, error: GuesstwoError) -> Response:
        return error_response(400, error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "")
        if field == "body":
            return error_response(400, "the body must be a JSON object, sent as application/json.")
        return error_response(400, f"{field[:100]}: {first['msg']}.")

    @app.exception_handler(HTTPException)
    async def unserved(_: Request, error: HTTPException) -> Response:
        return error_response(error.status_code, f"{error.detail.lower()}.", dict(error.headers or {}))

    return app
