"""Taking turns: whose is next, and what happens as one ends and another starts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from tablewright.dice.tray import Tray
from tablewright.games.wielder.aiming import caught_around
from tablewright.games.wielder.attacks import rolled_blow
from tablewright.games.wielder.beings import (
    ALLY_HEAL_TURNS,
    SELF_HEAL_TURNS,
    Being,
    all_beings,
    being_with,
    party,
    save,
    stats_now,
)
from tablewright.games.wielder.conditions import Condition, Status
from tablewright.games.wielder.effects import Action
from tablewright.games.wielder.fights import (
    ENVIRONMENT,
    TAP_A_TURN,
    Deployed,
    Fight,
    Waiting,
    fight_of,
)
from tablewright.games.wielder.foes import Foe
from tablewright.games.wielder.healing import why_not_healable
from tablewright.games.wielder.helping import give_help
from tablewright.games.wielder.landing import land
from tablewright.games.wielder.resting import tick
from tablewright.games.wielder.scene import Presence, is_seen, other_side, present, side_of
from tablewright.games.wielder.settings import TURN, Clock
from tablewright.games.wielder.statuses import after_turns, keep_only
from tablewright.games.wielder.tab import Power
from tablewright.games.wielder.using import land_if_answered
from tablewright.table.packs import library_of
from tablewright.table.state import State
from tablewright.table.turn import Turn


def takes_turns(state: State, id: str) -> bool:
    """The hidden keep their place but get no turn, so that no clock or count gives them away."""
    being = being_with(state, id)
    if being is None:
        return id == ENVIRONMENT
    if not is_seen(state, being) or being.is_lifeless(state.get(Clock)):
        return False
    if being.life or not isinstance(being, Foe):
        return True
    in_time = (being.turns_fallen(state.get(Clock)) or 0) <= SELF_HEAL_TURNS
    return in_time and being.self_heals_left(being.stats(library_of(state))) > 0


def next_up(state: State, fight: Fight) -> tuple[str, bool]:
    """Whose turn comes next, if anyone's, and whether it starts a new round."""
    for id in fight.order if fight.round else ():
        if id not in fight.acted and takes_turns(state, id):
            return id, False
    return next((id for id in fight.order if takes_turns(state, id)), ""), True


def alternated(state: State, order: Sequence[str]) -> tuple[str, ...]:
    """The party and the foes by turns, each side in its own order; then the hidden."""
    seen = [being for id in order if (being := being_with(state, id)) and is_seen(state, being)]
    sides = (
        [each.id for each in seen if side_of(state, each) == side] for side in ("party", "foe")
    )
    merged = [id for id in chain.from_iterable(zip_longest(*sides)) if id]
    return (*merged, *(id for id in order if id not in merged))


def pass_turn(turn: Turn, cut_short: bool = False) -> None:
    """End the turn that is running, if one is, and start the next."""
    finish_turn(turn, cut_short)
    fight = fight_of(turn.state)
    assert fight is not None
    id, new_round = next_up(turn.state, fight)
    fight = turn.put(fight.but(current=id, weakened=(), moved=False))
    if not id:
        turn.summary = "Nobody is left to take a turn"
        return
    acted, number = () if new_round else fight.acted, fight.round + new_round
    turn.put(fight.but(acted=(*acted, id), round=number))
    turn.put(turn.state.get(Clock).but(in_turn=True))
    if being := being_with(turn.state, id):
        _start(turn, being, fight)
    turn.summary = f"Round {number}: the turn of {being.name if being else 'the environment'}"


def finish_turn(turn: Turn, cut_short: bool = False) -> None:
    """Nobody is warned of a turn that is `cut_short`, so it never uses up the fallen's last."""
    fight, clock = fight_of(turn.state), turn.state.get(Clock)
    if fight is None or not clock.in_turn:
        return

    def aged(status: Status) -> Status | None:
        # An effect ends with the next turn of whoever left it, or once they have none to come.
        if status.kind == "effect" and not (
            status.counts_for in fight.order and takes_turns(turn.state, status.counts_for)
        ):
            return None
        counts = status.counts_for == fight.current and status.since != clock.seconds
        return after_turns(status, 1) if counts else replace(status, since=-1)

    for being in [each for each in all_beings(turn.state) if each.statuses]:
        keep_only(turn, being, aged)
    turn.put(clock.but(in_turn=False))
    deadlines = SELF_HEAL_TURNS, ALLY_HEAL_TURNS
    if not (cut_short and any(each.turns_fallen(clock) in deadlines for each in party(turn.state))):
        tick(turn, TURN)


def _start(turn: Turn, being: Being, fight: Fight) -> None:
    passing = stats_now(turn, being).passing
    tap = max(0, TAP_A_TURN + sum(each.tap for each in passing))
    being = save(turn, being, tap=tap if fight.tap else 0)
    for condition in passing:
        if isinstance(condition, Condition) and condition.hurts and being.life:
            lost = max(0, turn.context.dice.total(condition.hurts))
            being = save(turn, being, life=being.life - lost)
            amount = "Life" if being.npc else f"{lost} Life"
            falls = "" if being.life else ", and falls"
            turn.log(text=f"{being.name} loses {amount} to {condition.name}{falls}.")
    for deployed in [each for each in turn.state.all(Deployed).values() if each.owner == being.id]:
        _act_again(turn, being, deployed)


def _act_again(turn: Turn, owner: Being, deployed: Deployed) -> None:
    """A deployable acts by itself, with the table's dice, and nobody is asked about Guard."""
    action, state = Action.model_validate(deployed.action), turn.state
    power = Power(deployed.power, deployed.name, "item", action)
    if deployed.square and action.area:
        own = side_of(state, owner)
        aimed_at = other_side(own) if action.harms else own
        targets = caught_around(state, deployed.square, aimed_at, action)
    else:
        targets = [each for each in present(state) if each.id in deployed.targets]
    if action.harms:
        targets = [each for each in targets if each.life]
    elif action.heal:
        targets = [each for each in targets if not why_not_healable(state, each)]
    tray = Tray(turn.context.dice)
    if targets and action.harms:
        blow = rolled_blow(turn, owner, power, targets, tray, False, deployed.square)
        land(turn, blow, action, {})
    elif targets:
        give_help(turn, owner, power, targets, tray, False)
    if deployed.turns > 1:
        turn.put(deployed.but(turns=deployed.turns - 1))
    else:
        turn.drop(deployed)


def leave(turn: Turn, being: Being) -> None:
    """Take a being out of the scene. If it is their turn, the next one starts."""
    save(turn, being, tap=0)
    turn.drop(Presence(being.id, "party"))
    for deployed in [each for each in turn.state.all(Deployed).values() if each.owner == being.id]:
        turn.drop(deployed)
    if waiting := turn.state.all(Waiting).get(""):
        if waiting.blow.attacker == being.id:
            turn.drop(waiting)
        elif being.id in waiting.blow.targets:
            targets = tuple(id for id in waiting.blow.targets if id != being.id)
            asked = tuple(id for id in waiting.asked if id != being.id)
            blow = replace(waiting.blow, targets=targets)
            land_if_answered(turn, waiting.but(blow=blow, asked=asked))
    if fight := fight_of(turn.state):
        turn.put(fight.but(order=tuple(id for id in fight.order if id != being.id)))
    carry_on(turn)


def carry_on(turn: Turn) -> None:
    """If whoever has the turn has left or been hidden, give it to the next."""
    fight = fight_of(turn.state)
    if fight is None or not fight.current or fight.current == ENVIRONMENT:
        return
    being = being_with(turn.state, fight.current)
    if being is None or being.id not in fight.order or not is_seen(turn.state, being):
        summary = turn.summary
        for waiting in list(turn.state.all(Waiting).values()):
            turn.drop(waiting)
        pass_turn(turn, cut_short=True)
        turn.summary = summary
