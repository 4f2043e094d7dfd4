"""The expedition's part of the commands that a client may send."""

from app.game.expedition.commands import belongings, camping, contents, dashboard, exploring, floor_plan
from app.game.expedition.strip import battle_map, commands, fleeing, gm_commands

ExpeditionCommand = (
    camping.Rest
    | camping.Consume
    | belongings.PassThing
    | camping.LightFire
    | camping.Cook
    | camping.Butcher
    | camping.TreatWounds
    | dashboard.AddExplorer
    | dashboard.EditExplorer
    | dashboard.SetAilment
    | dashboard.RemoveExplorer
    | dashboard.EditParty
    | dashboard.CompleteFloor
    | dashboard.SpringAmbush
    | exploring.FollowExplorer
    | exploring.Travel
    | exploring.SearchArea
    | belongings.TakeThing
    | exploring.PickLock
    | exploring.IdentifyMutant
    | exploring.StudyAnomaly
    | exploring.CrossAnomaly
    | exploring.Distract
    | exploring.OpenFight
    | exploring.JoinParty
    | exploring.LeaveParty
    | commands.StripPlan
    | commands.StripMove
    | commands.StripRun
    | commands.StripPosture
    | commands.StripReady
    | commands.StripAttack
    | commands.StripAct
    | commands.StripOutwit
    | commands.StripEndTurn
    | fleeing.Flee
    | gm_commands.PlaceFighter
    | gm_commands.FlipTurn
    | gm_commands.EndSkirmish
    | battle_map.FightOnGrid
    | battle_map.FightOnStrip
    | floor_plan.StartExpedition
    | floor_plan.SetRuling
    | floor_plan.ResetRulings
    | floor_plan.AddFloor
    | floor_plan.EditFloor
    | floor_plan.RemoveFloor
    | floor_plan.OpenArea
    | floor_plan.AddArea
    | floor_plan.EditArea
    | floor_plan.RemoveArea
    | floor_plan.AddPassage
    | floor_plan.EditPassage
    | floor_plan.RemovePassage
    | contents.AddAnomaly
    | contents.RemoveAnomaly
    | contents.AddFoe
    | contents.EditFoe
    | contents.RemoveFoe
    | belongings.AddThing
    | belongings.EditThing
    | belongings.RemoveThing
)
