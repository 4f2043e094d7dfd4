"""Hiding, coming out, and searching."""

from dataclasses import replace
from typing import Literal

from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.game.board.entities import Token
from app.game.characters.entities import house_of
from app.game.combat import hiding
from app.game.combat.actions import check_free, take_action
from app.game.combat.checks import Check
from app.game.combat.commands.base import FighterCommand, RolledAction
from app.game.combat.entities import Action, Hiding
from app.game.combat.refusals import FightRefusal
from app.game.combat.turn_state import put_turn
from app.grid.cover import HEAVY
from app.rules.words import Refusal
from app.vision.knowledge import knowledge_for


class Hide(RolledAction):
    type: Literal["hide"] = "hide"

    def begin(self, draft: Draft) -> Check:
        token, known = self.actor(draft), knowledge_for(draft)
        check_free(draft, token.id)
        if token.scene != known.scene.id:
            raise Refusal(Reason.NOT_FOUND)
        if draft.state.find(Hiding, token.id):
            raise Refusal(FightRefusal.ALREADY_HIDING)
        watching = hiding.enemy_views(draft.state, token, known.tokens.values(), known.known_map.layout)
        if not hiding.has_cover(draft.state, token, watching):
            raise Refusal(FightRefusal.NEEDS_COVER)
        if is_thin := not hiding.has_cover(draft.state, token, watching, HEAVY):
            draft.forbid(FightRefusal.NEEDS_COVER)
        actions = take_action(draft, token.id, Action.HIDE)
        # In a rehearsal the state's token has not moved, and the light at the end of its move may be unknown.
        return hiding.stealth_check(draft.state, draft.state.get(Token, token.id), actions, 1 if is_thin else HEAVY)


class Unhide(FighterCommand):
    type: Literal["unhide"] = "unhide"

    def run(self, draft: Draft) -> None:
        hiding.give_away(draft, self.actor(draft).id)


class Search(RolledAction):
    """Always possible, so that the button tells nothing."""

    type: Literal["search"] = "search"

    def begin(self, draft: Draft) -> Check:
        who, actions = self.actor(draft).id, 1
        if not house_of(draft.state).search_is_free:
            actions = take_action(draft, who, Action.SEARCH)
        elif turn := check_free(draft, who):
            if turn.searched:
                draft.forbid(FightRefusal.REPEATED)
            put_turn(draft, replace(turn, searched=True))
        return hiding.search_check(draft.state, who, actions)
