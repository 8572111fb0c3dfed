"""The web server in docs/results.md: a warm answer against the Python call, and several clients at once.

    python benchmarks/web_load.py [DATA] [--seconds 60] [--clients 8]

It starts its own server on a free port of 127.0.0.1. The paragraphs are DATA/human/prose.jsonl, or without
DATA the bundled test set. An answer is correct if it equals the Python call's in every field.
"""

import argparse
import dataclasses
import itertools
import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

import psutil

import guesstwo
from guesstwo.bundled import DATA
from guesstwo.cli.arguments import positive
from guesstwo.kb.support.rows import read_rows

PARAGRAPHS = 100
SAMPLES = 6  # of the server's memory


@contextmanager
def running() -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "guesstwo", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor(1) as log:
        try:
            assert server.stderr
            while not (address := re.search(r"127\.0\.0\.1:(\d+)", line := server.stderr.readline())):
                sys.stderr.write(line or sys.exit("The server did not start."))
            log.submit(sys.stderr.writelines, server.stderr)
            yield int(address[1]), psutil.Process(server.pid)
        finally:
            server.terminate()


def ask(connection: HTTPConnection, text: str) -> Any:
    body = json.dumps({"text": text, "explain": True}).encode()
    connection.request("POST", "/api/solve", body, {"Content-Type": "application/json"})
    reply = connection.getresponse()
    content = reply.read()
    if reply.status != 200:
        raise HTTPException(reply.status)
    return json.loads(content)


def latency(port: int, model: guesstwo.Model, texts: list[str]) -> None:
    """The two take turns, so that other load on the machine slows both alike."""
    python, web = [], []
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for text in texts * 2:  # the first round warms the server
            start = time.perf_counter()
            model.solve(text, explain=True)
            python.append((middle := time.perf_counter()) - start)
            ask(connection, text)
            web.append(time.perf_counter() - middle)
    call, answer = (1000 * statistics.median(times[len(texts) :]) for times in (python, web))
    print(f"warm, median: Python {call:.1f} ms, HTTP {answer:.1f} ms, ratio {answer / call:.2f}")


def load(port: int, server: psutil.Process, expected: dict[str, Any], clients: int, seconds: int) -> bool:
    end = time.perf_counter() + seconds

    def client(number: int) -> list[tuple[str, float]]:
        results = []
        texts = itertools.islice(itertools.cycle(expected), number * len(expected) // clients, None)
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            while (start := time.perf_counter()) < end:
                text = next(texts)
                try:
                    outcome = "correct" if ask(connection, text) == expected[text] else "wrong"
                except (OSError, HTTPException):
                    outcome = "errors"
                    connection.close()
                results.append((outcome, time.perf_counter() - start))
        return results

    memory = [server.memory_info().rss]
    with ThreadPoolExecutor(clients) as threads:
        finished = threads.map(client, range(clients))
        for _ in range(SAMPLES):
            time.sleep(seconds / SAMPLES)
            memory.append(server.memory_info().rss)
    outcomes, times = zip(*itertools.chain(*finished), strict=True)
    counts = Counter(outcomes)
    print(
        f"{clients} clients for {seconds} s: {counts['correct']:,} correct, {counts['wrong']} wrong, "
        f"{counts['errors']} errors; {len(times) / seconds:.0f} a second; median "
        f"{1000 * statistics.median(times):.0f} ms, slowest {1000 * max(times):.0f} ms"
    )
    print(f"server memory every {seconds / SAMPLES:g} s, MB:", *(round(size / 1e6) for size in memory))
    return counts["correct"] == len(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--seconds", type=positive, default=60)
    parser.add_argument("--clients", type=positive, default=8)
    args = parser.parse_args()
    rows = read_rows(args.data / "human" / "prose.jsonl" if args.data else DATA / "test.jsonl", ["text"])
    texts = [row.text("text") for row in itertools.islice(rows, PARAGRAPHS)]
    model = guesstwo.load()
    answers = {text: model.solve(text, explain=True) for text in texts}
    expected = json.loads(json.dumps(answers, default=dataclasses.asdict))
    with running() as (port, server):
        latency(port, model, texts[: PARAGRAPHS // 2])
        return 0 if load(port, server, expected, args.clients, args.seconds) else 1


if __name__ == "__main__":
    sys.exit(main())
