"""The home page, signing in by a link, and the host's shelf of campaigns."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from tablewright.campaign.hosting import Hosting
from tablewright.campaign.seating import HOST_DAYS, Pass, host_token, pass_for
from tablewright.campaign.transfer import MAX_EXPORT, import_json
from tablewright.dice.errors import InputError
from tablewright.games.registry import games
from tablewright.web.forms import Form
from tablewright.web.guards import allow_body
from tablewright.web.problems import status_of, wants_json
from tablewright.web.rendering import page
from tablewright.web.site import site_of
from tablewright.web.visits import GM_COOKIE, HOST_COOKIE, SEAT_COOKIE, keeper_of, remember

router = APIRouter(include_in_schema=False)


def go_to(request: Request, address: str) -> Response:
    """Send the browser on after a form, whether it or a script sent that form."""
    return JSONResponse({"go": address}) if wants_json(request) else RedirectResponse(address, 303)


def _home(request: Request, form: Form, status: int = 200) -> Response:
    shelf, keeper = site_of(request).shelf, keeper_of(request)
    tokens = (token for name, token in request.cookies.items() if name.startswith(SEAT_COOKIE))
    passes = list(filter(None, (keeper, *(pass_for(shelf, token) for token in tokens))))
    listings = [each for each in shelf.store.listings() if any(p.opens(each) for p in passes)]
    gms = {gm.id: gm.name for gm in Hosting(shelf).gms()} if keeper and keeper.is_host else {}
    return page("home.html", status, keeper=keeper, listings=listings, gms=gms, form=form)


@router.get("/")
def home(request: Request) -> Response:
    return _home(request, Form())


@router.get("/enter/{token}")
def enter(request: Request, token: str) -> Response:
    """Turn a link's token into a cookie, and leave an address that holds no secret."""
    shelf = site_of(request).shelf
    held = pass_for(shelf, token)
    if held is None:
        raise HTTPException(
            401,
            "This link no longer works. Ask whoever sent it for another. The host gets theirs by "
            "starting Tablewright again, or from: tablewright host link",
        )
    response = RedirectResponse(f"/c/{held.campaign}" if held.campaign else "/", 303)
    if held.campaign:
        remember(request, response, SEAT_COOKIE + held.campaign, token)
    elif held.gm:
        remember(request, response, GM_COOKIE, token)
    else:
        remember(request, response, HOST_COOKIE, host_token(shelf, HOST_DAYS))
    return response


def require_keeper(request: Request) -> Pass:
    if keeper := keeper_of(request):
        return keeper
    raise HTTPException(
        401, "Only the host and the GMs whom they invite start campaigns. Open your link first."
    )


@router.post("/campaigns")
async def create(request: Request) -> Response:
    """Start a campaign, blank or as a demo, or import one."""
    keeper = await run_in_threadpool(require_keeper, request)
    allow_body(request, MAX_EXPORT)
    shelf = site_of(request).shelf
    async with request.form() as sent:
        form, export = Form.of(sent.multi_items()), sent.get("export")
        wants_demo = "demo" in form.typed
        try:
            if isinstance(export, UploadFile):
                campaign = await run_in_threadpool(
                    import_json, shelf, await export.read(), keeper.gm
                )
            else:
                campaign = await run_in_threadpool(
                    shelf.create, form.text("name"), form.text("game"), keeper.gm, wants_demo
                )
        except InputError as error:
            if wants_json(request):
                raise
            form.refuse(error)
            return await run_in_threadpool(_home, request, form, status_of(error))
    demo = games()[form.text("game")].demo if wants_demo and form.text("game") in games() else None
    return go_to(request, f"/c/{campaign.id}" + (f"/{demo.page}?_demo=1" if demo else ""))
