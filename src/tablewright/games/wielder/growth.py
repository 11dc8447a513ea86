"""Growth: awards, spending points, new tiers, skills and artifact upgrades."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tablewright.content.fields import Between, Line
from tablewright.content.library import Library
from tablewright.dice.errors import InputError
from tablewright.dice.text import counted
from tablewright.games.wielder.archetypes import tier_of
from tablewright.games.wielder.beings import (
    Character,
    CharacterField,
    party,
    readers_of,
    save,
    stats_now,
)
from tablewright.games.wielder.builds import Build, cap_faults
from tablewright.games.wielder.effects import MAX_TIER
from tablewright.games.wielder.items import Item
from tablewright.games.wielder.powers import Skill
from tablewright.games.wielder.settings import Options
from tablewright.games.wielder.tab import score_toward_tier
from tablewright.games.wielder.traits import Trait
from tablewright.table.characters import own_character
from tablewright.table.fields import Id, Ref
from tablewright.table.moves import Move
from tablewright.table.packs import library_of
from tablewright.table.turn import NotYoursError, Turn

MAX_AWARDED = 10_000
MAX_SCORE = 100


def lacking_for_next_tier(build: Build, library: Library) -> int | None:
    """The points still needed to advance; None at the last tier."""
    if build.tier == MAX_TIER:
        return None
    return max(0, tier_of(library, build.tier + 1).tab - score_toward_tier(build, library))


def promoted(build: Build, library: Library, for_a_goal: bool) -> Build:
    """The build at its next tier, whose free points come on top of any that a goal makes up."""
    lacking = lacking_for_next_tier(build, library)
    if lacking is None:
        raise InputError(f"Tier {MAX_TIER} is the highest.")
    if lacking and not for_a_goal:
        raise InputError(
            f"Tier {build.tier + 1} needs a TAB score of {tier_of(library, build.tier + 1).tab}, "
            f"which is {counted(lacking, 'point')} away. Unspent points count; gear does not."
        )
    return build.but(tier=build.tier + 1, awarded=build.awarded + lacking)


def raised(build: Build, trait: str) -> Build:
    return build.but(traits={**build.traits, trait: build.traits[trait] + 1})


def raisable(build: Build, library: Library, caps: bool = True) -> list[str]:
    """The traits that one more point could go to."""
    return [id for id in build.traits if not (caps and _new_cap_fault(build, id, library))]


def _new_cap_fault(build: Build, trait: str, library: Library) -> str | None:
    before = set(cap_faults(build, library))
    return next((f for f in cap_faults(raised(build, trait), library) if f not in before), None)


def grow(turn: Turn, character: Character, build: Build) -> Character:
    """Take on a grown build. Life rises as much as its maximum does, unless it is 0."""
    before = stats_now(turn, character).life.total
    grown = save(turn, character, build=build)
    gain = stats_now(turn, grown).life.total - before
    return save(turn, grown, life=grown.life + gain) if grown.life and gain > 0 else grown


def award(turn: Turn, characters: Sequence[Character], points: int) -> None:
    for each in characters:
        save(
            turn, each, build=each.build.but(awarded=min(MAX_AWARDED, each.build.awarded + points))
        )


def advance(turn: Turn, character: Character, for_a_goal: bool) -> None:
    build = promoted(character.build, library_of(turn.state), for_a_goal)
    grow(turn, character, build)
    text = f"{character.name} reaches tier {build.tier}. Points to spend: {build.points}."
    turn.log(text=text, **readers_of(character))


class Award(Move):
    """Award trait points to one character, or the whole of them to each member of the party."""

    TYPE, LABEL = "award", "Award points"

    points: Annotated[int, Between(1, 100), Field(title="Trait points")] = 1
    character: CharacterField | None = None
    reason: Annotated[Line, Field(title="What for")] = ""

    def decide(self, turn: Turn) -> None:
        one = [turn.need(Character, self.character, "character")] if self.character else []
        if not (characters := one or party(turn.state)):
            raise InputError("There is no party yet.")
        award(turn, characters, self.points)
        who = f"{one[0].name} gains" if one else "Each of the party gains"
        turn.log(
            title=self.reason,
            text=f"{who} {counted(self.points, 'trait point')}.",
            **readers_of(*one),
        )


class SpendPoint(Move):
    """Spend a trait point on a dominant trait."""

    TYPE, LABEL, FOR_PLAYERS = "spend_point", "Spend a point", True

    character: CharacterField | None = None
    trait: Annotated[Id, Ref(Trait)]

    def decide(self, turn: Turn) -> None:
        character, library = own_character(turn, Character, self.character), library_of(turn.state)
        build, trait = character.build, library.find(Trait, self.trait, "trait")
        if trait.id not in build.traits:
            raise InputError(f"{trait.name} is a lesser trait, which never has a score.", "trait")
        if build.points < 1:
            raise InputError(f"{character.name} has no trait point to spend.")
        if build.traits[trait.id] >= MAX_SCORE:
            raise InputError(f"Points raise a trait to at most {MAX_SCORE}.", "trait")
        past_a_cap = _new_cap_fault(build, trait.id, library)
        if past_a_cap and turn.state.get(Options).caps:
            raise InputError(past_a_cap, "trait")
        character = grow(
            turn,
            character,
            raised(build, trait.id).but(uncapped=build.uncapped or bool(past_a_cap)),
        )
        score = stats_now(turn, character).score(trait.id)
        turn.log(text=f"{character.name} raises {trait.name} to {score}.", **readers_of(character))


class Advance(Move):
    """Advance a character who has reached the next tier's TAB score."""

    TYPE, LABEL, FOR_PLAYERS = "advance", "Advance a tier", True

    character: CharacterField | None = None
    for_a_goal: Annotated[
        bool, Field(description="For the Narrator: grant the points that they lack.")
    ] = False

    def decide(self, turn: Turn) -> None:
        if self.for_a_goal and not turn.seat.is_gm:
            raise NotYoursError("Only the Narrator advances a character for a goal.")
        advance(turn, own_character(turn, Character, self.character), self.for_a_goal)


class Teach(Move):
    """Give a character a skill, or take it away."""

    TYPE, LABEL = "teach", "Teach the skill"

    character: CharacterField
    skill: Annotated[Id, Ref(Skill)]
    known: bool = True

    def decide(self, turn: Turn) -> None:
        character = turn.need(Character, self.character, "character")
        skill = library_of(turn.state).find(Skill, self.skill, "skill")
        others = tuple(id for id in character.build.skills if id != skill.id)
        save(
            turn,
            character,
            build=character.build.but(skills=(*others, skill.id) if self.known else others),
        )
        done = "learns" if self.known else "loses"
        turn.log(text=f"{character.name} {done} {skill.marked_name}.", **readers_of(character))


class UpgradeArtifact(Move):
    """Pay for an artifact's next upgrade."""

    TYPE, LABEL, FOR_PLAYERS = "upgrade", "Upgrade", True

    character: CharacterField | None = None
    item: Annotated[Id, Ref(Item)]
    free: Annotated[bool, Field(description="For the Narrator: as a reward.")] = False

    def decide(self, turn: Turn) -> None:
        character = own_character(turn, Character, self.character)
        build, item = character.build, library_of(turn.state).find(Item, self.item, "item")
        if self.free and not turn.seat.is_gm:
            raise NotYoursError("Only the Narrator grants an upgrade for nothing.")
        if not build.owns(item.id):
            raise InputError(f"{character.name} does not have {item.name}.", "item")
        level = build.upgrades.get(item.id, 0)
        if level == len(item.upgrades):
            raise InputError(f"{item.name} has no further upgrade.", "item")
        step = item.upgrades[level]
        price = 0 if self.free else step.price
        if step.tier > build.tier:
            raise InputError(f"That upgrade needs tier {step.tier}.")
        if price > character.credits:
            raise InputError(
                f"That upgrade costs {price} tc, and {character.name} has {character.credits}."
            )
        build = build.but(upgrades={**build.upgrades, item.id: level + 1})
        save(turn, character, build=build, credits=character.credits - price)
        text = f"{character.name} upgrades {item.marked_name} for {price} tc"
        turn.log(text=f"{text}: {step.name}." if step.name else f"{text}.", **readers_of(character))
