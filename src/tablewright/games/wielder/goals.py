"""The party's goals and bounties."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from tablewright.content.fields import Between, FilledLine, Line, Name, Text
from tablewright.dice.errors import InputError
from tablewright.dice.text import counted
from tablewright.games.wielder.beings import party
from tablewright.games.wielder.effects import MAX_TIER
from tablewright.games.wielder.growth import advance, award
from tablewright.games.wielder.items import Credits
from tablewright.games.wielder.trade import exchange
from tablewright.table.fields import Id, Ref
from tablewright.table.moves import Move
from tablewright.table.seats import Seat
from tablewright.table.state import Record
from tablewright.table.turn import Turn

MAX_GOALS = 300

_Ways = Annotated[
    tuple[FilledLine, ...],
    Field(
        max_length=10, title="Ways to do it", description="One to a line. Any one of them will do."
    ),
]
_Points = Annotated[int, Between(0, 100)]
_POINTS = Field(title="Trait points, for each")
_CREDITS = Field(title="Credits, for each")
_TIER = Field(title="It advances the party a tier")
_HIDDEN = Field(title="Hidden from players")


@dataclass(frozen=True)
class Goal(Record, kind="wielder.goal"):
    name: str
    text: str = ""
    ways: tuple[str, ...] = ()
    points: int = 0
    credits: int = 0
    tier: bool = False
    bounty: bool = False
    hidden: bool = False
    done: bool = False
    done_by: str = ""

    def known_to(self, seat: Seat) -> bool:
        return seat.is_gm or not self.hidden

    @property
    def reward(self) -> str:
        parts = [
            counted(self.points, "trait point") if self.points else "",
            f"{self.credits} tc" if self.credits else "",
            "a new tier" if self.tier else "",
        ]
        return " and ".join(filter(None, parts))


GoalField = Annotated[Id, Ref(Goal)]


def _announce(turn: Turn, goal: Goal) -> None:
    reward = f" For each of the party: {goal.reward}." if goal.reward else ""
    turn.log(title="A bounty" if goal.bounty else "A goal", text=f"{goal.name}.{reward}")


class AddGoal(Move):
    """Set the party a goal, or post a bounty."""

    TYPE, LABEL = "add_goal", "Add it"

    name: Name
    text: Annotated[Text, Field(title="More about it")] = ""
    ways: _Ways = ()
    points: Annotated[_Points, _POINTS] = 0
    credits: Annotated[Credits, _CREDITS] = 0
    tier: Annotated[bool, _TIER] = False
    bounty: Annotated[bool, Field(title="A Task House bounty")] = False
    hidden: Annotated[bool, _HIDDEN] = False

    def decide(self, turn: Turn) -> None:
        if len(turn.state.all(Goal)) >= MAX_GOALS:
            raise InputError(f"A campaign keeps {MAX_GOALS} goals. Remove some that are done.")
        goal = turn.put(Goal(turn.context.new_id(), **dict(self)))
        turn.summary = f"Added the goal “{goal.name}”"
        if not goal.hidden:
            _announce(turn, goal)


class EditGoal(Move):
    """Change a goal, or show a hidden one. Fields that are left out stay as they are."""

    TYPE, LABEL = "edit_goal", "Save the goal"

    goal: GoalField
    name: Name | None = None
    text: Annotated[Text | None, Field(title="More about it")] = None
    ways: _Ways | None = None
    points: Annotated[_Points | None, _POINTS] = None
    credits: Annotated[Credits | None, _CREDITS] = None
    tier: Annotated[bool | None, _TIER] = None
    hidden: Annotated[bool | None, _HIDDEN] = None

    def decide(self, turn: Turn) -> None:
        before = turn.need(Goal, self.goal, "goal")
        goal = turn.put(replace(before, **self.given("goal")))
        turn.summary = f"Changed the goal “{goal.name}”"
        if before.hidden and not goal.hidden:
            _announce(turn, goal)


class CompleteGoal(Move):
    """Mark a goal done. Every member of the party gets its whole award, once."""

    TYPE, LABEL = "complete_goal", "Done"

    goal: GoalField
    way: Annotated[Line, Field(title="How it was done")] = ""

    def decide(self, turn: Turn) -> None:
        goal = turn.need(Goal, self.goal, "goal")
        if goal.done:
            raise InputError("That goal has paid already, and each pays once.", "goal")
        turn.put(replace(goal, done=True, done_by=self.way, hidden=False))
        lines = [
            f"{self.way}." if self.way else "",
            f"Each of the party gains {goal.reward}." if goal.reward else "",
        ]
        turn.log(title=f"Done: {goal.name}", text=" ".join(filter(None, lines)))
        for character in party(turn.state):
            character = exchange(turn, character, goal.credits)
            if goal.tier and character.build.tier < MAX_TIER:
                advance(turn, character, for_a_goal=True)
        # After the tier, or they would only stand in for points that it makes up anyway.
        award(turn, party(turn.state), goal.points)


class RemoveGoal(Move):
    """Take a goal off the list. What it has paid stays paid."""

    TYPE, LABEL = "remove_goal", "Remove"

    goal: GoalField

    def decide(self, turn: Turn) -> None:
        goal = turn.need(Goal, self.goal, "goal")
        turn.drop(goal)
        turn.summary = f"Removed the goal “{goal.name}”"
