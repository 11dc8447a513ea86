"""Using a consumable, an ability, a skill or a spell."""

from typing import Annotated

from pydantic import Field

from tablewright.content.names import find
from tablewright.dice.errors import InputError
from tablewright.dice.text import counted
from tablewright.dice.tray import Tray
from tablewright.games.wielder.beings import (
    Being,
    BeingField,
    Character,
    being_named,
    being_with,
    own_being,
    readers_of,
    require_awake,
    save,
    stats_now,
)
from tablewright.games.wielder.effects import at_tier
from tablewright.games.wielder.healing import require_healable, restore
from tablewright.games.wielder.items import Item
from tablewright.games.wielder.statuses import boost, take_off
from tablewright.games.wielder.tab import Power
from tablewright.table.fields import Id
from tablewright.table.report import Report, groups_of
from tablewright.table.rolling import DiceMove
from tablewright.table.turn import Turn

_STOPPED_AS = {
    "attack": "attack",
    "ability": "abilities",
    "skill": "abilities",
    "spell": "magic",
    "item": "items",
}


def power_named(turn: Turn, user: Being, typed: str) -> Power:
    powers = stats_now(turn, user).powers
    try:
        return powers.get(typed) or find(
            typed, {each.name: each for each in powers.values()}, "power of theirs"
        )
    except InputError as error:
        raise InputError(str(error), "power") from None


def require_usable(turn: Turn, user: Being, power: Power) -> None:
    action, stats = power.action, stats_now(turn, user)
    require_awake(user)
    stoppers = [_STOPPED_AS[power.kind], *(["attack"] if action.damage else [])]
    if condition := next(filter(None, map(stats.stopped_by, stoppers)), None):
        raise InputError(f"{user.name} cannot use {power.name} while under {condition.name}.")
    if action.uses and user.used.get(power.id, 0) >= action.uses:
        raise InputError(f"{power.name} can be used {counted(action.uses, 'time')} between rests.")
    if isinstance(action, Item) and action.tier > stats.tier:
        raise InputError(f"{power.name} needs tier {action.tier}.")
    if power.kind == "spell" and isinstance(user, Character) and not user.build.gear.main:
        raise InputError(f"{user.name} needs their catalyst in hand to cast.")


def use_up(turn: Turn, user: Being, power: Power) -> None:
    if power.action.uses:
        user = save(turn, user, used={**user.used, power.id: user.used.get(power.id, 0) + 1})
    if isinstance(power.action, Item) and power.action.spent_by_use and isinstance(user, Character):
        save(turn, user, build=user.build.carrying(power.action.id, -1))


def give_help(turn: Turn, target: Being, power: Power, healed: int) -> list[str]:
    """Cure, boost and heal one being. Returns what happened, in sentences that players may read."""
    action, told = power.action, []
    if cured := [
        each.name
        for each in target.statuses
        if each.kind == "condition" and each.id in action.cures
    ]:
        target = take_off(turn, target, "condition", action.cures)
        told.append(f"{target.name} is rid of {', '.join(cured)}.")
    if action.boost:
        target = boost(turn, target, power.id, power.name, action.boost)
        told.append(f"{target.name} is under {power.name}.")
    if action.heal:
        require_healable(turn, target)
        told.append(restore(turn, target, healed)[1])
    return told


class Use(DiceMove):
    """Use a consumable, an ability, a skill or a spell, on oneself unless targets are given."""

    TYPE, LABEL, FOR_PLAYERS = "use", "Use", True

    being: BeingField | None = None
    power: Annotated[Id, Field(description="Its name, or its id from the sheet's powers.")]
    targets: Annotated[tuple[BeingField, ...], Field(max_length=20)] = ()

    def play(self, turn: Turn, tray: Tray) -> None:
        user = own_being(turn, self.being)
        power = power_named(turn, user, self.power)
        action = power.action
        require_usable(turn, user, power)
        if action.harms:
            raise InputError(f"{power.name} does harm. Roll it with the Damage roll.", "power")
        ids = dict.fromkeys(being_named(turn, typed, "targets").id for typed in self.targets) or {
            user.id: None
        }
        if len(ids) > action.targets and not action.area:
            raise InputError(f"{power.name} takes {counted(action.targets, 'target')}.", "targets")
        if action.aim == "self" and list(ids) != [user.id] and not action.area:
            raise InputError(f"{power.name} works only on its user.", "targets")
        healed = tray.total(at_tier(action.heal, stats_now(turn, user).tier)) if action.heal else 0
        use_up(turn, user, power)
        targets = [being for id in ids if (being := being_with(turn.state, id))]
        told = " ".join(
            line for target in targets for line in give_help(turn, target, power, healed)
        )
        title, readers = f"{user.name} uses {power.name}", readers_of(user, *targets)
        if not action.heal:
            turn.log(title=title, text=told, **readers)
            return
        (rolled,) = tray.rolls
        report = Report(
            title,
            f"{healed} Life",
            told,
            "good",
            groups_of(rolled),
            (rolled.working,),
            {"total": healed},
        )
        self.log_roll(turn, tray, report, **readers)
