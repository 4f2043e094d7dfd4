"""What has to stay in step with an explorer: the sheet's penalties, and who is watching."""

from dataclasses import dataclass, replace
from itertools import chain, count

from app.engine import limits
from app.engine.draft import Draft
from app.engine.steps import PendingSteps, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character
from app.game.characters.logs import tell
from app.game.combat.harm import ConfirmDeath, HarmChoice
from app.game.combat.questions import run_steps
from app.game.expedition.battle_scenes import sync_party_scenes
from app.game.expedition.context import PartyContext, all_parties, party_of, rulings_of
from app.game.expedition.messages import JournalMessage
from app.game.expedition.parties import Explorer, LatestWounds, Member, Party, member_of
from app.game.expedition.world import Foe
from app.rules.sheet import Health, Posture
from app.rules.survival.body import CAUSES, DYING, END, Body, Meter
from app.rules.survival.supplies import Illness
from app.rules.words import Wording

WORSENINGS = {
    1: JournalMessage.FATIGUED,
    2: JournalMessage.EXHAUSTED,
    DYING: JournalMessage.DYING,
    END: JournalMessage.SPENT,
}


@dataclass(frozen=True, kw_only=True)
class PartyStep(Step):
    """For the party of `who`."""

    def context(self, draft: Draft) -> PartyContext:
        return party_of(draft.state, self.who)


def sync_watchers(draft: Draft) -> None:
    """After anyone has come, gone or been spotted. The journal's lines go to a character's watchers."""
    watchers: dict[str, set[str]] = {one.id: set() for one in (*draft.state.every(Foe), *draft.state.every(Explorer))}
    for context in all_parties(draft.state):
        _number_foes(draft, context)
        for character_id in (*(member.id for member in context.members), *(enemy.id for enemy in context.seen)):
            watchers[character_id].update(context.seats)
        for fighter in context.fight.combatants if context.fight else ():
            watchers.get(fighter.id, set()).update(context.seats)
    for character_id, seats in watchers.items():
        character = draft.state.find(Character, character_id)
        if character and set(character.watchers) != seats:
            draft.put(replace(character, watchers=tuple(sorted(seats))))
    sync_party_scenes(draft)


def _number_foes(draft: Draft, context: PartyContext) -> None:
    """Those in sight take the lowest numbers of their pack, so that no gap betrays one in ambush or elsewhere."""

    def number_of(foe: Foe) -> tuple[int, str]:
        name = draft.state.get(Character, foe.id).name
        return len(name), name

    seen = {enemy.id for enemy in context.seen}
    waiting = [foe for foe in draft.state.by_id(Foe, context.party.area).values() if foe.wanted_name]
    for wanted in sorted({foe.wanted_name for foe in waiting if foe.id in seen}):
        pack = sorted((foe for foe in waiting if foe.wanted_name == wanted), key=number_of)
        shown, unseen = [foe for foe in pack if foe.id in seen], [foe for foe in pack if foe.id not in seen]
        taken = {draft.state.get(Character, key).name for key in seen.difference(foe.id for foe in shown)}
        # One alone has no number, as if it had been added alone.
        alone = [wanted] if len(shown) == 1 and not taken & {wanted, f"{wanted} 1"} else []
        numbers = count(2 if alone or wanted in taken else 1)
        names = chain(alone, (f"{wanted[: limits.NAME_LENGTH - 3]} {number}" for number in numbers))
        for foe, name in zip((*shown, *unseen), (name for name in names if name not in taken), strict=False):
            draft.put(replace(draft.state.get(Character, foe.id), name=name))
        draft.put(*(replace(foe, wanted_name="") for foe in shown))


def put_body(draft: Draft, character_id: str, body: Body) -> bool:
    """True if a meter passed a threshold."""
    (explorer, character), rulings = member_of(draft.state, character_id), rulings_of(draft.state)
    draft.put(replace(explorer, body=body))
    sheet = body.shown_on(character.sheet, rulings)
    if explorer.spared and sheet.health is Health.INCAPACITATED and sheet.fatigue < DYING:
        sheet = replace(sheet, health=Health.FIT, posture=Posture.STANDING)
        tell(draft, JournalMessage.COMES_ROUND, character_id)
    put_sheet(draft, character_id, sheet)
    worse = [meter for meter in Meter if body.stage(meter, rulings) > explorer.body.stage(meter, rulings)]
    clock = draft.state.get(Party, explorer.party).clock
    for meter in worse:
        tell(draft, WORSENINGS[body.stage(meter, rulings)], character_id, term=CAUSES[meter], number=clock)
    if body.fatal_meter(rulings) in worse:
        face_death(draft, character_id)
    return bool(worse)


@step("expedition.confirm_death")
class ConfirmSlowDeath(ConfirmDeath):
    """By a meter or an illness. Sparing also takes the cause away, or the next hour would ask again."""

    illness: Illness | None = None

    def answered(self, draft: Draft, choice: Wording) -> None:
        member, rulings = member_of(draft.state, self.who), rulings_of(draft.state)
        super().answered(draft, choice)
        if choice is HarmChoice.SPARE:
            clock = draft.state.get(Party, member.explorer.party).clock
            draft.put(
                replace(
                    member.explorer,
                    body=member.explorer.body.spared(self.illness, rulings),
                    spared=member.explorer.spared or member.sheet.is_fit,
                    hurt=LatestWounds(member.sheet.wounds, clock),
                )
            )


def face_death(draft: Draft, character_id: str, illness: Illness | None = None) -> None:
    """Asks the GM. Other parties play on meanwhile."""
    asked = (pending.prompt for pending in draft.state.every(PendingSteps))
    if not any(isinstance(prompt, ConfirmDeath) and prompt.who == character_id for prompt in asked):
        on_feet = member_of(draft.state, character_id).sheet.is_fit
        run_steps(draft, [ConfirmSlowDeath(who=character_id, on_feet=on_feet, illness=illness)])


def sync_sheet(draft: Draft, member: Member) -> None:
    """Fatigue follows the body, and whoever is up again no longer counts as spared."""
    if member.explorer.spared and member.sheet.is_fit:
        draft.put(replace(member.explorer, spared=False))
    sheet = member.explorer.body.shown_on(member.sheet, rulings_of(draft.state))
    if sheet != member.sheet:
        put_sheet(draft, member.id, sheet)
