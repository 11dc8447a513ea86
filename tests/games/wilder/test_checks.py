from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tablewright import GivenDice, InputError, odds
from tablewright.games.wilder import check

TRAINED, SAFE = {"trained": True}, {"safety": 1}
CHECKS = {
    "meeting the target succeeds": ("2 3 4", 1, {}, (10, True, 0)),
    "one short fails": ("2 3 4", 0, {}, (9, False, 0)),
    "each six adds the attribute again": ("6 6 2", 3, {}, (23, True, 0)),
    "a flub does not undo a success": ("1 5 5", 0, {}, (11, True, 1)),
    "a six at zero is no flub": ("6 6 6", 0, {}, (18, True, 0)),
    "a six with a negative attribute flubs": ("6 1 4", -2, {}, (7, False, 2)),
    "training forgives one 1, which still adds": ("4 1 4 1", 0, TRAINED, (10, True, 1)),
    "training never forgives a six": ("6 3 3 3", -1, TRAINED, (13, True, 1)),
    "a dropped 1 is no flub": ("1 3 3 4", 0, SAFE, (10, True, 0)),
    "a five beats a six at -2": ("6 5 5 5", -2, SAFE, (13, True, 0)),
    "on equal worth the six goes first": ("6 5 5 5", -1, SAFE, (14, True, 0)),
    "raw sixes add nothing more": ("6 6 2", 3, {"raw": True}, (17, True, 0)),
    "raw sixes are best and never flub": ("6 5 5 5", -2, {"raw": True, **SAFE}, (14, True, 0)),
}


@pytest.mark.parametrize(("faces", "attribute", "settings", "result"), CHECKS.values(), ids=CHECKS)
def test_a_check(faces, attribute, settings, result):
    with GivenDice(faces) as dice:
        assert check(dice, attribute, **settings) == result


@pytest.mark.parametrize(
    ("attribute", "target", "raw", "full"),
    [
        (0, 10, "5/8", "5/8"),
        (1, 10, "20/27", "163/216"),
        (6, 10, "215/216", "215/216"),
        (0, 16, "5/108", "5/108"),
        (6, 16, "5/8", "2/3"),
        (-2, 10, "3/8", "5/24"),
    ],
)
def test_the_authors_figures_and_those_of_the_full_rules(attribute, target, raw, full):
    for setting, chance in ((True, raw), (False, full)):
        checks = odds(check, attribute, target, raw=setting)
        assert checks.chance(lambda each: each.success) == Fraction(chance)


@pytest.mark.parametrize("attribute", [-6, -5, -2, -1, 0, 3])
@pytest.mark.parametrize(("trained", "safety"), [(False, 2), (True, 1)])
def test_odds_match_dropping_the_worst_of_every_throw(attribute, trained, safety):
    thrown, seen = 3 + trained + safety, Counter()
    worth = {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6 + attribute}
    for faces in product(worth, repeat=thrown):
        kept = sorted(faces, key=lambda face: (worth[face], -face))[safety:]
        total = attribute + sum(worth[face] for face in kept)
        flubs = max(0, kept.count(1) - trained) + kept.count(6) * (attribute < 0)
        seen[total, total >= 10, flubs] += 1
    found = odds(check, attribute, trained=trained, safety=safety)
    assert dict(found) == {result: Fraction(ways, 6**thrown) for result, ways in seen.items()}


@pytest.mark.parametrize("safety", [-1, 101])
def test_safety_dice_have_limits(safety):
    with pytest.raises(InputError, match="0 to 100"):
        odds(check, 0, safety=safety)
