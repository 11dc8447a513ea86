from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from tablewright import InputError, TooCostlyError, estimate, odds
from tablewright.dice.analysis import tallies, worksheet
from tablewright.dice.analysis.extremes import highest_total
from tests.dice.enumeration import DICE, SIGNS, TooManyThrowsError, enumerated, text_of
from tests.dice.strategies import conditions, pools, trees


def check_against_enumeration(tree, depth):
    try:
        totals, cut_off = enumerated(tree, depth)
    except TooManyThrowsError:
        reject()
    except ZeroDivisionError:
        with pytest.raises(InputError, match="by 0"):
            odds(text_of(tree), depth=depth)
        return
    found = odds(text_of(tree), depth=depth)
    assert dict(found) == totals
    assert found.cut_off == cut_off


def chances_of(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@settings(max_examples=400)
@given(pools(), st.integers(0, 2))
def test_a_term_with_any_modifiers_matches_plain_enumeration(pool, depth):
    check_against_enumeration(pool, depth)


@settings(max_examples=200)
@given(trees, st.integers(0, 1))
def test_arithmetic_matches_plain_enumeration(tree, depth):
    check_against_enumeration(tree, depth)


@settings(max_examples=150)
@given(trees, st.integers(0, 1))
def test_steps_that_wait_for_the_whole_price_give_the_same_odds(tree, depth):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worksheet, "_CHEAP_STEP", 2.6e-6)
        try:
            check_against_enumeration(tree, depth)
        except TooCostlyError:
            reject()


@given(trees, st.sampled_from(sorted(SIGNS)), pools(most_dice=2, most_modifiers=1))
def test_a_test_compares_two_independent_sides(left, sign, right):
    try:
        (lefts, _), (rights, _) = enumerated(left, 1), enumerated(right, 1)
    except (TooManyThrowsError, ZeroDivisionError):
        reject()
    passing = sum(p * q for a, p in lefts.items() for b, q in rights.items() if SIGNS[sign](a, b))
    found = odds(f"{text_of(left)} {sign} {text_of(right)}", depth=1)
    assert (dict(found), found.success) == (lefts, passing)


@settings(max_examples=120)
@given(st.data(), st.sampled_from(sorted(DICE)), st.integers(1, 14), st.integers(0, 3))
def test_large_pools_match_icepool(data, name, count, depth):
    die, text = icepool.Die(DICE[name]), f"{count}{name}"
    if change := data.draw(st.sampled_from([None, "ro", "rr", "!!"])):
        _, sign, number = data.draw(conditions(name, change))
        which = [face for face in die if SIGNS[sign](face, number)]
        text += change + ("" if sign == "=" else sign) + str(number)
        if change == "!!":
            die = die.explode(which, depth=depth)
        else:
            die = die.reroll(which, depth=1 if change == "ro" else "inf")
    low = data.draw(st.integers(0, count - 1))
    high = data.draw(st.integers(0, count - 1 - low))
    expected = die.pool(count)[low : count - high].sum()
    assert dict(odds(f"{text}dl{low}dh{high}", depth=depth)) == chances_of(expected)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("40d6", lambda: 40 @ icepool.d6),
        ("20d20kh7", lambda: icepool.d20.highest(20, 7)),
        ("20d10kl13", lambda: icepool.d10.lowest(20, 13)),
        ("10d6!", lambda: 10 @ icepool.d6.explode(depth=4)),
        ("200d10cs>=8", lambda: 200 @ icepool.Die({0: 7, 1: 3})),
        ("6d{1,1000,999999999}", lambda: 6 @ icepool.Die([1, 1000, 999999999])),
        ("5d{1,7,999999999}kh3", lambda: icepool.Die([1, 7, 999999999]).highest(5, 3)),
        ("8d6!kh3", lambda: icepool.d6.explode_to_pool(8, depth=4).highest(3).sum()),
        ("30d20*10 - 25d12*15", lambda: (30 @ icepool.d20) * 10 - (25 @ icepool.d12) * 15),
    ],
)
def test_each_fast_method_matches_icepool(text, die):
    assert dict(odds(text, depth=4)) == chances_of(die())


def test_the_mean_of_an_ability_score():
    assert odds("4d6kh3").mean == Fraction(15869, 1296)


def test_the_last_allowed_roll_counts_and_does_not_explode():
    found = odds("d6!", depth=1)
    assert (found[12], found.cut_off) == (Fraction(1, 36), Fraction(1, 36))
    assert 6 not in found


@pytest.mark.parametrize("text", ["d2!", "d6!", "d10!", "d10!!>=8", "d6min6!", "d100!>1", "d1000!"])
def test_the_default_depth_cuts_off_under_one_die_in_a_billion(text):
    assert 0 < odds(text + "cs1").cut_off < Fraction(1, 10**9)


@pytest.mark.parametrize(
    "text",
    [
        "10000d1000000",
        "1000d1000",
        "d1000000*d1000000",
        "5000d100kh2500",
        "d1000000!>1",
        "40d20kh20ro1kh10",
        "+".join(["d1000000"] * 100),
        "d6" + " !6 !5" * 100,
        pytest.param("d200000" + "*999999999" * 90, id="long totals"),
        pytest.param("d100000 * (65536*65536*536870912 - 1)", id="totals that hash alike"),
        pytest.param("(65536*65536*536870912 - 1) * d200 * d2000", id="products that hash alike"),
    ],
)
def test_hopeless_work_is_refused(text):
    with pytest.raises(TooCostlyError):
        odds(text)


def test_a_large_exploding_pool_leaves_room_for_the_terms_after_it():
    found = odds("85d6!kh1 + 2d4ro1kh1")
    assert found[2] == Fraction(1, 6**85) * Fraction(1, 16**2)


def test_one_fraction_of_millions_of_digits_is_refused():
    with pytest.raises(TooCostlyError):
        odds("10000d6!cs<0", depth=100)


def test_an_estimate_says_that_it_is_one():
    sampled = estimate("2d6 >= 8")
    assert sampled.samples > 1000
    assert abs(sampled.success - Fraction(15, 36)) < 0.08
    assert abs(sampled.mean - 7) < 0.5
    assert odds("2d6").samples is None


@pytest.mark.parametrize("depth", [-1, 101])
def test_depth_has_limits(depth):
    with pytest.raises(InputError, match="0 to 100"):
        odds("d6!", depth=depth)


@given(trees)
def test_the_highest_total_is_the_highest_with_no_extra_rolls(tree):
    try:
        totals, _ = enumerated(tree, depth=0)
    except (TooManyThrowsError, ZeroDivisionError):
        reject()
    assert highest_total(text_of(tree)) == max(totals)


def test_a_distribution_is_a_sorted_mapping_that_can_be_regrouped():
    two = odds("2d6")
    sums = Counter(a + b for a in range(1, 7) for b in range(1, 7))
    assert list(two.items()) == [(total, Fraction(sums[total], 36)) for total in range(2, 13)]
    assert two.of(lambda total: total > 9) == {False: Fraction(5, 6), True: Fraction(1, 6)}
    assert two.chance(lambda total: total == 7) == Fraction(1, 6)


@pytest.mark.parametrize("count", [4, 7, 10, 23])
def test_a_power_that_is_repacked_matches_the_recurrence(count):
    die = tallies.Tally({2 * n - 31: 7**n for n in range(40) if n % 6}, 7**40)
    assert tallies.power_by_packing(die, count) == tallies.power_by_recurrence(die, count)
