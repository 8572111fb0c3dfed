"""The bundled model against a change to its features. The documents and descriptions are model-written."""

import re

import pytest

from guesstwo import blanks

DESCRIPTIONS = {
    "Danube": "a river that flows through central Europe into the Black Sea",
    "Vienna": "the capital and largest city of Austria",
    "Carpathians": "a range of mountains in central and eastern Europe",
    "Hungary": "a landlocked country in central Europe",
    "Chlorophyll": "a green pigment that absorbs light in plants",
    "Glucose": "a simple sugar that cells use for energy",
    "Photosynthesis": "the process by which plants turn light into chemical energy",
    "Oxygen": "a chemical element and a gas in the air",
    "Cello": "a bowed string instrument",
    "Edward Elgar": "an English composer",
    "Royal Albert Hall": "a concert hall in London",
    "Grammy Award": "an award for achievement in the music industry",
    "Malaria": "an infectious disease that causes fever",
    "Mosquito": "a small flying insect whose females feed on blood",
    "Quinine": "a medication made from the bark of a tree",
    "World Health Organization": "an agency of the United Nations responsible for public health",
    "Linux": "a family of open-source operating systems",
    "Haskell": "a functional programming language",
    "IBM": "an American technology company",
    "Stanford University": "a private research university in California",
    "Crimean War": "a war fought from 1853 to 1856 between Russia and an alliance",
    "Royal Navy": "the naval warfare force of the United Kingdom",
    "Victoria Cross": "the highest British military decoration for valour",
    "Portsmouth": "a port city on the south coast of England",
    "Jupiter": "the largest planet in the Solar System",
    "Galileo Galilei": "an Italian astronomer and physicist",
    "Telescope": "an optical instrument for observing distant objects",
    "Latin": "a classical language of ancient Rome",
    "Goalkeeper": "a position in association football",
    "Ajax": "a Dutch professional football club",
    "Premier League": "the top level of the English football league system",
    "Suriname": "a country on the northern coast of South America",
    "Basalt": "a dark volcanic rock",
    "Etna": "an active volcano in Sicily",
    "Pleistocene": "the geological epoch of the last ice ages",
    "Olive": "a small tree that is grown for its fruit and oil",
    "The Guardian": "a British daily newspaper",
    "Labour Party": "a political party in the United Kingdom",
    "House of Commons": "the lower house of the Parliament of the United Kingdom",
    "Economics": "the social science that studies production and trade",
}
DOCUMENTS = [
    "The barges left the city of [Vienna] and followed the [Danube] downstream. They crossed the border into "
    "[Hungary], with the peaks of the [Carpathians] far to the north.",
    "Leaves owe their colour to [Chlorophyll]. During [Photosynthesis] they release [Oxygen] into the "
    "atmosphere and store [Glucose] as starch.",
    "She began to play the [Cello] at six. Her recording of the concerto by [Edward Elgar], made live at the "
    "[Royal Albert Hall], won a [Grammy Award].",
    "Many settlers died of [Malaria], which is spread by the bite of a [Mosquito]. Patients were treated "
    "with [Quinine], which the [World Health Organization] no longer recommends as a first choice.",
    "After graduating from [Stanford University] he was hired by [IBM]. There he designed a compiler, "
    "written in [Haskell], that runs on [Linux].",
    "Born in [Portsmouth], he joined the [Royal Navy] as a boy. He served in the [Crimean War] and was "
    "awarded the [Victoria Cross].",
    "In 1610 [Galileo Galilei] saw four moons orbiting [Jupiter] through his [Telescope]. His account was "
    "written in [Latin].",
    "He was born in [Suriname] and plays as a [Goalkeeper]. He signed for [Ajax] at sixteen, and later spent "
    "three seasons in the [Premier League].",
    "The eruptions of [Etna] began during the [Pleistocene]. Its slopes are made of [Basalt], and are "
    "planted with [Olive] groves.",
    "She took a degree in [Economics] and wrote a column for [The Guardian]. She joined the [Labour Party], "
    "and was elected to the [House of Commons].",
]
LINK = re.compile(r"\[(.*?)\]")


@pytest.mark.parametrize("options", [{}, {"joint": False}, {"names": False}])
def test_accuracy_among_forty_candidates(options):
    candidates = {name: f"{name} is {what}." for name, what in DESCRIPTIONS.items()}
    right = [
        guess == answer
        for text in DOCUMENTS
        for guess, answer in zip(
            blanks.solve(LINK.sub("___", text), candidates, **options).answers,
            LINK.findall(text),
            strict=True,
        )
    ]
    assert sum(right) / len(right) >= 0.7
