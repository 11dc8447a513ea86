"""Who is asking: from a bearer token or a cookie to a seat."""

from dataclasses import dataclass

from fastapi import HTTPException, Request, Response

from tablewright.campaign.campaign import Campaign
from tablewright.campaign.moment import Moment
from tablewright.campaign.seating import HOST_DAYS, pass_for
from tablewright.table.seats import Seat
from tablewright.table.turn import NotYoursError
from tablewright.web.site import site_of

HOST_COOKIE = "tablewright_host"
SEAT_COOKIE = "tablewright_seat_"


@dataclass(frozen=True)
class Visit:
    campaign: Campaign
    moment: Moment
    seat: Seat

    def require_gm(self) -> None:
        if not self.seat.is_gm:
            raise NotYoursError(f"Only the {self.moment.game.gm_title} may do that.")

    def eyes(self, seat_id: str | None) -> Seat:
        """The seat to show the table to: one's own or, for the GM, any."""
        if not seat_id:
            return self.seat
        self.require_gm()
        if seat_id not in self.moment.seated:
            raise HTTPException(404, "That seat is not at the table.")
        return self.moment.seated[seat_id]


def remember(request: Request, response: Response, name: str, token: str) -> None:
    # Lax, not Strict: a link from a camera app must arrive with its cookie.
    secure = request.url.scheme == "https"
    response.set_cookie(
        name, token, HOST_DAYS * 86_400, httponly=True, secure=secure, samesite="lax"
    )


def _tokens(request: Request, *cookies: str) -> list[str]:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [bearer.strip()]
    return [request.cookies[name] for name in cookies if name in request.cookies]


def is_host(request: Request) -> bool:
    passes = (pass_for(site_of(request).shelf, token) for token in _tokens(request, HOST_COOKIE))
    return any(each and each.is_host for each in passes)


def find_visit(request: Request, id: str) -> Visit | None:
    """The asker's seat in a campaign, admitted or not. The host sits as its GM."""
    shelf = site_of(request).shelf
    for token in _tokens(request, HOST_COOKIE, SEAT_COOKIE + id):
        held = pass_for(shelf, token)
        if held and held.campaign in (None, id):
            campaign = shelf.campaign(id)
            moment = campaign.now()
            if seat := moment.gm if held.seat is None else moment.seats.get(held.seat):
                return Visit(campaign, moment, seat)
    return None


def visit_of(request: Request, id: str) -> Visit:
    visit = find_visit(request, id)
    if visit is None or visit.seat.status != "seated":
        raise HTTPException(401, "You have no seat at this table. Ask its GM to let you in.")
    return visit
