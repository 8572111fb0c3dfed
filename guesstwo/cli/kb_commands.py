"""What each `guesstwo kb` command prints."""

import itertools
import logging
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from guesstwo.cli.output import print_json, print_results, print_table, show
from guesstwo.kb.query.verdicts import Verdict
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import Row, read_rows
from guesstwo.knowledge_base import KnowledgeBase

T = TypeVar("T")
log = logging.getLogger(__name__)
_VERDICT = [field.name for field in fields(Verdict)]
_SHOWN = 3  # sentences of a stated edge, on a screen that lists many scales


def compare(args: Namespace) -> int:
    if (args.a is not None) if args.file else (args.b is None):
        raise GuesstwoError("name two things, or a file of questions with --file.")
    base = KnowledgeBase(args.model)
    if args.file:
        return print_results(_answers(base, args), args.json, _record, lambda _, verdict: _show(verdict))
    if args.scale:
        verdicts = [base.compare(args.a, args.b, args.scale, aspect=args.aspect, bases=args.basis)]
    else:
        verdicts = base.compare_all(args.a, args.b, aspect=args.aspect, bases=args.basis)
    if not verdicts:
        log.info("No scale orders the two.")
    if args.json or args.scale:
        for verdict in verdicts:
            (print_json if args.json else _show)(verdict)
        return 0
    common = dict.fromkeys(note for verdict in verdicts for note in verdict.notes if "model-written" in note)
    for verdict in verdicts:
        _show(verdict, brief=True, said=common)
    for note in common:
        show(f"Note: {note}")
    return 0


def rank(args: Namespace) -> None:
    rows = KnowledgeBase(args.model).rank(args.scale, args.among, aspect=args.aspect, top=args.top)
    header = ["rank", "name", "ahead of the next", "confidence", "estimate"]
    _table(
        args, rows, header, lambda r: (r.rank, r.name, r.basis, _fixed(r.confidence), _fixed(r.estimate, "+"))
    )


def about(args: Namespace) -> None:
    found = KnowledgeBase(args.model).about(args.name, args.top)
    if args.json:
        print_json(found)
        return
    kinds = ", ".join(filter(None, (found.subcategory, found.category)))
    show(f"{found.name} ({kinds})" if kinds else found.name)
    if found.frames:
        show("Most telling frames:")
    for frame in found.frames:
        show(f"  {frame}")
    for standing in found.scales[: args.top]:
        show(f"{standing.scale}:")
        for label, items in (
            ("outranks", standing.outranks),
            ("outranked by", standing.outranked_by),
            ("quantity", standing.quantity),
            ("estimated", [] if standing.estimate is None else [_fixed(standing.estimate, "+")]),
        ):
            if items:
                show(f"  {label}: {', '.join(items[:8])}{f' and {len(items) - 8:,} more' * (len(items) > 8)}")


def scales(args: Namespace) -> None:
    columns = ["things", "edges", "conflicts", "quantities", "estimates"]
    rows = KnowledgeBase(args.model).scales(args.aspects)
    _table(
        args, rows, ["scale", *columns], lambda s: (_of(s.name, s.aspect), *(getattr(s, c) for c in columns))
    )


def categories(args: Namespace) -> None:
    tree = KnowledgeBase(args.model).categories()
    rows: list[dict[str, Any]] = [{"category": name, "subcategories": parts} for name, parts in tree.items()]
    _table(
        args, rows, ["category", "subcategories"], lambda r: (r["category"], ", ".join(r["subcategories"]))
    )


def conflicts(args: Namespace) -> None:
    for claim in KnowledgeBase(args.model).conflicts(args.scale, args.among):
        if args.json:
            print_json(claim)
            continue
        show(
            f"{_of(claim.scale, claim.aspect)}: {claim.greater} > {claim.lesser} "
            f"is overruled ({claim.reason})"
        )
        for label, lines in (("for", claim.sentences), ("against", claim.against)):
            for line in lines:
                show(f"  {label}: {line}")


def suggest(args: Namespace) -> None:
    rows = KnowledgeBase(args.model).suggest(args.scale, args.among, top=args.top)
    header = ["scale", "a", "b", "expected to settle", "if a > b", "if b > a"]
    _table(args, rows, header, lambda s: (s.scale, s.a, s.b, f"{s.expected:.0f}", s.if_a, s.if_b))


def draw(args: Namespace) -> None:
    diagram = KnowledgeBase(args.model).diagram(args.scale, args.among, aspect=args.aspect, most=args.most)
    if not diagram.links:
        raise GuesstwoError(f"there is nothing to draw for {diagram.title}. {diagram.caption}")
    diagram.save(args.output)
    log.info("Drew %d things and %d edges in %s.", len(diagram.nodes), len(diagram.links), args.output)


def export(args: Namespace) -> None:
    base = KnowledgeBase(args.model)
    if args.frames:
        if args.scale or args.basis or args.reduced or args.min_confidence:
            raise GuesstwoError("frames have no scale, basis or confidence. Choose among them with --among.")
        count = base.export_frames(args.output, args.format, among=args.among, license=args.license)
    else:
        count = base.export(
            args.output,
            args.format,
            license=args.license,
            scale=args.scale,
            among=args.among,
            bases=args.basis,
            reduced=args.reduced,
            min_confidence=args.min_confidence,
            aspects=not args.no_aspects,
        )
    if args.output != "-":
        log.info("Wrote %s rows to %s.", f"{count:,}", args.output)


def learn(args: Namespace) -> None:
    from guesstwo.learning import learn

    if args.dask:
        quiet = logging.StreamHandler()  # Dask logs every connection unless its logger has a handler
        quiet.setLevel(logging.ERROR)
        logging.getLogger("distributed").addHandler(quiet)
        logging.getLogger("distributed").propagate = False
    learned = learn(
        args.files,
        args.output,
        entities=args.entities,
        things=args.things,
        quantities=args.quantities,
        ratings=args.ratings,
        from_bundled=args.from_bundled,
        skipped=args.skipped,
        jobs=args.jobs,
        dask=args.dask,
    )
    if args.json:
        for statement in learned.statements:
            print_json({"kind": "comparison"} | statement._asdict() | {"aspect": statement.aspect or None})
        for measure in learned.measures:
            print_json({"kind": "figure"} | measure._asdict())
    for each in learned.skipped:
        if args.json:
            print_json({"kind": "skipped"} | each._asdict())
        else:
            print(f"{each.source}: {each.reason}: {each.sentence}")
    log.info(
        "Read %s paragraphs and found %s new comparisons and %s new figures. %s knows %s things.",
        *(f"{count:,}" for count in (learned.paragraphs, len(learned.statements), len(learned.measures))),
        args.output,
        f"{learned.things:,}",
    )


def _answers(base: KnowledgeBase, args: Namespace) -> Iterator[tuple[Any, Verdict | GuesstwoError]]:
    def question(row: Row) -> tuple[str, ...] | GuesstwoError:
        try:
            return (
                row.text("a"),
                row.text("b"),
                row.text("scale", args.scale),
                row.text("aspect", args.aspect or ""),
            )
        except GuesstwoError as error:
            return error

    rows = read_rows(args.file, ["a", "b"] if args.scale else ["a", "b", "scale"])
    asked, again = itertools.tee((row.id, question(row)) for row in rows)
    verdicts = base.compare_many((q for _, q in again if isinstance(q, tuple)), bases=args.basis)
    return ((row_id, next(verdicts) if isinstance(q, tuple) else q) for row_id, q in asked)


def _record(verdict: Verdict) -> dict[str, Any]:
    return {name: getattr(verdict, name) for name in _VERDICT}


def _show(verdict: Verdict, brief: bool = False, said: Iterable[str] = ()) -> None:
    scale = _of(verdict.scale, verdict.aspect)
    if verdict.greater:
        show(f"{scale}: {verdict.greater} > {verdict.lesser} ({verdict.basis}, {verdict.confidence:.2f})")
    else:
        show(f"{scale}: {verdict.a} ? {verdict.b} ({verdict.reason})")
    most = {"stated": _SHOWN, "estimated": 0}.get(verdict.basis or "") if brief else None
    for line in verdict.evidence[:most]:
        show(f"  {line}")
    for note in verdict.notes:
        if note not in said:
            show(f"  Note: {note}")


def _table(
    args: Namespace, rows: Sequence[T], header: list[str], cells: Callable[[T], Sequence[object]]
) -> None:
    if args.json:
        for row in rows:
            print_json(row)
    elif rows:
        print_table(header, (["-" if cell is None else cell for cell in cells(row)] for row in rows))
    else:
        log.info("There is nothing to list.")


def _of(scale: str, aspect: str | None) -> str:
    return f"{scale} of {aspect}" if aspect else scale


def _fixed(number: float | None, sign: str = "") -> str:
    return "-" if number is None else f"{number:{sign}.2f}"
