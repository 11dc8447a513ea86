import os
from array import array
from collections import Counter

import pytest

from tablewright import FacesError, GivenDice, InputError, SecureDice, SeededDice, odds, roll
from tablewright.dice.tray import Tray


@pytest.mark.parametrize("faces", ["3,4", "3 4", " 3 ,\t4, ", "３，４", [3, 4], ["3", " 4"]])
def test_faces_are_parted_by_commas_or_spaces(faces):
    with GivenDice(faces) as dice:
        assert (dice.roll(6), dice.roll(6)) == (3, 4)


@pytest.mark.parametrize(
    ("die", "typed", "face"),
    [
        *[("dF", typed, -1) for typed in ("-1", "-", "−", "−1")],
        *[("dF", typed, 1) for typed in ("1", "+", "+1")],
        ("dF", "0", 0),
        ("d10", "0", 10),
        ("d100", "00", 100),
        ("d%", "00", 100),
        ("d100", "07", 7),
        ("d{0,10}", "0", 0),
    ],
)
def test_faces_are_typed_as_real_dice_show_them(die, typed, face):
    assert roll(die, GivenDice(typed)).total == face


def test_a_coin_is_h_or_t():
    dice = GivenDice("h T heads tails")
    assert [dice.coin() for _ in range(4)] == [True, False, True, False]
    with pytest.raises(FacesError, match="h or t"):
        GivenDice("1").coin()


@pytest.mark.parametrize(
    ("text", "faces", "words"),
    [
        ("2d6", "3", "Too few"),
        ("d6!", "6", "Too few"),
        ("2d6", "3 4 5", "Too many"),
        ("2d6", "3 7", "Face 2 .* 1 to 6"),
        ("d6", "0", "cannot show"),
        ("d6", "h", "cannot show"),
        ("d6", "1.0", "cannot show"),
        ("d6", "+", "cannot show"),
        ("dF", "2", "cannot show"),
        ("d{1,5}", "3", "cannot show"),
        pytest.param("d6", "1" * 5000, "cannot show", id="a huge number"),
    ],
)
def test_faces_that_do_not_fit_the_roll_are_an_error(text, faces, words):
    with pytest.raises(FacesError, match=words), GivenDice(faces) as dice:
        roll(text, dice)


def test_a_seed_repeats_its_dice_and_no_other_seed_does():
    def throws(seed):
        return roll("30d20", SeededDice(seed)).dice

    assert throws(7) == throws(7)
    assert len({throws(seed) for seed in (7, -7, 8, 0)}) == 4


@pytest.mark.parametrize("sides", [1, 2, 6, 20])
def test_seeded_dice_are_fair(sides):
    seen = Counter(die.value for die in roll(f"{500 * sides}d{sides}", SeededDice(1)).dice)
    assert sorted(seen) == list(range(1, sides + 1))
    assert all(400 < count < 600 for count in seen.values())


def test_secure_dice_discard_the_draws_that_would_favour_low_faces(monkeypatch):
    # 2**32 leaves 4 over when divided by 6, so the top four draws are the unfair ones.
    draws = iter([2**32 - 1, 2**32 - 4, 2**32 - 5])
    monkeypatch.setattr(os, "urandom", lambda _: array("I", [next(draws)]).tobytes())
    assert SecureDice().roll(6) == 6


def test_secure_dice_show_every_face_and_no_other():
    assert {die.value for die in roll("2000d6").dice} == {1, 2, 3, 4, 5, 6}


def test_best_ranks_by_the_key_and_then_by_the_face():
    assert GivenDice("2 6 5 1").best(3, 4, 6) == (6, 5, 2)
    assert GivenDice("2 6 1 5").best(3, 4, 6, key=lambda face: face % 2) == (5, 1, 6)


def test_a_repeated_total_is_rolled_afresh_each_time():
    assert GivenDice("1 2 6 3").total("2d6kh1 + 1", 2) == 10


@pytest.mark.parametrize(
    "draw",
    [
        lambda dice: dice.roll(0),
        lambda dice: dice.roll(2.5),
        lambda dice: dice.roll(1_000_001),
        lambda dice: dice.sum(-1, 6),
        lambda dice: dice.sum(10_001, 6),
        lambda dice: dice.best(3, 2, 6),
        lambda dice: dice.best(-1, 2, 6),
        lambda dice: dice.total("d6 > 3"),
        lambda dice: dice.total("d6", -1),
        lambda dice: dice.total("101d6", 100),
    ],
)
def test_an_impossible_draw_is_refused_in_play_and_in_odds(draw):
    with pytest.raises(InputError):
        draw(SeededDice(1))
    with pytest.raises(InputError):
        odds(draw)


def test_a_tray_remembers_which_dice_best_dropped():
    tray = Tray(GivenDice("t 4 2 4 4"))
    tray.coin()
    tray.best(2, 4, 6)
    assert tray.faces == ["t", "4", "2", "4", "4"]
    assert [die.kept for die in tray.dice] == [True, True, False, True, False]
