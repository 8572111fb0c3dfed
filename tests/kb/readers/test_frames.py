import pytest

import guesstwo

FRAMES = [
    ("Both X and Y are red, round and sweet.", "be red; be round; be sweet", "be red; be round; be sweet"),
    ("Neither X nor Y has wings.", "not have wing", "not have wing"),
    ("X and Y don't have fur.", "not have fur", "not have fur"),
    ("X has seeds, but Y has none.", "have seed", "not have seed"),
    ("X lacks a tail. Y isn’t sweet.", "not have tail", "not be sweet"),
    ("X lacks a tail, and so does Y.", "not have tail", "not have tail"),
    ("X is sweet, whereas Y is not.", "be sweet", "not be sweet"),
    ("X flies and so does Y.", "fly", "fly"),
    ("X does not swim, and neither does Y.", "not swim", "not swim"),
    ("X is not poisonous, but Y is.", "not be poisonous", "be poisonous"),
    ("X can fly but Y cannot.", "fly", "not fly"),
    ("X eats meat. Y does too.", "eat meat", "eat meat"),
    ("X has stripes but not Y.", "have stripe", "not have stripe"),
    ("X is small and has wings, but Y does not.", "be small; have wing", "not have wing"),
    ("X is neither sweet nor sour.", "not be sweet; not be sour", ""),
    ("X has no legs, wings or eyes.", "not have leg; not have wing; not have eye", ""),
    ("X is not red but green.", "not be red; be green", ""),
    ("X does not bite or sting.", "not bite; not sting", ""),
    ("X is a bird without feathers.", "be bird; not have feather", ""),
    ("X never sleeps. Y can be red or green.", "not sleep", "be red; be green"),
    ("X has feathers and Y has fur.", "have feather", "have fur"),
    ("X has a thick, yellow peel.", "have thick peel; have yellow peel", ""),
    ("Unlike Y, X has a pouch.", "have pouch", "not have pouch"),
    ("Like Y, X lives in rivers.", "live in river", "live in river"),
    ("Both are fruits, but only X is sweet.", "be fruit; be sweet", "be fruit; not be sweet"),
    ("X is a bird. It eats fish. They both swim.", "be bird; eat fish; swim", "swim"),
    ("X and Y are pets. The latter barks.", "be pet", "be pet; bark"),
    ("The peel of a Y is not edible.", "", "have peel; not have edible peel"),
    ("The Y's skin is purple. Xs have pits.", "have pit", "have skin; have purple skin"),
    ("X, which is green, is eaten with Y, which is a red sauce.", "be green; eat", "be red sauce"),
    ("Y is sweeter than X and very juicy.", "", "be very juicy"),
    ("x has green leaves, y is a nut", "have green leaf", "be nut"),
    ("Does X have wings?", "", ""),
    ("does x have wings", "", ""),
    ("If X had wings, it would fly.", "", ""),
    ("X would have wings in a better world.", "", ""),
    ("I wonder whether X has wings.", "", ""),
    ("I wish X had wings. Y has fins.", "", "have fin"),
    ("Some say that X has wings, but it has fins.", "have fin", ""),
    ("I think X has wings.", "have wing", ""),
    ("X has wings. That is false.", "", ""),
    ("X is small, and stings if touched.", "be small", ""),
    ("X has a shell, hides if touched.", "have shell", ""),
    ("X has a shell, then dies if it is dry.", "have shell", ""),
    ("X is a cake, with cherries maybe.", "be cake", ""),
    ("X has a bell and maybe a horn, and is red.", "have bell; be red", ""),
    ("X is yellow, you may not believe it is real.", "be yellow", ""),
    ("X is never seen without its shell.", "have shell", ""),
    ("X is a planet, and you cannot see it without a lens.", "be planet; need lens", ""),
    ("X is never without its shell.", "have shell", ""),
    ("X cannot survive without water.", "need water", ""),
    ("X does not lack courage.", "have courage", ""),
    ("X is not without flaws.", "have flaw", ""),
    ("X never fails to bloom.", "bloom", ""),
    ("X fails to bloom.", "not bloom", ""),
    ("X is far from sweet.", "not be sweet", ""),
    ("X is unable to fly.", "not fly", ""),
    ("X does not tell the time.", "not tell time", ""),
]


@pytest.mark.parametrize(("text", "of_x", "of_y"), FRAMES)
def test_frames(text, of_x, of_y):
    frames = guesstwo.read(text).frames
    for slot, expected in (("X", of_x), ("Y", of_y)):
        assert {str(frame) for frame in frames if frame.slot == slot} == set(
            filter(None, expected.split("; "))
        )


def test_a_mangled_sentence_gives_up_its_words():
    reading = guesstwo.read(
        "X: cow calcium white, glass breakfast cereal. Y: damp; scary; home bats stalactite"
    )
    said = {slot: " ".join(str(frame) for frame in reading.frames if frame.slot == slot) for slot in "XY"}
    assert all(word in said["X"] for word in ("cow", "calcium", "white", "glass", "breakfast", "cereal"))
    assert all(word in said["Y"] for word in ("damp", "scary", "home", "bat", "stalactite"))


QUANTITIES = [
    ("X weighs 2 to 3 kg.", [("X", "weight", 2, 3, "kg", None)]),
    (
        "X is about six feet tall. Y costs $40.",
        [("X", "height", 6, 6, "ft", None), ("Y", "price", 40, 40, "USD", None)],
    ),
    ("X can run at 70 mph.", [("X", "speed", 70, 70, "mph", None)]),
    ("X lives for 10-12 years.", [("X", "lifespan", 10, 12, "year", None)]),
    ("Y has a lifespan of twenty-five years.", [("Y", "lifespan", 25, 25, "year", None)]),
    ("Y weighs up to two hundred pounds.", [("Y", "weight", 200, 200, "lb", None)]),
    ("X weighs more than 1,500 kg.", [("X", "weight", 1500, 1500, "kg", None)]),
    ("X costs between 5 and 10 dollars.", [("X", "price", 5, 10, "USD", None)]),
    ("X costs $2 to 3 million.", [("X", "price", 2e6, 3e6, "USD", None)]),
    ("X is 5 feet 6 inches tall.", [("X", "height", 5.5, 5.5, "ft", None)]),
    ("X is a 3-ton animal.", [("X", "weight", 3, 3, "ton", None)]),
    ("X weighs 5kg, Y 300g.", [("X", "weight", 5, 5, "kg", None), ("Y", "weight", 300, 300, "g", None)]),
    ("X's tail is half a metre long.", [("X", "length", 0.5, 0.5, "m", "tail")]),
    ("X has a 30 cm tail.", [("X", "size", 30, 30, "cm", "tail")]),
    (
        "Both X and Y are 1.5 m long.",
        [("X", "length", 1.5, 1.5, "m", None), ("Y", "length", 1.5, 1.5, "m", None)],
    ),
    ("X is 5 kg heavier than Y.", []),
    ("X orbits every 687 days.", []),
    ("Y can carry 50 kg.", []),
    ("X has two feet.", []),
    ("X stands on four feet.", []),
    ("X does not weigh 5 kg.", []),
    ("X weighs 1/0 pounds.", []),
]


@pytest.mark.parametrize(("text", "expected"), QUANTITIES)
def test_quantities(text, expected):
    assert [
        (q.slot, q.scale, q.low, q.high, q.unit, q.aspect) for q in guesstwo.read(text).quantities
    ] == expected
