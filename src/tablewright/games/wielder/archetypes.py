"""What a character is made from: class, species and size; and tiers, roles and NODs."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from tablewright.content.fields import Between, Several, Slug, To, Yes
from tablewright.content.library import Library, PackEntry
from tablewright.dice.errors import InputError
from tablewright.games.wielder.effects import MAX_TIER, Count, Passive, TierNumber
from tablewright.games.wielder.items import Credits, Item, ItemId
from tablewright.games.wielder.powers import LineId
from tablewright.games.wielder.traits import REQUIRED, AttributeField, TraitId


class Class(PackEntry, Passive, section="class", game="wielder"):
    """A class."""

    attribute: AttributeField
    traits: Several[TraitId]
    """The five dominant traits that it requires."""
    artifact: ItemId
    abilities: Annotated[Several[Annotated[str, To("ability")]], Field(max_length=MAX_TIER)] = ()
    """One for each tier, in order."""
    caster: Yes = False
    line: LineId | None = None
    """For a caster: the Line that suits it best. Any may be chosen."""
    gear: Several[ItemId] = ()
    """What a new character gets if the gear is left to chance, as far as the credits go."""

    def faults(self, library: Library) -> Iterable[str]:
        if len(set(self.traits)) != REQUIRED or len(self.traits) != REQUIRED:
            yield f"traits: a class requires {REQUIRED} different traits."
        if library.all(Item)[self.artifact].kind != "artifact":
            yield "artifact: that item is not of the kind 'artifact'."


class Species(PackEntry, Passive, section="species", game="wielder"):
    """A species."""

    diet: Several[Slug] = ()
    """Aspects of an environment, any of which feeds it."""


class Size(PackEntry, Passive, section="size", game="wielder"):
    """A size. Its `speed` is the squares that one move covers."""


class Tier(PackEntry, section="tier", game="wielder"):
    """The numbers of one tier that the published rules leave open."""

    number: TierNumber
    tab: Count = 0
    """The TAB score that reaches it."""
    trait_cap: Count
    """The most that points raise a trait to."""
    cats_cap: Count
    """The most that points raise a CATS to."""
    guard: Count
    """The defense that Guard adds."""
    credits: Credits
    """What a character who starts at this tier has to buy gear with."""
    craft_nod: Count
    """The NOD to craft an item of this tier."""

    @classmethod
    def section_faults(cls, library: Library) -> Iterable[str]:
        numbers = sorted(tier.number for tier in library.all(cls).values())
        if numbers and numbers != list(range(1, MAX_TIER + 1)):
            yield f"tier: there must be one of each number, from 1 to {MAX_TIER}."


def tier_of(library: Library, number: int) -> Tier:
    for tier in library.all(Tier).values():
        if tier.number == number:
            return tier
    raise InputError("This campaign lacks Wielder's packs. Update them on the Packs page.")


class Difficulty(PackEntry, section="difficulty", game="wielder"):
    """A name for a Number of Difficulty."""

    nod: Annotated[int, Between(1, 100)]


class Role(PackEntry, section="role", game="wielder"):
    """A party role. It carries no numbers."""

    traits: Several[TraitId] = ()
    """Those that suit it."""
    attributes: Several[AttributeField] = ()
    """Attributes whose traits suit it."""
