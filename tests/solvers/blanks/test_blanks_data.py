import json

import pytest

from guesstwo import GuesstwoError, blanks

A, B, C = (f"9202a8c04000641f8{number:015x}" for number in (10, 11, 12))


@pytest.fixture
def table(tmp_path):
    rows = ["id,name,description,url", "p,Porto,A city.,", "t,Río Tajo,A river.,https://example.org/r?id=7"]
    rows += ["n,Nameless,,", *(f"x{n},Extra {n},Another thing.," for n in range(5))]
    (tmp_path / "things.csv").write_text("\n".join(rows), encoding="utf-8")
    return tmp_path / "things.csv"


def rows_of(folder, splits=("train", "valid", "test")):
    files = [folder / f"{split}.jsonl" for split in splits]
    return [json.loads(line) for file in files if file.exists() for line in file.read_bytes().splitlines()]


def test_links_become_blanks(tmp_path, table, caplog):
    pages = tmp_path / "pages"
    pages.mkdir()
    (pages / "a.html").write_text(
        '<title>T</title><nav><a href="Porto">menu</a></nav><script>x = "<p>"</script>'
        '<p>From <a href="/wiki/Porto#Old"><b>the</b> city </a>&amp; <a href="Nameless">there</a>.'
        '<p>Along <a href="http://example.org/r?id=7">it</a>.'
    )
    (pages / "b.md").write_text(
        "---\ntitle: T\n---\n# Trip\n\nSee [the river][r], not `[x](p)`.\n\n[r]: R%C3%ADo_Tajo.md"
    )
    (pages / "none.md").write_text("No links.")
    (pages / "many.md").write_text("[a](Porto) " * 11)
    found = blanks.prepare(pages, table, tmp_path / "data")
    a, b = rows_of(tmp_path / "data")
    assert (a["text"], a["answers"]) == ("From **blank** & there.\n\nAlong **blank**.", ["p", "t"])
    assert (b["text"], b["answers"]) == ("Trip\n\nSee **blank**, not [x](p).", ["t"])
    assert (found.documents, found.blanks_per_document, found.entities_at_most[5]) == (2, 1.5, 2)
    for kind in ("no description: 1. The first is Nameless", "no blanks: 1", "over 10 blanks: 1"):
        assert kind in caplog.text


def test_the_split_is_seeded_and_keeps_a_page_together(tmp_path, table):
    pages = [tmp_path / f"{number}.md" for number in range(20)]
    for page in pages:
        page.write_text("In [it](Porto).\n\nOn [it](t).")
    tests = []
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        found = blanks.prepare(pages, table, tmp_path / name, seed=seed, paragraphs=True, distractors=2)
        assert found.splits == {"train": 32, "valid": 4, "test": 4}
        assert found.candidates_per_document == 3
        tests.append(rows_of(tmp_path / name, ["test"]))
    assert tests[0] == tests[1] != tests[2]
    assert len({row["id"].partition("#")[0] for row in tests[0]}) == 2
    assert all(row["candidates"] == sorted(row["candidates"]) for row in rows_of(tmp_path / "a"))
    assert len(list(blanks.Dataset(tmp_path / "a" / "train.jsonl"))) == 32


def test_prepare_never_harms_a_folder(tmp_path, table):
    (tmp_path / "page.md").write_text("No links.")
    before = sorted(tmp_path.iterdir())
    with pytest.raises(GuesstwoError, match="exists already"):
        blanks.prepare(tmp_path / "page.md", table, tmp_path)
    with pytest.raises(GuesstwoError, match="found no document"):
        blanks.prepare(tmp_path / "page.md", table, tmp_path / "new")
    assert sorted(tmp_path.iterdir()) == before


def test_the_released_format(tmp_path, caplog, blanks_command):
    (tmp_path / "entities.txt").write_text(
        f'{A}\tporto\thttp://example.org/P\tPorto\t"Porto" is a city. It is old.\n'
        f"{B}\triver\thttp://example.org/T\tTagus\tThe Tagus is a river.\n{C}\tx\thttp://example.org/X\tX\t\n"
    )
    pages = [
        f"In {A} , the {B} is n't {A} .",
        f"{A} " * 11,
        "Nothing .",
        f"See {C} .",
        "a" * 1_200_000,
        f"To {B}",
    ]
    (tmp_path / "corpus.txt").write_bytes("\n".join(pages).encode() + b"\n\xff " + A.encode())
    first, last = blanks.Dataset(tmp_path / "corpus.txt")
    assert (first.text, first.answers) == ("In **blank**, the **blank** isn't **blank**.", (0, 1, 0))
    assert first.candidates[0].definition() == ['"', "porto", '"', "is", "a", "city", "."]
    assert last.id == 6
    assert "cannot be used: 3" in caplog.text
    assert 'row 4: the candidate "X" has no description' in caplog.text
    arguments = tmp_path / "corpus.txt", "--entities", tmp_path / "entities.txt", "-o", tmp_path / "data"
    status, out, _ = blanks_command("prepare", *arguments, "--json")
    assert (status, json.loads(out)["documents"]) == (0, 2)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": "___", "candidates": ["p"]}, "blanks 1, answers 0"),
        ({"text": "___", "candidates": ["p"], "answers": ["t"]}, '"t" is not among the candidates'),
        ({"text": "none", "answers": ["p"]}, "has no blanks"),
        ({"text": "___", "answers": ["n"]}, '"Nameless" has no description in'),
        ({"text": "___", "candidates": [["p"]], "answers": ["p"]}, "a candidate must be"),
        (
            {"text": "___", "candidates": [{"name": ["p"]}], "answers": ["p"]},
            'a candidate\'s "name" must be text',
        ),
    ],
)
def test_a_bad_row_stops_a_data_set(tmp_path, table, write_rows, row, message):
    with pytest.raises(GuesstwoError, match=f"rows.jsonl, row 1: .*{message}"):
        list(blanks.Dataset(write_rows(tmp_path / "rows.jsonl", [row]), table))
