import re
import signal
import socket
import subprocess
import sys

import httpx2
import pytest

import guesstwo


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_it_serves_until_ctrl_c(knowledge_only):
    arguments = [sys.executable, "-m", "guesstwo", "serve", "--port", "0", "--model", knowledge_only.path]
    with subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as server:
        try:
            [port] = re.findall(r"http://127\.0\.0\.1:(\d+)", server.stderr.readline())
            with socket.create_connection(("127.0.0.1", int(port))) as unfinished:
                unfinished.sendall(
                    b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
                )
                reply = httpx2.get(f"http://127.0.0.1:{port}/api/overview", trust_env=False, timeout=60)
                assert "=1+1" in reply.json()["things"]
                server.send_signal(signal.SIGINT)
                assert server.communicate(timeout=60) == ("", "Stopped.\n")
            assert server.returncode == 0
        finally:
            server.kill()


def test_a_port_in_use(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = command("serve", "--port", port)
    assert (ran.status, ran.err) == (
        1,
        f"error: port {port} is in use. Name another, or 0 for any free one.\n",
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", 70000], "from 0 to 65535"),
        (["--port", 0, "--solver", "hybird"], 'Did you mean "hybrid"?'),
        (["--port", 0, "--model", "nowhere"], "no such folder"),
    ],
)
def test_bad_arguments(command, arguments, cause):
    ran = command("serve", *arguments)
    assert ran.status == 1
    assert cause in ran.err


def test_without_the_web_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    with pytest.raises(guesstwo.GuesstwoError, match=re.escape('pip install ".[web]"')):
        guesstwo.serve()
