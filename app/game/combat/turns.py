"""Rounds, cards, Hold, and the start of a turn."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.seats import Side
from app.engine.state import State
from app.engine.steps import AfterRoll, PendingSteps, Prompt, Question, Step, step
from app.game.board.entities import Template, Token
from app.game.characters.editing import put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import announce, report, tell
from app.game.combat.checks import Check, spend_benny
from app.game.combat.contests import Contest, ContestResult
from app.game.combat.entities import Combatant, Fight, Turn, fight_around, turn_of
from app.game.combat.harm import bleeding_out
from app.game.combat.questions import questions_blocking, run_steps
from app.game.combat.wills import OFF_BALANCE
from app.rules import cards, derived, traits
from app.rules.sheet import Health, Sheet, a_turn_later
from app.rules.words import N_, Wording


class TurnMessage(LogMessage):
    ROUND = "Turning.ROUND", N_("Round {number}")
    JOKER = "Turning.JOKER", N_("{actor} is dealt a Joker.")
    HOLDS = "Turning.HOLDS", N_("{actor} goes on Hold.")
    INTERRUPTS = "Turning.INTERRUPTS", N_("{actor} tries to interrupt")
    STEPS_IN = "Turning.STEPS_IN", N_("{actor} acts now.")
    GOES_NEXT = "Turning.GOES_NEXT", N_("{actor} is too slow, and acts next.")
    RALLIES = "Turning.RALLIES", N_("{actor} tries to recover from Shaken")
    STILL_SHAKEN = "Turning.STILL_SHAKEN", N_("{actor} is still Shaken.")
    UNSHAKEN = "Turning.UNSHAKEN", N_("{actor} spends a Benny and is no longer Shaken.")


class RecoveryChoice(Wording):
    STAY_SHAKEN = N_("Stay Shaken")
    UNSHAKE = N_("Recover for a Benny")


def takes_turns(sheet: Sheet) -> bool:
    return sheet.health in (Health.FIT, Health.BLEEDING_OUT)


def fight_winners(state: State, fight: Fight) -> list[str]:
    """The whole of the last side standing, once it has no enemies left."""
    tokens = [state.get(Token, combatant.id) for combatant in fight.combatants]
    standing = {token.side for token in tokens if sheet_of(state, token.id).is_fit} - {Side.NEUTRAL}
    is_decided = len(standing) == 1 and any(token.side not in (*standing, Side.NEUTRAL) for token in tokens)
    return [token.id for token in tokens if is_decided and token.side in standing]


def dealt_in(draft: Draft, fight: Fight, combatant: Combatant) -> Fight:
    """With a new card for that fighter. One on Hold gets none, and has no other turn in the round."""
    state, deck, card = draft.state, list(fight.deck), None
    before = sheet_of(state, combatant.id)
    if house_of(state).action_cards and takes_turns(before) and not combatant.holding:
        card = cards.deal(before, deck, draft.dice.chance, {one.card for one in fight.combatants})
    if cards.is_joker(card):
        put_sheet(draft, combatant.id, before.with_effect(cards.JOKER))
        tell(draft, TurnMessage.JOKER, combatant.id)
    else:
        end_effect(draft, combatant.id, cards.JOKER.name)
    fight = replace(fight, deck=tuple(deck), reshuffle=fight.reshuffle or cards.is_joker(card))
    return fight.with_combatant(replace(combatant, card=card, acted=combatant.holding, searched=False, cuts_in=False))


def _next_round(draft: Draft, fight: Fight) -> Fight:
    deck = cards.FULL_DECK if fight.reshuffle else fight.deck
    fight = replace(fight, combatants=tuple(replace(combatant, card=None) for combatant in fight.combatants))
    fight = replace(
        fight, round=fight.round + 1, deck=deck, reshuffle=False, rounds_began=(*fight.rounds_began, draft.number)
    )
    announce(draft, TurnMessage.ROUND, fight.scene, number=fight.round)
    for combatant in fight.combatants:
        fight = dealt_in(draft, fight, combatant)
    return fight


def advance_turns(draft: Draft, fight_id: str) -> None:
    """Passes the turn on for as long as nobody can use it."""
    while _is_spent(draft.state, fight := draft.state.get(Fight, fight_id)):
        clear_templates(draft, fight.turn)
        fight = replace(fight, turn=None)
        able = [one for one in fight.in_order if takes_turns(sheet_of(draft.state, one.id)) and not one.holding]
        waiting = [one for one in able if not one.acted and fight.round]
        if late := [one for one in able if one.cuts_in]:
            _resume(draft, fight, late[0])
        elif fight.interrupted:
            draft.put(replace(fight, turn=fight.interrupted[-1], interrupted=fight.interrupted[:-1]))
        elif waiting:
            begin_turn(draft, fight, waiting[0])
        elif any(sheet_of(draft.state, one.id).is_fit for one in able):
            draft.put(_next_round(draft, fight))
        else:
            draft.put(fight)
            return


def clear_templates(draft: Draft, *ended: Turn | None) -> None:
    draft.remove(*(draft.state.find(Template, template) for turn in ended if turn for template in turn.templates))


def _is_spent(state: State, fight: Fight) -> bool:
    if any(pending.actor and fight.combatant(pending.actor) for pending in state.every(PendingSteps)):
        return False
    turn = fight.turn
    if turn is None or turn.over or not fight.combatant(turn.actor):
        return True
    return not sheet_of(state, turn.actor).is_fit and not questions_blocking(state, turn.actor)


def begin_turn(draft: Draft, fight: Fight, combatant: Combatant) -> None:
    """Whoever had the turn gets it back afterwards."""
    _resume(draft, fight, combatant)
    who, sheet = combatant.id, sheet_of(draft.state, combatant.id)
    if sheet.effects:
        put_sheet(draft, who, sheet := a_turn_later(sheet))
    if pending := questions_blocking(draft.state, who):
        # A question asked on the side may yet leave them Shaken.
        last = max(pending, key=lambda pending: (pending.order, pending.id))
        draft.put(replace(last, steps=(*last.steps, RollToRecover(who=who))))
    else:
        run_steps(draft, [RollToRecover(who=who)], who)


@step("Recover")
class RollToRecover(Step):
    """The roll that opens the turn of someone who is Bleeding Out or Shaken."""

    def run(self, draft: Draft) -> Iterator[Step]:
        who, sheet = self.who, sheet_of(draft.state, self.who)
        if turn_of(draft.state, who) is None:
            return
        if sheet.health is Health.BLEEDING_OUT:
            yield bleeding_out(draft.state, who)
        elif sheet.shaken and sheet.is_fit:
            attempt = derived.attempt(sheet, traits.SPIRIT, house_of(draft.state), traits.RECOVERY)
            yield Check(
                who=who, attempt=attempt, then=RecoveryResult(who=who), deed=TurnMessage.RALLIES.key, may_reroll=False
            )


def _resume(draft: Draft, fight: Fight, combatant: Combatant) -> None:
    fight = fight.with_combatant(replace(combatant, acted=True, holding=False, cuts_in=False))
    interrupted = (*fight.interrupted, fight.turn) if fight.turn else fight.interrupted
    draft.put(replace(fight, turn=Turn(combatant.id, searched=combatant.searched), interrupted=interrupted))
    end_effect(draft, combatant.id, OFF_BALANCE)


def interruption(state: State, who: str, foe: str) -> Check:
    attempt = derived.attempt(sheet_of(state, who), traits.AGILITY, house_of(state))
    challenge = Contest(
        who=who,
        attempt=attempt,
        foes=(foe,),
        resisted_with=traits.AGILITY,
        prize=InterruptResult(who=who),
        in_plain_view=True,
    )
    return challenge.begun(TurnMessage.INTERRUPTS)


@step("CutIn")
class InterruptResult(ContestResult):
    def run(self, draft: Draft) -> None:
        step_in(draft, self.who, at_once=self.successes > 0)


def step_in(draft: Draft, who: str, *, at_once: bool = True) -> None:
    if (fight := fight_around(draft.state, who)) and (combatant := fight.combatant(who)):
        tell(draft, TurnMessage.STEPS_IN if at_once else TurnMessage.GOES_NEXT, who)
        if at_once:
            _resume(draft, fight, combatant)
        else:
            draft.put(fight.with_combatant(replace(combatant, holding=False, cuts_in=True)))


@step("Rally")
class RecoveryResult(AfterRoll):
    def is_moot(self, state: State) -> bool:
        return not sheet_of(state, self.who).shaken

    def run(self, draft: Draft) -> Iterator[Step]:
        if self.roll.successes():
            put_sheet(draft, self.who, replace(sheet_of(draft.state, self.who), shaken=False))
        else:
            yield OfferUnshake(who=self.who)


@step("StillShaken")
class OfferUnshake(Prompt):
    def is_moot(self, state: State) -> bool:
        return not sheet_of(state, self.who).shaken

    def question(self, state: State) -> Question:
        sheet = sheet_of(state, self.who)
        can_pay = sheet.bennies > 0
        return Question(
            report(state, TurnMessage.STILL_SHAKEN, self.who),
            (RecoveryChoice.STAY_SHAKEN, *[RecoveryChoice.UNSHAKE] * can_pay),
        )

    def answered(self, draft: Draft, choice: Wording) -> None:
        if choice is RecoveryChoice.UNSHAKE:
            unshake(draft, self.who)


def unshake(draft: Draft, who: str) -> None:
    spend_benny(draft, who)
    put_sheet(draft, who, replace(sheet_of(draft.state, who), shaken=False))
    tell(draft, TurnMessage.UNSHAKEN, who)
