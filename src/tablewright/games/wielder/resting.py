"""The clock: time passing, new days, and rests."""

from typing import Annotated

from pydantic import Field

from tablewright.content.fields import Between
from tablewright.dice.errors import InputError
from tablewright.games.wielder.beings import (
    ALLY_HEAL_TURNS,
    SELF_HEAL_TURNS,
    Being,
    BeingField,
    all_beings,
    being_named,
    save,
    stats_now,
)
from tablewright.games.wielder.conditions import Status
from tablewright.games.wielder.settings import DAY, HOUR, MINUTE, MORNING, TURN, Clock
from tablewright.games.wielder.statuses import after_turns, keep_only
from tablewright.table.moves import Move
from tablewright.table.turn import Turn

REST_DUE = 10 * HOUR

_CONFIRM = Field(title="Even if it is too late for the fallen")


def tick(turn: Turn, seconds: int, turns: int = 0) -> None:
    """Move the clock on. Out of combat everyone's own `turns` pass with it."""
    before = turn.state.get(Clock)
    clock = turn.put(before.but(seconds=before.seconds + seconds))
    new_day = clock.seconds // DAY > before.seconds // DAY

    def aged(status: Status) -> Status | None:
        over = status.until is not None and status.until <= clock.seconds
        return None if over else after_turns(status, turns)

    for being in list(all_beings(turn.state)):
        if being.statuses:
            being = keep_only(turn, being, aged)
        if not (being.life or being.npc or being.is_lifeless(before)) and being.is_lifeless(clock):
            turn.log(title=f"{being.name} is Lifeless", text="Only a healer or a shrine can help.")
        if new_day:
            save(turn, being, self_heals_used=0, heals_used=0)


def deadlines_passed(turn: Turn, seconds: int) -> list[str]:
    """What would become too late for the fallen, if the clock moved on so far."""
    clock, lost = turn.state.get(Clock), []
    for being in [each for each in all_beings(turn.state) if not each.life]:
        now = being.turns_fallen(clock)
        then = being.turns_fallen(clock.but(seconds=clock.seconds + seconds))
        if now is None or then is None or not (being.is_mourned and being.known_to(turn.seat)):
            continue
        if now <= ALLY_HEAL_TURNS < then:
            lost.append(f"{being.name} would be Lifeless")
        elif now <= SELF_HEAL_TURNS < then and being.self_heals_left(stats_now(turn, being)):
            lost.append(f"{being.name} could no longer heal themselves")
    return lost


def _pass(turn: Turn, seconds: int, confirmed: bool) -> None:
    if turn.state.get(Clock).in_turn:
        raise InputError("While turns are being taken, they move the clock. End them first.")
    if not confirmed and (lost := deadlines_passed(turn, seconds)):
        raise InputError(f"{'; '.join(lost)}. Heal them first, or confirm.", "confirm")
    tick(turn, seconds, seconds // TURN)


class PassTime(Move):
    """Move the clock on. Daily healing uses return when a new day starts, at midnight."""

    TYPE, LABEL = "pass_time", "Move the clock on"

    turns: Annotated[int, Between(0, 1_000), Field(description="Of six seconds.")] = 0
    minutes: Annotated[int, Between(0, 10_000)] = 0
    hours: Annotated[int, Between(0, 10_000)] = 0
    until_morning: bool = False
    confirm: Annotated[bool, _CONFIRM] = False

    def decide(self, turn: Turn) -> None:
        before = turn.state.get(Clock).seconds
        seconds = self.turns * TURN + self.minutes * MINUTE + self.hours * HOUR
        if self.until_morning:
            seconds += (MORNING - before - seconds - 1) % DAY + 1
        if not seconds:
            raise InputError("Say how much time passes.", "minutes")
        _pass(turn, seconds, self.confirm)
        _log_time(turn, "Time passes", before)


def _log_time(turn: Turn, title: str, before: int, *more: str) -> None:
    clock = turn.state.get(Clock)
    new_day = ["A new day: healing uses return."] if clock.seconds // DAY > before // DAY else []
    turn.log(title=title, text=" ".join([f"It is {clock.words}.", *new_day, *more]))


class Rest(Move):
    """The party rests. Life, abilities and magic return, unless something prevents it."""

    TYPE, LABEL = "rest", "Rest"

    hours: Annotated[int, Between(1, 48)] = 8
    without: Annotated[
        tuple[BeingField, ...], Field(max_length=100, title="It does nothing for")
    ] = ()
    confirm: Annotated[bool, _CONFIRM] = False

    def decide(self, turn: Turn) -> None:
        denied = {being_named(turn, typed, "without").id for typed in self.without}
        before = turn.state.get(Clock).seconds
        # A condition spoils the rest that it is there at the start of, even if it then runs out.
        spoilt = {
            being.id: condition.name
            for being in all_beings(turn.state)
            if (condition := stats_now(turn, being).stopped_by("rest"))
        }
        _pass(turn, self.hours * HOUR, self.confirm)
        clock = turn.state.get(Clock)
        turn.put(clock.but(rested_at=clock.seconds))
        unrested = []
        for being in list(all_beings(turn.state)):
            cause = "Lifeless" if being.is_lifeless(clock) else spoilt.get(being.id)
            if cause or being.id in denied:
                unrested += [] if being.npc else [being.name + (f" ({cause})" if cause else "")]
            else:
                _restore(turn, being)
        but = f", but not for {', '.join(unrested)}" if unrested else ""
        _log_time(turn, "The party rests", before, f"Life, abilities and magic return{but}.")


def _restore(turn: Turn, being: Being) -> None:
    save(turn, being, life=stats_now(turn, being).life.total, used={})
