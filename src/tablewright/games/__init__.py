"""The games. Each package is one game, and its `__all__` is public."""
