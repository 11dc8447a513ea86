from fractions import Fraction
from math import ceil

import pytest

from tablewright import GivenDice, InputError, odds
from tablewright.games.wyrd import resolve


def outcome(wyrd, will, **settings):
    with GivenDice([wyrd, will]) as dice:
        return resolve(dice, **settings)


@pytest.mark.parametrize(
    ("will", "difference", "band"),
    [
        (7, 0, "success"),
        (6, 1, "complication"),
        (5, 2, "significant"),
        (4, 3, "regret"),
        (3, 4, "failure"),
    ],
)
def test_the_worked_example_of_wyrd_eight_and_one_net_nudge(will, difference, band):
    found = outcome(8, will, nudge=1)
    assert (found.difference, found.band, found.success) == (difference, band, will > 3)


@pytest.mark.parametrize(
    ("wyrd", "will", "nudge", "difference"), [(12, 8, 3, 1), (4, 5, 9, 0), (1, 1, -2, 2)]
)
def test_nudges_act_on_the_difference_and_never_overshoot(wyrd, will, nudge, difference):
    assert outcome(wyrd, will, nudge=nudge).difference == difference


@pytest.mark.parametrize("reach", range(12))
def test_the_reach_is_shared_among_three_bands_and_beyond_it_the_opposite_grows(reach):
    bands = ["success", "complication", "significant", "regret"]
    for difference in range(1, 12):
        found = outcome(1 + difference, 1, reach=reach)
        if difference <= reach:
            assert (found.band, found.opposite) == (bands[ceil(3 * difference / reach)], 0)
        else:
            assert (found.band, found.opposite) == ("failure", difference - reach - 1)


@pytest.mark.parametrize(
    ("gap", "nudge", "critical_under"),
    [(0, 0, []), (0, 1, ["natural", "any"]), (1, 1, []), (1, 2, ["any"])],
)
def test_a_critical_needs_a_nudge_beyond_zero(gap, nudge, critical_under):
    for criticals in ("off", "natural", "any"):
        band = outcome(4 + gap, 4, nudge=nudge, criticals=criticals).band
        assert band == ("critical" if criticals in critical_under else "success")


@pytest.mark.parametrize(
    ("settings", "field", "value", "ways"),
    [
        ({}, "difference", 0, 8),
        ({"nudge": 1}, "difference", 0, 23),
        ({}, "success", True, 50),
        ({"nudge": 1}, "success", True, 62),
        ({"reach": 5}, "success", True, 72),
    ],
)
def test_the_exact_figures_behind_the_authors_rough_ones(settings, field, value, ways):
    found = odds(resolve, **settings).of(lambda each: getattr(each, field))
    assert found[value] == Fraction(ways, 96)


@pytest.mark.parametrize("settings", [{"reach": -1}, {"reach": 12}, {"criticals": "on"}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(InputError):
        outcome(1, 1, **settings)
