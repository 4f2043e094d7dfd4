"""The expedition's part of the commands that a client may send."""

from app.table.expedition.commands import camping, directing, exploring, fighting, grid, mapping, stocking, umpiring

ExpeditionCommand = (
    camping.Rest
    | camping.Consume
    | camping.PassThing
    | camping.LightFire
    | camping.Cook
    | camping.Butcher
    | camping.TreatWounds
    | directing.AddExplorer
    | directing.EditExplorer
    | directing.SetAilment
    | directing.RemoveExplorer
    | directing.EditParty
    | directing.CompleteFloor
    | directing.SpringAmbush
    | exploring.FollowExplorer
    | exploring.Travel
    | exploring.SearchArea
    | exploring.TakeThing
    | exploring.PickLock
    | exploring.IdentifyMutant
    | exploring.StudyAnomaly
    | exploring.CrossAnomaly
    | exploring.Distract
    | exploring.OpenFight
    | exploring.JoinParty
    | exploring.LeaveParty
    | fighting.StripPlan
    | fighting.StripMove
    | fighting.StripRun
    | fighting.StripPosture
    | fighting.StripReady
    | fighting.StripAttack
    | fighting.StripAct
    | fighting.StripOutwit
    | fighting.StripEndTurn
    | fighting.Flee
    | umpiring.PlaceFighter
    | umpiring.FlipTurn
    | umpiring.EndSkirmish
    | grid.FightOnGrid
    | grid.FightOnStrip
    | mapping.StartExpedition
    | mapping.SetRuling
    | mapping.ResetRulings
    | mapping.AddFloor
    | mapping.EditFloor
    | mapping.RemoveFloor
    | mapping.OpenArea
    | mapping.AddArea
    | mapping.EditArea
    | mapping.RemoveArea
    | mapping.AddPassage
    | mapping.EditPassage
    | mapping.RemovePassage
    | stocking.AddAnomaly
    | stocking.RemoveAnomaly
    | stocking.AddFoe
    | stocking.EditFoe
    | stocking.RemoveFoe
    | stocking.AddThing
    | stocking.EditThing
    | stocking.RemoveThing
)
