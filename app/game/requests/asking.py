"""The GM asks for rolls, and begins a dramatic task or a chase."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Name, OptionalName, Reference, References, blank_as_none
from app.engine.refusals import Reason
from app.engine.state import Result, State
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, character_of, house_of, sheet_of
from app.game.characters.logs import publish, report
from app.game.combat.actions import check_referee
from app.game.combat.conditions.fear import FEAR
from app.game.requests.chases import lay_track
from app.game.requests.entities import (
    MOST_PARTICIPANTS,
    MOST_REQUESTS,
    Participant,
    RequestKind,
    RollRequest,
    Secrecy,
    awaited,
    is_finished,
    present,
)
from app.game.requests.messages import RequestMessage, RequestRefusal
from app.game.requests.rolling import is_deciding, roll_due, trait_for
from app.game.requests.rounds import drop_jokers, next_round
from app.rules import names, traits
from app.rules.conditions.support import after_rolling
from app.rules.editions import chases
from app.rules.editions.dramatic_tasks import task_sizes, usual_task_modifier
from app.rules.editions.skills import skill_rolled
from app.rules.sheet import Health
from app.rules.words import Refusal

OptionalCount = Annotated[Annotated[int, Field(ge=1, le=99)] | None, BeforeValidator(blank_as_none)]


def players_characters(state: State) -> list[Character]:
    """The living ones, with or without a token or a sheet."""
    things: list[Character | Token] = [*state.every(Character), *state.every(Token)]
    owned = (character_of(state, who) for who in {one.id for one in things if one.owner})
    return sorted((one for one in owned if one.sheet.health is not Health.DEAD), key=lambda one: (one.name, one.id))


def _chosen(state: State, ids: list[str]) -> list[str]:
    return [character_of(state, who).id for who in dict.fromkeys(ids)]


def named_trait(state: State, typed: str, ids: list[str]) -> str:
    return names.meant(typed, [trait for who in ids for trait in sheet_of(state, who).traits], names.TRAITS)


def tell_asked(draft: Draft, request: RollRequest, who: str) -> None:
    """Only their player, who may find it on coming back. The rest of the table has the card."""
    if owner := character_of(draft.state, who).owner:
        term = FEAR if request.kind is RequestKind.FEAR else request.trait_of(who)
        publish(draft, report(draft.state, RequestMessage.ASKED, who, term=term), (owner,))


def put_away(draft: Draft, request: RollRequest) -> None:
    """With it go any Joker, and Support that was never used."""
    if not request.ending:
        drop_jokers(draft, request)
    for one in present(draft.state, request) if request.helpers else ():
        sheet = sheet_of(draft.state, one.id)
        trait = skill_rolled(sheet, trait_for(draft.state, request, one.id), house_of(draft.state))
        if (unsupported := after_rolling(sheet, trait)) is not sheet:
            put_sheet(draft, one.id, unsupported)
    draft.remove(request)


def put_away_finished(draft: Draft) -> None:
    """Secret ones stay until the GM closes them."""
    for request in list(draft.state.every(RollRequest)):
        if request.secrecy is Secrecy.OPEN and is_finished(draft.state, request):
            put_away(draft, request)


def _open(draft: Draft, request: RollRequest) -> None:
    """An open request clears away the open ones that are finished. A secret one would betray itself by that."""
    check_referee(draft.state)
    if not request.participants:
        raise Refusal(RequestRefusal.NOBODY_TO_ASK)
    if len(request.participants) > MOST_PARTICIPANTS:
        raise Refusal(Reason.TOO_MANY, limit=MOST_PARTICIPANTS)
    if request.secrecy is Secrecy.OPEN:
        put_away_finished(draft)
    draft.add(request, MOST_REQUESTS)


class _AskingCommand(Command):
    title: OptionalName = Field("", description="What it is for. Those who see the request read it.")
    characters: References = Field([], description="Characters or tokens.")
    everyone: bool = Field(False, description="Every player's Wild Card, besides `characters`.")

    def asked(self, state: State) -> list[str]:
        heroes = [one.id for one in players_characters(state) if one.sheet.wild_card] if self.everyone else []
        return _chosen(state, [*heroes, *self.characters])


class AskForRoll(_AskingCommand):
    """It waits for each player's `roll_request`. The GM's own characters roll at once, unless they have an opponent."""

    type: Literal["ask_roll"] = "ask_roll"
    kind: Literal["trait", "fear", "opposed"] = "trait"
    trait: Name = Field(traits.NOTICE, description="Not read for a Fear check.")
    modifier: Adjustment = Field(0, description="For a Fear check, 2 and −2 both mean −2.")
    secrecy: Secrecy = Field(Secrecy.OPEN, description="A Fear check shows by its effects, so it is never blind.")
    gore: bool = False
    supernatural: bool = False
    opponent: Reference = Field("", description="Rolls first, once, and each of the others resists.")
    opponent_trait: OptionalName = Field("", description="If left out, the same trait.")

    def run(self, draft: Draft) -> Result:
        state, asked = draft.state, self.asked(draft.state)
        request = RollRequest(
            id=draft.new_id(),
            kind=RequestKind(self.kind),
            order=draft.number,
            title=self.title,
            trait=named_trait(state, self.trait, asked),
            modifier=self.modifier,
            secrecy=self.secrecy,
        )
        if request.kind is RequestKind.FEAR:
            secrecy = Secrecy.PRIVATE if self.secrecy is Secrecy.BLIND else self.secrecy
            request = replace(request, trait=traits.SPIRIT, modifier=-abs(self.modifier), secrecy=secrecy)
            request = replace(request, gore=self.gore, supernatural=self.supernatural)
        elif request.kind is RequestKind.OPPOSED:
            if not self.opponent or len(asked := _chosen(state, [self.opponent, *asked])) < 2:
                raise Refusal(RequestRefusal.NO_OPPONENT)
            trait = named_trait(state, self.opponent_trait or self.trait, asked[:1])
            request = replace(request, opponent=self.opponent, opponent_trait=trait)
        _open(draft, request := replace(request, participants=tuple(map(Participant, asked))))
        for who in asked:
            tell_asked(draft, request, who)
        for one in awaited(draft.state, request):
            if not character_of(state, one.id).owner and not is_deciding(state, request, one.id):
                roll_due(draft, draft.state.get(RollRequest, request.id), one)
        return {"request": request.id}


class StartDramaticTask(_AskingCommand):
    """Figures that are left out are the edition's usual ones."""

    type: Literal["start_task"] = "start_task"
    trait: Name
    modifier: Adjustment | None = None
    needed: OptionalCount = None
    rounds: OptionalCount = None

    def run(self, draft: Draft) -> Result:
        house, asked = house_of(draft.state), self.asked(draft.state)
        usual = task_sizes(house)[0]
        request = RollRequest(
            id=draft.new_id(),
            kind=RequestKind.TASK,
            order=draft.number,
            title=self.title,
            trait=named_trait(draft.state, self.trait, asked),
            modifier=usual_task_modifier(house) if self.modifier is None else self.modifier,
            participants=tuple(map(Participant, asked)),
            needed=self.needed or usual.needed,
            rounds=self.rounds or usual.rounds,
        )
        _open(draft, request)
        next_round(draft, request.id)
        return {"request": request.id}


class StartChase(Command):
    """On foot, by the table's edition. Everyone at the table is shown who takes part."""

    type: Literal["start_chase"] = "start_chase"
    title: OptionalName = ""
    quarry: References = Field([], description="Those who flee.")
    pursuers: References = []  # noqa: RUF012 (pydantic copies it)
    trait: OptionalName = Field("", description="If left out, Agility in Deluxe and Athletics in Adventure Edition.")
    modifier: Adjustment = 0
    rounds: OptionalCount = Field(None, description="If left out, 5 in Deluxe and no limit in Adventure Edition.")
    lead: int = Field(2, ge=0, lt=chases.TRACK_LENGTH, description="In Adventure Edition, the quarry's, in cards.")

    def run(self, draft: Draft) -> Result:
        house = house_of(draft.state)
        quarry, pursuers = _chosen(draft.state, self.quarry), _chosen(draft.state, self.pursuers)
        if not quarry or not pursuers or set(quarry) & set(pursuers):
            raise Refusal(RequestRefusal.NEEDS_TWO_SIDES)
        ahead = (Participant(who, is_quarry=True, place=self.lead * house.is_adventure) for who in quarry)
        request = RollRequest(
            id=draft.new_id(),
            kind=RequestKind.CHASE,
            order=draft.number,
            title=self.title,
            trait=named_trait(draft.state, self.trait or chases.chase_trait(house), quarry + pursuers),
            modifier=self.modifier,
            participants=(*ahead, *map(Participant, pursuers)),
            rounds=self.rounds or (0 if house.is_adventure else chases.DELUXE_ROUNDS),
        )
        _open(draft, request)
        lay_track(draft, request.id, chases.TRACK_LENGTH * house.is_adventure)
        next_round(draft, request.id)
        return {"request": request.id}
