"""Forming a group, and rolling for it as one."""

from dataclasses import replace
from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Name, References
from app.engine.refusals import Reason
from app.engine.reports import LogMessage
from app.game.board.tokens import check_few_enough, own_tokens
from app.game.characters.editing import put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.checks import Check
from app.game.combat.entities import fight_around
from app.game.combat.questions import questions_blocking, run_steps
from app.game.combat.refusals import FightRefusal
from app.rules import cards, derived, names
from app.rules.attack import RULING
from app.rules.dice import WILD_DIE, Modifier, total_of
from app.rules.figures.edges import GROUP_WILD_DIE
from app.rules.words import N_, Refusal, Wording


class GroupMessage(LogMessage):
    ROLLS = "group.rolls", N_("{actor} rolls {term} for the whole group")


class GroupRefusal(Wording):
    EXTRAS_ONLY = N_("Only Extras form a group.")


def _extras(draft: Draft, tokens: list[str]) -> list[str]:
    check_few_enough(tokens)
    chosen = [token.id for token in own_tokens(draft, tokens)]
    if not chosen or any(sheet_of(draft.state, one).wild_card for one in chosen):
        raise Refusal(GroupRefusal.EXTRAS_ONLY)
    return chosen


class FormGroup(Command):
    """These Extras leave their groups and form a new one, on the first one's card. One alone acts alone."""

    type: Literal["form_group"] = "form_group"
    tokens: References

    def run(self, draft: Draft) -> None:
        chosen = _extras(draft, self.tokens)
        fight = fight_around(draft.state, chosen[0])
        members = [one for key in chosen if fight and (one := fight.combatant(key))]
        if fight is None or len(members) < len(chosen):
            raise Refusal(FightRefusal.NO_FIGHT)
        group, card = draft.new_id() if len(members) > 1 else "", members[0].card
        for member in members:
            fight = fight.with_combatant(replace(member, group=group, card=card))
            if cards.is_joker(card):
                put_sheet(draft, member.id, sheet_of(draft.state, member.id).with_effect(cards.JOKER))
            else:
                end_effect(draft, member.id, cards.JOKER.name)
        draft.put(fight)


class RollForGroup(Command):
    """One trait die and a Wild Die stand for them all. The die and modifiers are those of the middle one of them."""

    for_players = True
    type: Literal["roll_for_group"] = "roll_for_group"
    tokens: References
    trait: Name
    modifier: Adjustment = 0
    secret: bool = False

    def run(self, draft: Draft) -> None:
        state, chosen = draft.state, _extras(draft, self.tokens)
        if any(pending.prompt.who == one for one in chosen for pending in questions_blocking(state, one)):
            raise Refusal(Reason.WAITING)
        trait = names.meant(self.trait, sheet_of(state, chosen[0]).traits, names.TRAITS)
        attempts = {one: derived.attempt(sheet_of(state, one), trait, house_of(state)) for one in chosen}
        ranked = sorted(chosen, key=lambda one: attempts[one].sides / 2 + total_of(attempts[one].modifiers))
        who = ranked[(len(ranked) - 1) // 2]
        attempt = replace(attempts[who], wild_die=WILD_DIE + sheet_of(state, who).figure(GROUP_WILD_DIE))
        check = Check(
            who=who,
            attempt=attempt.with_modifiers(Modifier(RULING if draft.is_gm else "", self.modifier)),
            deed=GroupMessage.ROLLS.key,
            witnesses=(draft.seat.id,) if self.secret else None,
        )
        run_steps(draft, [check])
