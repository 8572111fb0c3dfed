"""What a paragraph says about X and Y, without guessing what they are."""

import itertools
from collections.abc import Iterable, Iterator

from guesstwo.kb.facts import Reading
from guesstwo.kb.language.mentions import check_paragraph
from guesstwo.kb.readers import get_reader
from guesstwo.kb.support.errors import GuesstwoError


def read(text: str, reader: str = "spacy", trips_url: str | None = None) -> Reading:
    """The paragraph's frames, comparisons and quantities. The "trips" reader sends it to a TRIPS server."""
    return get_reader(reader, trips_url).read(check_paragraph(text))


def read_many(
    texts: Iterable[str | GuesstwoError], reader: str = "spacy", trips_url: str | None = None
) -> Iterator[Reading | GuesstwoError]:
    """A result for each text, in order, as they come. A bad text gives its error in place of a reading."""
    if isinstance(texts, str):
        raise GuesstwoError("read_many takes a list of paragraphs. For one paragraph, use read.")
    checked, ahead = itertools.tee(map(_checked, texts))
    readings = get_reader(reader, trips_url).try_many(text for text in ahead if isinstance(text, str))
    return (next(readings) if isinstance(text, str) else text for text in checked)


def _checked(text: str | GuesstwoError) -> str | GuesstwoError:
    try:
        return text if isinstance(text, GuesstwoError) else check_paragraph(text)
    except GuesstwoError as error:
        return error
