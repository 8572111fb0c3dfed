import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import MAX_ROW, read_rows

CLEAN = [("NA", "X is red, Y is not."), ("null", "X isn’t a “café”; Y is.")]


def read(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_rows(path, ["text"], plain="text"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\nNA,"X is red, Y is not."\nnull,X isn’t a “café”; Y is.\n'),
        ("a.CSV", '\ufeff ID ;Text\r\nNA;X is red, Y is not.\r\n;\r\n\r\nnull;"X isn’t a “café”; Y is."'),
        (
            "a.csv",
            "My paragraphs\t\n\nid\ttext\t\nNA\tX is red, Y is not.\t\nnull\tX isn’t a “café”; Y is.\t\n",
        ),
        ("a.txt", "id\ttext\nNA\tX is red, Y is not.\nid\ttext\nnull\tX isn’t a “café”; Y is.\n"),
        (
            "a",
            '\n{"ID": "NA", "Text": "X is red, Y is not."}\n\n'
            '{"id": "null", "text": "X isn’t a “café”; Y is."}',
        ),
    ],
)
@pytest.mark.parametrize("zipped", [False, True])
def test_files_as_people_save_them(tmp_path, name, content, zipped):
    rows = read(tmp_path, name + ".gz" * zipped, gzip.compress(content.encode()) if zipped else content)
    assert [(row.id, row.text("text")) for row in rows] == CLEAN


def test_blank_lines_part_paragraphs(tmp_path):
    rows = read(tmp_path, "a.txt", "X is red.\nY is not.\n \n\nX flies.")
    assert [(row.id, row.line, row.text("text")) for row in rows] == [
        (1, 1, "X is red. Y is not."),
        (2, 5, "X flies."),
    ]


def test_a_single_column_keeps_its_commas(tmp_path):
    assert (
        read(tmp_path, "a.csv", "text\nX is red, round; Y is not\n")[0].text("text")
        == "X is red, round; Y is not"
    )


@given(
    st.lists(st.text('ab ,;\t"\n=é', min_size=1).map(lambda s: f"X{s}Y"), min_size=1), st.sampled_from(",;\t")
)
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, texts, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert [
        row.text("text") for row in read(tmp_path_factory.getbasetemp(), "a.csv", out.getvalue())
    ] == texts


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("a.jsonl", b'{"text": "X"}\n{"text": \n{"text": "Y"}', "row 2: not valid JSON"),
        ("a.jsonl", b'{"text": "X"}\n[1]\n{"text": "Y"}', "row 2: each line must hold one JSON object"),
        ("a.jsonl", b'{"text": "X"}\n{"text": [1]}\n{"text": "Y"}', 'row 2: "text" must be text'),
        ("a.csv", b"id,text\n1,X\n2,red, round\n3,Y", "row 3: there are more cells than columns"),
        ("a.csv", b"id,text\n1,X\n2,caf\xe9\n3,Y", "row 3: the text is not UTF-8"),
        ("a.csv", b'id,text\n1,X\n2,"red" one\n3,Y', "row 3: a quotation mark"),
    ],
)
def test_a_bad_row_does_not_spoil_the_others(tmp_path, name, bad, cause):
    first, second, third = read(tmp_path, name, bad)
    assert (first.text("text"), third.text("text")) == ("X", "Y")
    with pytest.raises(GuesstwoError, match=f"{name}, {cause}"):
        second.text("text")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "\n", "empty"),
        ("a.csv", "id,body\n1,X", "no header row with these columns: text"),
        ("a.csv", "text,Text\nX,Y", "occurs twice"),
        ("a.csv", "id,text\n1,X".encode("utf-16"), "not UTF-8"),
        ("a.gz", gzip.compress(b"X is red" * 99)[:-9], "cannot read"),
        ("a.txt", "X" * (MAX_ROW + 1), "over the limit"),
    ],
    ids=range(6),
)
def test_unreadable_files_are_refused(tmp_path, name, content, cause):
    with pytest.raises(GuesstwoError, match=cause):
        read(tmp_path, name, content)


@pytest.mark.parametrize("later", ["plain", '"quoted, well"'])
def test_a_stray_quote_swallows_no_rows(tmp_path, later):
    rows = read(tmp_path, "a.csv", f'id,text\na,"stray\nb,fine\nc,{later}\nd,"two\nlines"\n')
    assert [(row.id, row.line, bool(row.problem)) for row in rows] == [
        ("a", 2, True),
        ("b", 3, False),
        ("c", 4, False),
        ("d", 5, False),
    ]
