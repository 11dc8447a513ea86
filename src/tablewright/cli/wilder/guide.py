"""Making a character by questions. They go to standard error, so the sheet can be piped."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import click

from tablewright.cli.terminal import for_stderr
from tablewright.content.fields import MAX_NAME, one_line
from tablewright.content.library import E, Library
from tablewright.dice.errors import InputError
from tablewright.games.wilder.characters import Character, detail_of
from tablewright.games.wilder.creation import QUALITIES, SKILLS, left_to_place
from tablewright.games.wilder.sections import HIGHEST, LOWEST, MAX_ITEMS, Attribute, Quality, Skill
from tablewright.table.inputs import Number

T = TypeVar("T")

_SCORE = Number("score", "A score", "", default=0, low=LOWEST, high=HIGHEST)


def _tell(text: str) -> None:
    click.echo(for_stderr(text), err=True)


def _ask(question: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(click.prompt(for_stderr(question), "", show_default=False, err=True))
        except InputError as error:
            _tell(str(error))
        except click.Abort:
            raise InputError("No character was made. For no questions, add --random.") from None


def _name(typed: str) -> str:
    if not 0 < len(name := one_line(typed)) <= MAX_NAME:
        raise InputError(f"A name has from 1 to {MAX_NAME} characters.")
    return name


def _named(kind: type[E], library: Library, typed: str) -> list[E]:
    entries = [library.find(kind, name) for name in typed.split(",") if name.strip()]
    if len(entries) > MAX_ITEMS:
        raise InputError(f"Choose at most {MAX_ITEMS}.")
    return list({entry.id: entry for entry in entries}.values())


def _choose(kind: type[E], library: Library, heading: str, usual: int) -> list[E]:
    entries = library.all(kind).values()
    if not entries:
        return []
    _tell(f"\n{heading}")
    for ours, lead in ((False, ""), (True, "Tablewright starter: ")):
        if names := [each.name for each in entries if (each.origin == "starter") == ours]:
            _tell(click.wrap_text(lead + ", ".join(names), 78, "  ", "  "))
    return _ask(f"Choose about {usual}, with commas between", partial(_named, kind, library))


def guided(library: Library) -> Character:
    name, scores = _ask("Name", _name), dict[str, int]()
    _tell("\nArrange the starting scores, or type your own. 0 is average, and a blank is 0.")
    for attribute in library.all(Attribute).values():
        left = " ".join(map(str, left_to_place(scores, library)))
        question = f"{attribute.name} (left: {left})"
        scores[attribute.id] = _ask(question, lambda typed: _SCORE.read([typed]))
    qualities = _choose(Quality, library, "Qualities grant safety dice.", QUALITIES)
    skills = _choose(Skill, library, "Skills train the checks that they fit.", SKILLS)
    return Character(
        id="",
        name=name,
        seat="",
        attributes=scores,
        qualities={quality.id: 1 for quality in qualities},
        details=tuple(detail_of(skill, library) for skill in skills),
    )
