import gzip

import numpy as np
import pytest

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.vectors import word_vectors

GLOVE = "the 1 2\nParis 3 4\nparis 5 6\nRome 7 8\n. . . 9 9\n"
WORDS = ["paris", "Paris", "rome", "absent", "."]
EXPECTED = [[5, 6], [3, 4], [7, 8], [0, 0], [0, 0]]


@pytest.mark.parametrize(
    "content",
    [
        GLOVE.encode(),
        f"5 2\n{GLOVE}".encode(),
        gzip.compress(GLOVE.encode()),
        GLOVE.replace("\n", " \r\n").encode(),
    ],
    ids=["glove", "word2vec", "gzip", "windows"],
)
def test_text_files(tmp_path, content):
    (tmp_path / "vectors.txt").write_bytes(content)
    assert word_vectors(WORDS, tmp_path / "vectors.txt").tolist() == EXPECTED


def test_binary_files(tmp_path):
    pytest.importorskip("gensim")
    rows = {"Paris": [3, 4], "paris": [5, 6], "Rome": [7, 8]}
    content = b"3 2\n" + b"".join(
        f"{word} ".encode() + np.float32(row).tobytes() for word, row in rows.items()
    )
    path = tmp_path / "vectors.bin"
    path.write_bytes(content)
    assert word_vectors(WORDS, path).tolist() == EXPECTED
    path.write_bytes(content[:-3])
    with pytest.raises(GuesstwoError, match="not a whole binary word2vec file"):
        word_vectors(WORDS, path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("the 1 2\nparis 1\n", "row 2: expected a word and 2 numbers"),
        ("the 1 2\nparis 1 nan\n", "row 2"),
        ("some plain words\n", "row 1"),
        ("the 1 2\n", "none of the words"),
        ("", "none of the words"),
    ],
)
def test_bad_files(tmp_path, content, message):
    (tmp_path / "vectors.txt").write_text(content)
    with pytest.raises(GuesstwoError, match=message):
        word_vectors(WORDS, tmp_path / "vectors.txt")
