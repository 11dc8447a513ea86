"""Generated expressions, as the tuples that `enumeration` reads."""

from hypothesis import strategies as st

from tests.dice.enumeration import DICE, OPERATORS, SIGNS


def conditions(die, name):
    """Conditions that some faces fit and some do not."""
    faces = DICE[die]
    return st.sampled_from(
        [
            (name, sign, number)
            for sign, compare in SIGNS.items()
            for number in range(faces[0], faces[-1] + 1)
            if len({compare(face, number) for face in faces}) == 2
            and not (name[0] == "!" and sign == "=" and number < 0)
        ]
    )


@st.composite
def pools(draw, most_dice=4, most_modifiers=4):
    die = draw(st.sampled_from(sorted(DICE)))
    select = st.tuples(st.sampled_from(["kh", "kl", "dh", "dl"]), st.just(""), st.integers(0, 3))
    clamp = st.tuples(st.sampled_from(["min", "max"]), st.just(""), st.integers(0, 5))
    changes = [conditions(die, name) for name in ("!", "!!", "ro", "rr")]
    modifier = st.one_of(select, st.one_of(clamp, *changes).map(tuple))
    modifiers = draw(st.lists(modifier, max_size=most_modifiers))
    if draw(st.integers(0, 4)) == 0:
        modifiers.append(draw(conditions(die, "cs")))
    return ("pool", draw(st.sampled_from([*range(most_dice, -1, -1)])), die, modifiers)


trees = st.recursive(
    st.one_of(pools(most_dice=2, most_modifiers=2), st.integers(-4, 9)),
    lambda inner: st.one_of(
        st.tuples(st.sampled_from([*OPERATORS, "min", "max"]), inner, inner),
        st.tuples(st.just("abs"), inner),
    ),
    max_leaves=4,
)
