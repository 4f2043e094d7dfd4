"""Taking stairs to another scene, and fights that spread along them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.fields import Reference, References
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.state import State
from app.engine.steps import Step, step
from app.game.board.entities import Footing, LastMove, Scene, Stairs, StairsKind, Token, ViewedScene
from app.game.board.stairs import StairsRefusal, far_end, stairs_seen
from app.game.board.tokens import check_few_enough, own_tokens, send_to_scene
from app.game.characters.entities import sheet_of
from app.game.characters.logs import onlookers, publish, report, tell
from app.game.combat.attacks import Battlefield, OfferFreeAttack, may_react, true_battlefield
from app.game.combat.commands.base import FighterCommand
from app.game.combat.entities import Fight, Hiding, Turn, fight_around, fight_on, turn_of
from app.game.combat.height.messages import StairsMessage
from app.game.combat.height.upkeep import ground_under
from app.game.combat.moving import budget_objections, check_move, pay_for_move
from app.game.combat.questions import questions_blocking, run_steps
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import are_adjacent
from app.game.combat.spaces import gets_free_attack
from app.game.combat.strikes.withdrawing import denies_every_attack, withdrawal_from
from app.game.combat.turn_state import put_turn
from app.rules.attack.choices import Use
from app.rules.conditions import may_move
from app.rules.monsters.movement import is_underground
from app.rules.words import Refusal
from app.vision.knowledge import Knowledge, knowledge_for, viewed_scene
from app.vision.preparing import Preparation

PACE = {StairsKind.STAIRS: 2, StairsKind.LADDER: 4}
"""What taking them costs in a fight."""
_GOING = {
    (StairsKind.STAIRS, True): StairsMessage.GOES_UP,
    (StairsKind.STAIRS, False): StairsMessage.GOES_DOWN,
    (StairsKind.LADDER, True): StairsMessage.CLIMBS_UP,
    (StairsKind.LADDER, False): StairsMessage.CLIMBS_DOWN,
}


def stairs_beside(state: State, known: Knowledge, token: Token) -> list[Stairs]:
    """As far as the seat knows, with those that the token stands on first."""
    if not (seen := stairs_seen(state, known)):
        return []
    layout = known.known_map.layout
    near = (one for one in seen if are_adjacent(layout, token.square, layout.on_ground(one.square)))
    return sorted(near, key=lambda one: one.cell not in token.square.cells)


class TakeStairs(FighterCommand):
    """Stairs or a ladder that the token is on or beside. In a fight it costs Pace, and is withdrawing."""

    type: Literal["take_stairs"] = "take_stairs"
    stairs: Reference = Field(description="The near end, so that a repeat doesn't lead back.")

    def begin(self, draft: Draft) -> tuple[Stairs, Turn | None]:
        """Checks and pays, on what the seat knows. Gives the near end, and the turn that paid."""
        state, token, known = draft.state, self.actor(draft), knowledge_for(draft)
        near = stairs_beside(state, known, token) if token.scene == known.scene.id else []
        if (stairs := next((one for one in near if one.id == self.stairs), None)) is None:
            raise Refusal(StairsRefusal.NO_STAIRS_HERE)
        objections = []
        if turn := turn_of(state, token.id):
            objections = list(budget_objections(state, turn, PACE[stairs.kind]))
            foes = _left_behind(Battlefield(state, known.known_map.layout, known.tokens), token, turn)
            if foes and not denies_every_attack(state, token.id, len(foes)):
                objections.append(Refusal(FightRefusal.PROVOKES))
        if state.find(Hiding, token.id):
            objections.append(Refusal(FightRefusal.LOSES_HIDING))
        if turn := check_move(draft, token.id, objections):
            pay_for_move(draft, turn, PACE[stairs.kind], turn.going.diagonals)
        return stairs, turn_of(draft.state, token.id) if turn else None

    def run(self, draft: Draft) -> None:
        token, (stairs, turn) = self.actor(draft), self.begin(draft)
        if not fight_around(draft.state, token.id) and questions_blocking(draft.state, token.id):
            raise Refusal(Reason.WAITING)
        field = true_battlefield(draft.state, token)
        if not are_adjacent(field.layout, token.square, field.layout.on_ground(stairs.square)):
            raise Refusal(StairsRefusal.NO_STAIRS_HERE)
        if far_end(draft.state, stairs) is None:
            raise Refusal(StairsRefusal.LEADS_NOWHERE)
        foes = _left_behind(field, token, turn) if turn else []
        if turn and foes:
            put_turn(draft, replace(turn, provoked=(*turn.provoked, *foes)))
        going = ChangeLevel(
            who=token.id, stairs=stairs.id, seat=draft.seat.id, is_in_turn=bool(turn), provoked=bool(foes)
        )
        run_steps(draft, [*withdrawal_from(draft.state, token.id, foes), going], token.id)


def _left_behind(field: Battlefield, token: Token, turn: Turn) -> list[str]:
    if field.state.find(Hiding, token.id) or is_underground(sheet_of(field.state, token.id)):
        return []
    foes = sorted(field.threats_to(token), key=lambda foe: foe.cell)
    return [foe.id for foe in foes if gets_free_attack(field.state, foe.id, turn)]


@step("stairs.change_level")
class ChangeLevel(Step):
    stairs: Id
    seat: Id
    """Whose page follows, whoever answers the questions on the way."""
    is_in_turn: bool
    provoked: bool

    def run(self, draft: Draft) -> Iterator[Step]:
        state, token, near = draft.state, draft.state.find(Token, self.who), draft.state.find(Stairs, self.stairs)
        sheet, far = sheet_of(state, self.who), far_end(state, near) if near else None
        # While a free attack was being settled, the token may have fallen, or the GM may have changed things.
        if not (token and near and far and token.scene == near.scene):
            return
        if self.provoked and not (sheet.is_fit and may_move(sheet)):
            return
        arrived = _go(draft, token, near, far)
        if draft.state.find(Seat, self.seat):
            draft.put(ViewedScene(id=self.seat, scene=far.scene))
        if self.is_in_turn:
            for foe in sorted(true_battlefield(draft.state, arrived).threats_to(arrived), key=lambda foe: foe.cell):
                if may_react(draft.state, foe.id, self.who, Use.FIRST_STRIKE):
                    yield OfferFreeAttack(who=foe.id, victim=self.who, use=Use.FIRST_STRIKE)


def _go(draft: Draft, token: Token, near: Stairs, far: Stairs) -> Token:
    """Those who see it leave aren't told where to, nor those who see it arrive where from."""
    saw_it_go = () if near.hidden else onlookers(draft.state, token.id)
    if not near.hidden:
        tell(draft, _GOING[near.kind, near.up], token.id)
    draft.remove(
        draft.state.find(Hiding, token.id), *(one for one in draft.state.every(LastMove) if one.token == token.id)
    )
    # The cells of a walk earlier in this change mean nothing on the other level.
    draft.walk = None
    fight = fight_around(draft.state, token.id)
    send_to_scene(draft, [token], draft.state.get(Scene, far.scene), far.cell)
    arrived = draft.state.get(Token, token.id)
    draft.put(arrived := replace(arrived, height=ground_under(draft.state, arrived), footing=Footing.GROUND))
    if token.owner:
        draft.remove(draft.state.find(Preparation, far.scene))
        _let_play_follow(draft, near.scene, far.scene)
    if fight and not fight_on(draft.state, far.scene):
        _spread(draft, fight, far.scene)
    if not far.hidden and (others := tuple(one for one in onlookers(draft.state, token.id) if one not in saw_it_go)):
        publish(draft, report(draft.state, StairsMessage.ARRIVES, token.id), others)
    return arrived


def _let_play_follow(draft: Draft, left: str, reached: str) -> None:
    """The scene in play, and the spectators with it, go with the last of the players' tokens."""
    state = draft.state
    if state.settings.scene == left and not any(token.owner for token in state.by_id(Token, left).values()):
        draft.put(replace(state.settings, scene=reached))


def _spread(draft: Draft, fight: Fight, scene: str) -> None:
    draft.put(replace(fight, levels=(*fight.levels, scene)))


class SendByStairs(Command):
    """From anywhere on the stairs' scene, at no cost and with no free attacks. The GM's page goes with them."""

    type: Literal["send_by_stairs"] = "send_by_stairs"
    tokens: References
    stairs: Reference

    def run(self, draft: Draft) -> None:
        check_few_enough(self.tokens)
        near, tokens = draft.state.get(Stairs, self.stairs), own_tokens(draft, self.tokens)
        if any(token.scene != near.scene for token in tokens):
            raise Refusal(StairsRefusal.NO_STAIRS_HERE)
        if (far := far_end(draft.state, near)) is None:
            raise Refusal(StairsRefusal.LEADS_NOWHERE)
        for token in tokens:
            _go(draft, token, near, far)
        draft.put(ViewedScene(id=draft.seat.id, scene=far.scene))


def fight_beyond(state: State, scene: str) -> Fight | None:
    """A fight that this scene's stairs lead to, if it has none of its own."""
    ends = (far_end(state, one) for one in sorted(state.by_id(Stairs, scene).values(), key=lambda one: one.cell))
    fights = (fight_on(state, end.scene) for end in ends if end)
    found = next(filter(None, fights), None)
    return found if found and not fight_on(state, scene) else None


class ExtendFight(Command):
    """The scene that the GM is looking at becomes part of the fight that its stairs lead to."""

    type: Literal["extend_fight"] = "extend_fight"

    def run(self, draft: Draft) -> None:
        scene = viewed_scene(draft).id
        if (fight := fight_beyond(draft.state, scene)) is None:
            raise Refusal(FightRefusal.FIGHT_IS_ON if fight_on(draft.state, scene) else StairsRefusal.NO_FIGHT_BEYOND)
        _spread(draft, fight, scene)
