"""All that programs and stored data can rely on, as lines of `thing: part part ...`.

`python -m tests.released.surface` prints today's list. In a part, `!` marks what must be given.
"""

import dataclasses
import inspect
import re
from collections import defaultdict
from importlib import import_module

import click

from tablewright.campaign.events import VERSIONS
from tablewright.cli.main import tablewright
from tablewright.content.library import sections_of
from tablewright.games.registry import GAME_IDS, games
from tablewright.table.entries import Entry
from tablewright.table.shared import SHARED_MOVES
from tablewright.table.state import RECORD_KINDS
from tablewright.web.app import ROUTERS


def _arguments(function):
    """Those that may be given by position are numbered."""
    given = (p for p in inspect.signature(function).parameters.values() if p.name != "self")
    for at, each in enumerate(given):
        place = f"{at}=" if each.kind <= each.POSITIONAL_OR_KEYWORD else ""
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        yield place + stars + each.name + "!" * (each.default is each.empty and not stars)


def _python():
    for module in map(
        import_module, ("tablewright", *(f"tablewright.games.{g}" for g in GAME_IDS))
    ):
        for name in module.__all__:
            thing, path = getattr(module, name), f"python {module.__name__}.{name}"
            if inspect.isclass(thing):
                yield from _class(path, thing)
            else:
                yield path, _arguments(thing) if inspect.isfunction(thing) else ()


def _class(path, kind):
    """What the manual lists: it leaves out `throw`, and how results and errors are made."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("tablewright")]
    members = {name: each for base in ours[::-1] for name, each in vars(base).items()}
    fields = [f"{at}={name}" for at, name in enumerate(getattr(kind, "_fields", ()))]
    public = {name for name in members if name[0] != "_"} - {*getattr(kind, "_fields", ()), "throw"}
    made_by_users = {"__init__"} if kind.__name__.endswith("Dice") else set()
    yield path, [*fields, *sorted(public)]
    for name, member in members.items():
        if inspect.isfunction(member) and name in public | made_by_users:
            yield f"{path}.{name}", _arguments(member)


def _commands(command=tablewright, path="command tablewright"):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.params if isinstance(each, click.Option)]
    yield (
        path,
        [
            *(str(at) + "!" * each.required for at, each in enumerate(arguments)),
            *(flag + "!" * each.required for each in options for flag in each.opts),
        ],
    )
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _routes():
    for route in (route for router in ROUTERS for route in router.routes):
        dependants = (route.dependant, *route.dependant.dependencies)
        queries = [each.alias for dependant in dependants for each in dependant.query_params]
        for method in sorted(route.methods):
            yield f"route {method} {re.sub('{.*?}', '{}', route.path)}", queries


def _fields(model):
    model.model_rebuild()
    return [(f.alias or name) + "!" * f.is_required() for name, f in model.model_fields.items()]


def _stored_fields(record):
    for each in dataclasses.fields(record):
        yield each.name + "!" * (each.default is each.default_factory is dataclasses.MISSING)


def _play():
    yield from ((f"move {move.TYPE}", _fields(move)) for move in SHARED_MOVES)
    for game in games().values():
        yield from ((f"move {game.id} {move.TYPE}", _fields(move)) for move in game.moves)
        for section, model in sections_of(game.id).items():
            yield f"section {game.id} {section}", _fields(model)
    yield "events", VERSIONS
    yield "event entry", _stored_fields(Entry)
    yield from ((f"record {kind}", _stored_fields(each)) for kind, each in RECORD_KINDS.items())


def surface():
    found = defaultdict(list)
    for thing, parts in (*_python(), *_commands(), *_routes(), *_play()):
        found[thing] += parts
    return dict(sorted(found.items()))


if __name__ == "__main__":
    for thing, parts in surface().items():
        print(f"{thing}:", *parts)
