"""The commands that a client may send."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from app.game.board import (
    cast,
    doors,
    lights,
    pins,
    pointing,
    regions,
    scenes,
    stairs,
    templates,
    token_sheets,
    tokens,
    walls,
)
from app.game.board.figures.choosing import SetFigure
from app.game.board.pictures import props
from app.game.by_post.commands import PlayOverdue, SetByPost
from app.game.characters import advances, builds, features, house_rules, own_entries, sheets
from app.game.characters.offers import AcceptCharacter, DeclineCharacter
from app.game.characters.sheets import ShareSheet
from app.game.combat.bennies import commands as bennies
from app.game.combat.commands import (
    actions,
    attacks,
    care,
    effects,
    fight,
    hazards,
    manoeuvres,
    moves,
    orders,
    questions,
    script,
)
from app.game.combat.commands.first_aid import Stabilise
from app.game.combat.commands.gear import DropItem, GiveItem, Ready, Reload, SpendItem
from app.game.combat.commands.hiding import Hide, Search, Unhide
from app.game.combat.commands.rolls import RollTrait
from app.game.combat.edges.commands import GiveCard, Inspire, PickUpSkill, ShareBenny
from app.game.combat.groups.all_attack import AllAttack
from app.game.combat.groups.commands import FormGroup, RollForGroup
from app.game.combat.height.flying import Fly
from app.game.combat.height.levels import ExtendFight, SendByStairs, TakeStairs
from app.game.combat.loot import placing, taking
from app.game.combat.monsters.commands import Burrow, Swim
from app.game.combat.powers import casting, learning, own_powers
from app.game.combat.powers import commands as powers
from app.game.expedition.commands.catalogue import ExpeditionCommand
from app.game.requests import answering, asking, overruling
from app.game.requests.passing_time import PassTime
from app.game.table import backdrops, chat, counters, deck, dice, seats, settings, spectators, undo
from app.game.table.handouts import AddHandout, EditHandout, RemoveHandout, ShowHandout

AnyCommand = Annotated[
    pointing.SendPing
    | pointing.Draw
    | pointing.EraseDrawings
    | pins.AddPin
    | pins.EditPin
    | pins.RemovePin
    | stairs.AddStairs
    | stairs.EditStairs
    | stairs.LinkStairs
    | stairs.UnlinkStairs
    | stairs.RemoveStairs
    | TakeStairs
    | SendByStairs
    | ExtendFight
    | actions.Declare
    | actions.Run
    | actions.SetPosture
    | Ready
    | DropItem
    | GiveItem
    | Reload
    | Hide
    | Unhide
    | Search
    | Stabilise
    | manoeuvres.MakeTest
    | manoeuvres.Support
    | manoeuvres.Grapple
    | manoeuvres.Crush
    | manoeuvres.Push
    | manoeuvres.Escape
    | manoeuvres.LetGo
    | care.Heal
    | care.Drink
    | Swim
    | Burrow
    | Fly
    | hazards.CallFear
    | hazards.Fall
    | hazards.HealNaturally
    | actions.Act
    | actions.Unshake
    | advances.GrantAdvance
    | advances.Buy
    | advances.AwardXp
    | builds.EditBuild
    | builds.SetBuildTrait
    | builds.SetBuildFeature
    | builds.SetBuildPower
    | builds.SetBuildItem
    | builds.DiscardBuild
    | builds.FinishBuild
    | bennies.NewGameNight
    | bennies.SetPool
    | bennies.AwardBenny
    | bennies.RedrawCard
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
    | house_rules.SetRule
    | AllAttack
    | FormGroup
    | RollForGroup
    | house_rules.ChooseRules
    | house_rules.ResetRules
    | orders.SetOrders
    | casting.CastPower
    | powers.DropPower
    | powers.KeepUpPower
    | powers.RegainPoints
    | powers.DrainSoul
    | powers.HardenFists
    | powers.RepelEvil
    | PassTime
    | asking.AskForRoll
    | asking.StartDramaticTask
    | asking.StartChase
    | answering.RollForRequest
    | answering.SupportRequest
    | answering.KeepCard
    | overruling.RollTheRest
    | overruling.NextRequestRound
    | overruling.EditRequest
    | overruling.EditParticipant
    | overruling.CloseRequest
    | learning.SetPower
    | learning.RemovePower
    | learning.SetPowerPoints
    | own_powers.SetOwnPower
    | script.PlayTurn
    | questions.Answer
    | questions.AmendPrompt
    | dice.RollDice
    | RollTrait
    | dice.EnterDice
    | token_sheets.GiveSheet
    | ShareSheet
    | sheets.EditSheet
    | sheets.SetTrait
    | features.SetFeature
    | features.SetCircumstance
    | ShareBenny
    | GiveCard
    | Inspire
    | PickUpSkill
    | own_entries.SetOwnFeature
    | own_entries.RemoveOwnEntry
    | effects.SetEffect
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
    | props.EditProp
    | props.DuplicateProp
    | props.RemoveProp
    | lights.AddLight
    | lights.EditLight
    | lights.RemoveLight
    | seats.AddSeat
    | seats.EditSeat
    | seats.RemoveSeat
    | seats.ReissueLink
    | seats.RevokeLink
    | settings.EditTable
    | undo.Undo
    | undo.Redo
    | chat.Say
    | backdrops.AddPictureScene
    | backdrops.EditBackdrop
    | backdrops.SetPresent
    | counters.AddCounter
    | counters.EditCounter
    | counters.RemoveCounter
    | deck.DrawCard
    | deck.ShuffleDeck
    | AddHandout
    | EditHandout
    | ShowHandout
    | RemoveHandout
    | templates.PlaceTemplate
    | templates.RemoveTemplate
    | tokens.AddToken
    | tokens.EditTokens
    | tokens.SetStatus
    | tokens.ClearTokenArt
    | SetFigure
    | tokens.RemoveTokens
    | tokens.ShiftTokens
    | tokens.DuplicateTokens
    | tokens.SendTokens
    | cast.AddCharacter
    | cast.EditCharacter
    | cast.GiveCharacters
    | cast.PlaceCharacter
    | cast.RemoveCharacter
    | cast.KeepTokens
    | cast.PlaceKept
    | cast.DiscardKept
    | AcceptCharacter
    | DeclineCharacter
    | SetByPost
    | PlayOverdue
    | spectators.SetSpectators
    | spectators.PublishReplay
    | walls.AddWalls
    | walls.AddRoom
    | walls.MoveWall
    | walls.EditWall
    | walls.SettlePortals
    | walls.SettleObjects
    | walls.EraseWalls
    | walls.RemoveWall
    | walls.PaintGround
    | walls.PaintHeight
    | sheets.SetMoney
    | SpendItem
    | taking.PickUp
    | taking.SearchBody
    | taking.LootBody
    | taking.StashItem
    | taking.TakeFromStash
    | placing.PlaceItem
    | placing.EditGroundItem
    | placing.RemoveGroundItem
    | ExpeditionCommand,
    Field(discriminator="type"),
]

parse_command = TypeAdapter[AnyCommand](AnyCommand).validate_python
