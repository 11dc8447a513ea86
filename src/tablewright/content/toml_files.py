"""Reading and writing the TOML files that people edit: packs and characters."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import tomli_w
from pydantic import BaseModel, ValidationError

from tablewright.content.faults import faults_of
from tablewright.content.fields import Index, tidy_keys
from tablewright.content.reading import decoded
from tablewright.dice.errors import InputError
from tablewright.dice.text import counted, quoted, whole_number

FORMAT = 1
MAX_FILE = 1024 * 1024

M = TypeVar("M", bound=BaseModel)

_MOST_TOLD = 100
_LINE = re.compile(r"at line (\d+)")
_ODD_SPACE = re.compile("^[ \t\xa0]+|[ \t\xa0]*=[ \t\xa0]*|[ \t\xa0]+$")


class FaultsError(InputError):
    """Every fault of a file, one to a line, each with its place."""

    def __init__(self, faults: Iterable[str], field: str | None = "file") -> None:
        self.faults = list(dict.fromkeys(faults))
        untold = len(self.faults) - _MOST_TOLD
        more = [f"And {counted(untold, 'more fault')}."] if untold > 0 else []
        super().__init__("\n".join([*self.faults[:_MOST_TOLD], *more]), field)


def read_toml(data: bytes) -> dict[str, Any]:
    """A file's top table, with its keys tidied and its format version checked and removed."""
    if len(data) > MAX_FILE:
        raise FaultsError([f"The file is over the limit of {MAX_FILE // 2**20} MB."])
    try:
        table = tidy_keys(_parsed(decoded(data)))
    except ValueError as error:
        raise FaultsError([str(error).rstrip(".") + "."]) from None
    if "format" not in table:
        raise FaultsError([f"format: this is needed. Start the file with: format = {FORMAT}"])
    version = whole_number(str(table.pop("format")))
    if version != FORMAT:
        newer = version is not None and version > FORMAT
        cause = "this file is for a newer Tablewright" if newer else f"this should be {FORMAT}"
        raise FaultsError([f"format: {cause}."])
    return table


def _parsed(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    if any(line.partition("=")[0].count(".") > 200 and '"' not in line[:200] for line in lines):
        raise ValueError("A key has too many dots in it")
    for _ in range(_MOST_TOLD):
        try:
            return tomllib.loads("\n".join(lines))
        except RecursionError:
            raise ValueError("Its brackets nest too deeply") from None
        except tomllib.TOMLDecodeError as error:
            found = _LINE.search(str(error))
            at = int(found[1]) - 1 if found else len(lines) - 1
            # Spaces pasted from a web page look right, but are not spaces to TOML.
            tidied = _ODD_SPACE.sub(lambda match: match[0].replace("\xa0", " "), lines[at])
            if tidied == lines[at]:
                raise ValueError(_syntax_fault(error, at + 1, lines[at])) from None
            lines[at] = tidied
    raise ValueError("It is full of no-break spaces. Replace them with plain ones")


def _syntax_fault(error: tomllib.TOMLDecodeError, number: int, line: str) -> str:
    cause = str(error).partition(" (at ")[0]
    if any(mark in line for mark in "“”‘’") and line.count('"') < 2:
        cause += '. Put text between straight quotes ("), not curly ones'
    elif cause == "Invalid value":
        cause += '. Text goes between quotes, as in name = "Ada"'
    return f"Line {number}, {quoted(line.strip())}: {cause}"


def read_model(model: type[M], table: Mapping[str, Any], index: Index) -> M:
    """A table checked against a model, with its references turned into ids."""
    try:
        return model.model_validate(table, context=index)
    except ValidationError as error:
        raise FaultsError(map(str, faults_of(error, model))) from None


def write_toml(table: Mapping[str, Any], comment: str = "") -> str:
    heading = "".join(f"# {line}\n" for line in comment.splitlines())
    return heading + tomli_w.dumps({"format": FORMAT, **table}, multiline_strings=True)
