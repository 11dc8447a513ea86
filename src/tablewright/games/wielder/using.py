"""Using a weapon, an ability, a skill, a spell or an item; and answering an attack."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tablewright.dice.errors import InputError
from tablewright.dice.tray import Tray
from tablewright.games.wielder import attacks
from tablewright.games.wielder.aiming import Prospect, power_named, prospect, taken_in, why_not_use
from tablewright.games.wielder.beings import (
    Being,
    BeingField,
    Character,
    being_with,
    own_being,
    save,
)
from tablewright.games.wielder.builds import Build
from tablewright.games.wielder.effects import Action
from tablewright.games.wielder.fights import Deployed, Waiting, begin_action, fight_of
from tablewright.games.wielder.helping import give_help
from tablewright.games.wielder.items import Item
from tablewright.games.wielder.landing import land
from tablewright.games.wielder.scene import is_seen, square_at, target_named
from tablewright.games.wielder.tab import Power
from tablewright.table.fields import Id, labelled
from tablewright.table.moves import Move
from tablewright.table.remembering import by_key
from tablewright.table.rolling import DiceMove
from tablewright.table.turn import Turn

PowerField = Annotated[Id, Field(description="Its name, or its id from the being's powers.")]
ANSWERS = {"always": "Always Guard", "never": "Never Guard", "ask": "Ask me each time"}


def usable(turn: Turn, being: str | None, power: str) -> tuple[Being, Power]:
    user = own_being(turn, being)
    found = power_named(turn.state, user, power)
    if reason := why_not_use(turn.state, user, found):
        raise InputError(reason)
    return user, found


def begin_use(turn: Turn, user: Being, power: Power, tray: Tray) -> Being | None:
    """Pay for a power and use it up, unless a jinx stops it first."""
    action = power.action
    paid = begin_action(turn, user, power.name, action.cost, tray, support=not action.harms)
    if paid and action.uses:
        paid = turn.change(paid, used={**paid.used, power.id: paid.used.get(power.id, 0) + 1})
    if isinstance(paid, Character) and isinstance(action, Item) and action.spent_by_use:
        paid = save(turn, paid, build=_with_one_less(paid.build, action.id))
    return paid


@by_key(lambda build, item: (id(build), item), most=1_024)
def _with_one_less(build: Build, item: str) -> Build:
    """The same object in each simulated fight, so that its stats are worked out only once."""
    return build.carrying(item, -1)


def _as_data(action: Action) -> dict[str, object]:
    """A copy that holds even if the item is used up, or its pack changes."""
    return action.model_dump(mode="json", include=set(Action.model_fields), exclude_defaults=True)


class Use(DiceMove):
    """Attack, cast, or use an ability, a skill or an item. Help is for oneself if nobody is named.

    Real dice are: a Jinxed being's d6, the damage hit by hit, the roll to inflict, any healing.
    """

    TYPE, LABEL, FOR_PLAYERS = "use", "Use", True

    being: BeingField | None = None
    power: PowerField
    targets: Annotated[tuple[BeingField, ...], Field(max_length=20)] = ()

    def _targets(self, turn: Turn, user: Being, power: Power) -> list[Being]:
        chosen = [target_named(turn, typed, "targets") for typed in self.targets]
        return taken_in(turn.state, user, chosen, power)

    def preview(self, turn: Turn) -> tuple[Prospect, ...]:
        user = own_being(turn, self.being)
        power = power_named(turn.state, user, self.power)
        targets = self._targets(turn, user, power)
        return tuple(prospect(turn.state, turn.seat, user, each, power.action) for each in targets)

    def play(self, turn: Turn, tray: Tray) -> None:
        user, power = usable(turn, self.being, self.power)
        action, real = power.action, self.dice is not None
        if action.harms and not is_seen(turn.state, user):
            raise InputError(f"{user.name} is hidden. Reveal them, and they will get a turn.")
        targets = self._targets(turn, user, power)
        if (paid := begin_use(turn, user, power, tray)) is None:
            return
        if action.harms:
            _attack(turn, paid, power, targets, Tray(tray), real)
        if action.helps or not action.harms:
            # Where one action does both, the harm goes to its targets and the help to its user.
            give_help(turn, paid, power, [paid] if action.harms else targets, Tray(tray), real)
        if isinstance(action, Item) and action.lasts > 1 and fight_of(turn.state):
            # Everyone sees where it stands, so it never marks the square of someone hidden.
            host = targets[0] if is_seen(turn.state, targets[0]) else user
            ids, square = tuple(each.id for each in targets), square_at(turn.state, host.id)
            turn.put(
                Deployed(
                    turn.context.new_id(),
                    user.id,
                    power.name,
                    power.id,
                    _as_data(action),
                    ids,
                    square,
                    action.lasts - 1,
                )
            )


def _attack(
    turn: Turn, user: Being, power: Power, targets: list[Being], tray: Tray, real: bool
) -> None:
    action = power.action
    blow = attacks.rolled_blow(
        turn, user, power, targets, tray, real, square_at(turn.state, user.id)
    )
    asked = [
        each
        for each in targets
        if each.answer == "ask" and attacks.can_guard(turn.state, each, action)
    ]
    if not asked:
        land(turn, blow, action, {})
        return
    turn.put(Waiting("", blow, _as_data(action), tuple(each.id for each in asked)))
    turn.log(
        title=f"{user.name}: {power.name}",
        text=f"Waiting for {', '.join(each.name for each in asked)} to answer.",
    )


def land_if_answered(turn: Turn, waiting: Waiting) -> None:
    if any(id not in waiting.guards for id in waiting.asked):
        turn.put(waiting)
        return
    turn.drop(waiting)
    if being_with(turn.state, waiting.blow.attacker):
        land(turn, waiting.blow, Action.model_validate(waiting.action), waiting.guards)


class Guard(Move):
    """Answer the attack that is waiting: Guard for 1 TAP, or take it as it comes."""

    TYPE, LABEL, FOR_PLAYERS = "guard", "Guard", True

    being: BeingField | None = None
    guard: bool = True

    def decide(self, turn: Turn) -> None:
        being, waiting = own_being(turn, self.being), turn.state.all(Waiting).get("")
        if waiting is None or being.id not in waiting.asked or being.id in waiting.guards:
            raise InputError(f"No attack is waiting for {being.name} to answer.")
        turn.summary = f"{being.name} {'Guards' if self.guard else 'does not Guard'}"
        land_if_answered(turn, replace(waiting, guards={**waiting.guards, being.id: self.guard}))


class CancelAttack(Move):
    """Call off the attack that is waiting. Its TAP stays spent: undo gives that back."""

    TYPE, LABEL = "cancel_attack", "Call the attack off"

    def decide(self, turn: Turn) -> None:
        waiting = turn.state.all(Waiting).get("")
        if waiting is None:
            raise InputError("No attack is waiting.")
        turn.drop(waiting)
        turn.log(text=f"{waiting.blow.name} is called off.")


class SetAnswer(Move):
    """Choose a being's standing answer to an attack, for as long as it has TAP."""

    TYPE, LABEL, FOR_PLAYERS = "standing_answer", "Save", True

    being: BeingField | None = None
    answer: Annotated[Literal["always", "never", "ask"], labelled("When attacked", ANSWERS)]

    def decide(self, turn: Turn) -> None:
        being = save(turn, own_being(turn, self.being), answer=self.answer)
        turn.summary = f"{being.name}: {ANSWERS[self.answer].lower()}"
