"""No command destroys what a user stored."""

import io
import pickle
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

import guesstwo
from guesstwo import Entity, KnowledgeBase, blanks
from guesstwo.kb.store import schema
from guesstwo.kb.support.storage import atomic_path

pytestmark = pytest.mark.usefixtures("released")

TRAIN = ["train", "corpus.csv", "--entities", "things.csv", "--solver", "tfidf"]
ADD = ["add", "oboe", "It is a woodwind instrument."]
LEARN = ["kb", "learn", "notes.txt"]
EXPORT = ["kb", "export", "--model", "model"]
EVALUATE = ["evaluate", "corpus.csv", "--model", "trained", "--solver", "random"]


@pytest.fixture
def refused(command, contents):
    def check(cause, *arguments):
        before, ran = contents("."), command(*arguments)
        assert (ran.status, ran.err.count("error:")) == (1, 1)
        assert cause in ran.err
        assert contents(".") == before

    return check


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize("folder", ["model", "learned", "knowledge"])
def test_training_refuses_to_discard_what_the_first_release_added_or_learned(refused, folder):
    refused("would discard", *TRAIN, "--quantities", "weights.csv", "-o", folder)


def test_the_first_releases_tables_must_be_given_again(refused, command):
    refused("would discard", *TRAIN, "-o", "trained")
    assert command(*TRAIN, "--quantities", "weights.csv", "-o", "trained").status == 0
    assert command(*TRAIN, "-o", "trained").status == 0


@pytest.mark.parametrize("change", [ADD, LEARN, ["kb", "learn", "--quantities", "weights.csv"]])
def test_training_refuses_to_discard_later_work(refused, command, change):
    guesstwo.train("corpus.csv", "new", entities="things.csv")
    assert command(*change, "-o", "new").status == 0
    refused("would discard", *TRAIN, "-o", "new")


def test_training_mends_a_damaged_model():
    parts = guesstwo.train("corpus.csv", "new", solvers=["tfidf"]).stored.parts
    (parts / "knowledge.sqlite").unlink()
    assert len(guesstwo.train("corpus.csv", "new", solvers=["tfidf"]).knowledge.names) == 7


@pytest.mark.parametrize("locked", [True, False])
@pytest.mark.parametrize(
    ("arguments", "folder"),
    [(TRAIN, "model"), (ADD, "model"), (LEARN, "knowledge"), (["blanks", "train", "data.jsonl"], "blanks")],
)
def test_a_folder_without_its_manifest_is_left_alone(refused, arguments, folder, locked):
    Path(folder, "manifest.json").unlink()
    if locked:
        Path(folder, ".lock").touch()
    refused("has lost its manifest.json", *arguments, "-o", folder)


def test_parts_that_an_older_manifest_does_not_name_are_left_alone(refused, command):
    guesstwo.train("corpus.csv", "new", solvers=["random"])
    older = Path("new/manifest.json").read_bytes()
    assert command("kb", "learn", "--quantities", "weights.csv", "-o", "new").status == 0
    Path("new/manifest.json").write_bytes(older)
    refused("belongs to other parts", *TRAIN, "-o", "new")


@pytest.mark.parametrize(
    "arguments", [[*EXPORT, "-o"], [*EXPORT, "--format", "csv", "-o"], [*EVALUATE, "--csv"]]
)
@pytest.mark.parametrize("table", ["customers (name)", "orderings (name, dataset)"])
def test_someones_database_is_left_alone(refused, arguments, table):
    sql("my.db", f"CREATE TABLE {table}")
    refused("Name another file", *arguments, "my.db")


@pytest.mark.parametrize("format", ["sqlite", "csv", "jsonl"])
def test_a_database_of_another_kind_is_left_alone(refused, format):
    Path("my.db").write_bytes(b"\x9c\x11\x80\x07\xe2\x4a\x33\x01DUCK" + bytes(100))
    refused("not an earlier export", *EXPORT, "--format", format, "-o", "my.db")


def test_an_earlier_export_is_replaced_unless_it_was_built_on(refused, command):
    assert command(*EXPORT, "--frames", "-o", "export.sqlite").status == 0
    assert command(*EXPORT, "-o", "export.sqlite").status == 0
    sql("export.sqlite", "CREATE VIEW mine AS SELECT greater FROM orderings")
    refused("not an earlier export", *EXPORT, "-o", "export.sqlite")


@pytest.mark.parametrize(
    "arguments",
    [
        [*EXPORT, "-o", "kept.csv"],
        [*EXPORT, "-o", "export.sqlite"],
        ["kb", "draw", "--scale", "size", "--model", "model", "-o", "kept.svg"],
        [*EVALUATE, "--csv", "kept.csv"],
        [*EVALUATE, "--predictions", "kept.jsonl"],
        [*EVALUATE, "--plot", "kept.png"],
        [*LEARN, "-o", "model"],
    ],
)
def test_a_read_only_file_is_left_alone(refused, arguments):
    path = Path("model/manifest.json" if arguments[-1] == "model" else arguments[-1])
    path.touch()
    path.chmod(0o444)
    refused("read-only", *arguments)


def test_an_open_model_outlives_its_folders_rewriting():
    model = guesstwo.load("model")
    guesstwo.add(Entity("oboe", description="It is a woodwind instrument."), "model")
    assert len(list(Path("model").glob("parts-*"))) == 1
    assert model.solve("X is yellow and sour. Y has a mane.", explain=True).x == "lemon"
    assert (len(model.catalogue), len(model.pairs), model.knowledge.find("oboe")) == (8, 6, None)


def test_a_part_that_is_deleted_while_it_is_read_is_read_again():
    def reader(parts):
        shutil.rmtree("model", ignore_errors=True)
        return (parts / "entities.jsonl").read_bytes()

    assert b"kiwano" in guesstwo.load("model").stored.read(reader)


def test_an_open_blanks_model_outlives_its_folder():
    model = pickle.loads(pickle.dumps(blanks.load("blanks")))
    shutil.rmtree("blanks")
    candidates = {"Ulm": "Ulm is a town with a market.", "Keats": "Keats was a poet who wrote odes."}
    assert model.solve("They moved to ___ last year.", candidates).answers == ["Ulm"]


def test_a_killed_runs_draft_is_removed_and_a_live_ones_is_not():
    code = (
        "import os; from guesstwo.kb.support.storage import atomic_path\n"
        "with atomic_path('out/a.csv') as draft: draft.write_text('half'); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert len(list(Path("out").iterdir())) == 1
    with atomic_path("out/b.csv") as draft:
        draft.write_text("whole")
        KnowledgeBase("model").export("out/c.csv")
    assert sorted(path.name for path in Path("out").iterdir()) == ["b.csv", "c.csv"]


def test_a_windows_share_is_a_path_to_sqlite(monkeypatch):
    path = next(Path("knowledge").resolve().glob("*/knowledge.sqlite"))
    if path.drive:
        pytest.skip("needs a system on which //a/b is /a/b")
    monkeypatch.setattr(Path, "as_uri", lambda self: PureWindowsPath(f"/{self}").as_uri())
    assert not path.as_uri().startswith("file:///")
    assert schema.Database(path).rows("SELECT count(*) FROM things") == [(4,)]


def test_standard_output_gets_a_files_bytes_on_windows_too(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n"))
    for path in ("-", "file.csv"):
        KnowledgeBase("model").export(path)
    assert sys.stdout.buffer.getvalue() == Path("file.csv").read_bytes()


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
@pytest.mark.parametrize("rest", ["kb scales >&-", "kb export -o - --model model <&- >&- 2>&-"])
def test_closed_streams_end_quietly(rest):
    ran = subprocess.run(["sh", "-c", f'"$0" -m guesstwo {rest}', sys.executable], capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_a_script_may_have_its_own_kb_and_solvers():
    for name in ("kb", "solvers"):
        Path(f"{name}.py").write_text("MINE = True")
    Path("script.py").write_text(
        "import kb, solvers, guesstwo\n"
        "print(kb.MINE, solvers.MINE, guesstwo.load('model').solve('X is yellow and sour. Y has a mane.').x)"
    )
    ran = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert ran.stdout == "True True lemon\n", ran.stderr
