"""Bringing characters to the table: making, taking, importing, changing and removing them."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tablewright.content.fields import Name, Text
from tablewright.dice.errors import InputError
from tablewright.games.wilder.calls import excuse
from tablewright.games.wilder.characters import (
    Character,
    by_id,
    detail_of,
    scores_out_of_range,
    sheet_faults,
)
from tablewright.games.wilder.checking import CharacterField
from tablewright.games.wilder.creation import copy_of, left_to_place, random_character
from tablewright.games.wilder.sections import (
    HIGHEST,
    LOWEST,
    MAX_ITEMS,
    Attribute,
    Details,
    Level,
    Number,
    Quality,
    ReadyMade,
    Skill,
)
from tablewright.games.wilder.sheet_files import read_sheet
from tablewright.table.characters import NpcField, SeatField, check_room, own_character, owner_for
from tablewright.table.fields import Id, Ref, Upload
from tablewright.table.moves import Move
from tablewright.table.packs import library_of
from tablewright.table.turn import NotYoursError, Turn

ScoresField = Annotated[dict[Annotated[Id, Ref(Attribute)], Number], Field(max_length=100)]
OverrideField = Annotated[
    bool,
    Field(title="Override the limits", description=f"Allow scores past {LOWEST} to {HIGHEST}."),
]


def check_scores(turn: Turn, scores: dict[str, int], override: bool) -> None:
    faults = scores_out_of_range(scores, library_of(turn.state))
    if faults and not (override and turn.seat.is_gm):
        refusal = NotYoursError if override else InputError
        raise refusal(f"{' '.join(faults)} That takes the GM’s override.", "attributes")


def save(turn: Turn, character: Character, news: str) -> None:
    """Keep a sheet that has changed, and tell those who know of it."""
    if character == turn.state.all(Character).get(character.id):
        return
    for part, cause in sheet_faults(character, library_of(turn.state)):
        raise InputError(cause, part)
    turn.put(character)
    turn.log(text=news, audience="gm_no_trace" if character.npc else "everyone")


class _Arrival(Move):
    FOR_PLAYERS = True

    seat: SeatField = None
    npc: NpcField = False

    def arrive(self, turn: Turn, sheet: Character, called: str = "") -> None:
        owner = owner_for(turn, self.seat, self.npc)
        check_room(turn, Character, owner)
        id = turn.context.new_id()
        character = replace(sheet, id=id, seat=owner, npc=self.npc, maker=turn.seat.id)
        player = "" if self.npc else f", played by {turn.context.seats[owner].name}"
        save(turn, character, f"{called or sheet.name} joins the story{player}.")


class CreateCharacter(_Arrival):
    """Make a character. An attribute that is left out is 0."""

    TYPE, LABEL = "create_character", "Make the character"

    name: Name
    notes: Text = ""
    attributes: ScoresField = Field(default_factory=dict)
    qualities: dict[Annotated[Id, Ref(Quality)], Level] = Field(
        default_factory=dict, max_length=MAX_ITEMS
    )
    skills: Annotated[
        tuple[Annotated[Id, Ref(Skill)], ...],
        Field(max_length=MAX_ITEMS, description="Details taken from the packs."),
    ] = ()
    details: Details = ()
    override: OverrideField = False

    def preview(self, turn: Turn) -> list[int]:
        """The scores of the array that have yet to be placed."""
        library = library_of(turn.state)
        return left_to_place(by_id(Attribute, self.attributes, library, "attributes"), library)

    def decide(self, turn: Turn) -> None:
        library = library_of(turn.state)
        scores = by_id(Attribute, self.attributes, library, "attributes")
        check_scores(turn, scores, self.override)
        details = [detail_of(library.find(Skill, s, "skills"), library) for s in self.skills]
        details += [detail_of(detail, library) for detail in self.details]
        sheet = Character(
            id="",
            name=self.name,
            seat="",
            notes=self.notes,
            attributes=scores,
            qualities=by_id(Quality, self.qualities, library, "qualities"),
            details=tuple(details),
        )
        self.arrive(turn, sheet)


class RandomCharacter(_Arrival):
    """Make a random character."""

    TYPE, LABEL = "random_character", "Roll one up"

    name: Name | None = None

    def decide(self, turn: Turn) -> None:
        sheet = random_character(turn.context.dice, library_of(turn.state))
        self.arrive(turn, replace(sheet, name=self.name or sheet.name))


class TakeReadyMade(_Arrival):
    """Take a copy of a ready-made character."""

    TYPE, LABEL = "ready_made", "Take"

    entry: Annotated[Id, Ref(ReadyMade)]
    name: Name | None = None

    def decide(self, turn: Turn) -> None:
        library = library_of(turn.state)
        ready = library.find(ReadyMade, self.entry, "entry")
        sheet = replace(copy_of(ready, library), name=self.name or ready.name)
        copied = f"{sheet.name}, a copy of {ready.marked_name},"
        self.arrive(turn, sheet, copied if self.name else ready.marked_name)


class ImportCharacter(_Arrival):
    """Bring in a character from a sheet file. Only the GM's may say `override = true`."""

    TYPE, LABEL = "import_character", "Import"

    file: Annotated[Upload, Field(title="A sheet file", description="TOML, as Export gives it.")]

    def decide(self, turn: Turn) -> None:
        sheet = read_sheet(self.file, library_of(turn.state))
        check_scores(turn, dict(sheet.attributes), override=True)
        self.arrive(turn, sheet)


class OnSheet(Move):
    """A move that changes one sheet. Each names only what it changes, so edits never collide."""

    FOR_PLAYERS = True

    character: CharacterField = None

    def sheet(self, turn: Turn) -> Character:
        return own_character(turn, Character, self.character)


class EditCharacter(OnSheet):
    """Change a character's name, notes or scores. What is left out stays as it is."""

    TYPE, LABEL = "edit_character", "Save"

    name: Name | None = None
    notes: Text | None = None
    attributes: ScoresField = Field(default_factory=dict)
    override: OverrideField = False

    def decide(self, turn: Turn) -> None:
        old, library = self.sheet(turn), library_of(turn.state)
        sent = by_id(Attribute, self.attributes, library, "attributes")
        scores = {id: score for id, score in sent.items() if score != old.score(id)}
        check_scores(turn, scores, self.override)
        new = replace(
            old,
            name=self.name or old.name,
            notes=old.notes if self.notes is None else self.notes,
            attributes={**old.attributes, **scores},
        )
        changes = [f"now called {new.name}"] if new.name != old.name else []
        changes += [
            f"{library.all(Attribute)[id].name} from {old.score(id)} to {score}"
            for id, score in scores.items()
        ]
        changes += ["new notes"] if new.notes != old.notes else []
        save(turn, new, f"{old.name}: {', '.join(changes)}.")


class GiveCharacter(OnSheet):
    """Hand a character to a seat, or make it a hidden non-player character."""

    TYPE, LABEL = "give_character", "Hand over"
    FOR_PLAYERS = False

    seat: SeatField = None
    npc: NpcField = False

    def decide(self, turn: Turn) -> None:
        old, owner = self.sheet(turn), owner_for(turn, self.seat, self.npc)
        if owner != old.seat:
            check_room(turn, Character, owner)
        played = f"is now played by {turn.context.seats[owner].name}"
        news = f"{old.name} {'is now hidden from the players' if self.npc else played}."
        save(turn, replace(old, seat=owner, npc=self.npc), news)
        if self.npc and not old.npc:
            excuse(turn, old.id)


class RemoveCharacter(OnSheet):
    """Remove a character from the campaign."""

    TYPE, LABEL = "remove_character", "Remove the character"

    def decide(self, turn: Turn) -> None:
        old = self.sheet(turn)
        turn.drop(old)
        audience = "gm_no_trace" if old.npc else "everyone"
        turn.log(text=f"{old.name} leaves the story.", audience=audience)
        excuse(turn, old.id)
