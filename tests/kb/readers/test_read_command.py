import pytest

import guesstwo


def test_a_paragraph_for_a_person(command):
    ran = command("read", "X is red and weighs 2 to 3 kg. Y has longer ears.")
    assert ran.status == 0
    assert "X: be red" in ran.out
    assert "Y > X in length (ears)" in ran.out
    assert "X = 2 to 3 kg in weight" in ran.out


def test_json(command):
    [row] = command("read", "X is as big as Y.", "--json").rows
    assert row["comparisons"] == [
        {"scale": "size", "greater": None, "aspect": None, "sentence": "X is as big as Y."}
    ]


def test_a_bad_row_does_not_stop_the_batch(command, tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text(
        '{"id": "a", "text": "X is red."}\n{oops\n{"text": "Hello."}\n{"id": "d", "text": "Y flies."}\n'
    )
    ran = command("read", "--file", path, "--json")
    assert ran.status == 1
    assert [(row["id"], "error" in row) for row in ran.rows] == [
        ("a", False),
        (2, True),
        (3, True),
        ("d", False),
    ]
    assert "rows.jsonl, row 3: the text mentions neither X nor Y" in ran.rows[2]["error"]
    assert ran.rows[3]["frames"][0]["predicate"] == "fly"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "empty"),
        (["An x-ray."], "neither X nor Y"),
        (["X " * 6000], "limit"),
        ([], "either a paragraph or --file"),
        (["X is red.", "--trips-url", "http://127.0.0.1:1/"], "--reader trips"),
        (["X is red.", "--reader", "trips", "--trips-url", "nonsense"], "must look like"),
        (["X is red.", "--reader", "trips", "--trips-url", ""], "must look like"),
    ],
)
def test_bad_input(command, arguments, message):
    ran = command("read", *arguments)
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err


def test_read_many_gives_errors_in_place():
    first, second = guesstwo.read_many(["", "X is louder."])
    assert isinstance(first, guesstwo.GuesstwoError)
    assert second.comparisons[0].scale == "loudness"


def test_read_many_refuses_a_lone_paragraph():
    with pytest.raises(guesstwo.GuesstwoError, match="list of paragraphs"):
        guesstwo.read_many("X is red.")
