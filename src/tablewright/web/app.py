"""Putting the web app together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from tablewright import __version__
from tablewright.campaign.shelf import Shelf
from tablewright.web import (
    api,
    assets,
    home,
    hosting,
    joining,
    lab,
    problems,
    quick,
    reference,
    rehearsals,
    table,
)
from tablewright.web.address import PublicAddress
from tablewright.web.guards import Guards
from tablewright.web.live import Hub
from tablewright.web.site import Site

ROUTERS = [
    each.router for each in (api, home, hosting, joining, lab, quick, reference, rehearsals, table)
]


def create_app(shelf: Shelf, lan: bool = False, public: PublicAddress | None = None) -> FastAPI:
    site = Site(shelf, Hub(shelf), lan, public)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        watching = asyncio.create_task(site.hub.watch())
        yield
        watching.cancel()
        site.close()

    # FastAPI's own documentation pages would load scripts from elsewhere.
    app = FastAPI(
        title="Tablewright", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.site = site
    app.add_middleware(Guards, public=public)
    for router in ROUTERS:
        app.include_router(router)
    assets.install(app)
    api.describe_moves(app)
    problems.install(app)
    return app
