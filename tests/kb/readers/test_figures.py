import math
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import guesstwo
from guesstwo.kb.language.figures import find_figures
from guesstwo.kb.language.numbers import NUMBERS, numbers
from guesstwo.kb.language.units import BASE_UNITS, SIZES, _registry, to_base

LINES = (Path(__file__).parent / "figures.txt").read_text(encoding="utf-8").splitlines()
CASES = [[part.strip() for part in line.split("=>")] for line in LINES if line and not line.startswith("#")]
WORDS = {value: word for word, value in NUMBERS.items()}


def shown(figure):
    ends = " to ".join(dict.fromkeys(f"{end:.15g}" for end in (figure.low, figure.high)))
    return " ".join(filter(None, (figure.bound, ends, figure.unit)))


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_figures(text, expected):
    assert " | ".join(map(shown, find_figures(f"It is {text}."))) == expected


def spelled(number, joiner):
    if number < 20:
        return WORDS[number]
    if number < 100:
        return WORDS[number - number % 10] + (f"-{WORDS[number % 10]}" if number % 10 else "")
    factors = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
    size = next(size for size in factors if size <= number)
    head, rest = f"{spelled(number // size, joiner)} {factors[size]}", number % size
    return f"{head}{joiner if rest < 100 else ' '}{spelled(rest, joiner)}" if rest else head


@st.composite
def written(draw, least=0):
    """A number, and one of the ways to write it."""
    whole = draw(st.one_of(st.integers(least, least + 2000), st.integers(least, 10**11)))
    grouped = f"{whole:,}".replace(
        ",", draw(st.sampled_from(["", ",", " ", "'", "’", "\xa0", "\u2009", "\u202f"]))
    )
    words = spelled(whole, draw(st.sampled_from([" ", " and "])))
    styles = [(whole, grouped), (whole + 0.25, f"{grouped}.25"), (whole, words), (whole, words.upper())]
    styles += [
        (whole + 0.5, f"{grouped}{half}")
        for half in ("½", " ½", " 1/2", "-1/2", ",5")[: 4 + ("," not in grouped)]
    ]
    if whole < 100:
        styles += [(whole + 0.75, f"{words} and three quarters"), (whole + 0.05, f"{words} point zero five")]
        styles += [(whole * 1e6, f"{whole} million"), (whole * 1e9, f"{whole}bn")]
    return draw(st.sampled_from(styles))


@given(written())
def test_a_number_is_read_back_in_any_style(number):
    value, text = number
    assert numbers(f"It has ({text}) parts.") == [pytest.approx(value, rel=1e-14)]
    [figure] = find_figures(f"It weighs {text} kg.")
    assert (figure.low, figure.high, figure.unit) == (pytest.approx(value, rel=1e-14), figure.low, "kg")


@given(
    written(1), written(1), st.sampled_from(["{} kg to {} kg", "between {} kg and {} kg", "{} kg – {} kg"])
)
def test_a_range_is_read_back(first, second, style):
    (low, low_text), (high, high_text) = sorted((first, second))
    [figure] = find_figures(style.format(low_text, high_text))
    assert (figure.low, figure.high) == pytest.approx((low, high), rel=1e-14)


PIECES = (
    "1 0 000 25 9e999 , . / - − ± $ € ' \" ( ) ½ ^ ² % a an and to half third one hundred million".split()
)
PIECES += "kg ft in °C cents below zero point between fİve mıllion fıfth İ ſix 10 x".split() + [" "] * 25


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_ordered_finite_figures(text):
    assert all(map(math.isfinite, numbers(text)))
    end = 0
    for figure in find_figures(text):
        assert end <= figure.start < figure.end <= len(text)
        assert -math.inf < figure.low <= figure.high < math.inf
        end = figure.end


@pytest.mark.parametrize(
    "piece", ["1", "1,", "1 000 ", "one ", "a ", "1 kg (", "1-", "hundred ", "1 million "]
)
def test_time_grows_with_the_text_alone(piece):
    start = time.process_time()
    find_figures("1 " + piece * (50_000 // len(piece)))
    assert time.process_time() - start < 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Four strings or 6, over 357,022 km² in 1990.", [4, 6, 357022, 1990]),
        ("a four-stringed, 88-key, 5kg thing", [4, 88, 5]),
        ("83 million, 83m people, 50k", [83e6, 83e6, 50e3]),
        ("four quarters and two halves", [4, 2]),
        ("the one with vitamin B12, a third leg, the 3rd, the twenty-first, one of them", []),
        ("v1.2.3 at 10:30 on 12/25/2020 in nineteen eighty-four", []),
    ],
)
def test_numbers(text, expected):
    assert numbers(text) == expected


def test_the_listed_sizes_are_pint_s():
    for scale in SIZES.keys() - {"price"}:
        for unit, size in SIZES[scale].items():
            assert _registry().Quantity(1, unit).m_as(BASE_UNITS.get(scale, "m²")) == pytest.approx(
                size, 1e-12
            )


def test_a_capital_m_is_mega():
    assert [to_base("weight", 1, unit) for unit in ("Mg", "mg", "MG")] == [1000, 1e-6, 1e-6]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("X weighs 6 000 kg.", "X = 6,000 kg in weight"),
        ("X is 4 feet and 6 inches tall.", "X = 4.5 ft in height"),
        ("X is 3 ft. 6 in. to 4 ft. 6 in. long.", "X = 3.5 to 4.5 ft in length"),
        ("X is 5'6\" tall.", "X = 5.5 ft in height"),
        ("X weighs one hundred and twenty kilograms.", "X = 120 kg in weight"),
        ("X is three quarters of an inch long.", "X = 0.75 inch in length"),
        ("X is two and a quarter inches wide.", "X = 2.25 inch in width"),
        ("X is 20 °C below zero.", "X = -20 degC in temperature"),
        ("X weighs 40 ± 3 kg.", "X = 37 to 43 kg in weight"),
        ("X weighs 5 kg (11 lb).", "X = 5 kg in weight"),
        ("X costs $2 bn.", "X = 2,000,000,000 USD in price"),
        ("X weighs up to 90 kg.", "X <= 90 kg in weight"),
        ("X weighs no more than 90 kg.", "X <= 90 kg in weight"),
        ("X has four strings, while Y has 6 strings.", "X = 4 in count (strings); Y = 6 in count (strings)"),
        ("X has eight legs. Y has only six.", "X = 8 in count (legs); Y = 6 in count (legs)"),
        ("X is played by eleven players.", "X = 11 in count (player)"),
        ("X has one horn and two long ears.", "X = 1 in count (horns); X = 2 in count (ears)"),
        ("X is a six-legged animal.", "X = 6 in count (legs)"),
        ("X is a 4-string instrument.", "X = 4 in count (strings)"),
        ("X has more than 2000 islands.", "X >= 2,000 in count (island)"),
        ("X covers 357,022 square km.", "X = 357,022 km² in area"),
        ("X has an area of 50 sq. mi.", "X = 50 mile² in area"),
        ("X has a 20 hectare park.", "X = 20 hectare in area (park)"),
        ("X has a population of 83 million.", "X = 83,000,000 in population"),
        ("X is home to about 2.1 million people.", "X = 2,100,000 in population"),
        ("The population of X is 67,000,000.", "X = 67,000,000 in population"),
        ("X attracts 7 million people.", "X = 7,000,000 in count (people)"),
        ("X was founded in 1850.", "X = 1850 in year (found)"),
        ("X was released on 12 March 1995.", "X = 1995 in year (release)"),
        ("X was built around 2560 BC.", "X = -2560 in year (build)"),
        ("X is three times bigger than Y.", ""),
        ("X has two more legs than Y.", ""),
        ("X is one of the big cats.", ""),
        ("X does not have four legs.", ""),
        ("Neither X nor Y has two wheels.", ""),
        ("X and Y are two big birds.", ""),
        ("X is a four wheeled vehicle.", "X = 4 in count (wheels)"),
        ("X is 70 percent water.", ""),
        ("X runs on Windows 10 computers.", ""),
        ("X and Y weigh 5 kg and 9 kg respectively.", ""),
        ("X is an island, some 400 miles off Peru.", ""),
        ("Y, about 12 km southwest, is quieter.", ""),
        ("X stands 900 m above sea level.", ""),
        ("X is 80 km up the river.", ""),
        ("X is a range, 900 km across Europe.", ""),
        ("X is a windy city at 1,900 metres.", ""),
        ("X is the deepest cave, reaching 2,200 metres.", ""),
        ("X is a town on a lake 30 km long.", ""),
        ("X is a walk over a 3,000-metre pass.", ""),
        ("X is a soda in a 330 ml bottle.", ""),
        ("X is a fixed charge, such as $15.", ""),
        ("X is useless beyond about 50 metres.", ""),
        ("X is safe to about 200 °C.", ""),
        ("X is the freezing point, -39 °C for mercury.", ""),
        ("X is a coffee of about six ounces.", ""),
        ("X is a town, 900 m in elevation.", ""),
        ("X is the parallel of 38°15′.", ""),
        ("X is a fever above 39 °C or 102 °F.", ""),
        ("Buy a hat for $10 and sell it for $15, and X is a third.", ""),
        ("X is a margin, such as plus or minus 2 mm.", ""),
        ("X is a city with summers reaching 45 °C.", ""),
        ("X weighs six ounces.", "X = 6 oz in weight"),
        ("X is a dog of about 40 pounds from Wales.", "X = 40 lb in weight"),
        ("X is heavier at 40 pounds.", "X = 40 lb in weight"),
        ("X grows to about 20 cm.", "X = 20 cm in size"),
        ("X is 2 m from nose to tail.", "X = 2 m in size"),
        ("X is a coin 20 mm across.", "X = 20 mm in width"),
    ],
)
def test_quantities_as_read_shows_them(command, text, expected):
    lines = command("read", text).out.splitlines()
    assert "; ".join(line for line in lines if line[2] in "<=>" and line.split()[2] not in "XY") == expected


@pytest.mark.parametrize("bound", ["weigh up to 90 kg", "weigh up to 20 kg"])
def test_a_bound_orders_nothing(tmp_path, bound):
    text = f"Dogs {bound}. Leopards weigh 40 to 50 kg. Badgers weigh 10 to 12 kg."
    (tmp_path / "notes.txt").write_text(text)
    base = guesstwo.learn(tmp_path / "notes.txt", tmp_path / "base").knowledge_base
    assert base.compare("dog", "leopard", "weight").greater is None
    assert base.compare("badger", "leopard", "weight").greater == "leopard"


def test_learning_reads_a_figure_whole_or_not_at_all(tmp_path):
    expected = {
        "Elephants weigh 6 000 kg.": (6000, 6000, "kg"),
        "Wolves weigh 40 ± 3 kg.": (37, 43, "kg"),
        "Ponies are 4 feet and 6 inches tall.": (4.5, 4.5, "ft"),
        "Bees are three quarters of an inch long.": (0.75, 0.75, "inch"),
        "A car costs $25 000.": (25000, 25000, "USD"),
        "Malta covers 316 square km.": (316, 316, "km²"),
        "France has a population of 67 million.": (67e6, 67e6, ""),
    }
    (tmp_path / "notes.txt").write_text(" ".join([*expected, "Goats weigh 5 0 kg."]), "utf-8")
    learned = guesstwo.learn(tmp_path / "notes.txt", tmp_path / "base")
    assert {each.sentence: each[2:5] for each in learned.measures} == expected


def test_areas_and_populations_order_things_unless_a_table_has_its_own_unit(tmp_path):
    (tmp_path / "corpus.csv").write_text(
        "x,y,text\nAlba,Brea,X covers 900 square miles. X has 80 000 inhabitants. X has nine bridges. "
        "Y covers 1200 sq km. Y has a population of 2 million. Y was founded in 1850.\n"
    )
    (tmp_path / "table.csv").write_text("name,scale,low,high,unit\nBrea,population,2,2,millions\n")
    for table, larger in ((None, "Brea"), (tmp_path / "table.csv", None)):
        model = guesstwo.train(
            tmp_path / "corpus.csv", tmp_path / str(larger), quantities=table, solvers="random"
        )
        base = guesstwo.KnowledgeBase(model.path)
        assert {scale.name for scale in base.scales()} == {"area", "population"}
        assert base.compare("Alba", "Brea", "area").greater == "Alba"
        assert base.compare("Alba", "Brea", "population").greater == larger
