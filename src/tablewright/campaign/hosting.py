"""The GMs whom a host invites. Each starts and sees only their own campaigns."""

from dataclasses import replace

from tablewright.campaign.campaign import Campaign
from tablewright.campaign.seating import digest_of, new_token
from tablewright.campaign.shelf import Shelf, checked_name
from tablewright.campaign.store.gms import Gm, admit_gm, all_gms, revoke_gm
from tablewright.campaign.store.store import ConflictError
from tablewright.content.names import folded, suggestion
from tablewright.dice.errors import InputError
from tablewright.dice.text import quoted

MAX_GMS = 1_000


class Hosting:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def gms(self) -> list[Gm]:
        return sorted(all_gms(self._shelf.store), key=lambda gm: (gm.revoked, folded(gm.name)))

    def named(self, typed: str) -> Gm:
        """The GM with this id or name."""
        gms = self.gms()
        for gm in gms:
            if typed == gm.id or folded(typed) == folded(gm.name):
                return gm
        hint = suggestion(typed, (gm.name for gm in gms)) if gms else "Invite them first."
        raise InputError(f"There is no GM {quoted(typed)}. {hint}")

    def invite(self, typed: str) -> tuple[Gm, str]:
        """A new GM, and their token."""
        name = checked_name(typed, "A GM")
        if len(self.gms()) >= MAX_GMS:
            raise InputError(f"A host has at most {MAX_GMS:,} GMs.", "name")
        try:
            return self._admit(Gm(self._shelf.world.new_id(), name))
        except ConflictError:
            raise InputError(
                f"There is a GM called {quoted(name)} already. Give them a new link, or invite "
                "this one under another name.",
                "name",
            ) from None

    def new_link(self, typed: str) -> tuple[Gm, str]:
        """A further token for a GM. One who was revoked gets their campaigns back."""
        return self._admit(replace(self.named(typed), revoked=False))

    def _admit(self, gm: Gm) -> tuple[Gm, str]:
        token = new_token()
        admit_gm(self._shelf.store, gm, folded(gm.name), digest_of(token))
        return gm, token

    def revoke(self, typed: str) -> Gm:
        """Lock a GM out. Their campaigns stay, with their players, for the host to hand on."""
        gm = self.named(typed)
        revoke_gm(self._shelf.store, gm)
        return replace(gm, revoked=True)

    def assign(self, campaign: Campaign, typed: str | None) -> Gm | None:
        """Hand a campaign to a GM or, with none named, back to the host."""
        gm = self.named(typed) if typed else None
        self._shelf.store.relist(campaign.id, owner=gm and gm.id)
        campaign.refresh()
        return gm
