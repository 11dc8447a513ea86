"""Styles and scripts, at addresses that change when they do, so that browsers can keep them."""

from hashlib import sha256
from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).with_name("static")


def edition_of(folder: Path) -> str:
    digest = sha256()
    for file in sorted(each for each in folder.rglob("*") if each.is_file()):
        digest.update(file.relative_to(folder).as_posix().encode())
        digest.update(sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:12]


_EDITION = edition_of(FOLDER)
# In the path and not the query, so that what a script imports shares it.
ADDRESS = f"/v/{_EDITION}/static"


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # During an upgrade, a page from one server may ask another for an edition that it lacks.
        kept = scope["path_params"].get("edition") == _EDITION
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if kept else "no-cache"
        return response


def install(app: FastAPI) -> None:
    for address in ("/static", "/v/{edition}/static"):
        app.mount(address, _Files(directory=FOLDER))
