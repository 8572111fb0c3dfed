"""Runs `kb learn` on Wikipedia, times its cue test against parsing everything, and samples its findings."""

import argparse
import itertools
import json
import random
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import guesstwo
from guesstwo.kb.extraction.sentences import has_cue, sentences
from guesstwo.kb.extraction.workers import claims_in
from guesstwo.kb.support.rows import read_rows


def filled(folder: Path) -> Iterator[str]:
    """The paragraphs, with each blank's name put back."""
    names = {row.text("id"): row.text("name") for row in read_rows(folder / "entities.jsonl.gz", ["id"])}
    for split in ("train", "valid", "test"):
        for row in read_rows(folder / f"{split}.jsonl.gz", ["text"]):
            between = re.split(r"\*\*blank\*\*", " ".join(row.text("text").split()))
            answers = [names[answer] for answer in row.texts("answers")]
            yield "".join(itertools.chain(*itertools.zip_longest(between, answers, fillvalue="")))


def compare_with_parsing_everything(texts: list[str]) -> None:
    def everything():
        return (sentence for line, text in enumerate(texts) for sentence in sentences(text, "wiki", line))

    list(claims_in(itertools.islice(everything(), 50), jobs=1))  # loads the parser
    start = time.process_time()
    skipping = list(claims_in((sentence for sentence in everything() if has_cue(sentence.text)), jobs=1))
    middle = time.process_time()
    parsing = list(claims_in(everything(), jobs=1))
    quick, slow = middle - start, time.process_time() - middle
    print(
        f"{len(texts):,} paragraphs: {quick:.1f} CPU s with the cue test, "
        f"{slow:.1f} without: {slow / quick:.0f} times."
    )
    print(f"The same {len(parsing)} claims: {skipping == parsing}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds blanks/wiki")
    parser.add_argument("--compare", type=int, default=3000, metavar="N", help="paragraphs to parse whole")
    parser.add_argument("--sample", type=Path, metavar="F", help="write a random hundred findings here")
    args = parser.parse_args()
    texts = list(filled(args.data / "blanks" / "wiki"))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "wiki.txt"
        path.write_text("\n\n".join(texts), encoding="utf-8")
        start = time.perf_counter()
        learned = guesstwo.learn(path, Path(scratch) / "kb")
        print(
            f"{learned.paragraphs:,} paragraphs, {path.stat().st_size / 1e6:.0f} MB, "
            f"in {time.perf_counter() - start:.0f} s: "
            f"{len(learned.statements)} comparisons and {len(learned.measures)} figures."
        )
    if args.sample:
        findings = [*learned.statements, *learned.measures]
        sample = random.Random(0).sample(findings, min(100, len(findings)))
        args.sample.write_text(
            "".join(json.dumps(each._asdict()) + "\n" for each in sample), encoding="utf-8"
        )
    if args.compare:
        compare_with_parsing_everything(texts[: args.compare])


if __name__ == "__main__":
    main()
