"""Times the `kb` commands as whole processes: on the bundled model, and on a made-up scale of many things."""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from guesstwo import KnowledgeBase
from guesstwo.bundled import MODEL, MODEL_FORMAT
from guesstwo.cli.output import print_table
from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.evidence import Evidence, Statement
from guesstwo.kb.store import schema
from guesstwo.kb.store.building import write_knowledge
from guesstwo.kb.support.storage import write_folder


def made_up(folder: Path, size: int) -> None:
    """Three sentences for each thing, each on a thing within 5% of its rank; one in a hundred is reversed."""
    chance = random.Random(0)
    names = [f"thing {number}" for number in range(size)]
    evidence = Evidence()
    for number in range(3 * size):
        upper = chance.randrange(size - 1)
        a, b = names[upper], names[chance.randint(upper + 1, min(size - 1, upper + size // 20))]
        a, b = (b, a) if chance.random() < 0.01 else (a, b)
        evidence.statements.add(Statement("size", "", a, b, False, f"{a} is larger than {b}.", str(number)))
    with write_folder(folder, MODEL_FORMAT) as draft:
        write_knowledge(draft.parts / schema.FILE, Catalogue(map(Entity, names)), evidence)


def questions(path: Path, names: list[str], scales: list[str], count: int) -> Path:
    chance = random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ([*chance.sample(names, 2), chance.choice(scales)] for _ in range(count))
        csv.writer(file).writerows([["a", "b", "scale"], *rows])
    return path


def timed(label: str, model: Path, *arguments: object) -> list[str]:
    command = [sys.executable, "-m", "guesstwo", "kb", *map(str, arguments), "--model", str(model)]
    wall, before = time.perf_counter(), os.times()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return [label, f"{time.perf_counter() - wall:.2f}", f"{cpu:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not needed")
    parser.add_argument("--model", type=Path, default=MODEL)
    parser.add_argument("--things", type=int, default=100_000)
    args = parser.parse_args()
    base, model = KnowledgeBase(args.model), args.model
    scales = [scale.name for scale in base.scales()[:12]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        table = [timed("one question", model, "compare", "lemon", "orange", "--scale", "sweeter")]
        table.append(timed("one pair, every scale", model, "compare", "lemon", "orange"))
        for count in (10_000, 100_000):
            asked = questions(folder / "asked.csv", base.things(), scales, count)
            table.append(timed(f"{count:,} questions", model, "compare", "--file", asked, "--json"))
        table += [
            timed("rank", model, "rank", "--scale", "size"),
            timed("about", model, "about", "apple"),
            timed("suggest", model, "suggest"),
            timed("draw", model, "draw", "--scale", "sweetness", "--among", "fruit", "-o", folder / "a.svg"),
            timed("export", model, "export", "-o", folder / "a.csv"),
        ]
        for size in (args.things // 10, args.things):
            large, wall, cpu = folder / str(size), time.perf_counter(), time.process_time()
            made_up(large, size)
            label = f"{size:,} things:"
            table.append(
                [f"{label} build", f"{time.perf_counter() - wall:.2f}", f"{time.process_time() - cpu:.2f}"]
            )
            asked = questions(folder / "asked.csv", KnowledgeBase(large).things(), ["size"], 1000)
            far = "thing 1", f"thing {size - 2}"
            table.append(
                timed(f"{label} one question, end to end", large, "compare", *far, "--scale", "size")
            )
            table.append(timed(f"{label} 1,000 questions", large, "compare", "--file", asked, "--json"))
    print_table(["", "seconds", "CPU seconds"], table)


if __name__ == "__main__":
    main()
