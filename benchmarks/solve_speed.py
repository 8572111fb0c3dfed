"""Time the paragraph commands, and their Python calls, as whole processes. Linux and macOS.

    python benchmarks/solve_speed.py [peer] [language_model] [commands] [training] [many_things]

`peer` needs sentence-transformers. It runs first untimed, so that every download is cached.
"""

import argparse
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from guesstwo.bundled import DATA
from guesstwo.cli.output import print_table

GUESSTWO = ("-m", "guesstwo")
TEXTS = "[json.loads(line)['text'] for line in open(sys.argv[1], encoding='utf-8')]"
CALLS = {
    "solve": f"for _ in guesstwo.load().solve_many({TEXTS}): pass",
    "read": f"for _ in guesstwo.read_many({TEXTS}): pass",
    "evaluate": "guesstwo.evaluate(sys.argv[1])",
}


def run(*arguments):
    """Seconds by the wall clock, and peak memory in MB."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, *map(str, arguments)], **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {arguments}")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def paragraphs(folder, count, sources=("test", "valid", "train"), step=1):
    lines = [line for name in sources for line in (DATA / f"{name}.jsonl").read_bytes().splitlines(True)]
    path = folder / f"{sources[0]}-{count}-{step}.jsonl"
    path.write_bytes(b"".join(itertools.islice(itertools.cycle(lines[::step]), count)))
    return path


def peer(folder):
    theirs = (Path(__file__).with_name("peer.py"), folder / "centroids.npz")
    ours = (*GUESSTWO, "solve", "--json", "--file")
    for command in (theirs, ours):
        run(*command, paragraphs(folder, 1))
    rows = []
    for count, repeats in ((1, 3), (1000, 1)):
        file = paragraphs(folder, count)
        (a, a_memory), (b, b_memory) = (min(run(*c, file) for _ in range(repeats)) for c in (ours, theirs))
        rows.append([count, f"{a:.2f}", f"{a_memory:.0f}", f"{b:.2f}", f"{b_memory:.0f}", f"{b / a:.1f}"])
    print_table(["paragraphs", "hybrid, s", "MB", "peer, s", "MB", "ratio"], rows)


def language_model(folder):
    """The difference between two runs leaves out loading, which for gigabytes depends on the disk."""
    theirs = (Path(__file__).with_name("peer_language_model.py"),)
    solvers = {"deep": (*GUESSTWO, "solve", "--solver", "deep", "--file"), "peer": theirs}
    rows = []
    for name, command in solvers.items():
        _, (one, _), (many, memory) = (run(*command, paragraphs(folder, count)) for count in (1, 1, 31))
        rows.append([name, f"{one:.1f}", f"{(many - one) / 30:.2f}", f"{memory:.0f}"])
    print_table(["solver", "one paragraph, s", "each further one, s", "MB"], rows)


def many_things(folder):
    """Made-up things with no category, each described by ten words of the test set."""
    chance, words = random.Random(0), re.findall("[a-z]{4,}", (DATA / "test.jsonl").read_text("utf-8"))
    solve = (*GUESSTWO, "solve", "--file", paragraphs(folder, 1))
    rows = [["0", "", *(f"{value:.2f}" for value in min(run(*solve) for _ in range(3)))]]
    for count in (7_500, 75_000):
        things = "".join(f"thing{n},{' '.join(chance.choices(words, k=10))}\n" for n in range(count))
        (folder / "things.csv").write_text(f"name,description\n{things}", encoding="utf-8")
        adding, _ = run(*GUESSTWO, "add", "--file", folder / "things.csv", "-o", folder / str(count))
        seconds, memory = min(run(*solve, "--model", folder / str(count)) for _ in range(3))
        rows.append([count, f"{adding:.1f}", f"{seconds:.2f}", f"{memory:.0f}"])
    print_table(["things added", "adding, s", "one answer, s", "MB"], rows)


def commands(folder):
    rows = []
    for (name, call), count in itertools.product(CALLS.items(), (1, 300, 3000)):
        file = paragraphs(folder, count)
        seconds, memory = run(*GUESSTWO, name, *["--file"] * (name != "evaluate"), file, "--json")
        python, _ = run("-c", f"import guesstwo, json, sys\n{call}", file)
        rows.append([name, count, f"{seconds:.2f}", f"{memory:.0f}", f"{python:.2f}"])
    print_table(["command", "paragraphs", "command line, s", "MB", "Python, s"], rows)


def training(folder):
    size = len((DATA / "train.jsonl").read_bytes().splitlines())
    jobs = {
        "add one thing": ("add", "kiwano", "It is a spiky orange fruit with green jelly inside."),
        "train on 30 paragraphs": ("train", DATA / "examples" / "languages.csv"),
        f"train on {size // 10}": ("train", paragraphs(folder, size // 10, ["train"], 10)),
        f"train on {size}": ("train", DATA / "train.jsonl"),
    }
    timed = {label: run(*GUESSTWO, *job, "-o", folder / label) for label, job in jobs.items()}
    print_table(["job", "s", "MB"], ([label, f"{s:.1f}", f"{mb:.0f}"] for label, (s, mb) in timed.items()))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, language_model, commands, training, many_things)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    with tempfile.TemporaryDirectory() as scratch:
        for part in parser.parse_args().parts:
            parts[part](Path(scratch))
            print(flush=True)
