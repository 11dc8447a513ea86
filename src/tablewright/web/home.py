"""The home page, signing in by a link, and the host's shelf of campaigns."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from tablewright.campaign.seating import HOST_DAYS, host_token, pass_for
from tablewright.campaign.transfer import MAX_EXPORT, import_json
from tablewright.dice.errors import InputError
from tablewright.web.forms import Form
from tablewright.web.guards import allow_body
from tablewright.web.problems import status_of, wants_json
from tablewright.web.rendering import page
from tablewright.web.site import site_of
from tablewright.web.visits import HOST_COOKIE, SEAT_COOKIE, is_host, remember

router = APIRouter(include_in_schema=False)


def go_to(request: Request, address: str) -> Response:
    """Send the browser on after a form, whether it or a script sent that form."""
    return JSONResponse({"go": address}) if wants_json(request) else RedirectResponse(address, 303)


def _home(request: Request, form: Form, status: int = 200) -> Response:
    shelf, host = site_of(request).shelf, is_host(request)
    tokens = (token for name, token in request.cookies.items() if name.startswith(SEAT_COOKIE))
    held = {each.campaign for token in tokens if (each := pass_for(shelf, token))}
    listings = [each for each in shelf.store.listings() if host or each.id in held]
    return page("home.html", status, host=host, listings=listings, form=form)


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
            401, "This link no longer works. The host gets a new one by starting Tablewright again."
        )
    response = RedirectResponse(f"/c/{held.campaign}" if held.campaign else "/", 303)
    if held.campaign:
        remember(request, response, SEAT_COOKIE + held.campaign, token)
    else:
        remember(request, response, HOST_COOKIE, host_token(shelf, HOST_DAYS))
    return response


@router.post("/campaigns")
async def create(request: Request) -> Response:
    """Start a campaign, or import one."""
    if not await run_in_threadpool(is_host, request):
        raise HTTPException(
            401, "Only the host starts campaigns. Open the link that Tablewright printed."
        )
    allow_body(request, MAX_EXPORT)
    shelf = site_of(request).shelf
    async with request.form() as sent:
        form, export = Form.of(sent.multi_items()), sent.get("export")
        try:
            if isinstance(export, UploadFile):
                campaign = await run_in_threadpool(import_json, shelf, await export.read())
            else:
                campaign = await run_in_threadpool(
                    shelf.create, form.text("name"), form.text("game")
                )
        except InputError as error:
            if wants_json(request):
                raise
            form.refuse(error)
            return await run_in_threadpool(_home, request, form, status_of(error))
    return go_to(request, f"/c/{campaign.id}")
