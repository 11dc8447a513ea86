"""Time one piece of code in this process, which must be new: every library here caches.

Usage: python -m benchmarks.cold MODULE CODE SECONDS. CODE is an expression over the names in
MODULE, and gives a distribution or a list of them. Nothing is printed if it outlasts SECONDS.
"""

import gc
import hashlib
import os
import sys
import threading
import time
import warnings
from fractions import Fraction
from importlib import import_module
from typing import Any


def fingerprint(distributions: list[Any]) -> str:
    """The same for equal fractions, whether a library maps results to weights or to chances."""
    digest = hashlib.sha256()
    for distribution in distributions:
        whole = sum(distribution.values())
        for result, weight in sorted(distribution.items()):
            if weight:
                parts = result if isinstance(result, tuple) else (result,)
                digest.update(
                    f"{[int(part) for part in parts]} {Fraction(weight, whole)};".encode()
                )
    return digest.hexdigest()


def main(module: str, code: str, limit: str) -> None:
    warnings.simplefilter("ignore")  # dyce calls parts of itself experimental
    names, compiled = vars(import_module(module)), compile(code, "<case>", "eval")
    alarm = threading.Timer(float(limit), os._exit, [0])
    alarm.daemon = True
    alarm.start()
    gc.collect()  # so that nobody pays for the garbage of their imports
    start = time.perf_counter()
    result = eval(compiled, names)
    seconds = time.perf_counter() - start
    alarm.cancel()
    print(seconds, fingerprint(result if isinstance(result, list) else [result]))


if __name__ == "__main__":
    main(*sys.argv[1:])
