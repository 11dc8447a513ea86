"""A new campaign's first moves, made in memory so that it is stored whole or not at all."""

from tablewright.campaign.campaign import World
from tablewright.campaign.events import write_move
from tablewright.campaign.history import SETUP
from tablewright.campaign.moment import Moment
from tablewright.campaign.store.store import Listing
from tablewright.games.registry import games
from tablewright.table.game import moves_of
from tablewright.table.moves import Move, decide, read_move
from tablewright.table.packs import UpdateStarterPacks
from tablewright.table.seats import Seat
from tablewright.table.state import State
from tablewright.table.turn import Attach, Turn


class _SetUp(UpdateStarterPacks):
    """A campaign's first move: it takes its own copy of the packs that come with its game."""

    TYPE, LABEL = SETUP, "Set up the campaign"

    def decide(self, turn: Turn) -> None:
        self.take_shipped(turn)


class Founding:
    def __init__(self, listing: Listing, world: World) -> None:
        self._game, self._world = games()[listing.game], world
        self.gm = Seat(world.new_id(), self._game.gm_title, is_gm=True)
        self.bodies: list[str] = []
        self.files: dict[str, bytes] = {}
        self._moment = Moment(listing, {self.gm.id: self.gm})
        self._make(_SetUp())

    def play(self, type: str, /, **fields: object) -> State:
        self._make(read_move({"type": type, **fields}, moves_of(self._game), self.gm, self.gm.name))
        return self._caught_up().state

    def _caught_up(self) -> Moment:
        self._moment = self._moment.after(self.bodies[self._moment.seq :])
        return self._moment

    def _make(self, move: Move) -> None:
        moment = self._caught_up()
        context = self._world.context(moment, self.gm)
        decision = decide(moment.state, move, context)
        if decision.events:
            self.bodies.append(write_move(move, decision, context))
            self.files.update(event for event in decision.events if isinstance(event, Attach))
