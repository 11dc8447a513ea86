"""The host's page: inviting GMs, revoking them, and handing campaigns on."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from tablewright.campaign.hosting import Hosting
from tablewright.dice.errors import InputError
from tablewright.web.forms import Form
from tablewright.web.problems import status_of
from tablewright.web.rendering import page
from tablewright.web.site import outside_addresses, site_of
from tablewright.web.visits import keeper_of

router = APIRouter(include_in_schema=False)


def _require_host(request: Request) -> None:
    keeper = keeper_of(request)
    if not (keeper and keeper.is_host):
        raise HTTPException(403 if keeper else 401, "Only the host looks after the GMs.")


def _page(request: Request, form: Form, status: int = 200, **invited: str) -> Response:
    shelf = site_of(request).shelf
    return page(
        "host.html",
        status,
        gms=Hosting(shelf).gms(),
        listings=shelf.store.listings(),
        reachable=bool(outside_addresses(request)),
        invited=invited,
        form=form,
    )


@router.get("/host")
def show(request: Request) -> Response:
    _require_host(request)
    return _page(request, Form())


@router.post("/host/{action}")
async def act(request: Request, action: str) -> Response:
    await run_in_threadpool(_require_host, request)
    return await run_in_threadpool(
        _act, request, action, Form.of((await request.form()).multi_items())
    )


def _act(request: Request, action: str, form: Form) -> Response:
    shelf = site_of(request).shelf
    hosting = Hosting(shelf)
    try:
        if action == "invite":
            known = form.text("gm")
            gm, token = hosting.new_link(known) if known else hosting.invite(form.text("name"))
            start = [*outside_addresses(request), str(request.base_url).rstrip("/")][0]
            return _page(request, Form(), name=gm.name, link=f"{start}/enter/{token}")
        if action == "revoke":
            hosting.revoke(form.text("gm"))
        elif action == "assign":
            hosting.assign(shelf.campaign(form.text("campaign")), form.text("gm"))
        else:
            raise HTTPException(404)
    except InputError as error:
        form.refuse(error)
        return _page(request, form, status_of(error))
    return RedirectResponse("/host", 303)
