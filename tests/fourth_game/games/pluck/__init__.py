"""Pluck: dare on a d6, and spend the party's luck to do better."""

from tablewright.games.pluck.dares import Dared, dare

__all__ = ["Dared", "dare"]
