"""Templates, and the few helpers that they use."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from tablewright.dice.text import counted, signed
from tablewright.games.registry import games
from tablewright.web import assets
from tablewright.web.squares import marked, merged, path

_DROPPED = re.compile(r"~([-+0-9!]+(?:&gt;-?[0-9]+!?)?)~")


def _struck(working: str) -> Markup:
    """A line of working, with its dropped dice struck out."""
    escaped = str(escape(working))
    return Markup(_DROPPED.sub(r'<s>\1<span class="unseen"> dropped</span></s>', escaped))


TEMPLATES = Environment(
    loader=PackageLoader("tablewright.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(struck=_struck, signed=signed, counted=counted)
TEMPLATES.filters.update(marked=marked, merged=merged, path=path)
TEMPLATES.globals.update(games=games(), static=assets.ADDRESS)


def page(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(template).render(context, status=status), status)
