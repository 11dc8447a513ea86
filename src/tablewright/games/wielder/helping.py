"""A helpful action: curing, boosting and healing its targets."""

from collections.abc import Sequence
from typing import Any

from tablewright.dice.errors import InputError
from tablewright.dice.tray import Tray
from tablewright.games.wielder.attacks import dice_for
from tablewright.games.wielder.beings import Being, being_with
from tablewright.games.wielder.healing import restore, why_not_healable
from tablewright.games.wielder.scene import seen_by_all
from tablewright.games.wielder.statuses import boost, take_off
from tablewright.games.wielder.tab import Power
from tablewright.table.report import Report, groups_of
from tablewright.table.turn import Turn


def give_help(
    turn: Turn, user: Being, power: Power, targets: Sequence[Being], tray: Tray, real: bool
) -> None:
    action = power.action
    healed = tray.total(dice_for(turn.state, user, action, action.heal)) if action.heal else 0
    current = [being for each in targets if (being := being_with(turn.state, each.id))]
    told = " ".join(line for target in current for line in _help_one(turn, target, power, healed))
    title = f"{user.name} uses {power.name}"
    readers: dict[str, Any] = seen_by_all(turn.state, user, *targets)
    if not action.heal:
        turn.log(title=title, text=told, **readers)
        return
    rolled = tray.rolls[-1]
    report = Report(
        title,
        f"{healed} Life",
        told,
        "good",
        groups_of(rolled),
        (rolled.working,),
        {"total": healed},
    )
    if user.npc:
        turn.log(
            "roll",
            report=Report(title, "Healing", told, "good", (), (), {}),
            full_report=report,
            real=real,
            **readers,
        )
    else:
        turn.log("roll", report=report, faces=tuple(tray.faces), real=real, **readers)


def _help_one(turn: Turn, target: Being, power: Power, healed: int) -> list[str]:
    """Returns what happened, in sentences that players may read."""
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
        reason = why_not_healable(turn.state, target)
        # One who cannot be healed must not stop a healing that is for many.
        if reason and not (action.area or action.targets > 1 or action.harms or told):
            raise InputError(reason)
        told.append(reason or restore(turn, target, healed)[1])
    return told
