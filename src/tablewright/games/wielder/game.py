"""Wielder, as the table knows it."""

from collections.abc import Mapping

from tablewright.content.library import Library, PackEntry
from tablewright.games.wielder import (
    altering,
    calling,
    encounters,
    exploring,
    gear,
    goals,
    growth,
    healing,
    inventing,
    maps,
    movement,
    overruling,
    resting,
    roster,
    settings,
    tracker,
    trade,
    using,
)
from tablewright.games.wielder.beings import Character
from tablewright.games.wielder.damage_roll import DAMAGE
from tablewright.games.wielder.demo import DEMO
from tablewright.games.wielder.map_views import backdrop_for
from tablewright.games.wielder.rolls import COMPARE, TRAIT_ROLL
from tablewright.games.wielder.sheet_files import sheet_toml
from tablewright.games.wielder.simulation import Matchup, rehearsal_of
from tablewright.games.wielder.studies import STUDIES
from tablewright.games.wielder.views import WielderView, wielder_view
from tablewright.games.wielder.wording import entry_words
from tablewright.table.backdrops import Backdrop
from tablewright.table.game import Game, Page
from tablewright.table.seats import Seat
from tablewright.table.state import State


class Wielder(Game):
    id = "wielder"
    name = "Wielder"
    summary = "Two dice for what you are good at, and a coin for what you are not."
    credit = "by its authors at wieldergame.com"
    gm_title = "Narrator"
    studies = STUDIES
    demo = DEMO
    rolls = (TRAIT_ROLL, COMPARE, DAMAGE)
    moves = (
        roster.CreateCharacter,
        roster.TakeReadyMade,
        roster.ImportCharacter,
        roster.EditCharacter,
        roster.RemoveCharacter,
        calling.RollFromSheet,
        calling.CallForRoll,
        calling.AnswerCall,
        calling.AskForChance,
        calling.AnswerChance,
        calling.CancelCall,
        healing.HealSelf,
        healing.HealAnother,
        healing.Revive,
        using.Use,
        using.Guard,
        using.SetAnswer,
        using.CancelAttack,
        tracker.StartTurns,
        tracker.Reorder,
        tracker.Alternate,
        tracker.EndTurn,
        tracker.EndFight,
        encounters.AddFoe,
        encounters.MakeFoe,
        encounters.Join,
        encounters.Leave,
        encounters.PrepareEncounter,
        encounters.StartEncounter,
        encounters.RemoveEncounter,
        maps.AddMap,
        maps.Paint,
        maps.RemoveMap,
        maps.SetScene,
        movement.MoveToken,
        movement.PlaceToken,
        movement.StandUp,
        exploring.Act,
        exploring.Breach,
        resting.PassTime,
        resting.Rest,
        growth.Award,
        growth.SpendPoint,
        growth.Advance,
        growth.Teach,
        growth.UpgradeArtifact,
        gear.Equip,
        gear.Unequip,
        trade.Buy,
        trade.Sell,
        trade.Give,
        trade.Loot,
        trade.Craft,
        inventing.InventItem,
        goals.AddGoal,
        goals.EditGoal,
        goals.CompleteGoal,
        goals.RemoveGoal,
        overruling.SetByHand,
        overruling.Inflict,
        altering.Alter,
        overruling.Lift,
        overruling.TestStress,
        settings.ChangeOptions,
    )
    pages = (
        Page("sheet", "Sheet"),
        Page("fight", "Scene"),
        Page("desk", "Desk", gm_only=True),
        Page("foes", "Foes", gm_only=True),
        Page("maps", "Maps", gm_only=True),
        Page("shop", "Shop"),
        Page("builder", "Build"),
    )

    def view(self, state: State, seat: Seat, seats: Mapping[str, Seat]) -> WielderView:
        return wielder_view(state, seat)

    def describe(self, entry: PackEntry, library: Library, tier: int = 1) -> str:
        return entry_words(entry, tier, library)

    def character_file(self, state: State, seat: Seat, id: str) -> tuple[str, str] | None:
        character = state.all(Character).get(id)
        if character is None or not character.known_to(seat):
            return None
        return character.name, sheet_toml(character.as_file())

    def backdrop(self, state: State, seat: Seat, map: str) -> Backdrop | None:
        return backdrop_for(state, seat, map)

    def rehearsal(self, state: State, id: str) -> Matchup | None:
        encounter = state.all(encounters.Encounter).get(id)
        return rehearsal_of(state, encounter) if encounter else None


GAME = Wielder()
