"""Moving a fight onto a battle scene and back."""

from dataclasses import replace
from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.game.board.entities import Scene, Token, ViewedScene
from app.game.characters.logs import tell
from app.game.combat.entities import Combatant, fight_on
from app.game.combat.refusals import FightRefusal
from app.game.combat.turns import remove_fight, standing, without
from app.game.expedition.commands.base import check_answered, fighting_party, party_by_id
from app.game.expedition.messages import ExpeditionRefusal, StripMessage
from app.game.expedition.parties import Explorer
from app.game.expedition.strip.tokens import add_tokens
from app.game.expedition.world import Foe
from app.grid.cells import distance
from app.rules.words import Refusal


class FightOnGrid(Command):
    """On the area's battle scene. Only the positions change."""

    type: Literal["fight_on_grid"] = "fight_on_grid"
    party: Reference

    def run(self, draft: Draft) -> None:
        context, fight = fighting_party(draft, self.party)
        if fight.scene:
            raise Refusal(ExpeditionRefusal.NO_FIGHT)
        check_answered(context)
        if (scene := draft.state.find(Scene, context.area.scene)) is None:
            raise Refusal(ExpeditionRefusal.NO_SCENE)
        if fight_on(draft.state, scene.id):
            raise Refusal(ExpeditionRefusal.SCENE_TAKEN)
        tell(draft, StripMessage.TO_GRID, context.leader)
        add_tokens(draft, replace(fight, scene=scene.id, rounds_began=(draft.number,)), fight.combatants)
        draft.put(ViewedScene(id=draft.seat.id, scene=scene.id))


class FightOnStrip(Command):
    """Each enemy comes back as far from the party as it stood from its nearest member. Only the positions change."""

    type: Literal["fight_on_strip"] = "fight_on_strip"
    party: Reference

    def run(self, draft: Draft) -> None:
        context, state = party_by_id(draft, self.party), draft.state
        if (fight := context.fight) is None or fight.scene is None:
            raise Refusal(FightRefusal.NO_FIGHT)
        check_answered(context)
        strangers = {
            one.id for one in fight.combatants if not (state.find(Explorer, one.id) or state.find(Foe, one.id))
        }
        remove_fight(draft, fight)
        fight = without(draft, fight, strangers)
        tokens = {one.id: state.get(Token, one.id) for one in fight.combatants}

        def gap(fighter: Combatant) -> int:
            others = standing(state, fight, hostile=not fighter.hostile)
            gaps = (distance(tokens[fighter.id].square, tokens[other.id].square) for other in others)
            return min(gaps, default=context.rulings.opening_distance)

        front = min((gap(one) for one in standing(state, fight, hostile=False)), default=0)
        placed = tuple(replace(one, metres=gap(one) if one.hostile else front - gap(one)) for one in fight.combatants)
        turns = tuple(replace(turn, templates=(), from_hiding=False) for turn in fight.turns)
        draft.remove(*tokens.values())
        draft.put(replace(fight, scene=None, combatants=placed, turns=turns, called=(), excused=(), rounds_began=()))
        tell(draft, StripMessage.TO_STRIP, context.leader)
