"""A blow landing: what it does to each target, and what the log says of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tablewright.dice.analysis.extremes import highest_total
from tablewright.games.wielder.attacks import can_guard, is_vulnerable, whole_terms
from tablewright.games.wielder.beings import Being, being_with, save, stats_now
from tablewright.games.wielder.conditions import Condition
from tablewright.games.wielder.damage_roll import steps_in_words
from tablewright.games.wielder.damage_sum import Damage, after_the_roll
from tablewright.games.wielder.effects import Action
from tablewright.games.wielder.fights import GUARD_TAP, Blow, fight_of
from tablewright.games.wielder.grid import Square, square_name
from tablewright.games.wielder.priming import effects_left_by, pairs_on
from tablewright.games.wielder.scene import Presence, Scene, ground_of, is_seen, present, square_at
from tablewright.games.wielder.settings import Clock, Options
from tablewright.games.wielder.sheet_rolls import Ask, settle_throw
from tablewright.games.wielder.statuses import inflict, prime, take_off
from tablewright.games.wielder.trait_rolls import result_of, side
from tablewright.table.packs import library_of
from tablewright.table.report import Report, Value
from tablewright.table.turn import Turn

# Up to these steps, the sum shows the attacker's numbers; from them on, the target's.
_TARGETS_STEPS = ("weak", "resilient", "bypass", "defense", "dark_defense", "impervious", "floor")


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
        if (target := being_with(turn.state, id)) and target.life and is_seen(turn.state, target):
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
    dealt, full, told = None, list[str](), list[str]()
    impervious = action.type in stats_now(turn, target).impervious
    if action.type:
        terms = whole_terms(turn.state, attacker, target, action, guarding)
        most = is_vulnerable(turn.state, target) or blow.rolled is None
        rolled = action.hits * highest_total(blow.expression) if most else blow.rolled or 0
        result = after_the_roll(rolled, action.type, **terms)
        dealt = result.damage
        notes = ["Guards, for 1 TAP"] * guarding + ["Vulnerable: each hit deals its most"] * most
        full = [*notes, *steps_in_words(result)]
        told = [*notes, *_steps_for_players(result, attacker, target)]
        if terms["weak"] and not impervious and (fight := fight_of(turn.state)):
            turn.put(replace(fight, weakened=(*fight.weakened, target.id)))
        target = save(turn, target, life=target.life - dealt, tap=target.tap - GUARD_TAP * guarding)
    if not impervious:
        target, after = _trigger_and_prime(turn, blow, action, target)
        full, told = [*full, *after], [*told, *after]
    condition = library_of(turn.state).all(Condition).get(action.inflicts or "")
    if condition and target.life:
        outcome, numbers = _resist(turn, blow, action, target, condition)
        full.append(f"{outcome} ({numbers})")
        told.append(outcome if attacker.npc or target.npc else full[-1])
    return _Landed(being_with(turn.state, target.id) or target, dealt, full, told)


def _steps_for_players(result: Damage, attacker: Being, target: Being) -> list[str]:
    """The sum, without the half of it that would tell a non-player being's numbers."""
    first = tuple(step for step in result.steps if step[0] not in _TARGETS_STEPS)
    midway = first[-1][1] if first else result.rolled
    attackers = steps_in_words(Damage(midway, result.rolled, first))
    if target.npc:
        return [] if attacker.npc else attackers
    targets = steps_in_words(Damage(result.damage, midway, result.steps[len(first) :]))
    return [*([f"It comes in at {midway}"] if attacker.npc else attackers), *targets]


def _trigger_and_prime(
    turn: Turn, blow: Blow, action: Action, target: Being
) -> tuple[Being, list[str]]:
    """Trigger every pair that fits, then leave the action's own effects."""
    pairs = pairs_on(target, action)
    told = [pair.words for pair in pairs]
    target = take_off(turn, target, "effect", [pair.effect for pair in pairs])
    for pair in pairs:
        if pair.throws:
            told += _throw(turn, target, blow.origin)
            target = save(turn, target, grounded=True)
        for id in pair.conditions if target.life else ():
            if condition := library_of(turn.state).all(Condition).get(id):
                target = inflict(turn, target, condition)
    for effect in effects_left_by(action) if target.life else ():
        target = prime(turn, target, effect, blow.attacker)
        told.append(f"Left with {effect.title()}")
    return target, told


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


def _resist(
    turn: Turn, blow: Blow, action: Action, target: Being, condition: Condition
) -> tuple[str, str]:
    """The target's side of the compare roll, with the table's dice. A draw resists.

    Returns the outcome in words, and the two sides' numbers.
    """
    assert blow.pressed
    stats, dark = stats_now(turn, target), turn.state.get(Scene).dark
    bonus = stats.cats["motivation"].total + stats.cats["sensory"].total * dark
    way = turn.state.get(Options).lesser_compare
    resisting = side(turn.context.dice, stats.score(action.resisted_by or ""), way, bonus)
    takes = result_of(blow.pressed, resisting) == "win"
    if takes:
        inflict(turn, target, condition)
    outcome = f"{'Suffers' if takes else 'Resists'} {condition.name}"
    if (earned := settle_throw(turn, target, Ask(), resisting.heads)) and not target.npc:
        outcome += f". {earned.rstrip('.')}"
    shown = [
        ("heads" if each.heads else "tails") if each.total is None else each.total
        for each in (blow.pressed, resisting)
    ]
    return outcome, f"{shown[0]} against {shown[1]}"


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
