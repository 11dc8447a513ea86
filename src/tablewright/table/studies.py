"""A ready-made question for the lab."""

from typing import NamedTuple


class Study(NamedTuple):
    id: str
    title: str
    about: str
    lines: tuple[str, ...]
    """The question, as a designer would type it."""
    view: str = "exactly"
