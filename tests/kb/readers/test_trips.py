"""Every request here goes to a server of the test's own, on the loopback interface."""

import json
import runpy
import threading
from pathlib import Path

import pytest

import guesstwo
from guesstwo.kb.readers import get_reader
from guesstwo.kb.readers.trips import client
from guesstwo.kb.support.errors import GuesstwoError

FOLDER = Path(__file__).with_name("trips")
REPLAY = runpy.run_path(str(FOLDER / "replay.py"))
ROWS = REPLAY["recordings"](FOLDER)
BODY = {int(row["file"][:3]): row["body"] for row in ROWS}


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(client, "sleep", taken.append)
    return taken


@pytest.fixture
def server(monkeypatch, tmp_path, pauses):
    monkeypatch.setattr(client, "cache_dir", lambda: tmp_path / "cache")
    with REPLAY["Replay"](ROWS) as replay:
        yield replay


@pytest.fixture
def read(server):
    return lambda text: get_reader("trips", server.url).read(text)


def facts(reading):
    return {f"{frame.slot} {frame}" for frame in reading.frames}


def orders(reading):
    return {(c.scale, c.greater, c.aspect) for c in reading.comparisons}


def test_the_labelled_comparisons_are_all_right(read):
    labelled = [row for row in ROWS if "expected_comparison" in row]
    verdicts = {
        row["file"]: REPLAY["verdict"](read(row["sent_text"]), row["expected_comparison"]) for row in labelled
    }
    assert len(verdicts) == 37
    assert {file: verdict for file, verdict in verdicts.items() if verdict != "right"} == {}


def test_every_recording_gives_a_reading_or_a_clear_error(server, read):
    errors = []
    for number, body in BODY.items():
        server.script = [(200, body)] * 3
        try:
            read(f"X, number {number}.")
        except GuesstwoError:
            errors.append(number)
    assert errors == [167, 168, 169, 170, 177]


def test_both_readers_give_the_same_comparisons_and_mostly_the_same_frames(read):
    texts = [row["sent_text"] for row in ROWS if row["file"] < "145"]
    pairs = [(read(text), local) for text, local in zip(texts, guesstwo.read_many(texts), strict=True)]
    assert [trips.text for trips, local in pairs if orders(trips) != orders(local)] == []
    assert sum(facts(trips) == facts(local) for trips, local in pairs) > 0.8 * len(pairs)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Neither X nor Y has a tail.", {"X not have tail", "Y not have tail"}),
        ("X has a pit, whereas Y does not.", {"X have pit", "Y not have pit"}),
        ("Y lacks wings but has claws.", {"Y not have wing", "Y have claw"}),
        ("Unlike X, Y has a thick skin.", {"X not have thick skin", "Y have thick skin"}),
        ("X isn’t very expensive.", {"X not be very expensive"}),
    ],
)
def test_frames(read, text, expected):
    assert facts(read(text)) == expected


def test_one_sentence_a_request_in_plain_quotes(server, read):
    reading = read("X is sweeter than Y. X isn’t very expensive.")
    assert server.sentences == ["X is sweeter than Y.", "X isn't very expensive."]
    assert server.forms[0]["number-parses-desired"] == "1"
    assert reading.frames[0].sentence == "X isn’t very expensive."


def test_both_alone_is_x_and_y(read):
    assert facts(read("X and Y are vegetables. Both are used in salads.")) >= {
        "X use in salad",
        "Y use in salad",
    }


def test_replies_are_cached_and_a_damaged_entry_is_fetched_again(server, read, tmp_path):
    assert read("X is red.") == read("X is red.")
    assert len(server.forms) == 1
    [entry] = (tmp_path / "cache").rglob("*.xml")
    entry.write_bytes(entry.read_bytes()[:500])
    assert facts(read("X is red.")) == {"X be red"}
    assert len(server.forms) == 2


@pytest.mark.parametrize(
    ("reply", "message", "tries"),
    [
        ((200, BODY[177]), "refused .*end of file", 1),
        ((200, b""), "not XML", 3),
        ((200, BODY[67][:300]), "not XML", 3),
        ((200, BODY[170]), "input too long", 1),
        ((200, BODY[167]), "no parse", 3),
        ((200, b"<html>Welcome</html>"), "not a TRIPS parse", 3),
        (
            (200, b'<!DOCTYPE a [<!ENTITY b "c">]><trips-parser-output>&b;</trips-parser-output>'),
            "entities",
            3,
        ),
        ((503, b""), "status 503", 3),
        ((404, b""), "status 404", 1),
        ((307, b""), "status 307", 1),
    ],
)
def test_a_failure_is_reported_and_never_cached(server, read, reply, message, tries):
    server.script = [reply] * tries
    with pytest.raises(GuesstwoError, match=message):
        read("X is red.")
    assert len(server.forms) == tries
    assert facts(read("X is red.")) == {"X be red"}


@pytest.mark.parametrize(
    "reply", [BODY[177], b'<trips-parser-output input="X\x0cis."></trips-parser-output>']
)
def test_one_sentence_s_failure_spoils_only_its_row(server, read, reply):
    server.script = [(200, reply)]
    first, second = guesstwo.read_many(["X\fis.", "X is red."], reader="trips", trips_url=server.url)
    assert str(first).startswith('the TRIPS server refused "X is."')
    assert facts(second) == {"X be red"}


def test_a_passing_failure_is_retried_with_back_off(server, read, pauses):
    server.script = [(500, b""), (200, b"KQMLRead error")]
    assert facts(read("X is red.")) == {"X be red"}
    assert pauses == [0, 1, 4]


def test_a_silent_server_times_out_and_is_not_asked_again(server, read, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", (5, 0.2))
    server.script = [release := threading.Event()]
    with pytest.raises(GuesstwoError, match="no answer"):
        read("X is red.")
    release.set()


def test_an_oversized_reply_is_refused(read, monkeypatch):
    monkeypatch.setattr(client, "MAX_REPLY", 1000)
    with pytest.raises(GuesstwoError, match="over 1,000 bytes"):
        read("X is red.")


def test_fragments_and_failed_parses_are_counted(server, read, caplog):
    server.script = [(200, BODY[186])]
    assert orders(read("X is red. X is juicier than Y. X eats bamboo.")) == {("juiciness", "X", None)}
    assert "fragments for 1 of 3 sentences, and failed to parse 1" in caplog.text
    assert facts(read("X is red.")) == {"X be red"}


def test_a_server_that_is_down_stops_the_command(server, command):
    server.shutdown()
    server.server_close()
    url = server.url.replace("//", "//me:secret@")
    ran = command("read", "X is red.", "--reader", "trips", "--trips-url", url, "--json")
    assert (ran.status, ran.out) == (1, "")
    assert "down or cannot be reached" in ran.err
    assert "secret" not in ran.err


def test_a_refused_row_does_not_stop_the_batch(server, command, tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text(
        "".join(json.dumps({"text": text}) + "\n" for text in ("X is red.", "Y is faster than X."))
    )
    server.script = [(200, BODY[170])]
    ran = command("read", "--file", path, "--reader", "trips", "--trips-url", server.url, "--json")
    assert ran.status == 1
    assert "input too long" in ran.rows[0]["error"]
    assert ran.rows[1]["comparisons"][0]["greater"] == "Y"


def test_a_model_trained_with_spacy_accepts_trips(server, command):
    text = "X eats bamboo. X is a large mammal. Y has black and white stripes."
    ran = command(
        "solve", text, "--choices", "zebra", "panda", "--reader", "trips", "--trips-url", server.url, "--json"
    )
    assert ran.rows[0]["y"] == "zebra"
    assert len(server.forms) == 3
