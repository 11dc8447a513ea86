"""What the routes of one running server share."""

from dataclasses import dataclass, field

from starlette.requests import Request

from tablewright.web.odds import Analyst


@dataclass
class Site:
    analyst: Analyst = field(default_factory=Analyst)

    def close(self) -> None:
        self.analyst.close()


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site
