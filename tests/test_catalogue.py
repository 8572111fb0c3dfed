"""The invariants of the catalogue's data files, and the script that adds to them."""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.names import identity, split_sense

ROOT = Path(__file__).parent.parent
HEADER = "name,subcategory,category,aliases,rivals,wordnet,sets,description"


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def items(cell):
    return cell.split(";") if cell else []


@pytest.fixture(scope="module")
def core():
    return table(ROOT / "data/entities.csv")


@pytest.fixture(scope="module")
def wide():
    return table(ROOT / "data/catalogue.csv")


@pytest.fixture(scope="module")
def things(core, wide):
    return {row["name"]: row for row in core + wide}


@pytest.fixture(scope="module")
def paragraphs():
    return lines(ROOT / "data/rivals.jsonl")


def test_the_core_set_keeps_its_size(core):
    assert len(core) == 977
    assert len({row["subcategory"] for row in core}) == 55
    assert len({row["category"] for row in core}) == 15


def test_both_tables_have_the_same_columns_and_their_own_set(core, wide):
    assert ",".join(core[0]) == ",".join(wide[0]) == HEADER
    assert {row["sets"] for row in core} == {"core"}
    assert {row["sets"] for row in wide} == {"wide"}
    assert len(Catalogue.read(ROOT / "data/catalogue.csv")) == len(wide)


def test_no_two_names_differ_by_case_alone(core, wide):
    counts = Counter(identity(row["name"]) for row in core + wide)
    assert [name for name, count in counts.items() if count > 1] == []


def test_no_wide_things_alias_is_another_things_name(things, wide):
    owners = {identity(name): name for name in things}
    aliases = [(row["name"], alias) for row in wide for alias in items(row["aliases"])]
    assert [(name, alias) for name, alias in aliases if owners.get(identity(alias), name) != name] == []


def test_a_name_without_its_sense_is_a_name_or_an_alias(things):
    names = set(map(identity, things))
    for name, row in things.items():
        short = identity(split_sense(name)[0])
        assert short in names or short in map(identity, items(row["aliases"])), name


def test_every_rival_names_another_row_once(things):
    for name, row in things.items():
        rivals = items(row["rivals"])
        assert all(rival in things and rival != name for rival in rivals), name
        assert len(set(rivals)) == len(rivals), name


def test_a_subcategory_lies_in_one_category(things):
    families = {(row["subcategory"], row["category"]) for row in things.values()}
    assert all(subcategory and category for subcategory, category in families)
    assert len(families) == len(dict(families))


def test_wordnet_identifiers_are_of_nouns(things):
    assert all(re.fullmatch(r"(\d{8}-n)?", row["wordnet"]) for row in things.values())
    assert things["lion"]["wordnet"] == "02129165-n"


def test_paragraphs_are_on_rivals_that_are_not_both_core(things, paragraphs):
    for row in paragraphs:
        x, y = things[row["x"]], things[row["y"]]
        assert row["y"] in items(x["rivals"]) and row["x"] in items(y["rivals"]), row["id"]
        assert "wide" in (x["sets"], y["sets"]), row["id"]


def test_paragraphs_are_masked_and_come_once(paragraphs):
    assert (
        len({row["id"] for row in paragraphs}) == len({row["text"] for row in paragraphs}) == len(paragraphs)
    )
    for row in paragraphs:
        assert re.search(r"\bXs?\b", row["text"]) and re.search(r"\bYs?\b", row["text"]), row["id"]
        text = identity(row["text"])
        for name in (identity(split_sense(row[slot])[0]) for slot in "xy"):
            assert name not in text or not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text), row["id"]


CORE = """\
heron,wading bird,animal,,,,core,A tall grey wading bird that spears fish in shallow water.
stork,wading bird,animal,,,,core,A large white wading bird that nests on roofs.
turkey,fowl,animal,,,,core,A large farm bird with a fan tail that gobbles.
shrimp,crustacean,animal,prawn,,,core,A small swimming crustacean that is eaten as seafood.
"""
THINGS = """\
crane (machine) | | lifting machine | machine | hoist | A tall machine that lifts loads on building sites.
crane (bird) | | wading bird | bird | heron;egret | A tall wading bird that dances and bugles.
heron | hern | wading bird | animal | crane | A grey wading bird that stands in water to spear fish.
Turkey | | country | place | Greece | A republic between Europe and Asia whose capital is Ankara.
"""
PAIRS = """\
stork | heron | X nests on roofs, while Y spears fish.
stork | crane | X is a wading bird that clatters its bill, while Y is a bird that dances and bugles.
stork | crane | X is a wading bird that clatters its bill, while Y is a bird that dances and bugles.
egret | heron | X is a white heron, and Y is grey.
egret | stork | X is white all over.
prawn | shrimp | X has claws on three pairs of legs, and Y on two.
"""


def merge(folder, things=THINGS):
    (folder / "things.txt").write_text(things, encoding="utf-8")
    (folder / "pairs.txt").write_text(PAIRS, encoding="utf-8")
    options = ["--data", ".", "--things", "things.txt", "--pairs", "pairs.txt"]
    command = [sys.executable, ROOT / "scripts/merge_catalogue.py", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def stored(folder):
    return [(folder / name).read_bytes() for name in ("entities.csv", "catalogue.csv", "rivals.jsonl")]


@pytest.fixture
def data(tmp_path):
    (tmp_path / "entities.csv").write_text(f"{HEADER}\n{CORE}", encoding="utf-8")
    (tmp_path / "catalogue.csv").write_text(
        f"{HEADER}\nhoist,lifting machine,machine,,,,wide,It lifts loads.\n"
    )
    (tmp_path / "rivals.jsonl").write_text(
        '{"id": "rivals-1", "x": "hoist", "y": "stork", "text": "X, Y."}\n'
    )
    return tmp_path


def test_merging_follows_the_rules_and_can_be_repeated(data):
    assert merge(data).returncode == 0
    rows = {row["name"]: row for row in table(data / "entities.csv") + table(data / "catalogue.csv")}
    assert rows["heron"]["description"] == "A tall grey wading bird that spears fish in shallow water."
    assert rows["heron"]["aliases"] == "hern"
    assert items(rows["heron"]["rivals"])[:2] == ["stork", "crane (bird)"]
    assert rows["crane (bird)"]["category"] == "animal"
    assert rows["Turkey (country)"]["rivals"] == "Greece"
    assert (rows["egret"]["subcategory"], rows["egret"]["description"]) == ("wading bird", "")
    assert rows["shrimp"]["aliases"] == "prawn"
    pairs = [(row["x"], row["y"]) for row in lines(data / "rivals.jsonl")]
    assert pairs[1:] == [("stork", "crane (bird)"), ("prawn", "shrimp")]
    first = stored(data)
    assert merge(data).returncode == 0
    assert stored(data) == first


def test_a_bad_line_is_named_and_nothing_changes(data):
    before = stored(data)
    result = merge(data, THINGS + "ibis | a wading bird\n")
    assert result.returncode == 1
    assert result.stderr == 'error: things.txt, line 5: 2 fields parted by "|", not 6.\n'
    assert stored(data) == before
