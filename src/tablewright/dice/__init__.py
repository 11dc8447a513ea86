"""Dice sources, notation, distributions and the odds engine. Standard library only."""
