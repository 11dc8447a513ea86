"""`tablewright pack`.

Help and completion load these modules, so each command imports the content code when it runs.
"""

from tablewright.cli.commands import Group
from tablewright.cli.data import early_data_option
from tablewright.cli.pack import keeping, writing

command = Group(
    "pack",
    help="Packs of game content, and random tables: check, try and add your own.",
    examples=["pack draw twist", "pack check omens.toml", "pack add Thornwood weather.csv"],
)
early_data_option(command)
for _command in (*writing.COMMANDS, *keeping.COMMANDS):
    command.add_command(_command)
