import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from guesstwo import GuesstwoError, KnowledgeBase
from guesstwo.kb.evidence import Rating
from guesstwo.kb.store.knowledge import Knowledge


@pytest.mark.parametrize(
    ("a", "b", "scale", "greater", "basis"),
    [
        ("grapefruit", "orange", "sweetness", "orange", "stated"),
        ("Lemons", "a tangerine", "sweeter", "tangerine", "derived"),
        ("horse", "elephant", "light", "elephant", "quantity"),
        ("bunny", "mice", "weight", "rabbit", "quantity"),  # the figures overrule a chain
        ("lime", "berry 0", "sweet", "berry 0", "estimated"),
        ("horse", "lime", "sweet", None, None),
        ("lemon", "lime", "sweet", None, None),
        ("lemon", "lemons", "sweet", None, None),
    ],
)
def test_each_answer_names_its_basis(base, a, b, scale, greater, basis):
    verdict = base.compare(a, b, scale)
    assert (verdict.greater, verdict.basis) == (greater, basis)
    assert (0.5 <= verdict.confidence < 1 and verdict.evidence) if greater else verdict.reason


def test_a_derived_answer_quotes_each_link_and_is_less_sure(base):
    verdict = base.compare("lemon", "tangerine", "sweetness")
    assert [line.partition(":")[0] for line in verdict.evidence] == [
        "tangerine > orange", "orange > grapefruit", "grapefruit > lemon",
    ]  # fmt: skip
    assert verdict.confidence < base.compare("tangerine", "orange", "sweetness").confidence


def test_disagreement_and_model_written_figures_are_pointed_out(base):
    doubtful = base.compare("mouse", "hare", "weight")
    assert doubtful.basis == "stated" and doubtful.confidence == 0.5
    assert "quantity evidence disagrees" in doubtful.notes[0]
    assert "model-written" in base.compare("horse", "elephant", "weight").notes[0]
    assert not base.compare("horse", "hare", "weight").notes


def test_an_estimate_casts_doubt_on_a_sentence_but_does_not_overrule_it(make_base):
    names = [f"thing {number}" for number in range(12)]
    ratings = {Rating("size", name, number, "panel") for number, name in enumerate(names)}
    verdict = make_base(names, [("size", names[0], names[-1])], ratings=ratings).compare(*names[::11], "size")
    assert (verdict.greater, verdict.basis) == (names[0], "stated") and verdict.confidence < 0.7
    assert "estimated evidence disagrees" in verdict.notes[0]


def test_bases_and_aspects_narrow_the_evidence(base):
    assert base.compare("lemon", "tangerine", "sweetness", bases="stated").greater is None
    assert base.compare("lemon", "tangerine", "sweetness", bases=["estimated"]).basis == "estimated"
    assert base.compare("hare", "rabbit", "long").greater is None
    assert base.compare("hare", "rabbit", "long", aspect="Ear").greater == "hare"
    assert {(v.scale, v.aspect) for v in base.compare_all("hare", "rabbit")} == {
        ("length", "ears"),
        ("weight", None),
    }


def test_rank_follows_the_word(base):
    rows = base.rank("sweetness", "citrus")
    assert [row.name for row in rows][:3] == ["tangerine", "orange", "grapefruit"]
    assert [row.basis for row in rows][:2] == ["stated", "stated"]
    assert [row.name for row in base.rank("lighter", ["horse", "elephant", "rabbit"], top=2)] == [
        "rabbit",
        "horse",
    ]


def test_about_puts_what_is_its_own_first(base):
    about = base.about("lemons")
    assert str(about.frames[-1]) == "be fruit" and "not be sweet" in map(str, about.frames)
    assert about.scales[0].outranked_by == ("grapefruit",)


def test_an_overruled_claim_stays_on_view(base):
    [conflict] = base.conflicts()
    assert (conflict.greater, conflict.reason, len(conflict.against)) == ("grapefruit", "outvoted", 2)
    assert not list(base.conflicts("weight"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "lemmon", "lime"], 'Did you mean "lemon"?'),
        (["compare", "lemon", "lime", "--scale", "wieght"], 'Did you mean "weight"?'),
        (["compare", "lemon"], "name two things"),
        (["compare", "lemon", "lime", "--basis", "hunch"], 'no basis "hunch"'),
        (["rank", "--scale", "weight", "--among", "mamals"], 'Did you mean "mammal"?'),
        (["rank", "--scale", "length", "--aspect", "tail"], 'length of "tail"'),
        (["export", "-o", "out.xlsx"], "cannot tell a format"),
        (["export", "--min-confidence", "90"], "from 0 to 1"),
        (["draw", "--scale", "weight", "-o", "out.pdf"], ".svg or .png"),
        (["draw", "--scale", "weight", "--among", "citrus", "-o", "out.svg"], "nothing to draw"),
    ],
)
def test_bad_input_gets_one_clear_error(base, command, arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = command("kb", *arguments, "--model", base.path)
    assert (ran.status, ran.out) == (1, "") and message in ran.err
    assert not list(tmp_path.iterdir())


def test_a_file_gets_a_row_for_each_question(base, command, tmp_path):
    path = tmp_path / "asked.csv"
    path.write_text(
        "\ufeffMy questions\r\nA;B;Scale\r\nlemon;orange;sweeter\r\n"
        "\r\nNA;lime;sweet\r\nlime;lemon;woolly\r\n",
        "utf-8",
    )
    ran = command("kb", "compare", "--file", path, "--json", "--model", base.path)
    assert ran.status == 0
    assert [(row["id"], row["greater"]) for row in ran.rows] == [(1, "orange"), (2, None), (3, None)]
    assert '"NA"' in ran.rows[1]["reason"] and '"woolly"' in ran.rows[2]["reason"]


def test_a_bad_row_does_not_stop_the_others(base, command, tmp_path):
    path = tmp_path / "asked.jsonl"
    path.write_text('{"a": "lemon"}\n{oops\n{"id": "q", "a": "horse", "b": "hare"}\n')
    ran = command("kb", "compare", "--file", path, "--scale", "heavy", "--json", "--model", base.path)
    assert ran.status == 1
    assert ["error" in row for row in ran.rows] == [True, True, False] and ran.rows[2]["greater"] == "horse"


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["compare", "lemon", "orange"], "sweetness: orange > lemon (derived"),
        (["rank", "--scale", "sweet"], "tangerine"),
        (["about", "hare"], "3 to 5 kg (farm.csv)"),
        (["scales", "--aspects"], "length of ears"),
        (["categories"], "citrus, berry"),
        (["conflicts"], "grapefruit > orange is overruled"),
        (["suggest", "--among", "citrus"], "lime"),
    ],
)
def test_every_listing_has_a_screen_form_and_a_json_form(base, command, arguments, shown):
    assert shown in command("kb", *arguments, "--model", base.path).out
    assert command("kb", *arguments, "--model", base.path, "--json").rows


def test_threads_share_one_knowledge_base(base):
    shared, pairs = KnowledgeBase(base.path), [(a, b) for a in base.things() for b in base.things()]
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda pair: shared.compare_all(*pair), pairs))
    assert found == [base.compare_all(*pair) for pair in pairs]


def test_a_question_loads_no_heavy_library(base):
    script = (
        "import sys; from guesstwo.cli.main import main;"
        f"main(['kb', 'compare', 'lemon', 'orange', '--scale', 'sweeter', '--model', {str(base.path)!r}]);"
        "print({'numpy', 'networkx', 'spacy', 'pint', 'pandas', 'onnxruntime'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_a_newer_or_damaged_file_is_refused(base, tmp_path):
    path = shutil.copy(base.knowledge.database.path, tmp_path / "newer.sqlite")
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(GuesstwoError, match="Upgrade guesstwo"):
        Knowledge(path).scales()
    path.write_text("not a database")
    with pytest.raises(GuesstwoError, match="Restore or rebuild"):
        Knowledge(path).scales()


def test_the_bundled_knowledge_answers_everyday_questions():
    bundled = KnowledgeBase()
    for greater, lesser, scale in (
        ("shark", "goldfish", "danger"),
        ("rocket", "snail", "loud"),
        ("honey", "beef", "sweet"),
    ):
        verdict = bundled.compare(lesser, greater, scale)
        assert verdict.greater == greater and "model-written" in " ".join(verdict.notes)
    assert bundled.compare("hammer", "lemon", "sweet").greater is None
    assert sum(1 for _ in bundled.orderings()) >= 4000
