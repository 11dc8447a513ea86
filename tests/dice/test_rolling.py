import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablewright import GivenDice, InputError, RolledDie, SeededDice, roll
from tests.dice.enumeration import text_of, value_of
from tests.dice.strategies import pools, trees


def rolled(text, faces):
    with GivenDice(faces) as dice:
        return roll(text, dice)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("0d6", "", 0),
        ("d4 - d20", "1 20", -19),
        ("4d6kh3", "1 3 4 6", 13),
        ("4d6kl3", "1 3 4 6", 8),
        ("4d6dh1", "1 3 4 6", 8),
        ("4d6dl2", "1 3 4 6", 10),
        ("2d6kh5", "2 3", 5),
        ("2d6dl5", "2 3", 0),
        ("2d6kh0", "2 3", 0),
        ("d6ro1", "1 1", 1),
        ("d6rr1", "1 1 1 4", 4),
        ("3d6min2max5", "1 3 6", 10),
        ("4d10cs>8", "8 9 10 1", 2),
        ("4d6kl2cs>=3", "1 3 4 6", 1),
        ("2d{1,2,2,5}", "5 2", 7),
    ],
)
def test_each_form_scores_its_faces(text, faces, total):
    assert rolled(text, faces).total == total


@pytest.mark.parametrize(
    ("text", "faces", "values"),
    [
        pytest.param("2d6!", "6 6 6 1 2", [6, 6, 1, 6, 2], id="one whole chain, then the next"),
        pytest.param("2d6!!", "6 6 6 1 2", [13, 8], id="compounding adds to the same die"),
        pytest.param("2d6! + d4", "6 1 5 4", [6, 5, 1, 4], id="extra dice before the next term"),
        pytest.param("2d6ro1!", "6 1 3 1", [6, 1, 3], id="a new die skips earlier modifiers"),
        pytest.param("d6!ro1", "6 1 4", [6, 4], id="a new die meets later modifiers"),
        pytest.param("2d6kh1ro1", "1 5", [5], id="a dropped die is left alone"),
        pytest.param("2d6kl1!", "6 2", [2], id="a dropped die does not explode"),
        pytest.param("d6min6!", "1 2", [6, 2], id="a clamped die acts by its new value"),
        pytest.param("d6!!max8", "6 5", [8], id="a compounded die is one die"),
    ],
)
def test_modifiers_apply_in_the_order_written(text, faces, values):
    assert [die.value for die in rolled(text, faces).dice if die.kept] == values


@pytest.mark.parametrize("modifier", ["kh2", "kl2", "dh1", "dl1"])
def test_of_equal_dice_the_earlier_is_kept(modifier):
    assert [die.kept for die in rolled("3d6" + modifier, "4 4 4").dice] == [True, True, False]


def test_a_result_keeps_every_die():
    assert rolled("2d6ro1!!", "1 6 3 2").dice == (
        RolledDie("d6", 1, (1,), kept=False),
        RolledDie("d6", 3, (3,)),
        RolledDie("d6", 8, (6, 2), exploded=True),
    )


@pytest.mark.parametrize(
    ("text", "faces", "working"),
    [
        ("4d6k3+2", "1 3 4 6", "4d6kh3 (~1~, 3, 4, 6) + 2 = 15"),
        ("d6min3", "1", "1d6min3 (1->3) = 3"),
        ("2d6cs6", "6 1", "2d6cs6 (6*, 1) = 1"),
        ("d6 > d4+1", "2 3", "1d6 (2) = 2, needing > 1d4 (3) + 1 = 4"),
    ],
)
def test_the_working_shows_the_sum(text, faces, working):
    assert rolled(text, faces).working == working


def test_dividing_by_a_rolled_zero_is_an_error():
    assert rolled("6/(d2-1)", "2").total == 6
    with pytest.raises(InputError, match="by 0"):
        rolled("6/(d2-1)", "1")


def test_extra_dice_count_toward_the_limit():
    assert rolled("9999d6!", [6] + [1] * 9999).total == 10_005
    with pytest.raises(InputError, match="10,000 dice"):
        rolled("10000d6!", [6] + [1] * 10_000)


@pytest.mark.parametrize("text", ["d1000000!>1", "d1000000rr>1"])
def test_a_chain_that_hardly_ever_ends_is_stopped(text):
    with pytest.raises(InputError, match="10,000 dice"):
        roll(text, SeededDice(1))


@settings(max_examples=200)
@given(st.one_of(pools(most_modifiers=3), trees), st.integers(0, 999))
def test_rolling_agrees_with_the_plain_model(tree, seed):
    tree = without_throws_after_a_keep(tree)
    chance, faces = random.Random(seed), []

    def throw(options):
        faces.append(chance.choice(options))
        return faces[-1]

    try:
        expected = value_of(tree, throw, 10_000, [])
    except ZeroDivisionError:
        with pytest.raises(InputError, match="by 0"):
            rolled(text_of(tree), faces)
    else:
        assert rolled(text_of(tree), faces).total == expected


def without_throws_after_a_keep(tree):
    """The model sorts its dice at a keep, so it would hand later faces out in another order."""
    match tree:
        case int():
            return tree
        case ("pool", count, die, modifiers):
            throwing = [each for each in modifiers if each[0] in ("!", "!!", "ro", "rr")]
            keeps = [at for at, each in enumerate(modifiers) if each[0][0] in "kd"]
            first = keeps[0] if keeps else len(modifiers)
            later = [each for each in modifiers[first:] if each not in throwing]
            return ("pool", count, die, modifiers[:first] + later)
        case (name, *arguments):
            return (name, *map(without_throws_after_a_keep, arguments))


def test_the_working_keeps_braces_in_dice_and_labels():
    rolled = roll("d{1,2}[{0} %s }] + d4 >= d{3,5}[{]", GivenDice("2 4 5"))
    assert rolled.working == "1d{1,2} (2)[{0} %s }] + 1d4 (4) = 6, needing >= 1d{3,5} (5)[{] = 5"
