"""Using an Edge from the sheet: giving a Benny or a card, inspiring followers, and picking up a skill."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Name, Reference
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.engine.steps import AfterRoll, step
from app.game.characters.bennies import gain_benny, spend_benny
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import Character, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.actions import take_action
from app.game.combat.checks import Check
from app.game.combat.edges.allies import benny_takers, card_takers
from app.game.combat.edges.cards import TacticsMessage
from app.game.combat.edges.leadership import followers_of
from app.game.combat.entities import Action, fight_around
from app.game.combat.questions import run_steps
from app.game.combat.refusals import FightRefusal
from app.rules import cards, derived, names, traits
from app.rules.cards import Card
from app.rules.catalogue.edges import BATTLE
from app.rules.editions.skills import skill_rolled
from app.rules.figures.edges import BORROWED_DIE, INSPIRES, PICKS_UP_SKILLS
from app.rules.movement import multi_action
from app.rules.sheet import Bonus, Effect
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import knowledge_for


class EdgeMessage(LogMessage):
    SHARES_BENNY = "edges.shares_benny", N_("{actor} gives {other} a Benny.")
    INSPIRES = "edges.inspires", N_("{actor} inspires their followers · {term}")
    STUDIES = "edges.studies", N_("{actor} tries to pick up a skill · {term}")


class EdgeRefusal(Wording):
    LACKS_THE_EDGE = N_("Nothing on the sheet allows that.")
    NO_BENNY_TO_GIVE = N_("There is no Benny to give.")
    CANNOT_TAKE_BENNY = N_("None of the giver's Edges lets a Benny go to them.")
    CANNOT_TAKE_CARD = N_("A card goes to a follower within reach who has yet to act.")
    ALREADY_TRAINED = N_("The character already has that skill.")


class ShareBenny(RefereedCommand):
    """With Common Bond, Natural Leader or Beast Bond."""

    type: Literal["share_benny"] = "share_benny"
    character: Reference
    to: Reference

    def run(self, draft: Draft) -> None:
        giver = own_character(draft, self.character)
        if all(one.id != self.to for one in benny_takers(draft.state, knowledge_for(draft), giver.id)):
            raise Refusal(EdgeRefusal.CANNOT_TAKE_BENNY)
        if not giver.sheet.bennies:
            raise Refusal(EdgeRefusal.NO_BENNY_TO_GIVE)
        spend_benny(draft, giver.id)
        gain_benny(draft, self.to)
        tell(draft, EdgeMessage.SHARES_BENNY, giver.id, self.to)


class GiveCard(RefereedCommand):
    """One of a Tactician's spare cards takes the place of a follower's, and so of their group's."""

    type: Literal["give_card"] = "give_card"
    character: Reference
    to: Reference
    card: Card | None = Field(None, description="From 0 to 53, the higher acting first. If left out, the best.")

    def run(self, draft: Draft) -> None:
        who = own_character(draft, self.character).id
        fight, takers = fight_around(draft.state, who), card_takers(draft.state, knowledge_for(draft), who)
        giver, taker = (fight.combatant(who), fight.combatant(self.to)) if fight else (None, None)
        if not (fight and giver and taker and any(one.id == self.to for one in takers)):
            raise Refusal(EdgeRefusal.CANNOT_TAKE_CARD)
        card = max(giver.spare_cards) if self.card is None else self.card
        if card not in giver.spare_cards:
            raise Refusal(Reason.NOT_FOUND)
        giver = replace(giver, spare_cards=tuple(other for other in giver.spare_cards if other != card))
        group = [one for one in fight.group_of(taker.id) if one.card is not None]
        fight = fight.with_combatant(giver)
        for one in group:
            fight = fight.with_combatant(replace(one, card=card))
            end_effect(draft, one.id, cards.JOKER.name)
            if cards.is_joker(card):
                put_sheet(draft, one.id, sheet_of(draft.state, one.id).with_effect(cards.JOKER))
        draft.put(fight)
        tell(draft, TacticsMessage.GIVES_CARD, who, self.to, cards.card_name(card))


def _edge_with(character: Character, knack: str) -> str:
    if (source := next(character.sheet.bonuses_to(knack), None)) is None:
        raise Refusal(EdgeRefusal.LACKS_THE_EDGE)
    return source.label


def _roll_as_action(
    draft: Draft, character: Character, trait: str, then: AfterRoll, deed: EdgeMessage, term: str
) -> None:
    house, actions = house_of(draft.state), take_action(draft, character.id, Action.OTHER)
    attempt = derived.attempt(character.sheet, trait, house).with_modifiers(multi_action(actions, house))
    check = Check(who=character.id, attempt=attempt, then=then, enough=2, deed=deed.key, term=term)
    run_steps(draft, [check], character.id)


@step("edges.inspired")
class InspireResult(AfterRoll):
    edge: str
    trait: str

    def run(self, draft: Draft) -> None:
        value = -2 if self.roll.snake_eyes else min(2, self.roll.successes())
        effect = Effect(self.edge, (Bonus(self.trait, value),), turns=1, is_buff=value > 0, to_turn_end=True)
        fight = fight_around(draft.state, self.who)
        for follower in followers_of(draft.state, fight, self.who) if fight and value else ():
            put_sheet(draft, follower, sheet_of(draft.state, follower).with_effect(effect))


class Inspire(RefereedCommand):
    """An action: a Battle roll Supports one trait of every follower within reach, through their next turn."""

    type: Literal["inspire"] = "inspire"
    character: Reference
    trait: Name

    def run(self, draft: Draft) -> None:
        leader = own_character(draft, self.character)
        trait = names.meant(self.trait, leader.sheet.traits, names.TRAITS)
        then = InspireResult(who=leader.id, edge=_edge_with(leader, INSPIRES), trait=trait)
        if fight_around(draft.state, leader.id) is None:
            raise Refusal(FightRefusal.NO_FIGHT)
        _roll_as_action(draft, leader, BATTLE, then, EdgeMessage.INSPIRES, trait)


@step("edges.studied")
class PickUpResult(AfterRoll):
    edge: str
    skill: str

    def run(self, draft: Draft) -> None:
        """Whatever was picked up before is forgotten, even on a failure."""
        end_effect(draft, self.who, self.edge)
        if successes := self.roll.successes():
            effect = Effect(self.edge, (Bonus(BORROWED_DIE, 4 if successes == 1 else 6, (self.skill,)),))
            put_sheet(draft, self.who, sheet_of(draft.state, self.who).with_effect(effect))


class PickUpSkill(RefereedCommand):
    """An action: a Smarts roll lends a die in an untrained skill, until the next try or a fight's end."""

    type: Literal["pick_up_skill"] = "pick_up_skill"
    character: Reference
    trait: Name

    def run(self, draft: Draft) -> None:
        pupil = own_character(draft, self.character)
        skill = skill_rolled(
            pupil.sheet, names.meant(self.trait, pupil.sheet.traits, names.TRAITS), house_of(draft.state)
        )
        then = PickUpResult(who=pupil.id, edge=_edge_with(pupil, PICKS_UP_SKILLS), skill=skill)
        if pupil.sheet.trait(skill):
            raise Refusal(EdgeRefusal.ALREADY_TRAINED)
        _roll_as_action(draft, pupil, traits.SMARTS, then, EdgeMessage.STUDIES, skill)
