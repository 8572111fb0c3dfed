"""A lattice as a picture, in SVG or PNG."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from guesstwo.kb.export.hasse import BOX_HEIGHT, FONT_SIZE, MARGIN, Node, Point, lay_out, text_width
from guesstwo.kb.export.markup import xml_text
from guesstwo.kb.lattice.order import Lattice
from guesstwo.kb.query.comparing import by_edges
from guesstwo.kb.query.verdicts import Verdict
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import atomic_path

MAX_THINGS = 200
_INK, _LINE, _FILL, _FAINT = "#1c2733", "#5b6b7b", "#eaf2fb", "#566270"
_MAX_PIXELS = 40e6


@dataclass(frozen=True, slots=True)
class Link:
    """A line from a thing down to one just below it. It is derived if it passes things that are not drawn."""

    greater: str
    lesser: str
    basis: str
    evidence: tuple[str, ...]
    sources: tuple[str, ...]
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Diagram:
    """A Hasse diagram, laid out in pixels from the top left."""

    title: str
    caption: str
    width: float
    height: float
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]

    def svg(self) -> str:
        """A link is a `g.link` with `data-greater`, `data-lesser` and `data-basis`; a thing, a `g.node`."""
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width:g}" height="{self.height:g}" '
            f'viewBox="0 0 {self.width:g} {self.height:g}" font-size="{FONT_SIZE}" '
            'font-family="Helvetica, Arial, sans-serif">',
            f"<title>{xml_text(self.title)}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            f'<text x="{MARGIN}" y="32" font-size="17" font-weight="bold" fill="{_INK}">'
            f"{xml_text(self.title)}</text>",
            f'<text x="{MARGIN}" y="52" font-size="12" fill="{_FAINT}">{xml_text(self.caption)}</text>',
            *map(_svg_link, self.links),
            *map(_svg_node, self.nodes),
            "</svg>\n",
        ]
        return "\n".join(lines)

    def save(self, path: str | Path) -> None:
        """As SVG or PNG, by the name's ending."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".svg", ".png"):
            raise GuesstwoError(f"cannot draw to {path}: the name must end in .svg or .png.")
        with atomic_path(path) as draft:
            draft.write_bytes(self.svg().encode() if suffix == ".svg" else _png(self))

    def _repr_svg_(self) -> str:
        return self.svg()


def draw(lattice: Lattice, among: Collection[str] | None, most: int, title: str) -> Diagram:
    """The order among these things, or among the best-connected of them if there are too many to read."""
    if not 2 <= most <= MAX_THINGS:
        raise GuesstwoError(f"a diagram can hold from 2 to {MAX_THINGS} things, not {most}.")
    members = [name for name in lattice.graph if among is None or name in among]
    layout = lay_out(lattice.covers(set(lattice.best_connected(members, most))))
    links = []
    for (a, b), points in layout.lines.items():
        verdict = by_edges(Verdict(a, b, ""), lattice.chain(a, b))
        links.append(Link(a, b, str(verdict.basis), verdict.evidence, verdict.sources, points))
    caption = "Lines run from greater down to lesser; dashed ones pass through things not shown."
    total = len(members if among is None else among)
    if not links:
        caption = "No sentence orders any two of these things."
    elif len(layout.nodes) < total:
        caption += f" {len(layout.nodes):,} of {total:,} things."
    width = max(layout.width, round(max(0.92 * text_width(caption), 1.4 * text_width(title))) + 2 * MARGIN)
    return Diagram(title, caption, width, layout.height, layout.nodes, tuple(links))


def _svg_link(link: Link) -> str:
    path = f'<polyline points="{" ".join(f"{x:g},{y:g}" for x, y in link.points)}" fill="none"'
    dashes = ' stroke-dasharray="5 4"' * (link.basis == "derived")
    return (
        f'<g class="link" data-greater="{xml_text(link.greater)}" data-lesser="{xml_text(link.lesser)}" '
        f'data-basis="{link.basis}"><title>{xml_text(chr(10).join(link.evidence))}</title>'
        f'{path} stroke="white" stroke-opacity="0" stroke-width="12"/>'  # a target wide enough to point at
        f'{path} class="line" stroke="{_LINE}" stroke-width="1.3"{dashes}/></g>'
    )


def _svg_node(node: Node) -> str:
    return (
        f'<g class="node" data-name="{xml_text(node.name)}"><rect x="{node.x - node.width / 2:g}" '
        f'y="{node.y - BOX_HEIGHT / 2:g}" width="{node.width:g}" height="{BOX_HEIGHT}" rx="6" fill="{_FILL}" '
        f'stroke="{_LINE}"/><text x="{node.x:g}" y="{node.y + 4.5:g}" text-anchor="middle" fill="{_INK}">'
        f"{xml_text(node.label)}</text></g>"
    )


def _png(diagram: Diagram) -> bytes:
    """The SVG, rasterised. Matplotlib's font stands in where the system has no Helvetica or Arial."""
    from matplotlib import get_data_path
    from resvg_py import svg_to_bytes

    fonts = [str(Path(get_data_path(), "fonts", "ttf", f"DejaVuSans{cut}.ttf")) for cut in ("", "-Bold")]
    zoom = min(2, (_MAX_PIXELS / diagram.width / diagram.height) ** 0.5)
    return svg_to_bytes(diagram.svg(), zoom=zoom, font_files=fonts, sans_serif_family="DejaVu Sans")
