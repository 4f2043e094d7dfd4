"""Keeping parties' fights going: enemies that act alone, chases, and fights that are over."""

from app.engine.draft import Draft
from app.engine.state import State
from app.game.combat.entities import Fight
from app.game.combat.line.space import Line
from app.game.combat.questions import questions_blocking
from app.game.combat.turns import advance_turns, is_decided, is_waiting
from app.game.expedition.context import parties_in, rulings_of
from app.game.expedition.parties import Explorer
from app.game.expedition.strip.chase import continue_chase
from app.game.expedition.strip.ending import end_party_fight, leave_fight
from app.game.expedition.strip.entities import Chase
from app.game.expedition.strip.opening import with_rulings
from app.game.expedition.strip.tactics import act_alone
from app.game.expedition.world import Foe


def update_party_fights(draft: Draft) -> None:
    for before, after in draft.edits:
        if isinstance(before, Fight) and before.by_sides and before.scene and after is None:
            end_party_fight(draft, before)
    for fight in _party_fights(draft.state):
        draft.put(fight := with_rulings(fight, rulings_of(draft.state)))
        if fight.scene is None and (absent := _absent_from(draft.state, fight)):
            leave_fight(draft, fight, absent)
    while any(_move_on(draft, fight.id) for fight in _party_fights(draft.state)):
        pass


def _party_fights(state: State) -> list[Fight]:
    return sorted((fight for fight in state.every(Fight) if fight.by_sides), key=lambda fight: fight.id)


def _absent_from(state: State, fight: Fight) -> set[str]:
    """Whom the GM has removed, or moved to another area."""
    areas = {context.party.area for context in parties_in(state, fight)}
    return {
        one.id
        for one in fight.combatants
        if not state.find(Explorer, one.id)
        and not ((foe := state.find(Foe, one.id)) and (foe.area in areas or not areas))
    }


def _move_on(draft: Draft, fight_id: str) -> bool:
    """Does the next thing that needs nobody's word. False if there is none."""
    advance_turns(draft, fight_id)
    state, fight = draft.state, draft.state.get(Fight, fight_id)
    if fight.scene or is_waiting(state, fight):
        return False
    line, act_all = Line(state, fight), rulings_of(state).enemies_act_alone
    alone = (turn for turn in fight.turns if turn.by_itself or (act_all and line.fighter(turn.actor).hostile))
    if is_decided(state, fight):
        end_party_fight(draft, fight)
    elif chase := state.find(Chase, fight.id):
        continue_chase(draft, line, chase)
    elif turn := next((turn for turn in alone if not questions_blocking(state, turn.actor)), None):
        act_alone(draft, line, turn)
    else:
        return False
    return True
