"""Campaigns: admitting seats, running moves, undo and export. It knows no game in particular."""
