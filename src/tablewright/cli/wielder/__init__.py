"""`tablewright wielder`."""

from tablewright.cli.commands import Group
from tablewright.cli.quick import QuickCommand
from tablewright.games.wielder.damage_roll import DAMAGE
from tablewright.games.wielder.rolls import COMPARE, TRAIT_ROLL

_ROLLS = [
    "wielder roll --nod 8 --trait 2",
    "wielder roll --nod 10 --trait 2 --split lesser --dice h,3,4,6,2",
]
_COMPARES = ["wielder compare --trait 3 --against lesser --odds"]
_DAMAGE = [
    "wielder damage 2d6+1 --type cut --defense 3",
    "wielder damage 2d6 --type blast --primed burn --dark 3,2 --odds",
]

command = Group("wielder", help="Wielder.", examples=[_ROLLS[0], *_COMPARES, _DAMAGE[0]])
command.add_command(QuickCommand("roll", TRAIT_ROLL, _ROLLS))
command.add_command(QuickCommand("compare", COMPARE, _COMPARES))
command.add_command(QuickCommand("damage", DAMAGE, _DAMAGE))
