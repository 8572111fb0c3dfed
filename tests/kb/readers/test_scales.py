import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstwo.kb.language.scales import WORDS, comparative, has_comparative_cue, resolve_scale
from guesstwo.kb.language.units import UNITS, to_base
from guesstwo.kb.support.errors import GuesstwoError


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("sweeter", ("sweetness", 1)),
        ("less sweet", ("sweetness", -1)),
        ("Smaller", ("size", -1)),
        ("tiniest", ("size", -1)),
        ("cheap", ("price", -1)),
        ("cost", ("price", 1)),
        ("more slowly", ("speed", -1)),
        ("fluffier", ("fluffiness", 1)),
        ("more portable", ("portability", 1)),
        ("more unstable", ("stability", -1)),
        ("more elegant", ("elegance", 1)),
        ("water", None),
        ("soldier", None),
        ("", None),
    ],
)
def test_resolve_scale(words, expected):
    assert resolve_scale(words) == expected


@pytest.mark.parametrize("scale", [*WORDS["scales"], "fluffiness", "portability", "redness"])
def test_a_scale_s_comparative_points_up_it(scale):
    assert resolve_scale(comparative(scale)) == (scale, 1)


def test_comparatives_are_spelled_right():
    scales = ("size", "weight", "temperature", "danger", "quality", "caffeine")
    expected = ["larger", "heavier", "hotter", "more dangerous", "better", "more caffeine"]
    assert [comparative(scale) for scale in scales] == expected


def test_no_adjective_is_on_two_scales():
    listed = [
        w
        for entry in WORDS["scales"].values()
        for side in ("up", "down")
        for w in entry.get(side, "").split()
    ]
    assert len(listed) == len(set(listed))


@pytest.mark.parametrize(
    "sentence", ["The river runs under a tower.", "Her father was a soldier.", "It is red."]
)
def test_ordinary_sentences_have_no_cue(sentence):
    assert not has_comparative_cue(sentence)


@pytest.mark.parametrize(
    ("scale", "value", "unit", "expected"),
    [("weight", 2, "pounds", 0.907), ("height", 6, "ft", 1.829), ("speed", 10, "mph", 16.093),
     ("lifespan", 18, "month", 1.5), ("temperature", 212, "degF", 100), ("price", 3, "$", 3)],
)  # fmt: skip
def test_to_base(scale, value, unit, expected):
    assert to_base(scale, value, unit) == pytest.approx(expected, abs=0.001)


def test_every_unit_in_the_word_file_converts():
    assert all(to_base(scale, 1000, unit) > 0 for scale, unit in UNITS.values() if scale != "price")


@pytest.mark.parametrize(
    ("scale", "unit", "message"),
    [
        ("weight", "m", '"m" is not a unit of weight.'),
        ("size", "blorp", '"blorp" is not a unit of size.'),
        ("size", "9**9**9", '"9**9**9" is not a unit of size.'),
        ("price", "EUR", 'prices must be in USD, not "EUR": no exchange rates are kept.'),
    ],
)
def test_a_wrong_unit_is_an_error(scale, unit, message):
    with pytest.raises(GuesstwoError) as raised:
        to_base(scale, 1, unit)
    assert str(raised.value) == message


@given(st.text("kgms°µ²019.e*/^()[]+-%,'\"# \n\\", max_size=8), st.sampled_from(["weight", "power"]))
def test_any_text_is_a_unit_or_an_error_for_the_user(unit, scale):
    with suppress(GuesstwoError):
        assert isinstance(to_base(scale, 1, unit), float)


def test_a_broken_pint_is_not_blamed_on_the_unit(monkeypatch):
    def crash():
        raise TypeError("cannot inherit frozen dataclass")

    monkeypatch.setattr("guesstwo.kb.language.units._registry", crash)
    with pytest.raises(TypeError, match="frozen"):
        to_base("weight", 1, "carat")


def test_reading_does_not_load_pint():
    code = "import sys; sys.modules['torch'] = None; import guesstwo; guesstwo.read('X weighs 5 kg.')"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'pint' not in sys.modules"], check=True)
