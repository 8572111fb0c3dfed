"""Adding things to a model from their names and descriptions, without training it again."""

import itertools
import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from guesstwo.bundled import CORPUS, ENTITIES, MODEL_FORMAT, VALID, check_not_bundled, start_from
from guesstwo.corpus import typed_rows, write_corpus
from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.language.mentions import check_text
from guesstwo.kb.names import WIDE, forms, identity, name_key, spelling, split_sense
from guesstwo.kb.store.extending import enter_things
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.store.schema import FILE as KNOWLEDGE
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import Row
from guesstwo.kb.support.storage import MANIFEST, check_output_folder, write_folder
from guesstwo.model import Model, check_name
from guesstwo.solvers.base import World

log = logging.getLogger(__name__)

Rows = Sequence[tuple[Row | None, Entity]]
_REPORTED = 10  # names that changed their meaning


def add(things: Entity | Iterable[Entity], output: str | Path, model: str | Path | None = None) -> Model:
    """Add things to the model in `output`, and open it.

    If `output` holds no model yet, it starts as a copy of `model`, or else of the bundled one.
    """
    things = [things] if isinstance(things, Entity) else things
    return add_rows([(None, thing) for thing in things], output, model)


def add_rows(rows: Rows, output: str | Path, model: str | Path | None = None) -> Model:
    """As `add`, for things that may each come with the row of a file, for errors to name."""
    check_not_bundled(output)
    check_output_folder(output, MODEL_FORMAT)
    base = _base(output, model)
    catalogue, renamed = _joined(base, rows)  # before the folder is made
    with write_folder(output, MODEL_FORMAT) as draft:
        if (latest := _base(output, model)).stored.parts != base.stored.parts:  # another run came first
            base = latest
            catalogue, renamed = _joined(base, rows)
        new = catalogue.entities[len(base.catalogue) :]
        saved = base.stored.info.get("solvers", {})
        start_from(base.path, draft, leave=saved)
        catalogue.save(draft.parts / ENTITIES)
        enter_things(draft.parts / KNOWLEDGE, new, base.catalogue.index, renamed)
        _rename_in_corpus(draft.parts, renamed)
        world = World(catalogue, Knowledge(draft.parts / KNOWLEDGE), base.world.encoder)
        draft.info.update(fingerprint=None, solvers={})
        for name, entry in saved.items():
            solver = base.solver(name).extended(world, new) if entry["version"] else None
            if solver:
                solver.save_into(draft, name, **entry)
            elif entry["version"] and base.path == Path(output):
                raise GuesstwoError(
                    f"{output} holds a {name} solver, which cannot take new things and would be lost. "
                    f"Use --model {output} and write to another folder."
                )
            else:  # without a version it is trained on first use, with the settings kept here
                draft.info["solvers"][name] = entry | {"version": None}
        world.knowledge.database.close()  # Windows cannot rename the draft around an open file
    _report(new, renamed, base.catalogue)
    return Model(output)


def _base(output: str | Path, model: str | Path | None) -> Model:
    if not (Path(output) / MANIFEST).exists():
        return Model(model)
    if model is not None and Path(model).resolve() != Path(output).resolve():
        raise GuesstwoError(
            f"{output} already holds a model, which a copy of {model} would replace. "
            "Name a new folder, or leave out --model to add to it."
        )
    return Model(output)


def _joined(base: Model, rows: Rows) -> tuple[Catalogue, dict[str, str]]:
    """The model's things and then the new ones, and the new names of those that gave way."""
    new = _checked(rows, base.catalogue)
    renamed = _given_way(base, [thing for _, thing in new])
    old = [
        replace(
            thing,
            name=renamed.get(thing.name, thing.name),
            rivals=tuple(renamed.get(rival, rival) for rival in thing.rivals),
        )
        if renamed.keys() & {thing.name, *thing.rivals}
        else thing
        for thing in base.catalogue
    ]
    unlinked = Catalogue([*old, *(thing for _, thing in new)])
    return Catalogue([*old, *unlinked.link_rows(new)]), renamed


def _checked(rows: Rows, catalogue: Catalogue) -> Rows:
    """The things, with their classes spelled as the catalogue spells them."""
    if not rows:
        raise GuesstwoError("there are no things to add.")
    taken = {identity(name): name for name in catalogue.core.names}
    given = set()
    labels = dict.fromkeys(label for known in catalogue for label in (known.subcategory, known.category))
    classes = {name_key(label): label for label in labels}
    checked = []
    for row, thing in rows:
        with row.blamed() if row else nullcontext():
            name = check_name(thing.name)
            if not check_text(thing.description).strip():
                raise GuesstwoError(f'"{name}" has no description.')
            if same := next((taken[key] for key in map(identity, forms(name)) if key in taken), None):
                raise GuesstwoError(
                    f'the model already has a thing called "{same}". '
                    f'If this is another, put its sense in brackets: "{name} (...)".'
                )
            if (key := spelling(name)) in given:
                raise GuesstwoError(f'"{name}" is listed twice.')
            given.add(key)
            sub, broad = (
                classes.get(name_key(check_text(c)), c) for c in (thing.subcategory, thing.category)
            )
        checked.append((row, replace(thing, name=name, subcategory=sub, category=broad)))
    return checked


def _given_way(base: Model, new: Sequence[Entity]) -> dict[str, str]:
    """A name with a sense for each `wide` thing whose whole name is a way of calling a new thing."""
    wanted = {identity(text) for t in new for text in (t.name, split_sense(t.name)[0], *t.aliases)}
    taken = wanted | set(map(identity, base.knowledge.names))
    renamed = {}
    for thing in base.catalogue:
        if WIDE in thing.sets and identity(thing.name) in wanted:
            bare, sense = split_sense(thing.name)
            senses = itertools.chain(
                filter(None, (thing.subcategory, thing.category)),
                (f"{sense or WIDE} {number}" for number in itertools.count(2)),
            )
            renamed[thing.name] = next(n for s in senses if identity(n := f"{bare} ({s})") not in taken)
            taken.add(identity(renamed[thing.name]))
    return renamed


def _rename_in_corpus(parts: Path, renamed: Mapping[str, str]) -> None:
    for path in (parts / CORPUS, parts / VALID):
        if renamed and path.exists():
            examples = [e for _, e in typed_rows(path)]
            write_corpus(
                path, (replace(e, x=renamed.get(e.x, e.x), y=renamed.get(e.y, e.y)) for e in examples)
            )


def _report(new: Sequence[Entity], renamed: Mapping[str, str], before: Catalogue) -> None:
    """Say which names have changed their meaning."""
    changes = [f'The model\'s own "{old}" is now called "{name}".' for old, name in renamed.items()]
    changes += [
        f'"{thing.name}" was another name for "{known.name}", and now means the new thing.'
        for thing in new
        if (known := before.find(thing.name)) and known.name not in renamed
    ]
    for change in changes[:_REPORTED]:
        log.warning("%s", change)
    if len(changes) > _REPORTED:
        log.warning("%d more names now mean new things.", len(changes) - _REPORTED)
