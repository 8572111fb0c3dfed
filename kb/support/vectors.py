"""Pretrained word vectors: from a GloVe or word2vec file that the user names, or else spaCy's."""

import logging
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from guesstwo.kb.support.errors import GuesstwoError, require_extra
from guesstwo.kb.support.pretrained import spacy_pipeline
from guesstwo.kb.support.rows import Row, read_lines

log = logging.getLogger(__name__)
SPACY_VECTORS = "en_core_web_md"


def word_vectors(words: Sequence[str], path: str | Path | None = None) -> np.ndarray:
    """One float32 row for each word; zeros for a word that has no vector in any case.

    A file named `.bin` or `.bin.gz` is in word2vec's binary format, and any other is text.
    """
    if path is None:
        log.info("No word vectors were named, so using spaCy's %s. These are not GloVe.", SPACY_VECTORS)
        return _from_spacy(words)
    wanted = {word.lower() for word in words}
    is_binary = str(path).lower().removesuffix(".gz").endswith(".bin")
    found: dict[str, np.ndarray] = {}
    any_case: dict[str, np.ndarray] = {}
    for word, vector in _binary_rows(path, wanted) if is_binary else _text_rows(path, wanted):
        found.setdefault(word, vector)
        any_case.setdefault(word.lower(), vector)  # files list the commonest spelling first
    if not found:
        raise GuesstwoError(f"{path}: it has a vector for none of the words in the text.")
    zeros = np.zeros_like(next(iter(found.values())))
    return np.stack([found.get(word, any_case.get(word.lower(), zeros)) for word in words])


def _text_rows(path: str | Path, wanted: Container[str]) -> Iterator[tuple[str, np.ndarray]]:
    """Streams the file, and parses the numbers of wanted words only."""
    width = 0
    for number, line in read_lines(path):
        head = line.split(None, 1)
        if not head or (width and head[0].lower() not in wanted):
            continue
        cells = line.split()
        if not width and len(cells) == 2 and cells[0].isdecimal() and cells[1].isdecimal():
            width = int(cells[1][:9])  # word2vec's header: how many words, and how wide
            continue
        width = width or len(cells) - 1
        try:
            with np.errstate(over="ignore"):
                vector = np.array(cells[-width:], dtype=np.float32)
            if not 0 < width < len(cells) or not np.isfinite(vector).all():
                raise ValueError
        except ValueError:
            raise Row(str(path), number).error(
                f"expected a word and {width or 'its'} numbers with spaces between, as in GloVe. "
                "A binary word2vec file must be named .bin."
            ) from None
        word = " ".join(cells[:-width])  # a few words in the larger GloVe files hold spaces
        if word.lower() in wanted:
            yield word, vector


def _binary_rows(path: str | Path, wanted: Container[str]) -> Iterable[tuple[str, np.ndarray]]:
    require_extra("neural", "reading binary word2vec files", "gensim")
    from gensim.models import KeyedVectors

    if not Path(path).is_file():  # gensim would take it for an address and fetch it
        raise GuesstwoError(f"{path}: cannot read it: there is no such file.")
    try:
        stored = KeyedVectors.load_word2vec_format(str(Path(path).resolve()), binary=True)
    except (OSError, EOFError, ValueError, MemoryError):
        raise GuesstwoError(f"{path}: it is not a whole binary word2vec file.") from None
    return [(word, stored[word]) for word in stored.index_to_key if word and word.lower() in wanted]


def _from_spacy(words: Sequence[str]) -> np.ndarray:
    from spacy.strings import StringStore
    from spacy.vectors import Vectors

    stored = Vectors().from_disk(spacy_pipeline(SPACY_VECTORS) / "vocab", exclude=["strings"])
    strings = StringStore()
    vectors = np.zeros((len(words), stored.shape[1]), dtype=np.float32)
    for row, word in enumerate(words):
        keys = (strings.add(form) for form in (word, word.lower(), word.title()))
        if (key := next((key for key in keys if key in stored), None)) is not None:
            vectors[row] = stored[key]
    return vectors
