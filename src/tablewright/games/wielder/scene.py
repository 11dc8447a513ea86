"""The scene: where it is, who is in it, and who of them the players can see."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from tablewright.content.library import Library
from tablewright.games.wielder.beings import Being, all_beings, being_with
from tablewright.games.wielder.foes import Foe
from tablewright.games.wielder.grid import Grid, Ground, Square
from tablewright.games.wielder.world import Environment
from tablewright.table.packs import library_of
from tablewright.table.seats import Seat
from tablewright.table.state import Record, State
from tablewright.table.turn import Turn

Side = Literal["party", "foe"]


@dataclass(frozen=True)
class Scene(Record, kind="wielder.scene"):
    environment: str = ""
    aspects: tuple[str, ...] | None = None
    """None until the Narrator says where the party is. Then they gate what needs them."""
    dark: bool = False
    map: str = ""
    missed: tuple[str, ...] = ()
    """The names of foes that left unseen in this fight, for all the players know still near."""

    def misfits(self, library: Library) -> Iterable[str]:
        if self.environment and self.environment not in library.all(Environment):
            yield f"The party is in the environment '{self.environment}'."


@dataclass(frozen=True)
class Presence(Record, kind="wielder.presence"):
    """The being with this id is in the scene."""

    side: Side
    hidden: bool = False
    square: Square | None = None


def grid_of(state: State) -> Grid | None:
    return state.all(Grid).get(state.get(Scene).map)


def ground_of(state: State, fogged: bool) -> Ground | None:
    grid = grid_of(state)
    return Ground(grid, library_of(state), fogged) if grid else None


def square_at(state: State, id: str) -> Square | None:
    presence = state.all(Presence).get(id)
    return presence.square if presence else None


def side_of(state: State, being: Being) -> Side:
    presence = state.all(Presence).get(being.id)
    return presence.side if presence else "foe" if being.npc else "party"


def other_side(side: Side) -> Side:
    return "foe" if side == "party" else "party"


def is_seen(state: State, being: Being) -> bool:
    """Whether players know that it is there. Of a non-player being, they see only the outside."""
    if not being.npc:
        return True
    presence = state.all(Presence).get(being.id)
    if presence is None or presence.hidden:
        return False
    return not (presence.square and (grid := grid_of(state)) and grid.hides(presence.square))


def present(state: State, seat: Seat | None = None) -> list[Being]:
    """Those in the scene whom a seat can see; with no seat, those whom everyone can."""
    beings = filter(None, (being_with(state, id) for id in state.all(Presence)))
    return [each for each in beings if (seat and seat.is_gm) or is_seen(state, each)]


def target_named(turn: Turn, wanted: str, field: str = "target") -> Being:
    """The being with this id or name, if the mover knows of it or can see it."""
    state = turn.state
    found = being_with(state, wanted)
    if found and (turn.seat.is_gm or is_seen(state, found)):
        return found
    seen = (each for each in all_beings(state) if turn.seat.is_gm or is_seen(state, each))
    return turn.among(seen, "being", wanted, field)


def seen_by_all(state: State, *beings: Being) -> dict[str, Any]:
    """The audience of an entry that names these beings, and tells none of their numbers."""
    return {} if all(is_seen(state, each) for each in beings) else {"audience": "gm_no_trace"}


def keep_name_taken(turn: Turn, foe: Foe) -> None:
    """A newcomer with the name of a foe that hid would tell players that it has since gone."""
    if foe.met and not is_seen(turn.state, foe):
        scene = turn.state.get(Scene)
        turn.put(replace(scene, missed=(*scene.missed, foe.name)))


def free_unseen_names(turn: Turn) -> None:
    """After a fight, the foes that hid in it are strangers again, whether they are there or not."""
    if (scene := turn.state.get(Scene)).missed:
        turn.put(replace(scene, missed=()))
    for foe in list(turn.state.all(Foe).values()):
        if foe.met and not is_seen(turn.state, foe):
            turn.put(replace(foe, name=foe.block.name, met=False))


def meet_new_foes(turn: Turn) -> None:
    """Number and announce the foes that the players can see for the first time."""
    names = []
    for foe in list(turn.state.all(Foe).values()):
        if not foe.met and is_seen(turn.state, foe):
            taken = {each.name for each in turn.state.all(Foe).values() if each.met}
            taken |= {*turn.state.get(Scene).missed}
            numbered = (f"{foe.name} {number}" for number in range(2, len(taken) + 3))
            name = next(each for each in (foe.name, *numbered) if each not in taken)
            names.append(turn.put(replace(foe, name=name, met=True)).name)
    if names:
        turn.log(title="In sight", text=", ".join(names) + ".")
