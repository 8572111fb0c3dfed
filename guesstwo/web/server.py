"""Running the web page on this computer."""

import errno
import logging
import socket
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from guesstwo.kb.support.errors import GuesstwoError, require_extra
from guesstwo.solvers.registry import DEFAULT

if TYPE_CHECKING:
    from fastapi import FastAPI

    from guesstwo.model import Model

log = logging.getLogger(__name__)

HOST, PORT = "127.0.0.1", 8022


def serve(model: "Model | str | Path | None" = None, *, port: int = PORT, solver: str = DEFAULT) -> None:
    """Serve a model, its folder or the bundled one on 127.0.0.1, until Ctrl-C. Port 0 takes any free port."""
    require_extra("web", "the web page", "fastapi", "uvicorn")
    with _listen(port) as listener:  # first, so that a busy port is reported before the slow loading
        from guesstwo.model import Model
        from guesstwo.web.app import create_app

        _run(create_app(model if isinstance(model, Model) else Model(model), solver), listener)


def _run(app: "FastAPI", listener: socket.socket) -> None:
    from concurrent.futures import ThreadPoolExecutor, wait

    from uvicorn import Config, Server

    server = Server(Config(app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=1))
    uvicorn_log = logging.getLogger("uvicorn.error")

    def unless_stopping(_: logging.LogRecord) -> bool:
        """A request that Ctrl-C cuts short deserves no traceback."""
        return not server.should_exit

    with ExitStack() as after, ThreadPoolExecutor(1) as thread:  # a notebook's own thread has an event loop
        uvicorn_log.addFilter(unless_stopping)
        after.callback(uvicorn_log.removeFilter, unless_stopping)
        try:
            running = thread.submit(server.run, [listener])
            log.info("Serving on http://%s:%d/ (Ctrl-C stops it)", *listener.getsockname())
            while not running.done():
                wait([running], 0.5)  # Windows cannot interrupt an endless wait
            running.result()
        except KeyboardInterrupt:
            log.info("Stopped.")
        finally:
            server.should_exit = True


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise GuesstwoError(f"the port must be from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened: {error.strerror}"
        raise GuesstwoError(f"port {port} {cause}. Name another, or 0 for any free one.") from None
    # Connections inherit this. asyncio skips it on a socket made this way, and each reply then waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
