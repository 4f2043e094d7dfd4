"""The commands that a client may send."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from app.table.commands import (
    doors,
    moves,
    pointing,
    regions,
    scenes,
    seats,
    table,
    talk,
    templates,
    tokens,
    walls,
)

AnyCommand = Annotated[
    pointing.SendPing
    | pointing.Draw
    | pointing.EraseDrawings
    | pointing.AddPin
    | pointing.EditPin
    | pointing.RemovePin
    | doors.SetDoor
    | moves.MoveToken
    | moves.TakeBack
    | regions.AddRegion
    | regions.PaintRegion
    | regions.EditRegion
    | regions.RevealRegion
    | regions.HideRegion
    | regions.RemoveRegion
    | regions.ResetFog
    | scenes.AddScene
    | scenes.OpenScene
    | scenes.BringPlayers
    | scenes.EditScene
    | scenes.RemoveScene
    | scenes.AddLight
    | scenes.EditLight
    | scenes.RemoveLight
    | seats.AddSeat
    | seats.EditSeat
    | seats.RemoveSeat
    | seats.ReissueLink
    | seats.RevokeLink
    | table.EditTable
    | table.Undo
    | table.Redo
    | talk.Say
    | talk.AddHandout
    | talk.EditHandout
    | talk.ShowHandout
    | talk.RemoveHandout
    | templates.PlaceTemplate
    | templates.RemoveTemplate
    | tokens.AddToken
    | tokens.EditTokens
    | tokens.SetStatus
    | tokens.ClearTokenArt
    | tokens.RemoveTokens
    | tokens.ShiftTokens
    | tokens.DuplicateTokens
    | tokens.SendTokens
    | tokens.KeepTokens
    | tokens.PlaceKept
    | tokens.DiscardKept
    | walls.AddWalls
    | walls.AddRoom
    | walls.MoveWall
    | walls.EditWall
    | walls.SettlePortals
    | walls.EraseWalls
    | walls.RemoveWall
    | walls.PaintGround,
    Field(discriminator="type"),
]

parse_command = TypeAdapter[AnyCommand](AnyCommand).validate_python
