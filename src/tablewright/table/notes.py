"""Notes: writing, editing, pinning and withdrawing them."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tablewright.content.fields import FilledText, Line
from tablewright.dice.errors import InputError
from tablewright.table.entries import Amendment, Entry, Pin, Topic
from tablewright.table.fields import AudienceField, Id, Ref, labelled
from tablewright.table.moves import Move
from tablewright.table.turn import Turn

MAX_PINS = 200
TOPICS = {"": "Anything", "person": "A person", "place": "A place", "thread": "A thread"}

_TOPIC = labelled("It is about", TOPICS)
_PINNED = Field(title="Pinned", description="Keep it on the Notes page.")


class WriteNote(Move):
    """Write a note in the log."""

    TYPE, LABEL, FOR_PLAYERS = "note", "Add the note", True

    title: Line = ""
    text: Annotated[FilledText, Field(title="Note")]
    topic: Annotated[Topic, _TOPIC] = ""
    audience: AudienceField = "everyone"
    pinned: Annotated[bool, _PINNED] = False

    def decide(self, turn: Turn) -> None:
        note = turn.log(
            "note", title=self.title, text=self.text, topic=self.topic, audience=self.audience
        )
        if self.pinned:
            _pin(turn, note)


class EditNote(Move):
    """Change, pin or unpin a note. Fields that are left out stay as they are."""

    TYPE, LABEL, FOR_PLAYERS = "edit_note", "Save the note", True

    entry: Annotated[Id, Ref(Entry)]
    title: Line | None = None
    text: Annotated[FilledText | None, Field(title="Note")] = None
    topic: Annotated[Topic | None, _TOPIC] = None
    pinned: Annotated[bool | None, _PINNED] = None

    def decide(self, turn: Turn) -> None:
        note = _own_note(turn, self.entry, "change a note")
        # A form may send back fields that were not touched, and those are no edit.
        sent = self.given("entry", "pinned")
        edits = {name: value for name, value in sent.items() if value != getattr(note, name)}
        if edits:
            turn.put(replace(turn.state.get(Amendment, note.id), **edits))
        if self.pinned:
            _pin(turn, note)
        elif self.pinned is not None:
            turn.drop(Pin(note.id))
        done = "Edited" if edits else "Pinned" if self.pinned else "Unpinned"
        turn.summary = f"{done} the note “{note.gist}”"


class Withdraw(Move):
    """Take back a note. The log keeps it, struck out."""

    TYPE, LABEL, FOR_PLAYERS = "withdraw", "Withdraw", True

    entry: Annotated[Id, Ref(Entry)]

    def decide(self, turn: Turn) -> None:
        note = _own_note(turn, self.entry, "withdraw a note")
        turn.put(replace(turn.state.get(Amendment, note.id), withdrawn=True))
        turn.drop(Pin(note.id))
        turn.summary = f"Withdrew the note “{note.gist}”"


def _own_note(turn: Turn, wanted: str, what: str) -> Entry:
    note = turn.need_entry(wanted)
    turn.require_own(note.seat, what)
    if note.form != "note":
        raise InputError("That entry is not a note.", "entry")
    amended = turn.state.get(Amendment, note.id)
    if amended.withdrawn:
        raise InputError("That note was withdrawn.", "entry")
    return amended.applied_to(note)


def _pin(turn: Turn, note: Entry) -> None:
    # The limit is for each writer: one for the table would tell players of hidden notes.
    pinned = filter(None, map(turn.context.entry, turn.state.all(Pin)))
    if sum(each.seat == note.seat and each.id != note.id for each in pinned) >= MAX_PINS:
        raise InputError(f"One writer can pin {MAX_PINS} notes. Unpin one first.", "pinned")
    turn.put(Pin(note.id))
