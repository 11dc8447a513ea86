"""Playing a rehearsal many times, on every core."""

import multiprocessing
import os
import secrets
import signal
from collections.abc import Generator
from typing import Any

from tablewright.dice.sources import SeededDice, Source
from tablewright.table.entries import Entry
from tablewright.table.rehearsals import Rehearsal

MAX_TRIALS = 100_000

# Starting a process costs about as much as this many trials.
_FEWEST_FOR_A_WORKER = 100
_BATCH = 10

_rehearsal: Rehearsal


def any_seed() -> int:
    return secrets.randbelow(10**6)


def dice_for(seed: int, number: int) -> Source:
    """Each trial has dice of its own, so no result depends on which process ran it."""
    return SeededDice(seed * MAX_TRIALS + number)


def first_log(rehearsal: Rehearsal, seed: int) -> list[Entry]:
    """The log of the first of this seed's trials."""
    entries: list[Entry] = []
    rehearsal(dice_for(seed, 0), entries)
    return entries


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def run_trials(
    rehearsal: Rehearsal, count: int, seed: int, workers: int | None = None, apart: bool = False
) -> Generator[Any, None, None]:
    """Each trial's outcome, in order. Closing the iterator stops the work.

    With `apart`, none is played in this process, which has other things to do.
    """
    workers = workers or max(1, min(cores(), count // _FEWEST_FOR_A_WORKER))
    if workers == 1 and not apart:
        yield from (rehearsal(dice_for(seed, number)) for number in range(count))
        return
    batches = [(seed, at, min(at + _BATCH, count)) for at in range(0, count, _BATCH)]
    with multiprocessing.get_context("spawn").Pool(workers, _start_worker, (rehearsal,)) as pool:
        for outcomes in pool.imap(_run_batch, batches):
            yield from outcomes


def _start_worker(rehearsal: Rehearsal) -> None:
    global _rehearsal
    _rehearsal = rehearsal
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # A table that is being played comes first.
        os.nice(10)


def _run_batch(batch: tuple[int, int, int]) -> list[Any]:
    seed, start, stop = batch
    return [_rehearsal(dice_for(seed, number)) for number in range(start, stop)]
