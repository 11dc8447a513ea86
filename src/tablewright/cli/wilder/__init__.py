"""`tablewright wilder`."""

from tablewright.cli.commands import Group
from tablewright.cli.quick import QuickCommand
from tablewright.games.wilder.rolls import CHECK

_CHECKS = [
    "wilder check --attribute 2",
    "wilder check --attribute 4 --target 16 --trained --safety 1 --odds",
]

command = Group("wilder", help="A Wilder World.", examples=_CHECKS[:1])
command.add_command(QuickCommand("check", CHECK, _CHECKS))
