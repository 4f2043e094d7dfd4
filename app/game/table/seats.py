"""Players, co-GMs and their links."""

from dataclasses import replace
from typing import Literal

from app.engine import limits
from app.engine.commands import Command, ConfirmableCommand
from app.engine.draft import Draft
from app.engine.fields import Name, Reference
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat, Side
from app.engine.state import LinkChange, Result
from app.game.board.entities import LastMove, Region, Token
from app.game.board.losses import Loss, ask_first, named
from app.game.characters.builds import CharacterBuild
from app.game.characters.entities import Character
from app.rules.words import Refusal
from app.vision import explored, remembering
from app.vision.entities import Memory
from app.vision.viewpoints import Viewpoint


class AddSeat(Command):
    type: Literal["add_seat"] = "add_seat"
    name: Name
    side: Side = Side.PARTY
    role: Literal["player", "gm"] = "player"

    def run(self, draft: Draft) -> Result:
        seat = draft.add(Seat(id=draft.new_id(), name=self.name, role=Role(self.role), side=self.side), limits.SEATS)
        draft.links.append(LinkChange(seat.id))
        if seat.role is Role.PLAYER:
            _join_side(draft, seat)
        return {"seat": seat.id}


class EditSeat(Command):
    type: Literal["edit_seat"] = "edit_seat"
    seat: Reference
    name: Name | None = None
    side: Side | None = None

    def run(self, draft: Draft) -> None:
        before = draft.state.get(Seat, self.seat)
        seat = self.applied_to(before, "name", "side")
        draft.put(seat)
        if seat.role is Role.PLAYER and seat.side is not before.side:
            draft.put(
                *(replace(token, side=seat.side) for token in _tokens_of(draft, seat) if token.side is before.side)
            )
            draft.apply(explored.copy_on_leaving(draft.state, seat.id))
            _join_side(draft, seat)


class RemoveSeat(ConfirmableCommand):
    type: Literal["remove_seat"] = "remove_seat"
    seat: Reference

    def run(self, draft: Draft) -> None:
        seat = draft.state.get(Seat, self.seat)
        if seat in draft.state.seats(Role.SPECTATOR) or seat == draft.seat:
            raise Refusal(Reason.SEAT_NEEDED)
        played = {token.name for token in _tokens_of(draft, seat)}
        played.update(one.name for one in draft.state.every(Character) if one.owner == seat.id)
        reason = Loss.REMOVES_SEAT if seat.name and seat.replay_until is None else Loss.ENDS_LINK
        ask_first(draft, reason, named(Loss.TOKENS_TO_GM, played), name=seat.name)
        draft.put(*(replace(token, owner=None) for token in _tokens_of(draft, seat)))
        draft.apply(explored.copy_on_leaving(draft.state, seat.id))
        draft.remove(seat, draft.state.find(LastMove, seat.id), *_memories_of(draft, seat))
        draft.remove(draft.state.find(CharacterBuild, seat.id))
        draft.links.append(LinkChange(seat.id, issue=False))


class ReissueLink(Command):
    undoable = False
    type: Literal["reissue_link"] = "reissue_link"
    seat: Reference

    def run(self, draft: Draft) -> Result:
        draft.links.append(LinkChange(draft.state.get(Seat, self.seat).id))
        return {"seat": self.seat}


class RevokeLink(Command):
    undoable = False
    type: Literal["revoke_link"] = "revoke_link"
    seat: Reference

    def run(self, draft: Draft) -> Result:
        if draft.state.get(Seat, self.seat) == draft.seat:
            raise Refusal(Reason.SEAT_NEEDED)
        draft.links.append(LinkChange(self.seat, issue=False))
        return {"seat": self.seat}


def _tokens_of(draft: Draft, seat: Seat) -> list[Token]:
    return [token for token in draft.state.every(Token) if token.owner == seat.id]


def _memories_of(draft: Draft, seat: Seat) -> list[Memory]:
    return [kept for kept in draft.state.every(Memory) if kept.viewpoint == seat.id]


def _join_side(draft: Draft, seat: Seat) -> None:
    viewpoint = Viewpoint(seat.side, seat.id)
    if draft.state.settings.shared_sight and not _memories_of(draft, seat):
        draft.apply(explored.share_with(draft.state, viewpoint))
    for region in list(draft.state.every(Region)):
        if region.revealed:
            for newcomer in (viewpoint, Viewpoint(seat.side)):
                draft.apply(remembering.remember_region(draft.state, region, newcomer))
