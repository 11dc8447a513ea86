"""Total and flubs for attributes -2 to 9, trained or not, with 0 to 5 safety dice."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any

import dyce
import icepool  # type: ignore[import-untyped]

from tablewright import odds
from tablewright.games.wilder import check

CHECKS = list(product(range(-2, 10), (False, True), range(6)))


def with_tablewright() -> list[Any]:
    return [
        odds(check, attribute, trained=trained, safety=safety).of(lambda c: (c.total, c.flubs))
        for attribute, trained, safety in CHECKS
    ]


# The peers roll ranks, 1 being the worst face. Then one pool can serve every attribute: if they
# are `shared`, each of the twelve pools is worked out only once.


def with_icepool(shared: bool) -> list[Any]:
    def pool(keep: int, safety: int) -> Any:
        return icepool.d(6).pool(keep + safety).highest(keep).expand()

    kept = cache(pool) if shared else pool
    return [
        kept(3 + trained, safety).map(_scorer(attribute, trained), star=False)
        for attribute, trained, safety in CHECKS
    ]


def with_dyce(shared: bool) -> list[Any]:
    def pool(keep: int, safety: int) -> Any:
        dice = (keep + safety) @ dyce.P(6)
        return dyce.H.from_counts(dice.rolls_with_counts(slice(safety, None)))

    kept = cache(pool) if shared else pool
    return [
        kept(3 + trained, safety).apply(_scorer(attribute, trained))
        for attribute, trained, safety in CHECKS
    ]


def _scorer(attribute: int, trained: bool) -> Callable[[Sequence[int]], tuple[int, int]]:
    faces = sorted(range(1, 7), key=lambda face: 5.5 + attribute if face == 6 else face)

    def score(ranks: Sequence[int]) -> tuple[int, int]:
        kept = [faces[rank - 1] for rank in ranks]
        ones, sixes = kept.count(1), kept.count(6)
        flubs = (ones - 1 if trained and ones else ones) + (sixes if attribute < 0 else 0)
        return sum(kept) + attribute * (1 + sixes), flubs

    return score
