import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstwo.kb.language.mentions import mentions
from guesstwo.kb.language.words import MAX_WORDS, sentence_bounds, split
from guesstwo.kb.readers import get_reader

CLAUSES = [
    "[X X is red,] [Y while Y is green.]",
    "[XY Both are cats.] [X X has spots.] [X It hunts alone.] [Y Y lives in prides.]",
    "[X X is larger] [Y than Y] [X and eats fish.]",
    "[Y Unlike Y,] [X X has a pouch.]",
    "[X X lives near Y,] [Y which has stripes.]",
    "[X Its grip is shorter] [Y than the long handle of a Y.]",
    "[X X: small, red.] [Y Y: big and blue.] [Y Found in lakes.]",
    "[X Trout live in X] [Y and sharks in Y.]",
    "[X You swing X,] [Y whereas you push Y.]",
    "[XY X and Y are pets.] [Y The latter barks] [X and the former purrs.]",
    "[X X chases] [Y the spotted Y] [X up trees.]",
    "[X x is red] [Y y is green]",
    "[X X is a tent.] [ Fancy a holiday?]",
    # X and Y as objects, and an "it" or a "he" that is neither
    "[X I ride X to work.] [Y When it's raining] [Y I take Y instead.]",
    "[X My dog loves X,] [X it's round.] [Y He hates Y] [Y because it's loud.]",
    "[X My cat sleeps on X.] [Y It hides from Y.]",
    "[X We saw X.] [Y This year we're trying Y.]",
    "[X It seems like everyone owns X.] [Y Y is rare.]",
    "[X X wakes me.] [Y It's midnight] [Y and I need Y.]",
    "[X My kids love X.] [Y They won't touch Y.]",
    "[X In X it snows all winter.] [Y In Y it is hot all year.]",
    "[X It is louder inside X] [Y than inside Y.]",
    "[X I take X for headaches.] [Y For a cough it's Y.]",
    "[X X is a tea.] [X It is a way to calm Y down.]",
    "[Y Y sells best] [Y when shops run out of X.] [Y It comes in cones.]",
    # Stops, quotes and brackets
    "[X x is for cutting paper ✂️] [Y y is for banging nails in 🔨] [XY both are in my toolbox]",
    "[X x is for cutting paper] [Y y is for banging nails in] [XY both are in my toolbox]",
    "[X 'X' is smaller] [Y than ‘Y’.]",
    "[X The rear light (X) is red.] [X It blinks.]",
    # Clauses that name nothing
    "[X X is loud.] [Y Although it is small,] [Y Y bites.]",
    "[X X purrs.] [Y Y barks.] [XY There is another difference.]",
    "[X X purrs.] [Y Y barks.] [XY Diet:] [X X eats fish.]",
    "[X X eats seeds,] [Y whereas owls eat mice.]",
    "[X X purrs.] [Y If it barks,] [Y it's a Y.]",
    "[X X purrs.] [Y Y barks.] [XY One is tame] [XY and the other is wild.]",
    "[X With X you pedal,] [Y with Y you row.]",
    "[X X is a nail.] [ A rivet is a short bolt.]",
    "[Y It grows wild.] [X In contrast, X is farmed.]",
    "[XY The difference between X and Y is] [X that X floats.]",
]


@pytest.mark.parametrize("marked", CLAUSES)
def test_each_stretch_goes_to_the_thing_that_it_describes(marked):
    text = " ".join(stretch.partition(" ")[2] for stretch in marked[1:-1].split("] ["))
    spans = get_reader().read(text).clauses
    assert " ".join(f"[{''.join(span.slots)} {text[span.start : span.end]}]" for span in spans) == marked


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("an X, the Y's peel, Xs and ys", "XYXY"),
        ("x is X-shaped and shows on an x-ray", "X"),
        ("3 x 5, 2 x larger, yes, y'all, the letter X, Xerox", ""),
        ("an X-like Y", "XY"),
        ("'X' and ‘y’, but not o'x", "XY"),
    ],
)
def test_mentions(text, slots):
    assert "".join(slot for _, _, slot in mentions(text)) == slots


@pytest.mark.parametrize(
    "sentences",
    [
        ["X is sweeter than Y.", "The X is red."],
        ["X is from St. Louis, e.g. the river, and weighs 2.5 kg.", "y is not!", "Is it?"],
        ["X is bigger than\nY and red."],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_bounds(text)] == sentences


def test_lines_end_sentences():
    lines = ["x is for cutting paper", "y is for banging nails in", "both are in my toolbox"]
    assert [clause.slots for clause in get_reader().read("\n".join(lines)).clauses] == [
        ("X",),
        ("Y",),
        ("X", "Y"),
    ]


PIECES = (
    "X Y x Xs Y's is are has not no and but or while than as more less bigger twice the a of it its which to "
    "in so does unlike same size weighs 5 1/0 kg $ ears red , . ; : ( ) - ? n't \n 𝕏 é ² former "
    "' * 🔨 both he if say that myth"
)


@given(
    st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES.split(" ")), max_size=25).map(" ".join))
)
def test_clauses_are_in_order_and_cover_every_word(text):
    reading = get_reader().read(text)
    covered = [position for span in reading.clauses for position in range(span.start, span.end)]
    assert covered == sorted(set(covered))
    assert {position for position, letter in enumerate(text) if letter.isalnum()} <= set(covered)
    assert all(fact.sentence in text for fact in (*reading.frames, *reading.comparisons, *reading.quantities))


@pytest.mark.parametrize("piece", [",", " X", " and", " very big,"])
def test_an_endless_sentence_is_read_in_bounded_pieces(piece):
    text = ("X is heavier than Y" + piece * 2000)[:2000]
    sentences = split(text)
    assert max(len(sentence.words) for sentence in sentences) == MAX_WORDS
    assert "".join(sentence.text for sentence in sentences).replace(" ", "") == text.replace(" ", "")
    assert all(text.startswith(sentence.text, sentence.start) for sentence in sentences)


def test_reading_streams():
    def endless():
        while True:
            yield "X is red."

    assert str(next(get_reader().read_many(endless())).frames[0]) == "be red"
