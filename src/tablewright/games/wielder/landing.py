"""A blow landing: what it does to each target."""

from collections.abc import Mapping
from typing import Any

from tablewright.dice.analysis.extremes import highest_total
from tablewright.games.wielder.attacks import can_guard, is_vulnerable, whole_terms
from tablewright.games.wielder.beings import Being, being_with, save, stats_now
from tablewright.games.wielder.blow_reports import Landed, log_blow
from tablewright.games.wielder.conditions import Condition
from tablewright.games.wielder.damage_sum import after_the_roll
from tablewright.games.wielder.effects import Action
from tablewright.games.wielder.fights import GUARD_TAP, Blow, fight_of
from tablewright.games.wielder.grid import Square, square_name
from tablewright.games.wielder.priming import effects_left_by, pairs_on
from tablewright.games.wielder.scene import Presence, Scene, ground_of, is_seen, present, square_at
from tablewright.games.wielder.settings import Options
from tablewright.games.wielder.sheet_rolls import Ask, settle_throw
from tablewright.games.wielder.statuses import inflict, prime, take_off
from tablewright.games.wielder.trait_rolls import result_of, side
from tablewright.table.packs import library_of
from tablewright.table.turn import Turn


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
    if turn.context.read:
        log_blow(turn, attacker, blow, landed, **details)


def _land_on(
    turn: Turn, blow: Blow, action: Action, attacker: Being, target: Being, guarding: bool
) -> Landed:
    result, most, after, resisted = None, False, list[str](), None
    impervious = action.type in stats_now(turn, target).impervious
    if action.type:
        terms = whole_terms(turn.state, attacker, target, action, guarding)
        most = blow.rolled is None or is_vulnerable(turn.state, target)
        rolled = action.hits * highest_total(blow.expression) if most else blow.rolled or 0
        result = after_the_roll(rolled, action.type, **terms)
        if terms["weak"] and not impervious and (fight := fight_of(turn.state)):
            turn.put(fight.but(weakened=(*fight.weakened, target.id)))
        life, tap = target.life - result.damage, target.tap - GUARD_TAP * guarding
        target = save(turn, target, life=life, tap=tap)
    if not impervious:
        target, after = _trigger_and_prime(turn, blow, action, target)
    condition = action.inflicts and library_of(turn.state).all(Condition).get(action.inflicts)
    if condition and target.life:
        resisted = _resist(turn, blow, action, target, condition)
        target = being_with(turn.state, target.id) or target
    return Landed(target, result, guarding, most, after, resisted)


def _trigger_and_prime(
    turn: Turn, blow: Blow, action: Action, target: Being
) -> tuple[Being, list[str]]:
    """Trigger every pair that fits, then leave the action's own effects."""
    pairs = pairs_on(target, action)
    # Burn's doubling is a step of the sum, and is told there.
    told = [pair.words for pair in pairs if pair.throws or pair.conditions]
    if pairs:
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
    turn.put(turn.state.all(Presence)[target.id].but(square=square))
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
