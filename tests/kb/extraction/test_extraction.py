import random
from pathlib import Path

import pytest

import guesstwo
from guesstwo.kb.extraction.extractor import Claim, find_claims
from guesstwo.kb.extraction.sentences import Passage, Skipped

LINES = Path(__file__).with_name("extractions.txt").read_text(encoding="utf-8").splitlines()
CASES = dict(line.split(" => ") for line in LINES if " => " in line)
SENSES = """name,subcategory,category,description
Java (language),language,computing,A language.
Java (island),island,place,An island.
Kotlin,language,computing,A language.
Bali,island,place,An island.
crane (bird),wader,animal,A bird.
crane (machine),hoist,machine,A machine.
heron,wader,animal,A bird.
forklift,truck,machine,A machine.
apple,pome,fruit,A fruit.
pear,pome,fruit,A fruit.
Apple (company),company,brand,A firm.
Lincoln (car maker),car maker,vehicle,A firm.
Sony,company,brand,A firm.
chess,board game,game,A game.
checkers,board game,game,A game.
"""


def shown(statements):
    return "; ".join(
        f"{s.scale}{f'/{s.aspect}' * bool(s.aspect)}: {s.greater} > {s.lesser}" for s in statements
    )


def learn(folder, text):
    (folder / "things.csv").write_text(SENSES, encoding="utf-8")
    (folder / "notes.txt").write_text(text, encoding="utf-8")
    options = {"entities": folder / "things.csv", "things": "found", "skipped": True}
    return guesstwo.learn(folder / "notes.txt", folder / "kb", **options)


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    return learn(tmp_path_factory.mktemp("extraction"), "\n\n".join(CASES))


@pytest.mark.parametrize("sentence", CASES)
def test_extractions(learned, sentence):
    found = shown(each for each in learned.statements if each.sentence == sentence)
    reasons = "".join(f"!{each.reason}" for each in learned.skipped if each.sentence == sentence)
    assert found.replace(" (language)", "") + reasons == CASES[sentence]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Java is older than Kotlin.", "age: Java (language) > Kotlin"),
        ("java is older than kotlin.", "age: Java (language) > Kotlin"),
        ("Java is larger than Bali.", "size: Java (island) > Bali"),
        ("Cranes are taller than herons.", "height: crane (bird) > heron"),
        ("Cranes are taller than forklifts.", "height: crane (machine) > forklift"),
        ("Cranes are taller than hedges.", ""),
        ("Lincoln was taller than Douglas.", "height: Lincoln (name) > Douglas"),
        ("Apples are sweeter than pears.", "sweetness: apple > pear"),
        ("Apple is cooler than Sony.", "coolness: Apple (company) > Sony"),
        (
            "Java is older than Zig. Java is older than Kotlin.",
            "age: Java (language) > Zig; age: Java (language) > Kotlin",
        ),
        ("Java is older than Zig.", "age: Java (name) > Zig"),
    ],
)
def test_a_names_sense_follows_its_rival_and_its_document(tmp_path, text, expected):
    assert shown(learn(tmp_path, text).statements) == expected


def test_skipped_sentences_are_listed_only_when_asked_for(tmp_path, command):
    notes = tmp_path / "notes.txt"
    notes.write_text(
        "Owls are larger than wrens. Owls hoot.\n\nAre bats larger than moths?\n\n"
        f"Moles are larger than bears. That is false.\n\nOwls are {'very ' * 130}much larger than wrens."
    )
    assert guesstwo.learn(notes, tmp_path / "kb").skipped == ()
    rows = command("kb", "learn", notes, "-o", tmp_path / "kb", "--skipped", "--json").rows
    assert [(row["kind"], row["source"], row["reason"]) for row in rows] == [
        ("skipped", "notes.txt:3", "it is a question, a condition, a wish or hearsay"),
        ("skipped", "notes.txt:5", "the text calls it false"),
        ("skipped", "notes.txt:7", "it has over 600 characters"),
    ]
    lines = command("kb", "learn", notes, "-o", tmp_path / "kb", "--skipped").out.splitlines()
    assert lines[1] == "notes.txt:5: the text calls it false: Moles are larger than bears."


def test_any_jumble_of_words_gives_claims_or_one_reason():
    rng, words = random.Random(0), " ".join(CASES).replace(",", " ,").split() + ["than", "(", '"', "as"] * 20
    passages = [Passage(" ".join(rng.choices(words, k=rng.randint(1, 14))), str(i)) for i in range(1500)]
    found = find_claims(passages)
    sure = {each.passage.source for each in found if isinstance(each, Claim)}
    skipped = [each.source for each in found if isinstance(each, Skipped)]
    assert sorted([*sure, *skipped]) == sorted(passage.source for passage in passages)
