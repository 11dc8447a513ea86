"""A Wilder World, as the table knows it."""

from collections.abc import Mapping

from tablewright.content.library import Library, PackEntry
from tablewright.games.wilder import calling, checking, editing, roster
from tablewright.games.wilder.characters import Character
from tablewright.games.wilder.demo import DEMO
from tablewright.games.wilder.rolls import CHECK
from tablewright.games.wilder.sheet_files import sheet_toml
from tablewright.games.wilder.studies import STUDIES
from tablewright.games.wilder.views import WilderView, entry_words, wilder_view
from tablewright.table.game import Game, Page
from tablewright.table.packs import library_of
from tablewright.table.seats import Seat
from tablewright.table.state import State


class Wilder(Game):
    id = "wilder"
    name = "A Wilder World"
    summary = "Three dice and an attribute. Sixes surge, ones flub, and experts drop their worst."
    credit = "by Alexandra Erin"
    studies = STUDIES
    demo = DEMO
    rolls = (CHECK,)
    pages = (Page("calls", "Calls", gm_only=True), Page("sheets", "Sheets"))
    moves = (
        roster.CreateCharacter,
        roster.RandomCharacter,
        roster.TakeReadyMade,
        roster.ImportCharacter,
        roster.EditCharacter,
        roster.GiveCharacter,
        roster.RemoveCharacter,
        editing.SetQuality,
        editing.SetDetail,
        editing.RemoveDetail,
        editing.Count,
        editing.CountParty,
        editing.RemoveCounter,
        checking.MakeCheck,
        calling.CallCheck,
        calling.CallOpposed,
        calling.AnswerCall,
        calling.AnswerAll,
        calling.RevealTarget,
        calling.CloseCall,
    )

    def view(self, state: State, seat: Seat, seats: Mapping[str, Seat]) -> WilderView:
        return wilder_view(state, seat, seats)

    def describe(self, entry: PackEntry, library: Library, tier: int = 1) -> str:
        return entry_words(entry, library)

    def character_file(self, state: State, seat: Seat, id: str) -> tuple[str, str] | None:
        character = state.all(Character).get(id)
        if character is None or not character.known_to(seat):
            return None
        return character.name, sheet_toml(character, library_of(state))


GAME = Wilder()
