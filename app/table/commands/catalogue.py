"""The commands that a client may send."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from app.table.commands import (
    actions,
    advances,
    attacks,
    characters,
    doors,
    fight,
    house,
    library,
    lights,
    moves,
    orders,
    pins,
    pointing,
    prompts,
    regions,
    rolls,
    scenes,
    script,
    seats,
    sheets,
    table,
    talk,
    templates,
    tokens,
    undo,
    walls,
    watching,
)
from app.table.expedition.commands.catalogue import ExpeditionCommand

AnyCommand = Annotated[
    pointing.SendPing
    | pointing.Draw
    | pointing.EraseDrawings
    | pins.AddPin
    | pins.EditPin
    | pins.RemovePin
    | actions.Declare
    | actions.Run
    | actions.SetPosture
    | actions.Ready
    | actions.DropItem
    | actions.Reload
    | actions.Hide
    | actions.Unhide
    | actions.Search
    | actions.Act
    | actions.Unshake
    | advances.GrantAdvance
    | advances.Buy
    | attacks.MakeAttack
    | attacks.TestWill
    | attacks.Trick
    | fight.StartFight
    | fight.EndFight
    | fight.EndTurn
    | fight.Hold
    | fight.StepIn
    | fight.GiveTurn
    | fight.SetFighting
    | house.SetRule
    | house.ResetRules
    | orders.SetOrders
    | script.PlayTurn
    | prompts.Answer
    | prompts.AmendPrompt
    | rolls.RollDice
    | rolls.RollTrait
    | rolls.EnterDice
    | characters.GiveSheet
    | characters.ShareSheet
    | sheets.EditSheet
    | sheets.SetTrait
    | sheets.SetFeature
    | sheets.SetEffect
    | sheets.SetItem
    | sheets.SetHands
    | sheets.RemoveFromSheet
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
    | lights.AddLight
    | lights.EditLight
    | lights.RemoveLight
    | seats.AddSeat
    | seats.EditSeat
    | seats.RemoveSeat
    | seats.ReissueLink
    | seats.RevokeLink
    | table.EditTable
    | undo.Undo
    | undo.Redo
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
    | library.KeepTokens
    | library.PlaceKept
    | library.DiscardKept
    | watching.SetSpectators
    | watching.PublishReplay
    | walls.AddWalls
    | walls.AddRoom
    | walls.MoveWall
    | walls.EditWall
    | walls.SettlePortals
    | walls.EraseWalls
    | walls.RemoveWall
    | walls.PaintGround
    | ExpeditionCommand,
    Field(discriminator="type"),
]

parse_command = TypeAdapter[AnyCommand](AnyCommand).validate_python
