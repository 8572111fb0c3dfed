"""`kb learn` on text that people wrote: its recall, its speed, and samples of its findings to judge.

    python benchmarks/knowledge_learn.py DATA [--sample DIR]

DATA holds human/sentences.jsonl, blanks/wiki and blanks/web. Recall is the share of sentences that prefer one
of their two things for which a finding orders names that contain the two. The sentences are halved by their
pair of things: rules were written from the first half.
"""

import argparse
import itertools
import json
import random
import tempfile
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import guesstwo
from guesstwo.kb.evidence import Statement
from guesstwo.kb.support.rows import Row, read_rows
from guesstwo.learning import Learned


def filled(folder: Path) -> Iterator[str]:
    """The documents, with each blank's name put back."""
    names = {row.text("id"): row.text("name") for row in read_rows(folder / "entities.jsonl.gz", ["id"])}
    for split in ("train", "valid", "test"):
        path = folder / f"{split}.jsonl.gz"
        for row in read_rows(path, ["text"]) if path.exists() else ():
            between = " ".join(row.text("text").split()).split("**blank**")
            answers = [names[answer] for answer in row.texts("answers")]
            yield "".join(itertools.chain(*itertools.zip_longest(between, answers, fillvalue="")))


def learn(texts: Iterable[str]) -> Learned:
    """The number in each finding's source is that of its text, from 1."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "texts.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
        return guesstwo.learn(path, Path(scratch) / "kb", skipped=True, jobs=1)


def number(source: str) -> int:
    return int(source.rpartition(":")[2])


def half(row: Row) -> int:
    return zlib.crc32(" ".join(sorted((row.text("a").lower(), row.text("b").lower()))).encode()) % 2


def orders(statement: Statement, row: Row) -> bool:
    a, b, greater, lesser = map(
        str.lower, (row.text("a"), row.text("b"), statement.greater, statement.lesser)
    )
    return not statement.tie and ((a in greater and b in lesser) or (b in greater and a in lesser))


def report_recall(name: str, rows: list[Row], learned: Learned) -> None:
    wanted = {line: row for line, row in enumerate(rows, 1) if row.text("label") != "none"}
    found = {
        number(s.source)
        for s in learned.statements
        if (row := wanted.get(number(s.source))) and orders(s, row)
    }
    print(f"{name}: recall {len(found) / len(wanted):.1%} of {len(wanted)} sentences")
    reasons = {number(each.source): each.reason for each in learned.skipped}
    missed = Counter(reasons.get(line, "no cue, or other names") for line in wanted.keys() - found)
    for reason, count in missed.most_common(4):
        print(f"  {count / len(wanted):5.1%} {reason}")


def write_sample(path: Path, learned: Learned) -> None:
    """A hundred sentences, each with one of its comparisons."""
    by_sentence, rng = defaultdict(list), random.Random(0)
    for statement in learned.statements:
        by_sentence[statement.sentence].append(statement)
    sample = rng.sample(list(by_sentence.values()), min(100, len(by_sentence)))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "".join(json.dumps(rng.choice(each)._asdict()) + "\n" for each in sample), encoding="utf-8"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--sample", type=Path, metavar="DIR", help="write a sample of each set's findings here"
    )
    args = parser.parse_args()
    rows = list(read_rows(args.data / "human" / "sentences.jsonl", ["text"]))
    results = {}
    for side, name in enumerate(("first-half", "second-half")):
        part = [row for row in rows if half(row) == side]
        results[name] = learn(row.text("text") for row in part)
        report_recall(name, part, results[name])
    for name in ("web", "wiki"):
        texts = list(filled(args.data / "blanks" / name))
        start = time.process_time()
        learned = results[name] = learn(texts)
        print(
            f"{name}: {sum(map(len, texts)) / 1e6:.0f} MB in {time.process_time() - start:.0f} CPU s: "
            f"{len(learned.statements)} comparisons and {len(learned.measures)} figures"
        )
    for name, learned in results.items() if args.sample else ():
        write_sample(args.sample / f"{name}.jsonl", learned)


if __name__ == "__main__":
    main()
