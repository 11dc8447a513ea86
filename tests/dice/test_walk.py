from fractions import Fraction
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablewright import InputError, TooCostlyError, estimate, odds
from tablewright.dice.analysis.methods import Exact, Sampled
from tablewright.dice.sources import Source
from tests.dice.enumeration import every_throw


class Scripted(Source):
    def __init__(self, pick):
        self.pick = pick

    def throw(self, die, count):
        return [self.pick(die.faces) for _ in range(count)]


def played_out(rule):
    """The odds from playing the rule on every ordering of faces."""
    return every_throw(lambda pick: rule(Scripted(pick)))


def attack(dice):
    hit = dice.roll(8)
    return 0 if hit < 4 else dice.sum(2 if hit == 8 else 1, 4)


def heads_in_a_row(dice):
    return next((tossed for tossed in range(5) if not dice.coin()), "all")


def best_by_an_earlier_die(dice):
    wanted = dice.roll(4)
    return dice.best(2, 3, 4, key=lambda face: -abs(face - wanted))


@pytest.mark.parametrize(
    "rule",
    [
        attack,
        heads_in_a_row,
        best_by_an_earlier_die,
        lambda dice: "no dice",
        lambda dice: dice.sum(dice.roll(3) - 1, 3),
        lambda dice: dice.roll(dice.roll(6)),
        lambda dice: (dice.best(1, 2, 3), dice.best(1, 2, 3, key=lambda face: -face)),
        lambda dice: dice.total("2d3ro1kh1 - 1", 2) * dice.coin(),
        lambda dice: dice.total("d6", 0),
        lambda dice: dice.total("(d2 + 1)[fire] - 2d2cs2 + d2*2", 2),
    ],
)
def test_the_odds_of_a_rule_are_those_of_playing_every_throw(rule):
    found = odds(rule)
    assert dict(found) == played_out(rule)
    assert found.cut_off == 0


@given(st.data(), st.integers(0, 4), st.lists(st.integers(0, 2), min_size=1, max_size=4))
def test_best_is_exact_for_any_key_with_any_ties(data, of, worths):
    keep = data.draw(st.integers(0, of))

    def rule(dice):
        return dice.best(keep, of, len(worths), key=lambda face: worths[face - 1])

    assert dict(odds(rule)) == played_out(rule)


def test_best_of_a_large_pool_does_not_list_its_throws():
    found = odds(lambda dice: dice.best(1, 100, 6))
    assert found[(5,)] == Fraction(5**100 - 4**100, 6**100)


def test_arguments_go_to_the_rule():
    found = odds(lambda dice, sides, *, depth: dice.roll(sides) + depth, 2, depth=10)
    assert dict(found) == {11: Fraction(1, 2), 12: Fraction(1, 2)}


@pytest.mark.parametrize(
    ("rule", "cut_off"),
    [
        (lambda dice: dice.total("d6!"), Fraction(1, 36)),
        (lambda dice: dice.total("d6!", 2), 1 - Fraction(35, 36) ** 2),
        (lambda dice: dice.coin() and dice.total("d6!"), Fraction(1, 72)),
        (lambda dice: dice.total("d6!") == 1 and dice.total("d6!"), Fraction(7, 216)),
        (lambda dice: dice.total("d6!") == 12 and dice.total("d6!"), Fraction(1, 36)),
    ],
)
def test_cut_off_is_the_chance_that_any_die_drawn_would_have_gone_on(rule, cut_off):
    assert Exact(depth=1).of_rule(rule).cut_off == cut_off


def test_many_repeats_of_exploding_dice_are_as_cheap_as_one_large_pool():
    repeated, pooled = odds(lambda dice: dice.total("10d6! + 1", 6)), odds("60d6! + 6")
    assert (repeated.weights, repeated.cut_off) == (pooled.weights, pooled.cut_off)


def test_a_die_that_is_always_cut_off():
    assert Exact(depth=0).of_rule(lambda dice: dice.total("d6min6!")).cut_off == 1


@pytest.mark.parametrize(
    "impure",
    [
        lambda dice, run: dice.roll(6 + run),
        lambda dice, run: run or dice.roll(6),
        lambda dice, run: dice.coin() if run else dice.roll(6),
    ],
)
def test_a_rule_that_draws_differently_on_the_same_dice_is_refused(impure):
    runs = count()
    with pytest.raises(InputError, match="acted differently"):
        odds(lambda dice: impure(dice, next(runs)))


@pytest.mark.parametrize("last", [1, 6])
def test_a_rule_that_may_never_end_is_refused(last):
    def until(dice):
        return next(tries for tries in count() if dice.roll(6) == last)

    with pytest.raises(TooCostlyError, match="never end"):
        odds(until)


def test_an_estimate_stops_a_rule_that_never_ends():
    with pytest.raises(InputError, match="One run"):
        estimate(lambda dice: all(dice.sum(1000, 6) for _ in count()))


@pytest.mark.parametrize(
    "rule",
    [
        lambda dice: sum(dice.roll(20) for _ in range(20)),
        lambda dice: dice.best(20, 40, 100),
        lambda dice: dice.best(10_000, 10_000, 1_000_000),
        lambda dice: dice.sum(10_000, 1000),
    ],
)
def test_a_rule_with_too_many_throws_is_refused(rule):
    with pytest.raises(TooCostlyError):
        odds(rule)


def test_a_result_that_cannot_be_counted_is_explained():
    with pytest.raises(InputError, match=r"list.*tuple"):
        odds(lambda dice: [dice.roll(6)])


def test_an_error_in_the_rule_is_not_hidden():
    with pytest.raises(TypeError):
        odds(lambda dice: dice.roll(6) + "one")


def test_a_sampled_rule_counts_its_samples():
    sampled = Sampled(samples=200, seconds=600).of_rule(lambda dice: dice.coin())
    assert (sampled.samples, set(sampled)) == (200, {True, False})
