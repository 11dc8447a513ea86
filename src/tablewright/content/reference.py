"""A game's quick reference: its terms, in our own words, from `reference.toml` in its folder."""

from functools import cache
from importlib.resources import files
from typing import Annotated

from pydantic import Field

from tablewright.content.fields import FilledText, Name, Several, Text, Written, Yes, slug
from tablewright.content.toml_files import read_model, read_toml


class Term(Written):
    name: Name
    topic: Name
    text: FilledText
    ruling: Text = ""
    """Our answer where the game's text is silent, or says two things."""
    starter: Yes = False
    """Whether the whole of it is ours, and not the game's."""
    words: Several[Name] | None = None
    """What pages link to it, if not just its name. A small first letter matches a capital too."""

    @property
    def id(self) -> str:
        return slug(self.name)

    @property
    def linked(self) -> tuple[str, ...]:
        return (self.name,) if self.words is None else self.words


class Reference(Written):
    terms: Annotated[tuple[Term, ...], Field(alias="term")] = ()
    sections: dict[str, Name] = Field(default_factory=dict)
    """Sections of the game's packs whose entries are terms too, each with its topic."""


@cache
def reference_of(game: str) -> Reference:
    file = files("tablewright.games").joinpath(game, "reference.toml")
    return (
        read_model(Reference, read_toml(file.read_bytes()), {}) if file.is_file() else Reference()
    )
