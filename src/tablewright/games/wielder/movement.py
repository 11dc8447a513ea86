"""Moving on the grid, and standing up."""

from dataclasses import dataclass, replace

from tablewright.dice.errors import InputError
from tablewright.dice.tray import Tray
from tablewright.games.wielder.beings import Being, BeingField, being_named, own_being, save
from tablewright.games.wielder.encounters import enter
from tablewright.games.wielder.fights import (
    MOVE_TAP,
    STAND_TAP,
    begin_action,
    fight_of,
    pays_tap,
    why_not_now,
)
from tablewright.games.wielder.grid import MAX_SIDE, Square, square_name
from tablewright.games.wielder.maps import Coordinate
from tablewright.games.wielder.scene import (
    Presence,
    grid_of,
    ground_of,
    meet_new_foes,
    present,
    seen_by_all,
    side_of,
    square_at,
)
from tablewright.games.wielder.turns import carry_on
from tablewright.table.moves import Move
from tablewright.table.packs import library_of
from tablewright.table.rolling import DiceMove
from tablewright.table.state import State
from tablewright.table.turn import Turn

_ANY_DISTANCE = 2 * MAX_SIDE**2


def why_not_move(state: State, being: Being) -> str | None:
    stats = being.stats(library_of(state))
    if being.grounded:
        return f"{being.name} is Grounded, and must stand first."
    if condition := stats.stopped_by("move"):
        return f"{being.name} cannot move while under {condition.name}."
    if (fight := fight_of(state)) and fight.moved and fight.current == being.id:
        return f"{being.name} has moved already. Without TAP, a turn has one move."
    return why_not_now(state, being, MOVE_TAP) or (
        None if stats.speed.total else f"{being.name} has no speed."
    )


def reach_of(state: State, being: Being) -> dict[Square, int]:
    """Each square that a being can go to now, with its cost in TAP.

    A player's character meets only what players can see, so its reach gives nothing away.
    """
    ground, start = ground_of(state, fogged=not being.npc), square_at(state, being.id)
    if ground is None or start is None or why_not_move(state, being):
        return {}
    speed, fight = being.stats(library_of(state)).speed.total, fight_of(state)
    paying, in_turns = pays_tap(state, being), bool(fight and being.id in fight.order)
    most = speed * (being.tap // MOVE_TAP) if paying else speed if in_turns else _ANY_DISTANCE
    others = {
        at: each for each in present(state) if each.life and (at := square_at(state, each.id))
    }
    barred = {at for at, each in others.items() if side_of(state, each) != side_of(state, being)}
    found = ground.reach(start, most, barred)
    return {
        square: -(-spent // speed) * MOVE_TAP * paying
        for square, spent in found.items()
        if square not in others and square != start
    }


@dataclass(frozen=True)
class Reach:
    squares: tuple[tuple[int, int, int], ...]
    """Column, row, and cost in TAP."""
    why_not: str | None


class MoveToken(DiceMove):
    """Move to a square, for 1 TAP for each speed's worth. Off the map, it just spends the TAP."""

    TYPE, LABEL, FOR_PLAYERS = "move", "Move", True

    being: BeingField | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None

    def preview(self, turn: Turn) -> Reach:
        being = own_being(turn, self.being)
        squares = tuple(
            (*square, tap) for square, tap in sorted(reach_of(turn.state, being).items())
        )
        return Reach(squares, why_not_move(turn.state, being))

    def play(self, turn: Turn, tray: Tray) -> None:
        being = own_being(turn, self.being)
        if reason := why_not_move(turn.state, being):
            raise InputError(reason)
        if square_at(turn.state, being.id) is None:
            if self.x is not None or self.y is not None:
                raise InputError(f"{being.name} is not on the map. The Narrator places tokens.")
            if _set_off(turn, being, MOVE_TAP, tray):
                turn.log(text=f"{being.name} moves.", **seen_by_all(turn.state, being))
            return
        if self.x is None or self.y is None:
            raise InputError("Pick a square to move to.", "x")
        square, reach = (self.x, self.y), reach_of(turn.state, being)
        if square not in reach:
            raise InputError(
                f"{being.name} cannot reach {square_name(square)}: too far, blocked or taken.",
                "x",
            )
        if _set_off(turn, being, reach[square], tray):
            _stand_on(turn, being, square)


def _set_off(turn: Turn, being: Being, cost: int, tray: Tray) -> bool:
    goes = begin_action(turn, being, "moving", cost, tray) is not None
    if (fight := fight_of(turn.state)) and not fight.tap and fight.current == being.id:
        turn.put(replace(fight, moved=True))
    return goes


def _stand_on(turn: Turn, being: Being, square: Square | None) -> None:
    turn.put(replace(turn.state.all(Presence)[being.id], square=square))
    turn.summary = (
        f"{being.name} to {square_name(square)}" if square else f"{being.name} off the map"
    )
    meet_new_foes(turn)
    carry_on(turn)


class PlaceToken(Move):
    """Put a being's token on any square, for no TAP; or with no square, take it off the map."""

    TYPE, LABEL = "place", "Place"

    being: BeingField
    x: Coordinate | None = None
    y: Coordinate | None = None

    def decide(self, turn: Turn) -> None:
        being, grid = being_named(turn, self.being), grid_of(turn.state)
        square = None if self.x is None or self.y is None else (self.x, self.y)
        if grid is None:
            raise InputError("No map is on the table.")
        if square and not grid.holds(square):
            raise InputError(
                f"The map is {grid.size[0]} by {grid.size[1]} squares, counted from 0.", "x"
            )
        if being.id not in turn.state.all(Presence):
            enter(turn, being, "foe" if being.npc else "party", hidden=False)
        _stand_on(turn, being, square)


class StandUp(DiceMove):
    """Stand up from being Grounded, for 1 TAP."""

    TYPE, LABEL, FOR_PLAYERS = "stand", "Stand up", True

    being: BeingField | None = None

    def play(self, turn: Turn, tray: Tray) -> None:
        being = own_being(turn, self.being)
        if not being.grounded:
            raise InputError(f"{being.name} is not Grounded.")
        if paid := begin_action(turn, being, "standing up", STAND_TAP, tray):
            save(turn, paid, grounded=False)
            turn.log(text=f"{being.name} stands up.", **seen_by_all(turn.state, being))
