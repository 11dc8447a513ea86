"""What can go wrong around a campaign, apart from a move that the rules refuse."""

from tablewright.dice.errors import InputError


class StorageError(InputError):
    """The data cannot be read or written. Nothing was changed."""


class NoSuchCampaignError(InputError):
    pass
