"""The `tablewright` command."""

from importlib import import_module

import click

from tablewright import __version__
from tablewright.cli.commands import Group
from tablewright.cli.data import early_data_option
from tablewright.cli.terminal import prepare_streams
from tablewright.games.registry import GAME_IDS

# Each command's module is imported only when it is called, so that a roll starts quickly.
_MODULES = {
    "roll": "roll",
    **{game: game for game in GAME_IDS},
    "odds": "odds",
    "campaign": "campaign",
    "play": "play",
    "pack": "pack",
    "serve": "serve",
    "host": "host",
    "completion": "completion",
}


class _LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"tablewright.cli.{_MODULES[cmd_name]}").command
        return command


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    examples=["serve", "roll 4d6kh3", "wyrd roll --nudge 2 --odds"],
)
@early_data_option
@click.version_option(__version__, prog_name="tablewright", message="%(prog)s %(version)s")
def tablewright() -> None:
    """Rolls and exact odds for the Wyrd System, A Wilder World and Wielder."""


def main() -> None:
    prepare_streams()
    # On Windows click would otherwise expand the '*' of '2d6*10' as a file pattern.
    tablewright(prog_name="tablewright", windows_expand_args=False)
