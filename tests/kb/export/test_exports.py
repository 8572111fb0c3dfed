import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
import rdflib
from defusedxml import ElementTree
from matplotlib.image import imread

from guesstwo import GuesstwoError, KnowledgeBase
from guesstwo.kb.export.formats import FORMATS
from guesstwo.kb.export.markup import printable

G = rdflib.Namespace("urn:guesstwo:")


def load(path, format, table="orderings"):
    """The rows, by the library that the format's users would use."""
    if format == "csv":
        return pd.read_csv(path, keep_default_na=False).replace("^'=", "=", regex=True).to_dict("records")
    if format == "jsonl":
        return pd.read_json(path, lines=True).to_dict("records")
    if format == "sqlite":
        with closing(sqlite3.connect(path)) as database:
            return pd.read_sql(f"SELECT * FROM {table}", database).to_dict("records")
    if format == "graphml":
        return [data for *_, data in nx.read_graphml(path).edges(data=True)]
    if format == "turtle":
        graph = rdflib.Graph().parse(path, format="turtle")
        nodes = graph.subjects(rdflib.RDF.type, rdflib.RDF.Statement)
        return [
            {key.removeprefix(G): str(value) for key, value in graph.predicate_objects(node)}
            for node in nodes
        ]
    return [json.loads(line.split("\t")[4]) for line in path.read_text(encoding="utf-8").splitlines()]


def pairs(verdicts):
    return {(verdict.greater, verdict.lesser): verdict.basis for verdict in verdicts}


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_loads_with_awkward_names_intact_and_repeats(awkward, tmp_path, format):
    first, second, frames = (tmp_path / f"{name}{FORMATS[format]}" for name in "abc")
    assert awkward.export(first, format) == KnowledgeBase(awkward.path).export(second, format) == 10
    assert first.read_bytes() == second.read_bytes()
    kept = printable if format == "graphml" else str
    found = {(row["greater"], row["lesser"]): row["basis"] for row in load(first, format)}
    assert found == {(kept(a), kept(b)): basis for (a, b), basis in pairs(awkward.orderings()).items()}
    awkward.export_frames(frames, format)
    assert {row["value"] for row in load(frames, format, "frames")} == set(map(kept, awkward.things()))


def test_no_csv_cell_is_a_formula(awkward, command):
    ran = command("kb", "export", "--model", awkward.path)
    assert "HYPERLINK" in ran.out and not re.search(r'(^|,)"?=', ran.out, re.MULTILINE)


def test_conceptnet_rows_have_its_shape(base, tmp_path):
    base.export(tmp_path / "a.tsv", "conceptnet", license="cc:by/4.0")
    rows = {line.split("\t")[0]: line.split("\t") for line in (tmp_path / "a.tsv").read_text().splitlines()}
    _, relation, start, end, info = rows["/a/[/r/SweeterThan/,/c/en/orange/,/c/en/lemon/]"]
    assert (relation, start, end) == ("/r/SweeterThan", "/c/en/orange", "/c/en/lemon")
    assert {"dataset", "sources", "weight"} <= json.loads(info).keys() and json.loads(info)[
        "license"
    ] == "cc:by/4.0"
    assert "/a/[/r/HasLongerEarsThan/,/c/en/hare/,/c/en/rabbit/]" in rows


def test_the_default_is_the_papers_lattice_and_filters_narrow_it(base):
    assert set(pairs(base.orderings()).values()) == {"stated", "derived"}
    assert [verdict.aspect for verdict in base.orderings("long")] == ["ears"]
    assert not list(base.orderings("long", aspects=False))
    assert set(pairs(base.orderings("sweet", reduced=True)).values()) == {"stated"}
    assert pairs(base.orderings("sweet", ["tangerine", "lemon"], reduced=True)) == {
        ("tangerine", "lemon"): "derived"
    }
    assert set(pairs(base.orderings("sweet", min_confidence=0.9))) == {
        ("tangerine", "orange"),
        ("grapefruit", "lemon"),
    }


@pytest.mark.parametrize("bases", ["all", "quantity", "estimated", "stated,estimated", "derived,quantity"])
@pytest.mark.parametrize("scale", ["sweetness", "weight"])
def test_an_export_says_what_compare_says(base, scale, bases):
    asked = [(a, b, scale) for a in base.things() for b in base.things() if a < b]
    expected = pairs(verdict for verdict in base.compare_many(asked, bases=bases) if verdict.greater)
    exported = list(base.orderings(scale, bases=bases))
    assert pairs(exported) == expected and len(exported) == len(expected)


def test_reduced_ranges_imply_the_rest(base):
    closed, reduced = (
        nx.DiGraph(list(pairs(base.orderings("weight", bases="quantity", reduced=r)))) for r in (False, True)
    )
    assert set(reduced.edges) == set(nx.transitive_reduction(closed).edges)


def test_a_failed_export_leaves_the_old_file(base, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.csv").write_text("old")
    monkeypatch.setattr("guesstwo.kb.export.formats.of_ordering", fail)
    with pytest.raises(GuesstwoError, match="No space left"):
        base.export(tmp_path / "a.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with pytest.raises(GuesstwoError, match="knowledge base itself"):
        base.export(base.knowledge.database.path)


def test_a_drawing_keeps_names_as_text(awkward, tmp_path):
    diagram = awkward.diagram("size")
    groups = ElementTree.fromstring(diagram.svg()).findall("{*}g")
    assert {g.get("data-name") for g in groups if g.get("class") == "node"} == set(
        map(printable, awkward.things())
    )
    assert sum(g.get("data-basis") == "stated" for g in groups) == 4
    diagram.save(tmp_path / "a.png")
    assert imread(Path(tmp_path / "a.png")).std() > 0.02


def test_a_diagram_runs_downward_and_no_boxes_overlap():
    diagram = KnowledgeBase().diagram("size", "animal", most=80)
    nodes = {node.name: node for node in diagram.nodes}
    assert len(nodes) > 40
    assert all(nodes[link.greater].y < nodes[link.lesser].y and link.evidence for link in diagram.links)
    for a in diagram.nodes:
        assert 0 < a.x - a.width / 2 < a.x + a.width / 2 < diagram.width and a.y < diagram.height
        assert all(
            abs(a.x - b.x) > (a.width + b.width) / 2 or abs(a.y - b.y) > 26
            for b in diagram.nodes
            if b is not a
        )
