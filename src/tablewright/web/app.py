"""Putting the web app together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tablewright import __version__
from tablewright.web import quick
from tablewright.web.guards import Guards
from tablewright.web.rendering import page
from tablewright.web.site import Site


def create_app() -> FastAPI:
    site = Site()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        site.close()

    # FastAPI's own documentation pages would load scripts from elsewhere.
    app = FastAPI(
        title="Tablewright", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.site = site
    app.add_middleware(Guards)
    app.mount("/static", StaticFiles(packages=[("tablewright.web", "static")]))
    app.include_router(quick.router)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """200 when the server is ready."""
        return {"status": "ok"}

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return page("home.html")

    @app.exception_handler(HTTPException)
    async def problem(_: Request, error: HTTPException) -> Response:
        return page("problem.html", error.status_code, message=error.detail)

    return app
