"""Users' text, made safe to write where it might otherwise be taken for markup or a formula."""

import html
import re

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WHITESPACE = str.maketrans({"\t": "&#9;", "\n": "&#10;", "\r": "&#13;"})


def printable(text: str) -> str:
    """The text without the control characters that XML cannot hold in any form."""
    return _NOT_XML.sub("\ufffd", text)


def xml_text(text: object) -> str:
    """For an element or a quoted attribute."""
    return html.escape(printable(str(text))).translate(_WHITESPACE)


def spreadsheet_cell(value: object) -> object:
    """A leading apostrophe stops a spreadsheet from running the text as a formula."""
    return (
        f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
    )
