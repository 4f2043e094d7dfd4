"""Rounds, cards and sides, Hold, and the start of a turn."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.seats import Side
from app.engine.state import State
from app.engine.state_cache import cached
from app.engine.steps import AfterRoll, PendingSteps, Prompt, Question, Step, step
from app.game.board.entities import Template, Token
from app.game.characters.bennies import bennies_of, spend_benny
from app.game.characters.editing import put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import Character, exists, house_of, sheet_of
from app.game.characters.logs import announce, report, tell
from app.game.combat.bennies.cards import settle_cards
from app.game.combat.checks import Check
from app.game.combat.conditions.countdowns import take_tolls
from app.game.combat.conditions.stun import stun_recovery
from app.game.combat.contests import Contest, ContestResult
from app.game.combat.edges.cards import deal_to_tacticians, use_low_card
from app.game.combat.entities import Combatant, Fight, Hiding, Turn, fight_around, turn_of
from app.game.combat.harm import bleeding_out
from app.game.combat.monsters.each_turn import Constrict, SwarmOver, regenerate
from app.game.combat.powers.durations import powers_at_turn_start
from app.game.combat.questions import questions_blocking, run_steps
from app.game.combat.turn_state import has_turn_under_way
from app.game.combat.wills import OFF_BALANCE
from app.rules import cards, derived, traits
from app.rules.conditions import is_stunned
from app.rules.figures.conditions import NO_RECOVERY
from app.rules.house import House
from app.rules.sheet import Health, Sheet, a_turn_later, after_its_turn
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


def takes_turns(sheet: Sheet, house: House) -> bool:
    return sheet.is_fit or (sheet.health is Health.BLEEDING_OUT and not house.bleeding_opens_rounds)


def is_dealt_cards(sheet: Sheet, house: House) -> bool:
    """In Adventure Edition a fallen Wild Card still is, and acts on the card if brought round in time."""
    return takes_turns(sheet, house) or (
        house.is_adventure and sheet.wild_card and sheet.health is Health.INCAPACITATED
    )


def fight_winners(state: State, fight: Fight) -> list[str]:
    """The whole of the last side standing, once it has no enemies left."""
    tokens: list[Token] = []
    standing: set[Side] = set()
    for combatant in fight.combatants:
        tokens.append(token := state.get(Token, combatant.id))
        if token.side not in (*standing, Side.NEUTRAL) and sheet_of(state, token.id).is_fit:
            standing.add(token.side)
        if len(standing) > 1:
            return []
    is_decided = len(standing) == 1 and any(token.side not in (*standing, Side.NEUTRAL) for token in tokens)
    return [token.id for token in tokens if is_decided and token.side in standing]


def standing(state: State, fight: Fight, *, hostile: bool) -> list[Combatant]:
    """Of one side, where sides alternate."""
    side = (one for one in fight.combatants if one.hostile == hostile)
    return [one for one in side if exists(state, one.id) and sheet_of(state, one.id).is_fit]


def is_decided(state: State, fight: Fight) -> bool:
    """A fight on a line ends by itself. On a scene more may be waiting, so the GM ends it."""
    return fight.scene is None and not all(standing(state, fight, hostile=hostile) for hostile in (False, True))


def is_waiting(state: State, fight: Fight) -> bool:
    return any(pending.actor and fight.combatant(pending.actor) for pending in state.every(PendingSteps))


def dealt_in(draft: Draft, fight: Fight, combatant: Combatant) -> Fight:
    """With a new card for that fighter. One on Hold gets none, and has no other turn in the round."""
    state, deck, card = draft.state, list(fight.deck), None
    before = sheet_of(state, combatant.id)
    if (
        house_of(state).action_cards
        and not fight.by_sides
        and is_dealt_cards(before, house_of(state))
        and not combatant.holding
    ):
        card = _groups_card(fight, combatant)
        if card is None:
            card = cards.deal(before, deck, draft.dice.chance, {one.card for one in fight.combatants})
    if cards.is_joker(card):
        put_sheet(draft, combatant.id, before.with_effect(cards.JOKER))
        tell(draft, TurnMessage.JOKER, combatant.id)
    else:
        end_effect(draft, combatant.id, cards.JOKER.name)
    fight = replace(fight, deck=tuple(deck), reshuffle=fight.reshuffle or cards.is_joker(card))
    return fight.with_combatant(replace(combatant, card=card, acted=combatant.holding, searched=False, cuts_in=False))


def _groups_card(fight: Fight, combatant: Combatant) -> cards.Card | None:
    others = (one for one in fight.group_of(combatant.id) if one.id != combatant.id)
    return next((one.card for one in others if one.card is not None), None)


def _next_round(draft: Draft, fight: Fight) -> Fight:
    spare = {card for one in fight.combatants for card in one.spare_cards}
    deck = tuple(card for card in cards.FULL_DECK if card not in spare) if fight.reshuffle else fight.deck
    fight = replace(fight, combatants=tuple(replace(combatant, card=None) for combatant in fight.combatants))
    fight = replace(
        fight,
        round=fight.round + 1,
        deck=deck,
        reshuffle=False,
        rounds_began=(*fight.rounds_began, draft.number) if fight.scene else (),
        hostile_turn=fight.hostile_turn != (fight.by_sides and fight.round > 0),
    )
    if fight.scene and not fight.by_sides:
        announce(draft, TurnMessage.ROUND, *fight.scenes, number=fight.round)
    for combatant in fight.combatants:
        fight = dealt_in(draft, fight, combatant)
    return fight


def advance_turns(draft: Draft, fight_id: str) -> None:
    """Passes the turn on for as long as nobody can use it."""
    while not is_waiting(draft.state, fight := draft.state.get(Fight, fight_id)):
        settle_cards(draft, fight_id)
        fight = draft.state.get(Fight, fight_id)
        if spent := [turn for turn in fight.turns if _is_spent(draft.state, turn)]:
            clear_templates(draft, *spent)
            draft.put(fight := replace(fight, turns=tuple(turn for turn in fight.turns if turn not in spent)))
            for turn in spent:
                run_steps(draft, [SwarmOver(who=turn.actor)], turn.actor)
            if is_waiting(draft.state, fight):
                return
        _end_lapsed_effects(draft, fight)
        if is_decided(draft.state, fight) or not _open_turns(draft, fight):
            return


def _end_lapsed_effects(draft: Draft, fight: Fight) -> None:
    """Those that last to the end of a turn."""
    lapsed = _bearers_of_lapsed_effects(draft.state)
    for one in fight.combatants if lapsed else ():
        if one.id in lapsed and not has_turn_under_way(fight, one.id):
            put_sheet(draft, one.id, after_its_turn(sheet_of(draft.state, one.id)))


@cached()
def _bearers_of_lapsed_effects(state: State) -> set[str]:
    return {one.id for one in state.by_id(Character).values() for effect in one.sheet.effects if effect.turns == 0}


def _open_turns(draft: Draft, fight: Fight) -> bool:
    """Opens the next turns or the next round. False if it is not yet time, or nobody can act."""
    joins = _joins_open_turns(fight)
    if together := _able(draft.state, (one for one in fight.in_order if fight.round and not one.acted and joins(one))):
        begin_turn(draft, fight, together[0])
        return True
    return not fight.turns and _open_first_turn(draft, fight)


def _able(state: State, combatants: Iterable[Combatant]) -> list[Combatant]:
    house = house_of(state)
    return [one for one in combatants if not one.holding and takes_turns(sheet_of(state, one.id), house)]


def _open_first_turn(draft: Draft, fight: Fight) -> bool:
    """When no turn is open."""
    house, able = house_of(draft.state), _able(draft.state, fight.in_order)
    waiting = [one for one in able if not one.acted and fight.round]
    if late := [one for one in able if one.cuts_in]:
        _resume(draft, fight, late[0])
    elif fight.interrupted:
        group = {one.id for one in fight.group_of(fight.interrupted[-1].actor)}
        resumed = tuple(turn for turn in fight.interrupted if turn.actor in group)
        draft.put(
            replace(fight, turns=resumed, interrupted=tuple(one for one in fight.interrupted if one not in resumed))
        )
    elif waiting and fight.by_sides:
        draft.put(replace(fight, hostile_turn=not fight.hostile_turn))
    elif waiting:
        begin_turn(draft, fight, waiting[0])
    elif any(sheet_of(draft.state, one.id).is_fit for one in able):
        draft.put(fight := _next_round(draft, fight))
        deal_to_tacticians(draft, fight)
        regenerate(draft, fight)
        for one in fight.combatants if house.bleeding_opens_rounds else ():
            if sheet_of(draft.state, one.id).health is Health.BLEEDING_OUT:
                run_steps(draft, [bleeding_out(draft.state, one.id)], one.id)
    else:
        return False
    return True


def _joins_open_turns(fight: Fight) -> Callable[[Combatant], bool]:
    """Tells whether a fighter acts along with those who have the turn."""
    if fight.by_sides:
        return lambda one: one.hostile == fight.hostile_turn
    acting = {turn.actor for turn in fight.turns}
    groups = {one.group for who in acting if (one := fight.combatant(who)) and one.group}
    return lambda one: one.id in acting or one.group in groups


def clear_templates(draft: Draft, *ended: Turn) -> None:
    draft.remove(*(draft.state.find(Template, template) for turn in ended for template in turn.templates))


def _is_spent(state: State, turn: Turn) -> bool:
    return turn.over or not (sheet_of(state, turn.actor).is_fit or questions_blocking(state, turn.actor))


def without(draft: Draft, fight: Fight, leaving: Container[str]) -> Fight:
    """Their turns go with them, even while someone else's question keeps the turn from passing on."""
    clear_templates(draft, *(turn for turn in (*fight.turns, *fight.interrupted) if turn.actor in leaving))
    return replace(
        fight,
        combatants=tuple(one for one in fight.combatants if one.id not in leaving),
        turns=tuple(turn for turn in fight.turns if turn.actor not in leaving),
        interrupted=tuple(turn for turn in fight.interrupted if turn.actor not in leaving),
    )


def remove_fight(draft: Draft, fight: Fight) -> None:
    clear_templates(draft, *fight.turns, *fight.interrupted)
    draft.remove(fight, *(one for scene in fight.scenes for one in draft.state.by_id(Hiding, scene).values()))


def begin_turn(draft: Draft, fight: Fight, combatant: Combatant) -> None:
    """With cards, whoever had the turn gets it back afterwards."""
    _resume(draft, fight, combatant)
    who = combatant.id
    _age_effects(draft, who)
    use_low_card(draft, combatant)
    if pending := questions_blocking(draft.state, who):
        # A question asked on the side may yet leave them Shaken.
        last = max(pending, key=lambda pending: (pending.order, pending.id))
        draft.put(replace(last, steps=(*last.steps, RollToRecover(who=who))))
    else:
        run_steps(draft, [RollToRecover(who=who)], who)


def _age_effects(draft: Draft, who: str) -> None:
    if (sheet := sheet_of(draft.state, who)).effects:
        put_sheet(draft, who, a_turn_later(sheet))
        take_tolls(draft, who)


def _recovery(state: State, who: str) -> Iterator[Step]:
    sheet = sheet_of(state, who)
    if sheet.health is Health.BLEEDING_OUT:
        yield bleeding_out(state, who)
    if not sheet.is_fit or sheet.figure(NO_RECOVERY) > 0:
        return
    if is_stunned(sheet):
        yield stun_recovery(state, who)
    if sheet.shaken:
        attempt = derived.attempt(sheet, traits.SPIRIT, house_of(state), traits.RECOVERY)
        yield Check(
            who=who, attempt=attempt, then=RecoveryResult(who=who), deed=TurnMessage.RALLIES.key, may_reroll=False
        )


@step("Recover")
class RollToRecover(Step):
    """The roll that opens the turn of someone who is Bleeding Out, Stunned or Shaken."""

    def run(self, draft: Draft) -> Iterator[Step]:
        if turn_of(draft.state, self.who):
            yield from _recovery(draft.state, self.who)
            yield from powers_at_turn_start(draft, self.who)
            yield Constrict(who=self.who)


@step("TurnBegins")
class PassRound(Step):
    """What the start of a turn does, for someone who spends the round on something else, such as a chase."""

    def run(self, draft: Draft) -> Iterator[Step]:
        _age_effects(draft, self.who)
        yield from _recovery(draft.state, self.who)
        yield from powers_at_turn_start(draft, self.who)


def _resume(draft: Draft, fight: Fight, combatant: Combatant) -> None:
    fight = fight.with_combatant(replace(combatant, acted=True, holding=False, cuts_in=False))
    turn = Turn(combatant.id, searched=combatant.searched)
    if fight.by_sides or _joins_open_turns(fight)(combatant):
        draft.put(replace(fight, turns=(*fight.turns, turn)))
    else:
        draft.put(replace(fight, turns=(turn,), interrupted=(*fight.interrupted, *fight.turns)))
    end_effect(draft, combatant.id, OFF_BALANCE)


def interruption(state: State, who: str, foe: str) -> Check:
    trait = traits.ATHLETICS if house_of(state).is_adventure else traits.AGILITY
    attempt = derived.attempt(sheet_of(state, who), trait, house_of(state))
    challenge = Contest(
        who=who,
        attempt=attempt,
        foes=(foe,),
        resisted_with=trait,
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
        can_pay = bennies_of(state, self.who) > 0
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
