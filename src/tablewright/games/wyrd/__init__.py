"""The Wyrd System, by TheWyrd: Will against the Wyrd, and the closer the dice the better."""

from tablewright.games.wyrd.resolution import Outcome, resolve

__all__ = ["Outcome", "resolve"]
