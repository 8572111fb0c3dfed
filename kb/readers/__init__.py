"""Readers turn a paragraph into a `Reading`."""

from guesstwo.kb.readers.base import Reader
from guesstwo.kb.support.errors import GuesstwoError

__all__ = ["Reader", "get_reader"]


def get_reader(name: str = "spacy", trips_url: str | None = None) -> Reader:
    """The reader of this name. Its parser is loaded, or contacted, when it first reads."""
    if name == "spacy":
        if trips_url:
            raise GuesstwoError("a TRIPS address is of use only to the TRIPS reader. Add --reader trips.")
        from guesstwo.kb.readers.spacy.reader import SpacyReader

        return SpacyReader()
    if name == "trips":
        from guesstwo.kb.readers.trips.reader import TripsReader

        return TripsReader(trips_url)
    raise GuesstwoError(f'no reader is called "{name}". Choose spacy or trips.')
