"""Both readers on the recorded TRIPS replies, served from the loopback interface.

    python benchmarks/reader_trips.py DATA

DATA holds trips/recorded. Without DATA, the recordings among the tests are used.
"""

import argparse
import logging
import runpy
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from guesstwo.kb.readers import get_reader
from guesstwo.kb.readers.trips import client
from guesstwo.kb.readers.trips.reader import TripsReader
from guesstwo.kb.support.errors import GuesstwoError

FIXTURES = Path(__file__).parent.parent / "tests" / "kb" / "readers" / "trips"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?")
    data = parser.parse_args().data
    replay = runpy.run_path(str(FIXTURES / "replay.py"))
    rows = replay["recordings"](data / "trips" / "recorded" if data else FIXTURES)
    logging.disable()
    with (
        replay["Replay"](rows) as server,
        tempfile.TemporaryDirectory() as cache,
        patch.object(client, "cache_dir", lambda: Path(cache)),
        patch.object(client, "BACKOFF", ()),
    ):
        outcomes: Counter[str] = Counter()
        for number, row in enumerate(rows):
            server.script = [(200, row["body"])]
            try:
                parse = client.TripsClient(server.url).parse(f"Recording {number}.")
                server.script = [(200, row["body"])]
                TripsReader(server.url).read(f"X, recording {number}.")
                outcomes[
                    "failed to parse" if parse.failed else "in fragments" if parse.fragmented else "whole"
                ] += 1
            except GuesstwoError:
                outcomes["a clear error"] += 1
        server.script = []
        print(
            f"{len(rows)} recordings:", ", ".join(f"{count} {name}" for name, count in outcomes.most_common())
        )
        labelled = [row for row in rows if "expected_comparison" in row]
        for reader in (get_reader("spacy"), get_reader("trips", server.url)):
            readings = reader.read_many(row["sent_text"] for row in labelled)
            verdicts = Counter(
                replay["verdict"](reading, row["expected_comparison"])
                for reading, row in zip(readings, labelled, strict=True)
            )
            counts = ", ".join(f"{verdicts[name]} {name}" for name in ("right", "missed", "reversed"))
            print(f"{reader.name}, of {len(labelled)} labelled sentences: {counts}")


if __name__ == "__main__":
    main()
