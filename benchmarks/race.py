"""Race our exact odds against the peers', each run in a fresh process."""

import subprocess
import sys
from typing import NamedTuple

from benchmarks.table import Row

ROUNDS = 7
# One slow moment can swamp a run of under a millisecond, so such work is run more often.
BRIEF, BRIEF_ROUNDS = 1e-3, 21
LONGEST_RUN = 180.0
# The fastest peer is run again only until it has had this many seconds in all.
PEER_BUDGET = 10.0


class Entry(NamedTuple):
    library: str
    code: str
    module: str = ""
    """Where the code's names come from, if not from the library itself."""


class Run(NamedTuple):
    seconds: float
    fingerprint: str


def race(work: str, goal: float | None, ours: Entry, *peers: Entry) -> Row:
    """List the likely winner first: a peer that falls well behind the best so far is stopped."""
    first = _finish(ours)
    times: dict[Entry, list[float]] = {}
    limit = LONGEST_RUN
    for peer in peers:
        if run := _run(peer, limit):
            if run.fingerprint != first.fingerprint:
                sys.exit(f"{work}: our fractions differ from those of {peer.library}'s {peer.code}")
            times[peer] = [run.seconds]
            limit = min(limit, run.seconds + 1)
    if not times:
        sys.exit(f"{work}: no peer finished in {LONGEST_RUN:g} s, so nothing checks our fractions")

    # Taking turns spreads the machine's slow moments over all sides.
    own = [first.seconds]
    for _ in range((BRIEF_ROUNDS if first.seconds < BRIEF else ROUNDS) - 1):
        own.append(_finish(ours).seconds)
        best = min(map(min, times.values()))
        for peer, seconds in times.items():
            if min(seconds) < 3 * best and sum(seconds) < PEER_BUDGET:
                seconds.append(_finish(peer).seconds)
    fastest = min(times, key=lambda peer: min(times[peer]))
    return Row(work, min(own), fastest.library, min(times[fastest]), goal)


def _finish(entry: Entry) -> Run:
    return _run(entry, LONGEST_RUN) or sys.exit(f"{entry.code} took over {LONGEST_RUN:g} s")


def _run(entry: Entry, limit: float) -> Run | None:
    arguments = [entry.module or entry.library, entry.code, str(limit)]
    command = [sys.executable, "-m", "benchmarks.cold", *arguments]
    words = subprocess.check_output(command, text=True).split()
    return Run(float(words[0]), words[1]) if words else None
