"""Granting Advances and spending their points."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command, ConfirmableCommand, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Name, OptionalName, Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.game.characters.bennies import heroes
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.entities import house_of
from app.game.characters.logs import publish, readers_now, report, tell
from app.game.characters.own_entries import own_features
from app.game.combat.entities import fight_around
from app.rules import advancement, names
from app.rules.catalogue.lookup import find_feature
from app.rules.catalogue.on_sheets import features_of, is_same_entry
from app.rules.editions.experience import with_xp
from app.rules.editions.requirements import detail_question, with_detail
from app.rules.editions.skills import skills_of
from app.rules.sheet import Feature, FeatureKind, named
from app.rules.traits import Rank
from app.rules.words import N_, Refusal, Wording


class AdvanceMessage(LogMessage):
    ADVANCES = "Advancing.ADVANCES", N_("{actor} gains an Advance.")
    BUYS = "Advancing.BUYS", N_("{actor} spends {number:# point|# points} on {term}.")
    BUYS_OFF = "advance.buys_off", N_("{actor} spends {number:# point|# points} to buy off {term}.")
    GAINS_XP = "advance.gains_xp", N_("{actor} gains {number} XP.")


class NoAdvance(Wording):
    NO_XP = N_("Adventure Edition has no XP. Grant an Advance instead.")
    IS_AN_EXTRA = N_("{name} is an Extra, and Extras gain no Advances.")


def grant_advance(draft: Draft, who: str) -> None:
    put_sheet(draft, who, advancement.advanced(own_character(draft, who).sheet, house_of(draft.state)))
    tell(draft, AdvanceMessage.ADVANCES, who)


class GrantAdvance(ConfirmableCommand):
    type: Literal["grant_advance"] = "grant_advance"
    character: Reference

    def run(self, draft: Draft) -> None:
        if not (character := own_character(draft, self.character)).sheet.wild_card:
            draft.warn(NoAdvance.IS_AN_EXTRA, name=character.name)
        grant_advance(draft, self.character)


class AwardXp(Command):
    """Every 5 XP are an Advance, and every 10 once Legendary."""

    type: Literal["award_xp"] = "award_xp"
    character: Reference = Field("", description="If left out, every player's living Wild Card.")
    xp: int = Field(ge=1, le=100)

    def run(self, draft: Draft) -> None:
        if (house := house_of(draft.state)).is_adventure:
            raise Refusal(NoAdvance.NO_XP)
        for one in [own_character(draft, self.character)] if self.character else heroes(draft.state):
            put_sheet(draft, one.id, sheet := with_xp(one.sheet, self.xp, house))
            publish(
                draft,
                report(draft.state, AdvanceMessage.GAINS_XP, one.id, number=self.xp),
                readers_now(draft.state, one.id),
            )
            for _ in range(sheet.ledger.advances - one.sheet.ledger.advances):
                tell(draft, AdvanceMessage.ADVANCES, one.id)


class Buy(RefereedCommand):
    type: Literal["buy"] = "buy"
    character: Reference
    name: Name = Field(
        description="A trait to raise or learn, an Edge, or in Adventure Edition a Hindrance to buy off."
    )
    detail: OptionalName = Field("", description="What an Edge names: the kind of Arcane Background, a weapon.")
    rank: Rank | None = Field(None, description="For the GM: buys an Edge of their own making, of this Rank.")

    def run(self, draft: Draft) -> None:
        character, house = own_character(draft, self.character), house_of(draft.state)
        own = own_features(draft.state, draft.seat)
        offers = advancement.offers(character.sheet, house, own)
        detail = self.detail
        name = names.meant(self.name, (*character.sheet.traits, *character.sheet.features), names.TRAITS)
        held = named(character.sheet.features, name)
        is_hindrance = held is not None and held.kind is FeatureKind.HINDRANCE
        if not (name in skills_of(house) or character.sheet.trait(name) or is_hindrance):
            edge = named(own, names.meant(name, own)) or find_feature(name, house.edition, FeatureKind.EDGE)
            if edge and any(is_same_entry(edge, one) for one in (*own, *features_of(house.edition))):
                name, detail = edge.name, detail or edge.detail
        offer = next((offer for offer in reversed(offers) if offer.thing.name == name), None)
        if offer is None and self.rank is not None and draft.is_gm and not named(character.sheet.features, name):
            offer = advancement.edge_offer(character.sheet, Feature(name, rank=self.rank), house)
        if offer is None:
            raise Refusal(Reason.NOT_FOUND)
        if detail and isinstance(offer.thing, Feature) and detail_question(offer.thing, house.edition):
            offer = replace(offer, thing=with_detail(offer.thing, offer.thing.level, detail))
        if offer.objection:
            draft.forbid(offer.objection, **offer.details)
        if fight_around(draft.state, character.id):
            draft.forbid(Reason.NOT_IN_A_FIGHT)
        draft.put(replace(character, sheet=advancement.bought(character.sheet, offer)))
        deed = AdvanceMessage.BUYS_OFF if offer.is_hindrance else AdvanceMessage.BUYS
        told = report(draft.state, deed, character.id, term=name, number=len(offer.points))
        publish(draft, told, (character.owner,) if character.owner else ())
