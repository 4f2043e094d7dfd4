"""What Edges make of action cards: a Tactician's spare ones, and a low card's time to think."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.steps import AfterRoll, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import publish, readers_now, report
from app.game.combat.checks import Check
from app.game.combat.entities import Combatant, Fight, fight_around
from app.game.combat.questions import run_steps
from app.rules import cards, derived
from app.rules.catalogue.edges import BATTLE_LORE
from app.rules.figures.conditions import WITH_A_SKILL
from app.rules.figures.edges import CARDS_TO_GIVE, LOW_CARD_RELIEF, PENALTY_RELIEF, ROLLS_FOR_CARDS
from app.rules.sheet import Bonus, Effect, Sheet
from app.rules.words import N_

_MOST_SPARE_CARDS = 10


class TacticsMessage(LogMessage):
    PLANS = "tactics.plans", N_("{actor} plans the fight")
    HOLDS_CARDS = "tactics.holds_cards", N_("{actor} has cards to give, on their sheet: {term}")
    GIVES_CARD = "tactics.gives_card", N_("{actor} gives {other} a card: {term}")


def _deal_spare_cards(draft: Draft, who: str, count: int) -> None:
    if not (fight := fight_around(draft.state, who)) or not (combatant := fight.combatant(who)):
        return
    deck, spare = list(fight.deck), list[int]()
    held = {card for one in fight.combatants for card in (one.card, *one.spare_cards)}
    for _ in range(min(count, _MOST_SPARE_CARDS)):
        spare.append(cards.deal(Sheet(), deck, draft.dice.chance, {*held, *spare}))
    fight = replace(fight, deck=tuple(deck), reshuffle=fight.reshuffle or any(map(cards.is_joker, spare)))
    draft.put(fight.with_combatant(replace(combatant, spare_cards=tuple(sorted(spare, reverse=True)))))
    if spare:
        told = report(draft.state, TacticsMessage.HOLDS_CARDS, who, term=" ".join(map(cards.card_name, spare)))
        publish(draft, told, readers_now(draft.state, who))


@step("tactics.result")
class TacticsResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        _deal_spare_cards(draft, self.who, self.roll.successes())


def deal_to_tacticians(draft: Draft, fight: Fight) -> None:
    """As a round begins."""
    house = house_of(draft.state)
    for one in fight.combatants if house.action_cards and not fight.by_sides else ():
        sheet = sheet_of(draft.state, one.id)
        if (count := sheet.figure(CARDS_TO_GIVE)) > 0:
            _deal_spare_cards(draft, one.id, count * sheet.is_fit)
        elif fight.round == 1 and sheet.is_fit and sheet.figure(ROLLS_FOR_CARDS) > 0:
            attempt, then = derived.attempt(sheet, BATTLE_LORE, house), TacticsResult(who=one.id)
            check = Check(who=one.id, attempt=attempt, then=then, enough=None, deed=TacticsMessage.PLANS.key)
            run_steps(draft, [check], one.id)


def use_low_card(draft: Draft, combatant: Combatant) -> None:
    """As a turn begins. The first roll that it helps uses it up."""
    sheet = sheet_of(draft.state, combatant.id)
    for source in sheet.bonuses_to(LOW_CARD_RELIEF) if cards.is_low(combatant.card) else ():
        relief = Bonus(PENALTY_RELIEF, source.value, (WITH_A_SKILL,))
        sheet = sheet.with_effect(Effect(source.label, (relief,), turns=0, to_turn_end=True))
        put_sheet(draft, combatant.id, sheet)
