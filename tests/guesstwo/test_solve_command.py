import subprocess
import sys

import pytest

WHEELS = "X has two wheels, pedals and a chain. Y has a petrol engine, four doors and a steering wheel."


def test_one_paragraph(command):
    ran = command("solve", WHEELS, "--explain")
    assert ran.status == 0
    assert ran.out.startswith("X = bicycle, Y = car")
    assert "Why X is bicycle" in ran.out


def test_a_bad_row_gets_an_error_and_the_others_answers(command, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text(
        f'id,text,choices\na,"{WHEELS}",\nb,No letters here.,\nc,"{WHEELS}",trucks;Tricycle\nd,X,cat\n'
    )
    ran = command("solve", "--file", path, "--json", "--top", 2)
    a, b, c, d = ran.rows
    assert ran.status == 1
    assert (a["id"], a["x"], a["y"], len(a["alternatives"])) == ("a", "bicycle", "car", 1)
    assert b.keys() == {"id", "error"}
    assert b["error"].startswith(f"{path}, row 3: the text mentions neither X nor Y")
    assert c["x"] == "tricycle"
    assert d["error"].startswith(f"{path}, row 5: choices must be two names.")


def test_rows_before_a_fatal_one_are_still_answered(command, tmp_path):
    path = tmp_path / "rows.txt"
    path.write_text(f"{WHEELS}\n\n{WHEELS}\n\n" + "X" * 1_000_001)
    ran = command("solve", "--file", path, "--json")
    assert (ran.status, [row["x"] for row in ran.rows]) == (1, ["bicycle"] * 2)
    assert "row 5" in ran.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "the text is empty"),
        (["An x-ray is X-shaped."], "neither X nor Y"),
        (["X is red. " * 2000], "the limit is 10,000"),
        ([WHEELS, "--choices", "car", "Cars"], "the same thing"),
        ([WHEELS, "--choices", "lemmon", "car", "--solver", "semantic"], 'Did you mean "lemon"?'),
        ([WHEELS, "--solver", "hybird"], 'Did you mean "hybrid"?'),
        ([WHEELS, "--model", "nowhere"], "there is no such folder"),
        (["--file", "nowhere.csv"], "nowhere.csv: cannot read it"),
        ([], "either a paragraph or --file"),
    ],
    ids=range(9),
)
def test_bad_input_gets_one_line(command, arguments, cause):
    ran = command("solve", *arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert cause in ran.err


def test_help_imports_no_heavy_library():
    code = "import sys; from guesstwo.cli.main import build_parser; build_parser(); print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "spacy", "xgboost", "torch", "pandas", "networkx"} & set(imported.split())


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "guesstwo", "solve", "--file", "-", "--json"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        process.stdin.write(WHEELS.encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_solving_imports_neither_pytorch_nor_scikit_learn():
    code = f"import sys; from guesstwo.cli.main import main; main(['solve', {WHEELS!r}]); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"spacy", "xgboost", "torch", "sklearn"} & set(printed.split()) == {"spacy"}
