"""Merges writers' things and paragraphs into the data folder. Merging a file again changes nothing.

python scripts/merge_catalogue.py --things birds.txt --pairs bird-pairs.txt --wordnet WORDNET_FOLDER
"""

import argparse
import logging
import sys
from pathlib import Path

from cataloguing.merge import Merge
from cataloguing.records import read_data, read_written_paragraphs, read_written_things, write_data
from cataloguing.wordnet import WordNet

from guesstwo.kb.support.embeddings import encoder
from guesstwo.kb.support.errors import GuesstwoError


def merge(data: Path, thing_files: list[Path], pair_files: list[Path], wordnet_folder: Path | None) -> None:
    rows = [row for path in sorted(thing_files) for row in read_written_things(path)]
    written = [paragraph for path in sorted(pair_files) for paragraph in read_written_paragraphs(path)]
    wordnet = WordNet(wordnet_folder) if wordnet_folder else None
    things, paragraphs = read_data(data)
    before = {thing: thing.description for thing in things}
    run = Merge(things, paragraphs, encoder().embed)
    run.add(rows, written)
    for thing in run.things:
        if wordnet and not thing.wordnet and thing.description != before.get(thing):
            thing.wordnet = wordnet.link(thing, run.register)
    write_data(data, run.things, run.paragraphs)
    print(f"added {len(run.things) - len(things)} things, {len(run.paragraphs) - len(paragraphs)} paragraphs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--things", type=Path, nargs="+", default=[], metavar="FILE")
    parser.add_argument("--pairs", type=Path, nargs="+", default=[], metavar="FILE")
    parser.add_argument("--wordnet", type=Path, metavar="DIR", help="WordNet 3.0, to link the new things to")
    parser.add_argument("--data", type=Path, default=Path(__file__).parent.parent / "data", metavar="DIR")
    args = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("cataloguing").setLevel(logging.INFO)
    try:
        merge(args.data, args.things, args.pairs, args.wordnet)
    except (GuesstwoError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
