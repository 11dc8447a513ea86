from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tablewright import GivenDice, odds
from tablewright.content.random_tables import draw
from tests.content.packing import faults, library, pack, table


def drawn(body, faces):
    merged = library(pack(body))
    with GivenDice(faces) as dice:
        return draw(dice, merged.sections["table"]["a"], merged)


@pytest.mark.parametrize(
    ("body", "faces", "text"),
    [
        (table("A", "x", "y", "z"), "3", "z"),
        (table("A", ("1–3", "x"), ("4 to 6", "y")), "4", "y"),
        (table("A", ("01-95", "x"), ("96-00", "y")), "100", "y"),
        (table("A", ("0 or less", "x"), ("1+", "y"), dice="4dF"), "-1 0 0 0", "x"),
        (table("A", "{d6} and {2d4*10} {{sic}}", "y"), "1 5 1 2", "5 and 30 {sic}"),
        (
            table("A", "{Table: The Sea}, {d4}", "y") + table("The Sea", "a", "b{d8}"),
            "1 2 7 3",
            "b7, 3",
        ),
    ],
)
def test_a_draw_rolls_for_its_row_and_then_fills_it_in_from_the_left(body, faces, text):
    assert drawn(body, faces).text == text


def test_the_odds_of_a_draw_are_those_of_counting_every_throw():
    merged = library(
        pack(
            table("A", ("2-5", "low"), ("6-8", "{table:b}"), ("9+", "{d3} crows"), dice="2d6")
            + '[[table]]\nname = "B"\nrows = [{text = "rain", weight = 3}, "low"]'
        )
    )
    counts = Counter()
    for one, two, sky, crows in product(range(1, 7), range(1, 7), ["rain"] * 3 + ["low"], "123"):
        counts["low" if one + two <= 5 else sky if one + two <= 8 else f"{crows} crows"] += 1
    found = odds(lambda dice: draw(dice, merged.sections["table"]["a"], merged).text)
    assert dict(found.items()) == {text: Fraction(n, 432) for text, n in counts.items()}


def chain(length, last="end"):
    links = (table(f"t{n}", f"{{table:t{n + 1}}}") for n in range(1, length))
    return "".join(links) + table(f"t{length}", last)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        (table("A", ("1-2", "x"), ("6", "y")), "no row has 3 to 5."),
        (table("A", ("2-11", "x"), dice="2d6"), "no row has 12."),
        (table("A", "x", "y", dice="d4"), "no row has 3 to 4."),
        (table("A", ("1-4", "x"), ("3-6", "y")), "numbers 1 and 2 overlap on 3 to 4."),
        (table("A", ("1", "x"), ("2-12", "y"), dice="2d6"), "number 1 can never come up on 2d6."),
        (table("A", ("2", "x"), ("3", "y"), ("4", "z"), dice="d2*2"), "number 2 can never"),
        (table("A", ("1-999999", "x"), dice="d1000000"), "no row has 1000000."),
        (table("A", ("1+", "x"), dice="d6!"), "exploding dice"),
        (table("A", ("2-12", "x")), "do not start at 1"),
        (table("A", ("1", "x"), ("2+", "y")), "do not show what to roll"),
        (table("A", ("3-1", "x")), "is not a range"),
        (table("A", ("1", "x"), "y"), "either every row has a range"),
        (table("A"), "at least one"),
        (table("A", " "), "cannot be blank"),
        (table("A", "{d6"), "a brace has no partner"),
        (table("A", "{omens}"), "neither dice nor {table:name}"),
        (table("A", "{table:omen}") + table("Omens", "x"), "Did you mean 'Omens'?"),
        (table("A", "{table:b}") + table("B", "x", "{table:a}"), "loop: a → b → a."),
        (chain(11), "more than 10 deep"),
        (
            table("A", "{table:b}" * 10) + table("B", "{table:c}" * 9) + table("C", "x"),
            "100 tables",
        ),
        (table("A", "{600d6}{600d6}"), "more than 1,000 dice"),
    ],
    ids=lambda value: value[-30:],
)
def test_the_check_finds_the_one_fault(body, told):
    [fault] = faults(pack(body))
    assert told in fault


@pytest.mark.parametrize(
    "body",
    [
        chain(10),
        table("A", "{table:b}" * 9) + table("B", "{table:c}" * 10) + table("C", "x"),
        table("A", ("2", "x"), ("4", "y"), dice="d2*2"),
        table("A", ("-1-1", "x"), ("2-4", "y"), dice="d6 - 2"),
    ],
    ids=["ten deep", "a hundred tables", "totals that cannot come up", "negative totals"],
)
def test_a_table_at_the_edge_of_what_is_allowed_is_sound(body):
    library(pack(body))


def test_a_loop_through_two_thousand_tables_is_found():
    assert "loop: t1 → t2" in faults(pack(chain(2000, "{table:t1}")))[0]
