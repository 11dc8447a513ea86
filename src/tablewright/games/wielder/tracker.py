"""The moves that start, order, pass and end turns."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tablewright.content.fields import Between, Line
from tablewright.dice.errors import InputError
from tablewright.dice.text import counted
from tablewright.games.wielder.beings import (
    BeingField,
    Character,
    all_beings,
    being_with,
    party,
    save,
)
from tablewright.games.wielder.calls import drop_calls_of
from tablewright.games.wielder.fights import ENVIRONMENT, Deployed, Fight, Waiting, fight_of
from tablewright.games.wielder.foes import Foe
from tablewright.games.wielder.growth import award
from tablewright.games.wielder.resting import deadlines_passed
from tablewright.games.wielder.scene import (
    Presence,
    free_unseen_names,
    is_seen,
    side_of,
    target_named,
)
from tablewright.games.wielder.settings import TURN, Clock
from tablewright.games.wielder.statuses import keep_only
from tablewright.games.wielder.turns import alternated, finish_turn, next_up, pass_turn
from tablewright.table.fields import Id, labelled
from tablewright.table.moves import Move
from tablewright.table.state import State
from tablewright.table.turn import NotYoursError, Turn

STRATEGIST = "combat-strategist"

Mode = Literal["combat", "exploration"]


def running_fight(turn: Turn) -> Fight:
    if (fight := fight_of(turn.state)) is None:
        raise InputError("Nobody is taking turns.")
    return fight


def start_turns(turn: Turn, mode: Mode, tap: bool, name: str) -> None:
    """The party and all others in the scene, alternating. The first turn waits for the Narrator."""
    fight = fight_of(turn.state)
    if fight and fight.mode == "combat":
        raise InputError("A fight is on already. Add to it, or end it first.")
    if fight:
        _stop(turn, fight)
    for character in party(turn.state):
        if character.id not in turn.state.all(Presence):
            turn.put(Presence(character.id, "party"))
    order = alternated(turn.state, list(turn.state.all(Presence)))
    turn.put(
        Fight("", mode, tap or mode == "combat", name, order + (ENVIRONMENT,) * (mode != "combat"))
    )
    what = "A fight begins" if mode == "combat" else "Exploring by turns"
    turn.log(title=name or what, text="The party settles its order.")


class StartTurns(Move):
    """Start a fight with all who are in the scene, or start exploring by turns."""

    TYPE, LABEL = "start_turns", "Start the fight"

    mode: Annotated[Mode, labelled("Kind", {"combat": "A fight", "exploration": "Exploration"})] = (
        "combat"
    )
    tap: Annotated[bool, Field(title="With TAP", description="A fight always uses it.")] = True
    name: Line = ""

    def decide(self, turn: Turn) -> None:
        start_turns(turn, self.mode, self.tap, self.name)


def may_order_the_party(state: State, seat_id: str) -> bool:
    """Any player may, unless one who is in the order is the Strategist."""
    order = fight.order if (fight := fight_of(state)) else ()
    strategists = [each for each in party(state) if STRATEGIST in each.roles and each.id in order]
    return not strategists or any(each.seat == seat_id for each in strategists)


class Reorder(Move):
    """Move someone earlier (-1) or later (1). Players swap only the party's places."""

    TYPE, LABEL, FOR_PLAYERS = "reorder", "Reorder", True

    being: BeingField
    step: Annotated[int, Between(-100, 100)]

    def decide(self, turn: Turn) -> None:
        fight, state = running_fight(turn), turn.state
        if not turn.seat.is_gm and not may_order_the_party(state, turn.seat.id):
            raise NotYoursError("The party's Combat Strategist orders it.")
        id = self.being if self.being == ENVIRONMENT else target_named(turn, self.being, "being").id
        ours = {each.id for each in party(state)}
        movable = [each for each in fight.order if turn.seat.is_gm or each in ours]
        if id not in movable:
            raise InputError("That is not a place in the order that you can move.", "being")
        at = movable.index(id)
        movable.insert(max(0, at + self.step), movable.pop(at))
        places = iter(movable)
        turn.put(
            replace(
                fight,
                order=tuple(next(places) if each in movable else each for each in fight.order),
            )
        )
        turn.summary = "Changed the order of turns"


class Alternate(Move):
    """Merge the party and the foes so that they alternate, each side keeping its own order."""

    TYPE, LABEL = "alternate", "Alternate the sides"

    def decide(self, turn: Turn) -> None:
        fight = running_fight(turn)
        turn.put(replace(fight, order=alternated(turn.state, fight.order)))


class EndTurn(Move):
    """End the turn that is running, or start the first. Unspent TAP is saved for defense."""

    TYPE, LABEL, FOR_PLAYERS = "end_turn", "End the turn", True

    of: Annotated[
        Id | None, Field(description="Whose turn it should be: then no other's can end.")
    ] = None
    confirm: Annotated[bool, Field(title="Even if it is too late for the fallen")] = False

    def preview(self, turn: Turn) -> list[str]:
        """What it would then be too late for."""
        return deadlines_passed(turn, TURN) if turn.state.get(Clock).in_turn else []

    def decide(self, turn: Turn) -> None:
        fight = running_fight(turn)
        being = being_with(turn.state, fight.current)
        if not turn.seat.is_gm and not (being and being.run_by(turn.seat)):
            raise NotYoursError("It is not your turn.")
        if self.of is not None and self.of != fight.current:
            raise InputError("That turn has ended already.")
        if turn.state.all(Waiting):
            raise InputError("An attack is waiting for its target's answer.")
        if not fight.current and not next_up(turn.state, fight)[0]:
            raise InputError("Nobody in the order can take a turn.")
        lost = self.preview(turn)
        if lost and not (self.confirm and turn.seat.is_gm):
            raise InputError(
                f"{'; '.join(lost)}. Heal them first, or the Narrator confirms.", "confirm"
            )
        pass_turn(turn)


def _is_open_enemy(state: State, foe: Foe) -> bool:
    return side_of(state, foe) == "foe" and is_seen(state, foe)


def award_for(state: State, foe: Foe) -> int:
    return foe.block.award if _is_open_enemy(state, foe) and not foe.life else 0


def points_earned(state: State) -> int:
    banked = fight.banked if (fight := fight_of(state)) else 0
    return banked + sum(award_for(state, foe) for foe in state.all(Foe).values())


def _stop(turn: Turn, fight: Fight) -> None:
    finish_turn(turn, cut_short=True)
    for record in (fight, *turn.state.all(Waiting).values(), *turn.state.all(Deployed).values()):
        turn.drop(record)
    for being in list(all_beings(turn.state)):
        being = keep_only(turn, being, lambda each: None if each.kind == "effect" else each)
        save(turn, being, tap=0, grounded=False)


class EndFight(Move):
    """Stop taking turns. Life, uses and conditions stay on the sheets; defeated foes go."""

    TYPE, LABEL = "end_fight", "End the fight"

    points: Annotated[
        Annotated[int, Between(0, 100)] | None,
        Field(
            title="Trait points for each", description="If left out, those of the defeated foes."
        ),
    ] = None
    keep_foes: Annotated[bool, Field(title="Keep the foes that still stand in the scene")] = False

    def decide(self, turn: Turn) -> None:
        fight = running_fight(turn)
        points = points_earned(turn.state) if self.points is None else self.points
        _stop(turn, fight)
        clearing = fight.mode == "combat" and not self.keep_foes
        for foe in list(turn.state.all(Foe).values()):
            if not foe.life or (clearing and _is_open_enemy(turn.state, foe)):
                drop_calls_of(turn, foe)
                turn.drop(Presence(foe.id, "foe"))
                turn.drop(foe)
        free_unseen_names(turn)
        members: list[Character] = party(turn.state)
        award(turn, members, points)
        gained = f"Each of the party gains {counted(points, 'trait point')}." if points else ""
        turn.log(
            title="The fight is over" if fight.mode == "combat" else "Turns are over", text=gained
        )
