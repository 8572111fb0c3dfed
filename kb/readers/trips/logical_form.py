"""A TRIPS reply as a graph of terms."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from guesstwo.kb.facts import Slot
from guesstwo.kb.readers.base import TextRefusedError
from guesstwo.kb.support.errors import GuesstwoError

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_ROLE = "{http://www.cs.rochester.edu/research/trips/role#}"
_LF = "{http://www.cs.rochester.edu/research/trips/LF#}"
_CONTROL = re.compile(
    rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0?[bc]|1[12]);", re.IGNORECASE
)  # not allowed in XML
_OLD_ROLES = {"OF": "FIGURE", "VAL": "GROUND"}  # as servers of the paper's time named them
_LETTERS: dict[str, Slot] = {"x": "X", "y": "Y", "xs": "X", "ys": "Y"}


class BadReplyError(GuesstwoError):
    """The server answered, with status 200, something that is not a parse."""


@dataclass(slots=True, eq=False)
class Term:
    indicator: str  # F for a predicate; A, THE, BARE, PRO and so on for a thing
    type: str  # in the TRIPS ontology
    word: str  # in lower case; may be empty
    start: int
    end: int
    values: dict[str, str] = field(default_factory=dict)
    links: list[tuple[str, "Term"]] = field(default_factory=list, repr=False)
    parents: list["Term"] = field(default_factory=list, repr=False)

    def all(self, *roles: str) -> list["Term"]:
        """The terms in these roles, role by role."""
        return [term for role in roles for name, term in self.links if name == role]

    def first(self, *roles: str) -> "Term | None":
        return next(iter(self.all(*roles)), None)

    @property
    def members(self) -> list["Term"]:
        return self.all("SEQUENCE", "AND-ELEMENT", "OR-ELEMENT")

    @property
    def slot(self) -> Slot | None:
        """By name alone: TRIPS takes X for a drug and Y for a metal."""
        return _LETTERS.get(self.word or self.values.get("NAME-OF", "").strip("()").lower())


@dataclass(frozen=True, slots=True)
class Parse:
    text: str  # what the terms' offsets count in
    terms: list[Term]  # in the order of the text
    fragmented: bool
    failed: bool


def read_reply(body: bytes, sent: str) -> Parse:
    """The best parse in a reply. Its DOCTYPE is passed over, and any entity is refused."""
    try:
        root = ElementTree.fromstring(body, forbid_dtd=False, forbid_entities=True, forbid_external=True)
    except DefusedXmlException:
        raise BadReplyError("its reply declares XML entities") from None
    except (ParseError, ValueError, LookupError):
        start = " ".join(body[:120].decode(errors="replace").split())
        # One sentence's failure comes as plain text, and a control character in it is echoed into the XML.
        plain = start and not start.startswith(("<", "KQMLRead"))  # KQMLRead: the back end is lost
        if plain or (b"<trips-parser-output" in body and _CONTROL.search(body)):
            raise _refused(sent, start if plain else "its reply holds a control character") from None
        raise BadReplyError(f'its reply is not XML: "{start}"') from None
    if root.tag != "trips-parser-output":
        raise BadReplyError(f"its reply is <{root.tag[:40]}>, not a TRIPS parse")
    if error := root.get("error"):
        raise _refused(sent, error)
    # Direct children only: the parses inside <alt-hyps> are the ones that lost.
    pieces = root.findall("compound-communication-act/utt")
    utterances = root.findall("utt") + pieces
    failed = root.find("failed-to-parse") is not None
    if not utterances and not failed:
        raise BadReplyError("its reply holds no parse")
    descriptions = [node for utt in utterances for node in utt.iterfind(f"terms/{_RDF}RDF/{_RDF}Description")]
    return Parse(root.get("input", sent), _terms(descriptions), bool(pieces), failed)


def _refused(sent: str, cause: str) -> TextRefusedError:
    sentence = " ".join(sent[:60].split())
    return TextRefusedError(f'the TRIPS server refused "{sentence}": {cause[:200].rstrip(".")}.')


def _terms(descriptions: list[Element]) -> list[Term]:
    def offset(node: Element, name: str) -> int:
        text = node.findtext(_LF + name, "")
        return int(text) if text.isdecimal() and len(text) < 9 else 0

    terms = {
        node.get(f"{_RDF}ID"): Term(
            node.findtext(f"{_LF}indicator", ""),
            node.findtext(f"{_LF}type", ""),
            node.findtext(f"{_LF}word", "").lower(),
            offset(node, "start"),
            offset(node, "end"),
        )
        for node in descriptions
    }
    for node in descriptions:
        term = terms[node.get(f"{_RDF}ID")]
        for child in node:
            if child.tag.startswith(_ROLE):
                role = child.tag.removeprefix(_ROLE)
                role = "SEQUENCE" if role.startswith("SEQUENCE") else _OLD_ROLES.get(role, role)
                if target := terms.get(child.get(f"{_RDF}resource", "").lstrip("#")):
                    term.links.append((role, target))
                    target.parents += [term] if role not in ("FIGURE", "COREF") else []
                elif child.text:
                    term.values[role] = child.text
    return sorted(terms.values(), key=lambda term: term.start)
