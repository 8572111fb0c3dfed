"""`guesstwo blanks`."""

import argparse
from typing import TYPE_CHECKING, Any

from guesstwo.cli.arguments import Commands, add_file, add_json, add_language_model, add_model, positive
from guesstwo.cli.output import print_json, print_results, print_table, show
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.solvers.registry import BLANK_SOLVERS, BLANKS_DEFAULT

if TYPE_CHECKING:
    from guesstwo.blanks import Filling, Score

_SOLVER_HELP = "; ".join(f"{name}: {entry.summary}" for name, entry in BLANK_SOLVERS.items())
_ENTITIES_HELP = "a table of id, name and description, or the released entities.txt"


def register(commands: Commands) -> None:
    parser = commands.add_parser("blanks", help="fill a document's blanks from described candidates")
    actions = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    solve = actions.add_parser("solve", help="fill the blanks of a text, or of each document in a file")
    solve.add_argument("text", nargs="?", metavar="TEXT", help="a text with ___ for each blank")
    solve.add_argument(
        "-c",
        "--candidates",
        metavar="C",
        nargs="+",
        action="extend",
        help='each "Name: description", or an id or name in the table of entities',
    )
    add_file(solve, "rows of text, candidates and optionally id")
    solve.add_argument(
        "--solver", metavar="NAME", default=BLANKS_DEFAULT, help=f"{_SOLVER_HELP} (default: {BLANKS_DEFAULT})"
    )
    _add_solving(solve)
    solve.set_defaults(run=run_solve)

    prepare = actions.add_parser("prepare", help="make a data set from linked pages")
    prepare.add_argument(
        "sources", metavar="SOURCE", nargs="+", help="HTML or Markdown pages, folders of them, or corpus.txt"
    )
    prepare.add_argument("--entities", metavar="F", required=True, help=f"{_ENTITIES_HELP}; url is optional")
    prepare.add_argument("-o", "--output", metavar="DIR", required=True, help="a new folder")
    prepare.add_argument(
        "--max-blanks",
        type=positive,
        default=10,
        metavar="N",
        help="leave out documents with more (default: 10)",
    )
    prepare.add_argument("--paragraphs", action="store_true", help="make each paragraph of a page a document")
    _add_distractors(prepare)
    add_json(prepare)
    prepare.set_defaults(run=run_prepare)

    train = actions.add_parser("train", help="train solvers on a data set")
    train.add_argument(
        "data", metavar="DATA", help="a prepared folder, or a file of text, answers and candidates"
    )
    train.add_argument(
        "-o", "--output", metavar="DIR", required=True, help="the model folder to write or add to"
    )
    trained = ", ".join(name for name, entry in BLANK_SOLVERS.items() if entry.learns and not entry.shares)
    train.add_argument(
        "--solver", metavar="NAME", nargs="+", action="extend", help=f"{trained} (default: {BLANKS_DEFAULT})"
    )
    train.add_argument("--valid", metavar="F", help="held-out documents, for the networks' early stopping")
    train.add_argument(
        "--epochs", type=positive, metavar="N", help="default: 2 for the ranker, 10 for a network"
    )
    train.add_argument(
        "--minutes", type=_minutes, metavar="M", help="stop each network after so long; run again to go on"
    )
    train.add_argument("--no-peepholes", action="store_true", help="use PyTorch's fused LSTM")
    train.add_argument("--credit", metavar="TEXT", help="the data's source and licence, kept in the manifest")
    _add_inputs(train)
    train.set_defaults(run=run_train)

    evaluate = actions.add_parser("evaluate", help="the paper's Table 3 and Figure 4")
    data = evaluate.add_mutually_exclusive_group(required=True)
    data.add_argument("data", nargs="?", metavar="DATA", help="a prepared folder, or a file of documents")
    data.add_argument("--file", metavar="F", help="the same as DATA")
    evaluate.add_argument(
        "--solver",
        metavar="NAME",
        nargs="+",
        action="extend",
        help=f"{_SOLVER_HELP} (default: all that the model has, but deep)",
    )
    evaluate.add_argument(
        "--variants", action="store_true", help="also without the joint step, and with descriptions only"
    )
    evaluate.add_argument("--sample", type=positive, metavar="N", help="score so many documents, at random")
    evaluate.add_argument(
        "--plot", metavar="F", help="save accuracy by entity frequency as .png, .svg or .pdf"
    )
    _add_distractors(evaluate)
    _add_solving(evaluate)
    evaluate.set_defaults(run=run_evaluate)

    for each in (solve, prepare, train, evaluate):
        each.add_argument("--seed", type=int, default=0, metavar="N")


def _add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--entities", metavar="F", help=f"{_ENTITIES_HELP} (default: entities.* beside the data)"
    )
    parser.add_argument(
        "--vectors", metavar="F", help="GloVe or word2vec vectors, for avgemb and for training"
    )


def _add_solving(parser: argparse.ArgumentParser) -> None:
    _add_inputs(parser)
    parser.add_argument("--no-joint", action="store_true", help="decide each blank alone")
    parser.add_argument("--descriptions-only", action="store_true", help="hide the candidates' names")
    add_model(parser)
    add_language_model(parser)
    add_json(parser)


def _add_distractors(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--distractors",
        type=_count,
        default=0,
        metavar="N",
        help="add so many random candidates to each document",
    )


def _count(text: str) -> int:
    return 0 if text == "0" else positive(text)


def _minutes(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")
    return float(text)


def run_solve(args: argparse.Namespace) -> int:
    from guesstwo.blanks import load

    if (args.text is None) == (args.file is None):
        raise GuesstwoError("give either a text or --file. Put the text before --candidates.")
    model = load(args.model, vectors=args.vectors, language_model=args.language_model, seed=args.seed)
    options = {"solver": args.solver, "joint": not args.no_joint, "names": not args.descriptions_only}
    if args.file is None:
        filling = model.solve(args.text, args.candidates, entities=args.entities, **options)
        return print_results([(1, filling)], args.json, _record, lambda _, filling: _show(filling))
    results = model.solve_file(args.file, args.entities, candidates=args.candidates, **options)
    return print_results(results, args.json, _record, _show_row)


def _record(filling: "Filling") -> dict[str, Any]:
    return {"answers": filling.answers, "text": filling.text, "blanks": filling.blanks}


def _show_row(row_id: object, filling: "Filling") -> None:
    show(f"[{row_id}]")
    _show(filling)
    show()


def _show(filling: "Filling") -> None:
    show(filling.document.filled([f"[{blank.name}]" for blank in filling.blanks]))
    for number, blank in enumerate(filling.blanks, 1):
        others = [f"{c.name} ({c.confidence:.2f})" for c in blank.alternatives[:2] if c.confidence >= 0.05]
        show(f"  {number}. " + ", or ".join([f"{blank.name} ({blank.confidence:.2f})", *others]))


def run_prepare(args: argparse.Namespace) -> None:
    from guesstwo.blanks import prepare

    found = prepare(
        args.sources,
        args.entities,
        args.output,
        seed=args.seed,
        max_blanks=args.max_blanks,
        distractors=args.distractors,
        paragraphs=args.paragraphs,
    )
    if args.json:
        print_json(found)
        return
    rows = [
        ("blanks a document", f"{found.blanks_per_document:.2f}"),
        ("candidates a document", f"{found.candidates_per_document:.2f}"),
        ("entities", f"{found.entities:,}"),
        *(
            (f"  seen at most {n} times", f"{k:,} ({k / found.entities:.1%})")
            for n, k in found.entities_at_most.items()
        ),
        *((f"documents in {split}", f"{count:,}") for split, count in found.splits.items()),
    ]
    print_table(("documents", f"{found.documents:,}"), rows)


def run_train(args: argparse.Namespace) -> None:
    from guesstwo.blanks import train

    model = train(
        args.data,
        args.output,
        entities=args.entities,
        valid=args.valid,
        solvers=args.solver or [BLANKS_DEFAULT],
        seed=args.seed,
        vectors=args.vectors,
        epochs=args.epochs,
        minutes=args.minutes,
        peepholes=not args.no_peepholes,
        credit=args.credit,
    )
    show(f"{args.output} now holds: {', '.join(model.trained)}.")


def run_evaluate(args: argparse.Namespace) -> None:
    from guesstwo.blanks import evaluate, load, save_plot
    from guesstwo.evaluation.plots import check_plot_path

    if args.plot:
        check_plot_path(args.plot)
    scores = evaluate(
        args.data or args.file,
        entities=args.entities,
        model=load(args.model, vectors=args.vectors, language_model=args.language_model, seed=args.seed),
        solvers=args.solver,
        joint=not args.no_joint,
        names=not args.descriptions_only,
        variants=args.variants,
        sample=args.sample,
        distractors=args.distractors,
        seed=args.seed,
    )
    if args.json:
        for score in scores:
            print_json(score.record())
    else:
        _show_scores(scores)
    if args.plot:
        save_plot(scores, args.plot)


def _show_scores(scores: "list[Score]") -> None:
    blanks = {score.split: score.accuracy.total for score in scores}
    last = [score for score in scores if score.split == scores[-1].split]
    ranked = sorted(last, key=lambda score: score.accuracy.right)
    rows = []
    for score in last:
        below = str(ranked[place - 1].system) if (place := ranked.index(score)) else ""
        p = below and ("p < 1e-5" if score.p[below] < 1e-5 else f"p = {score.p[below]:.2g}")
        rates = [other.accuracy for other in scores if other.system == score.system]
        rows.append([score.system, *rates, below and f"{below} ({p})"])
    print_table(
        ["system", *(f"{split}, {count:,} blanks" for split, count in blanks.items()), "next below"], rows
    )
    show(f"\nAccuracy in percent, with 95% intervals. p is McNemar's exact test, on {scores[-1].split}.")
    if any(score.system.solver == "freqent" for score in scores):
        show("freqent reads each document's answers; no other system does.")
