import csv
import json

import pytest

import guesstwo
from guesstwo.cli.main import main
from guesstwo.corpus import read_corpus
from guesstwo.evaluation.runner import System, measure
from guesstwo.evaluation.statistics import Change, Rate, mcnemar, wilson
from guesstwo.solvers.base import Answer

CHERRY_LEMON = "X is red and glossy. Y is yellow and sour."


@pytest.fixture
def run(orchard_model, capsys):
    def command(*args):
        status = main([*map(str, args), "--model", str(orchard_model.path)])
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def mixed(tmp_path, write_rows):
    """Every row reads as cherry and lemon."""
    pairs = [("Cherries", "lemon"), ("plum", "lemon"), ("lemon", "cherry"), ("cherry", "yuzu")]
    return write_rows(tmp_path / "mixed.jsonl", ({"x": x, "y": y, "text": CHERRY_LEMON} for x, y in pairs))


def test_statistics_against_known_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert str(Rate(0, 20)) == "0.0 (0.0-16.1)"
    assert (str(Rate(0, 0)), Rate(0, 0).record("exact")["exact"]) == ("-", None)
    assert mcnemar([0] * 9 + [1, 1], [1] * 9 + [0, 1]) == Change(9, 1, pytest.approx(22 / 1024))
    assert mcnemar([1, 0], [1, 0]) == Change(0, 0, 1.0)


def test_each_measure_and_things_outside_the_catalogue(orchard_model, mixed, caplog):
    [result] = guesstwo.evaluate(mixed, "semantic", model=orchard_model)
    marks = [(p.exact, p.subcategory, p.category, p.seen, p.known) for p in result.predictions]
    assert marks == [(1, 1, 1, 1, 1), (0, 1, 1, 0, 1), (0, 0, 1, 1, 1), (0, 0, 0, 0, 0)]
    assert [p.binary for p in result.predictions] == [True, True, False, False]
    record = result.record()
    assert [record[name] for name in ("exact", "seen_exact", "unseen_exact", "unknown_rows")] == [
        0.25,
        0.5,
        0,
        1,
    ]
    assert "1 of 4 rows" in caplog.text
    assert "yuzu" in caplog.text


def test_the_choices_do_not_leak_the_answer(orchard_model, write_rows, tmp_path):
    class TakesTheFirst:
        takes_unknown_choices = core_only = False

        def solve(self, questions, options):
            return [Answer(*(question.choices or ("plum", "peach")), 1.0) for question in questions]

    rows = ({"x": "cherry", "y": "lemon", "text": f"X is {n} and Y is not."} for n in range(200))
    examples = read_corpus(write_rows(tmp_path / "sorted.jsonl", rows))
    assert 0.4 < measure(System("first"), TakesTheFirst(), examples, orchard_model).binary.value < 0.6


def test_without_an_entities_file_there_are_no_class_figures(orchard, tmp_path):
    model = guesstwo.train(orchard / "valid.jsonl", tmp_path / "model", solvers=["tfidf"])
    record = guesstwo.evaluate(orchard / "valid.jsonl", "tfidf", model=model.path)[0].record()
    assert (record["exact"], record["subcategory"], record["category"]) == (1, None, None)


def test_each_paragraph_is_read_once(orchard_model, mixed, monkeypatch):
    read, read_many = [], orchard_model.reader.read_many
    monkeypatch.setattr(
        orchard_model.reader, "read_many", lambda texts: read_many(read.append(t) or t for t in texts)
    )
    assert len(guesstwo.ablate(mixed, "semantic", model=orchard_model)) == 3
    assert len(read) == 4


def test_evaluate_prints_and_writes(run, mixed, tmp_path):
    status, table, _ = run(
        "evaluate", mixed, "--solver", "semantic", "tfidf", "--predictions", tmp_path / "p.jsonl"
    )
    assert status == 0
    assert all(part in table for part in ("25.0 (4.6-69.9)", "Seen pairs", "Unseen pairs"))
    rows = [json.loads(line) for line in (tmp_path / "p.jsonl").read_text().splitlines()]
    assert [(row["solver"], row["x"]) for row in rows] == [("semantic", "cherry")] * 4 + [
        ("tfidf", "cherry")
    ] * 4


def test_ablate_counts_what_constraints_fix_and_break(run, write_rows, tmp_path):
    misleading = {"x": "lemon", "y": "cherry", "text": f"{CHERRY_LEMON} X is larger than Y."}
    file = write_rows(
        tmp_path / "rows.jsonl", [misleading] * 6 + [misleading | {"x": "cherry", "y": "lemon"}]
    )
    outputs = ["--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.svg"]
    _, out, _ = run("ablate", file, "--solver", "semantic", "--json", *outputs)
    rows = [json.loads(line) for line in out.splitlines()]
    assert [row["without"] for row in rows] == [None, "constraints", "closure"]
    assert (rows[1]["binary_fixed"], rows[1]["binary_broken"], rows[1]["binary_p"]) == (
        6,
        1,
        pytest.approx(0.125),
    )
    assert rows[1]["broken"] == 1
    assert [row["binary_fixed"] for row in csv.DictReader((tmp_path / "a.csv").read_text().splitlines())] == [
        "",
        "6",
        "0",
    ]
    plot = (tmp_path / "a.svg").read_text()
    assert "semantic without closure" in plot
    assert "McNemar" in run("ablate", file, "--solver", "semantic", *outputs)[1]
    assert (tmp_path / "a.svg").read_text() == plot


def test_one_command_gives_every_system_of_the_paper(run, orchard, own_cache):
    pytest.importorskip("torch")
    settings = ["epochs=1", "units=8", f"text={orchard}/prose.txt", f"vectors={orchard}/vectors.txt"]
    command = ["evaluate", orchard / "valid.jsonl", "--paper", *(f"--set={setting}" for setting in settings)]
    rows = [json.loads(line) for line in run(*command, "--json")[1].splitlines()]
    systems = ["cbow-wikipedia", "cbow", "encoder-decoder", "cnn", "semantic without constraints", "semantic"]
    assert [row["solver"] for row in rows] == ["random", *systems]
    cached = {path: path.stat().st_mtime_ns for path in own_cache.glob("*/*")}
    assert "other data" in run(*command)[1]
    assert {path: path.stat().st_mtime_ns for path in own_cache.glob("*/*")} == cached != {}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["evaluate", "--solver", "semantik"], 'Did you mean "semantic"'),
        (["evaluate", "--solver", "semantic", "--set", "round=2"], 'Did you mean "rounds"'),
        (["evaluate", "--paper", "--solver", "tfidf"], "chooses the systems itself"),
        (["evaluate", "--plot", "chart.gif"], "must end in"),
        (["evaluate", "--csv", "."], "is a folder"),
        (["evaluate", "rows.csv", "--csv", "./rows.csv"], "would be overwritten"),
        (["evaluate", "absent.csv", "--solver", "tfidf"], "absent.csv: cannot read it"),
        (["ablate", "--solver", "tfidf"], "nothing to switch off"),
    ],
)
def test_bad_commands(run, args, message):
    status, out, error = run(*args)
    assert (status, out) == (1, "")
    assert message in error
