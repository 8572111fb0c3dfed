import gzip
import re
import shutil
import subprocess
import sys

import pytest

import guesstwo
from guesstwo import GuesstwoError, KnowledgeBase
from guesstwo.kb.extraction import workers
from guesstwo.kb.extraction.extractor import Claim, find_claims
from guesstwo.kb.extraction.sentences import Passage, has_cue, paragraphs, sentences

FINDINGS = {
    "Ravens are larger than crows.": ["size: raven > crow"],
    "Rust is faster than Python.": ["speed: Rust > Python"],
    "Crows are bigger than jays but smaller than eagles.": ["size: crow > jay", "size: eagle > crow"],
    "Gold costs more than silver.": ["price: gold > silver"],
    "Hippos weigh more than horses and zebras.": [
        "weight: hippopotamus > horse",
        "weight: hippopotamus > zebra",
    ],
    "The kestrel is smaller than the buzzard.": ["size: buzzard > kestrel"],
    "Ponies are not as tall as horses.": ["height: horse > pony"],
    "Whales outweigh elephants.": ["weight: whale > elephant"],
    "A moose is three times the size of a deer.": ["size: moose > deer"],
    "Compared to wolves, foxes are small.": ["size: wolf > fox"],
    "Hares have longer ears than rabbits.": ["length of ears: hare > rabbit"],
    "Tigers, which live in Asia, are heavier than leopards.": ["weight: tiger > leopard"],
    "Geese are louder than ducks, and ducks are louder than swans.": [
        "loudness: goose > duck",
        "loudness: duck > swan",
    ],
    "In fact, Oslo (the capital) is colder than Bergen.": ["temperature: Bergen > Oslo"],
    "Jupiter is larger than Saturn.": ["size: jupiter > saturn"],
    "Turkey is larger than Greece.": ["size: Turkey > Greece"],
    "C++ is older than Node.js.": ["age: C++ > Node.js"],
    "Oslo has lower crime than Bergen.": ["crime: Bergen > Oslo"],
    "Canada is colder than U.S. towns.": [],
    "For Plato, justice is better than wealth.": [],
    "She tried to prove that moths are faster than wasps.": [],
    "Is a cat smarter than a dog?": [],
    "I wish cats were smarter than dogs.": [],
    "If mice were larger than rats, we would know.": [],
    "Mice would be larger than rats.": [],
    "Tea may be hotter than milk.": [],
    "Rats are not larger than cats.": [],
    "Cats are no faster than dogs.": [],
    "It is not true that toads are faster than frogs.": [],
    "Nobody has shown that toads are slower than newts.": [],
    "Some people believe that bats are heavier than owls.": [],
    "Bats are louder than owls, some say.": [],
    "The nests of wrens are warmer than igloos.": [],
    "The comet is smaller than Ceres.": [],
    "Bergen is larger than the valley.": [],
    "The sun is larger than Jupiter.": ["size: sun > jupiter"],
    "The song is longer than the album.": [],
    "The gadget is louder than a drill.": [],
    "Volvo has higher accident rates than Saab.": [],
    "Habaneros are hotter than poblanos.": ["spiciness: habanero > poblano"],
    "Ovens are hotter than kettles.": ["temperature: oven > kettle"],
    "Titan has a greater volume than Io.": [],
    "The valley is wider than Lake Garda.": [],
    "Crates of figs, dates and plums are heavier than sacks.": [],
    "He ate as though turnips were sweeter than pears.": [],
    "The blue whale is heavier than Diplodocus.": ["weight: blue whale > Diplodocus"],
    "Finland is more forest than field.": [],
    "Cyclists have more upper and lower back pain than runners.": [],
    "Mummy is older than Daddy.": [],
    "Oslo is closer than Bergen.": [],
    "Males are larger than females.": [],
    "The dog was faster than the car.": [],
    "Owls eat mice rather than seeds.": [],
}


def shown(statements):
    """Without senses, which depend on the bundled catalogue."""
    lines = (f"{s.scale}{f' of {s.aspect}' * bool(s.aspect)}: {s.greater} > {s.lesser}" for s in statements)
    return [re.sub(r" \(\w+\)", "", line) for line in lines]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def write(tmp_path):
    def written(text, name="notes.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return written


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learned")
    (folder / "notes.txt").write_text("\n".join(FINDINGS), encoding="utf-8")
    return guesstwo.learn(folder / "notes.txt", folder / "kb")


@pytest.mark.parametrize("sentence", FINDINGS)
def test_only_asserted_comparisons_of_names_are_found(learned, sentence):
    assert shown(each for each in learned.statements if each.sentence == sentence) == FINDINGS[sentence]


def test_the_cue_test_loses_no_claim():
    texts = [*FINDINGS, "Emus weigh 30 to 45 kg.", "Emus are birds.", "Emus are the same size as rheas."]
    found = find_claims([Passage(text, "") for text in texts])
    claimed = {claim.passage.text for claim in found if isinstance(claim, Claim)}
    assert (
        "Emus weigh 30 to 45 kg." in claimed and all(map(has_cue, claimed)) and not has_cue("Emus are birds.")
    )


def test_names_are_not_mistaken_for_listed_things(write, tmp_path):
    text = write("Java is faster than Python. java is older than python. A saw is cheaper than a flat.")
    files = [text, write("Pythons are longer than cobras.", "b.txt")]
    for things in ("listed", "found"):
        base = guesstwo.learn(files, tmp_path / things, things=things).knowledge_base
        assert not {"coffee", "handsaw", "apartment"} & set(base.things())
    assert base.compare("Java", "Python", "speed").greater.startswith("Java")
    speed = {
        name: [s for s in base.about(name).scales if s.scale == "speed"]
        for name in ("python", "Python (language)")
    }
    assert speed["Python (language)"] and not speed["python"]


def test_a_users_list_is_kept_to_and_remembered(write, tmp_path):
    things = write("name,aliases\nrust,\npython,CPython\nperl,", "things.csv")
    first = guesstwo.learn(
        write("Rust is faster than Python. Go is faster than Perl."), tmp_path / "kb", entities=things
    )
    assert shown(first.statements) == ["speed: rust > python"]
    base = guesstwo.learn(write("CPython is faster than Perl."), tmp_path / "kb").knowledge_base
    assert base.compare("perl", "rust", "fast").basis == "derived"


def test_figures_come_from_text_and_tables(write, tmp_path):
    table = write("name,scale,low,high,unit\nkiwi bird,weight,2,3,kg", "figures.csv")
    text = write("Emus weigh 66 to 100 pounds. The tent weighs 2 kg. Rice exports are 900 tonnes.")
    base = guesstwo.learn(text, tmp_path / "kb", quantities=table).knowledge_base
    assert base.compare("emu", "kiwi bird", "weight").basis == "quantity" and "tent" not in base.things()
    assert "rice export" not in base.things()
    table.write_text("name,scale,low,high,unit\nkiwi bird,weight,1,2,kg")
    assert guesstwo.learn([], tmp_path / "kb", quantities=table).knowledge_base.knowledge.ranges("weight")[
        "kiwi bird"
    ] == (1, 2)


def test_learning_the_same_text_again_changes_nothing(learned, write, tmp_path, command):
    folder = shutil.copytree(learned.knowledge_base.path, tmp_path / "kb")
    before = snapshot(folder)
    ran = command("kb", "learn", write("\n\n".join(FINDINGS), "copy.txt"), "-o", folder, "--json")
    assert (ran.status, ran.rows) == (0, []) and snapshot(folder) == before


def test_a_killed_run_leaves_the_old_knowledge_whole(learned, write, tmp_path):
    folder = shutil.copytree(learned.knowledge_base.path, tmp_path / "kb")
    table = write("name,scale,low,high,unit\nraven,weight,1,2,kg\nwren,weight,0.01,0.02,kg", "figures.csv")
    script = (
        "import os, sys, guesstwo, guesstwo.kb.support.storage as s; s._commit = lambda *_: os._exit(9);"
        "guesstwo.learn([], sys.argv[1], quantities=sys.argv[2])"
    )
    assert subprocess.run([sys.executable, "-c", script, folder, table], check=False).returncode == 9
    assert KnowledgeBase(folder).things() == learned.knowledge_base.things()
    assert (
        guesstwo.learn([], folder, quantities=table).knowledge_base.compare("wren", "raven", "weight").greater
        == "raven"
    )


def test_a_trained_model_still_solves_after_it_learns(languages, write, tmp_path):
    folder = shutil.copytree(languages.path, tmp_path / "model")
    known = languages.catalogue.names[0]
    base = guesstwo.learn(write(f"Zorblat is faster than {known}."), folder).knowledge_base
    assert base.compare("Zorblat", known, "speed").greater == "Zorblat"
    model = guesstwo.load(folder)
    assert model.catalogue.names == languages.catalogue.names
    assert model.solve("X is compiled and faster than Y.").x in model.catalogue.names


def test_bad_input_is_refused_and_nothing_is_made(write, tmp_path):
    (tmp_path / "latin.txt").write_bytes("Cafés are larger than kiosks.".encode("latin-1"))
    for files, message in (
        ([], "nothing to learn"),
        ([tmp_path / "gone"], "not there"),
        ([tmp_path / "latin.txt"], "UTF-8"),
    ):
        with pytest.raises(GuesstwoError, match=message):
            guesstwo.learn(files, tmp_path / "kb")
    assert not (tmp_path / "kb").exists()
    with pytest.raises(GuesstwoError, match="holds other files"):
        guesstwo.learn(write("Owls are larger than wrens."), tmp_path)


def test_long_files_stream_with_their_line_numbers(tmp_path):
    lines = [f"Thing{number} is larger than Thing{number + 1}." for number in range(3000)]
    path = tmp_path / "long.txt.gz"
    path.write_bytes(gzip.compress("\r\n".join(lines).encode()))
    blocks = list(paragraphs(path))
    found = [passage for text, line in blocks for passage in sentences(text, path, line)]
    assert len(blocks) > 3 and found == [
        (line, f"long.txt.gz:{number}") for number, line in enumerate(lines, 1)
    ]


@pytest.mark.parametrize("where", ["processes", "dask"])
def test_workers_find_what_one_process_finds(where, monkeypatch):
    passages = [Passage(text, "") for text in FINDINGS]
    expected = find_claims(passages)
    monkeypatch.setattr(workers, "BATCH", 4)
    if where == "processes":
        assert list(workers.claims_in(passages, jobs=2)) == expected
        return
    distributed = pytest.importorskip("distributed")
    options = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        assert list(workers.claims_in(passages, dask=cluster.scheduler_address)) == expected
        assert cluster.scheduler.n_tasks >= len(passages) / 4


def test_markdown_lists_and_emphasis_are_no_part_of_a_name(tmp_path):
    (tmp_path / "notes.md").write_text(
        "- Ravens are larger than crows\n1. **Crows** are bigger than _jays_.\n"
    )
    learned = guesstwo.learn(tmp_path / "notes.md", tmp_path / "kb", jobs=1)
    assert learned.knowledge_base.compare("raven", "jay", "size").basis == "derived"
