"""`tablewright pluck`."""

from tablewright.games.pluck.rolls import DARE

from tablewright.cli.commands import Group
from tablewright.cli.quick import QuickCommand

command = Group("pluck", help="Pluck.", examples=["pluck dare"])
command.add_command(QuickCommand("dare", DARE, ["pluck dare --luck 1 --odds"]))
