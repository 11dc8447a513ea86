"""Dice notation: text to a tree, and a tree back to text or words."""
