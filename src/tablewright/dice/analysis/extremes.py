"""The most that an expression can come to when no die explodes."""

from functools import lru_cache

from tablewright.dice.analysis.expressions import Planner
from tablewright.dice.analysis.worksheet import Worksheet
from tablewright.dice.errors import InputError, TooCostlyError
from tablewright.dice.notation.tree import Call, Chain, Labelled, Negate, Node, Pool
from tablewright.dice.sources import parse_total

_SECONDS = 1.0


@lru_cache(maxsize=128)
def highest_total(expression: str) -> int:
    try:
        return _ends(parse_total(expression, 1).total)[1]
    except TooCostlyError:
        raise InputError("This is too intricate to find its highest total. Simplify it.") from None


def _ends(node: Node) -> tuple[int, int]:
    """The lowest and highest totals. Sums need no odds, which keeps large pools cheap."""
    match node:
        case Pool(count, die, (), None):
            return count * die.faces[0], count * die.faces[-1]
        case Labelled(inner) | Call("", (inner,)):
            return _ends(inner)
        case Negate(inner):
            low, high = _ends(inner)
            return -high, -low
        case Chain(first, rest) if rest[0][0] in "+-":
            terms = [_ends(term if sign == "+" else Negate(term)) for sign, term in rest]
            lows, highs = zip(_ends(first), *terms, strict=True)
            return sum(lows), sum(highs)
        case _:
            sheet = Worksheet(_SECONDS)
            totals = sheet.solve(Planner(sheet, depth=0).plan(node)).weights
            return min(totals), max(totals)
