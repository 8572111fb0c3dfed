"""The running text of HTML and Markdown pages, with its links."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import read_text

SUFFIXES = (".html", ".htm", ".xhtml", ".md", ".markdown")
MAX_PAGE = 20_000_000  # bytes
_HIDDEN = {"script", "style", "title", "nav", "footer", "noscript", "template", "svg", "pre"}
_BLOCKS = {"p", "div", "li", "dd", "dt", "tr", "blockquote", "section", "article", "figcaption", "table"}
_BLOCKS |= {"ul", "ol", "header", "main", "aside", *(f"h{level}" for level in range(1, 7))}


@dataclass(slots=True)
class TextRun:
    parts: list[str]
    href: str | None = None


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs = [[TextRun([])]]
        self._hidden = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden += tag in _HIDDEN
        self._edge(tag, dict(attrs).get("href"))

    def handle_endtag(self, tag: str) -> None:
        self._hidden = max(0, self._hidden - (tag in _HIDDEN))
        self._edge(tag, None)

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.paragraphs[-1][-1].parts.append(data)

    def _edge(self, tag: str, href: str | None) -> None:
        if tag in _BLOCKS:
            self.paragraphs.append([TextRun([])])
        elif tag == "a":
            self.paragraphs[-1].append(TextRun([], href and href.strip()))
        elif tag in ("br", "td", "th"):
            self.handle_data(" ")


def find_pages(paths: Iterable[str | Path]) -> Iterator[Path]:
    """The files named, and the pages under the folders named."""
    for path in map(Path, paths):
        if not path.is_dir():
            yield path
        elif pages := sorted(page for page in path.rglob("*") if is_page(page) and page.is_file()):
            yield from pages
        else:
            raise GuesstwoError(f"{path} holds no HTML or Markdown pages.")


def is_page(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def read_page(path: Path) -> list[list[TextRun]]:
    """The page's paragraphs, without its menus, scripts and code blocks."""
    if path.is_file() and path.stat().st_size > MAX_PAGE:
        raise GuesstwoError(f"{path}: the page is over the limit of {MAX_PAGE:,} bytes.")
    source = "".join(read_text(path))
    if path.suffix.lower() in (".md", ".markdown"):
        from markdown_it import MarkdownIt

        if source.startswith("---\n"):  # a static site's settings for the page
            source = source.partition("\n---\n")[2] or source
        source = MarkdownIt().enable("table").render(source)
    page = _Page()
    page.feed(source)
    page.close()
    return page.paragraphs
