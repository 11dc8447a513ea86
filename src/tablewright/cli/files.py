"""Reading a file that is named on the command line."""

import sys
from pathlib import Path

from tablewright.dice.errors import InputError
from tablewright.dice.text import quoted


def read_file(name: str, most: int) -> bytes:
    """The bytes of a file, or of standard input for '-', if there are at most `most`."""
    shown = "standard input" if name == "-" else quoted(name, 200)
    try:
        if name == "-":
            data = sys.stdin.buffer.read(most + 1)
        else:
            with Path(name).expanduser().open("rb") as file:
                data = file.read(most + 1)
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise InputError(f"Cannot read {shown}: {cause}.") from None
    if len(data) > most:
        raise InputError(f"Cannot read {shown}: it is over the limit of {most // 2**20} MB.")
    return data
