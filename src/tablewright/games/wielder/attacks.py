"""A harmful action: its roll, and its landing on each target."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tablewright.dice.analysis.extremes import highest_total
from tablewright.dice.tray import Tray
from tablewright.games.wielder.archetypes import tier_of
from tablewright.games.wielder.beings import Being, being_with, save, stats_now
from tablewright.games.wielder.conditions import NUMB, Condition, Status
from tablewright.games.wielder.damage_roll import steps_in_words
from tablewright.games.wielder.damage_sum import Damage, after_the_roll
from tablewright.games.wielder.damage_types import DEFENDED_BY
from tablewright.games.wielder.effects import Action, at_tier
from tablewright.games.wielder.fights import GUARD_TAP, Blow, fight_of, pays_tap
from tablewright.games.wielder.grid import Square, square_name
from tablewright.games.wielder.priming import effects_left_by, pairs_on
from tablewright.games.wielder.scene import Presence, Scene, ground_of, present, square_at
from tablewright.games.wielder.settings import Clock, Options
from tablewright.games.wielder.sheet_rolls import Ask, settle_throw
from tablewright.games.wielder.statuses import inflict, put_on, take_off
from tablewright.games.wielder.tab import Power
from tablewright.games.wielder.trait_rolls import result_of, side
from tablewright.games.wielder.traits import ATTRIBUTES
from tablewright.table.packs import library_of
from tablewright.table.report import Report, Value, group
from tablewright.table.state import State
from tablewright.table.turn import Turn

_ATTRIBUTE_OF = {
    name: next(a for a in ATTRIBUTES if a == by.lower()) for name, by in DEFENDED_BY.items()
}
# Up to these steps, the sum shows the attacker's numbers; from them on, the target's.
_TARGETS_STEPS = ("weak", "resilient", "bypass", "defense", "dark_defense", "impervious", "floor")


def dice_for(state: State, user: Being, action: Action, rolls: tuple[str, ...]) -> str:
    """An action's dice at its user's tier, or at the next where the environment favours it."""
    favoured = not set(action.stronger_in).isdisjoint(state.get(Scene).aspects or ())
    return at_tier(rolls, user.stats(library_of(state)).tier + favoured)


def is_vulnerable(state: State, target: Being) -> bool:
    return any(each.vulnerable for each in target.stats(library_of(state)).passing)


def can_guard(state: State, target: Being, action: Action) -> bool:
    """Nobody spends TAP on a Guard that could not help."""
    stats = target.stats(library_of(state))
    helps = action.damage and not action.bypass and action.type not in stats.impervious
    able = pays_tap(state, target) and target.tap >= GUARD_TAP and not stats.stopped_by("guard")
    return bool(helps and able)


def attackers_part(
    state: State, attacker: Being, target: Being | None, action: Action
) -> dict[str, Any]:
    """The terms of the damage sum that follow from the attacker, and from what anyone can see."""
    library = library_of(state)
    stats = attacker.stats(library)
    terms: dict[str, Any] = {
        "numb": attacker.has("condition", NUMB),
        "bonus": sum(each.deals for each in stats.passing),
        "bypass": action.bypass,
        "dark": (stats.cats["sensory"].total, 0) if state.get(Scene).dark else None,
    }
    if target:
        terms["primed"] = [each.id for each in target.statuses if each.kind == "effect"]
        terms["protection"] = any(each.protection for each in target.stats(library).passing)
    return terms


def whole_terms(
    state: State, attacker: Being, target: Being, action: Action, guards: bool
) -> dict[str, Any]:
    library, fight = library_of(state), fight_of(state)
    stats, terms = target.stats(library), attackers_part(state, attacker, target, action)
    guard = tier_of(library, stats.tier).guard if guards else 0
    return terms | {
        "defense": stats.cats[_ATTRIBUTE_OF[action.type or ""]].total + stats.armor.total + guard,
        "weak": action.type in stats.weak and not (fight and target.id in fight.weakened),
        "resilient": action.type in stats.resilient,
        "impervious": action.type in stats.impervious,
        "dark": terms["dark"] and (terms["dark"][0], stats.cats["sensory"].total),
    }


def rolled_blow(
    turn: Turn,
    attacker: Being,
    power: Power,
    targets: Sequence[Being],
    tray: Tray,
    real: bool,
    origin: Square | None,
) -> Blow:
    """Throw the attacker's dice, once for all targets: damage, then their side of a compare."""
    action, state = power.action, turn.state
    expression = dice_for(state, attacker, action, action.damage) if action.damage else ""
    by_dice = expression and not (targets and all(is_vulnerable(state, each) for each in targets))
    rolled = tray.total(expression, action.hits) if by_dice else None
    groups = [group("", each.dice) for each in tray.rolls if each.dice]
    working = [str(each) for each in tray.rolls][:10]
    pressed = None
    if action.resisted_by:
        start, score = len(tray.dice), stats_now(turn, attacker).score(action.resisted_by)
        pressed = side(tray, score, state.get(Options).lesser_compare)
        groups.append(group("To inflict", tray.dice[start:]))
        working += filter(None, [settle_throw(turn, attacker, Ask(), pressed.heads)])
    throw = Report("", "", "", "plain", tuple(groups), tuple(working), {})
    ids = tuple(each.id for each in targets)
    return Blow(
        attacker.id,
        power.id,
        power.name,
        ids,
        expression,
        rolled,
        throw,
        tuple(tray.faces),
        real,
        pressed,
        origin,
    )


class _Landed(NamedTuple):
    """What a blow did to one target, in full and as players may know it."""

    target: Being
    damage: int | None
    full: list[str]
    told: list[str]


def land(
    turn: Turn, blow: Blow, action: Action, guards: Mapping[str, bool], **details: Any
) -> None:
    """Work a blow out on each target, and log it. `guards` has the answers of those asked."""
    attacker = being_with(turn.state, blow.attacker)
    assert attacker is not None
    landed = []
    for id in blow.targets:
        if (target := being_with(turn.state, id)) and target.life:
            guarding = guards.get(id, target.answer != "never") and can_guard(
                turn.state, target, action
            )
            landed.append(_land_on(turn, blow, action, attacker, target, guarding))
    full = _report(turn, attacker, blow, landed, in_full=True)
    secret = attacker.npc or any(each.target.npc for each in landed)
    turn.log(
        "roll",
        report=_report(turn, attacker, blow, landed, in_full=False) if secret else full,
        full_report=full if secret else None,
        faces=() if attacker.npc else blow.faces,
        real=blow.real,
        **details,
    )


def _land_on(
    turn: Turn, blow: Blow, action: Action, attacker: Being, target: Being, guarding: bool
) -> _Landed:
    impervious = action.type in stats_now(turn, target).impervious
    pairs = [] if impervious else pairs_on(target, action)
    dealt, full, told = None, [], []
    if action.type:
        terms = whole_terms(turn.state, attacker, target, action, guarding)
        most = is_vulnerable(turn.state, target) or blow.rolled is None
        rolled = action.hits * highest_total(blow.expression) if most else blow.rolled or 0
        result = after_the_roll(rolled, action.type, **terms)
        dealt = result.damage
        notes = ["Guards, for 1 TAP"] * guarding + ["Vulnerable: each hit deals its most"] * most
        full = [*notes, *steps_in_words(result)]
        told = notes if target.npc else [*notes, *_targets_steps(result)] if attacker.npc else full
        if terms["weak"] and (fight := fight_of(turn.state)):
            turn.put(replace(fight, weakened=(*fight.weakened, target.id)))
        target = save(turn, target, life=target.life - dealt, tap=target.tap - GUARD_TAP * guarding)
    after = [pair.words for pair in pairs]
    target = take_off(turn, target, "effect", [pair.effect for pair in pairs])
    for pair in pairs:
        if pair.throws:
            after += _throw(turn, target, blow.origin)
            target = save(turn, target, grounded=True)
        for id in pair.conditions if target.life else ():
            if condition := library_of(turn.state).all(Condition).get(id):
                target = inflict(turn, target, condition)
    for effect in effects_left_by(action) if target.life and not impervious else ():
        target = put_on(turn, target, Status("effect", effect, effect.title(), 1, attacker.id))
        after.append(f"Left with {effect.title()}")
    full, told = [*full, *after], [*told, *after]
    if action.inflicts and target.life:
        outcome, numbers = _resist(turn, blow, action, target)
        full.append(f"{outcome} ({numbers})")
        told.append(outcome if attacker.npc or target.npc else full[-1])
    now = being_with(turn.state, target.id)
    return _Landed(now or target, dealt, full, told)


def _targets_steps(result: Damage) -> list[str]:
    """The sum from where the target's own numbers come in."""
    theirs = tuple(step for step in result.steps if step[0] in _TARGETS_STEPS)
    before = [result.rolled, *(total for name, total in result.steps if name not in _TARGETS_STEPS)]
    return [
        f"It comes in at {before[-1]}",
        *steps_in_words(Damage(result.damage, before[-1], theirs)),
    ]


def _throw(turn: Turn, target: Being, origin: Square | None) -> list[str]:
    ground, square = ground_of(turn.state, fogged=True), square_at(turn.state, target.id)
    if not (ground and square and origin):
        return []
    taken = {
        at for each in present(turn.state) if each.life and (at := square_at(turn.state, each.id))
    }
    square = ground.thrown(square, origin, taken)
    turn.put(replace(turn.state.all(Presence)[target.id], square=square))
    return [f"Lands on {square_name(square)}"]


def _resist(turn: Turn, blow: Blow, action: Action, target: Being) -> tuple[str, str]:
    """The target's side of the compare roll, with the table's dice. A draw resists."""
    assert blow.pressed
    condition, stats = (
        library_of(turn.state).all(Condition)[action.inflicts or ""],
        stats_now(turn, target),
    )
    bonus = (
        stats.cats["motivation"].total + stats.cats["sensory"].total * turn.state.get(Scene).dark
    )
    way = turn.state.get(Options).lesser_compare
    resisting = side(turn.context.dice, stats.score(action.resisted_by or ""), way, bonus)
    takes = result_of(blow.pressed, resisting) == "win"
    if takes:
        inflict(turn, target, condition)
    earned = settle_throw(turn, target, Ask(), resisting.heads)
    shown = [
        ("heads" if each.heads else "tails") if each.total is None else each.total
        for each in (blow.pressed, resisting)
    ]
    outcome = f"{'Suffers' if takes else 'Resists'} {condition.name}"
    return outcome + (
        f". {earned.rstrip('.')}" if earned and not target.npc else ""
    ), f"{shown[0]} against {shown[1]}"


def _report(
    turn: Turn, attacker: Being, blow: Blow, landed: Sequence[_Landed], in_full: bool
) -> Report:
    throw = blow.throw if in_full or not attacker.npc else None
    working, states, values = list(throw.working if throw else ()), [], dict[str, Value]()
    verdict = f"{len(landed)} targets" if landed else "No target left"
    for each in landed:
        target, numbers = each.target, in_full or not each.target.npc
        most = stats_now(turn, target).life.total
        standing = target.standing(most, turn.state.get(Clock))
        who = f"{target.name}: " if len(landed) > 1 else ""
        working += [who + line for line in (each.full if in_full else each.told)]
        takes = f"takes {each.damage} and " if numbers and each.damage is not None and who else ""
        life = f", at {target.life} of {most} Life" if numbers else ""
        states.append(f"{target.name} {takes}is {standing}{life}.")
        if len(landed) == 1:
            verdict = f"{each.damage} damage" if numbers and each.damage is not None else standing
            verdict = each.told[-1] if each.damage is None and each.told else verdict
            values |= {"damage": each.damage} if numbers and each.damage is not None else {}
    if throw and blow.rolled is not None:
        values["total"] = blow.rolled
    title = f"{attacker.name}: {blow.name}"
    return Report(
        title,
        verdict,
        " ".join(states),
        "plain",
        throw.groups if throw else (),
        tuple(working),
        values,
    )
