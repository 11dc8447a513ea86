"""The kinds of field that moves have, with their limits."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints

from tablewright.dice.text import printable
from tablewright.table.seats import Audience

MAX_NAME = 60
MAX_LINE = 200
MAX_TEXT = 10_000


@dataclass(frozen=True)
class Ref:
    """Marks a field that holds the id of a record of this class, or of an `Entry` or a `Seat`."""

    target: type


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _filled(text: str) -> str:
    if not text:
        raise ValueError("this cannot be blank")
    return text


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


Name = Annotated[
    str, StringConstraints(max_length=MAX_NAME), AfterValidator(one_line), AfterValidator(_filled)
]
Line = Annotated[str, StringConstraints(max_length=MAX_LINE), AfterValidator(one_line)]
FilledLine = Annotated[Line, AfterValidator(_filled)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), AfterValidator(_lines)]
FilledText = Annotated[Text, AfterValidator(_filled)]
Id = Annotated[str, StringConstraints(max_length=MAX_LINE)]
AudienceField = Annotated[Audience, Field(title="Who sees it")]
Upload = Annotated[bytes, Field(json_schema_extra={"format": "base64"})]


def labelled(title: str, labels: dict[Any, str], description: str | None = None) -> Any:
    """Field details for a choice, with the words that stand for each value on a form."""
    extra: dict[str, Any] = {"x-labels": labels}
    return Field(title=title, description=description, json_schema_extra=extra)
