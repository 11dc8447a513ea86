"""The moves that every game has."""

from tablewright.table import draws, notes, packs, pictures, rolling, running
from tablewright.table.moves import Move

SHARED_MOVES: tuple[type[Move], ...] = (
    rolling.RollDice,
    rolling.RollQuick,
    rolling.Reveal,
    notes.WriteNote,
    notes.EditNote,
    notes.Withdraw,
    pictures.AddPicture,
    pictures.ShowPicture,
    pictures.RemovePicture,
    draws.Draw,
    packs.AddPack,
    packs.UpdateStarterPacks,
    packs.RemovePack,
    packs.AddTable,
    packs.RemoveTable,
    running.MarkNight,
    running.ChangeSettings,
    running.UndoLast,
)
