"""A whole `tablewright roll` process, beside one that only imports d20."""

import compileall
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path

import tablewright
from benchmarks.table import Row

ROUNDS = 11


def rows() -> Iterator[Row]:
    # Pip compiled d20 when it installed it, but does not compile an editable install.
    compileall.compile_dir(tablewright.__path__[0], quiet=1)
    command = Path(sysconfig.get_path("scripts"), "tablewright")
    rounds = [
        (_time(command, "roll", "3d6"), _time(sys.executable, "-c", "import d20"))
        for _ in range(ROUNDS)
    ]
    ours, theirs = map(min, zip(*rounds, strict=True))
    yield Row("`tablewright roll 3d6`, whole process", ours, "`import d20`", theirs, 1)


def _time(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start
