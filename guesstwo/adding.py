"""Adding things to a model from their names and descriptions, without training it again."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from guesstwo.bundled import ENTITIES, MODEL_FORMAT, check_not_bundled, start_from
from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.language.mentions import check_text
from guesstwo.kb.names import forms, identity, name_key, spelling
from guesstwo.kb.store.extending import enter_things
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.store.schema import FILE as KNOWLEDGE
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import MANIFEST, check_output_folder, write_folder
from guesstwo.model import Model, check_name
from guesstwo.solvers.base import World

log = logging.getLogger(__name__)


def add(things: Entity | Iterable[Entity], output: str | Path, model: str | Path | None = None) -> Model:
    """Add things to the model in `output`, and open it.

    If `output` holds no model yet, it starts as a copy of `model`, or else of the bundled one.
    """
    things = [things] if isinstance(things, Entity) else list(things)
    check_not_bundled(output)
    check_output_folder(output, MODEL_FORMAT)
    _checked(things, _base(output, model).catalogue)  # before the folder is made
    with write_folder(output, MODEL_FORMAT) as draft:
        base = _base(output, model)  # again, now that no other run can change it
        new = _checked(things, base.catalogue)
        catalogue = Catalogue([*base.catalogue, *new])
        saved = base.stored.info.get("solvers", {})
        start_from(base.path, draft, leave=saved)
        catalogue.save(draft.parts / ENTITIES)
        enter_things(draft.parts / KNOWLEDGE, new, base.catalogue.index)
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
    for thing in new:
        if known := base.catalogue.find(thing.name):
            log.warning(
                '"%s" was another name for "%s", and now means the new thing.', thing.name, known.name
            )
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


def _checked(things: list[Entity], catalogue: Catalogue) -> list[Entity]:
    """The things, with their classes spelled as the catalogue spells them."""
    if not things:
        raise GuesstwoError("there are no things to add.")
    taken = {identity(name): name for name in catalogue.names}
    given = set()
    classes = {name_key(label): label for known in catalogue for label in (known.subcategory, known.category)}
    checked = []
    for thing in things:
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
        sub, broad = (classes.get(name_key(check_text(c)), c) for c in (thing.subcategory, thing.category))
        checked.append(replace(thing, name=name, subcategory=sub, category=broad))
    return checked
