"""What the routes of one running server share."""

from dataclasses import dataclass, field

from starlette.requests import Request

from tablewright.campaign.shelf import Shelf
from tablewright.web.address import PublicAddress
from tablewright.web.backdrops import Backdrops
from tablewright.web.guards import Throttle
from tablewright.web.lan import lan_addresses
from tablewright.web.live import Hub
from tablewright.web.odds import Analyst

JOINS_A_MINUTE = 20


@dataclass
class Site:
    shelf: Shelf
    hub: Hub
    lan: bool
    """Whether other devices can reach the server."""
    public: PublicAddress | None
    analyst: Analyst = field(default_factory=Analyst)
    backdrops: Backdrops = field(default_factory=Backdrops)
    joins: Throttle = field(default_factory=lambda: Throttle(JOINS_A_MINUTE, seconds=60))
    rehearsing: int = 0
    """How many simulations this process is running."""

    def close(self) -> None:
        self.hub.close()
        self.analyst.close()


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def outside_addresses(request: Request) -> list[str]:
    """What links for other people start with, likeliest first."""
    site = site_of(request)
    if site.public:
        return [site.public.origin]
    port = request.scope["server"][1]
    return [f"http://{address}:{port}" for address in lan_addresses()] if site.lan else []
