"""An enemy comes upon a sleeping camp."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.expedition.context import party_of
from app.game.expedition.messages import JournalMessage
from app.game.expedition.sheet_sync import (
    PartyStep,
)
from app.game.expedition.strip.opening import OpenStripFight
from app.game.expedition.world import Foe, Lurking
from app.rules import derived, traits
from app.rules.sheet import Posture
from app.rules.survival.skills import Waking, against


@step("NightAttack")
class NightAttack(PartyStep):
    """Each of the party rolls Notice in turn. The best of them decides how the fight opens."""

    foe: Id
    stealth: int
    asleep: tuple[Id, ...]
    wakings: tuple[tuple[Id, Waking], ...] = ()

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self.foe)

    def run(self, draft: Draft) -> Iterator[Step]:
        context, wakings = self.context(draft), dict(self.wakings)
        if sleeper := next((member for member in context.fit if member.id not in wakings), None):
            attempt = derived.attempt(sleeper.sheet, traits.NOTICE, context.house, opposed=True)
            then = WakingResult(who=sleeper.id, attack=self)
            yield Check(who=sleeper.id, attempt=attempt, then=then, target=None, deed=JournalMessage.STIRS.key)
            return
        foe = draft.state.find(Foe, self.foe)
        if foe is None or not context.is_free(foe.id):
            return
        draft.put(replace(foe, area=context.party.area, lurking=Lurking.OPENLY))
        for member in (member for member in context.fit if member.id in self.asleep):
            draft.put(replace(member.explorer, collapsed=0))
            put_sheet(draft, member.id, replace(member.sheet, posture=Posture.PRONE))
        is_early = Waking.EARLY in wakings.values()
        caught = tuple(who for who, waking in self.wakings if waking is Waking.TOO_LATE and not is_early)
        yield OpenStripFight(
            who=self.who, enemies_first=not is_early, close=() if is_early else (foe.id,), unawares=caught
        )


@step("Stirred")
class WakingResult(AfterRoll):
    attack: NightAttack

    def run(self, draft: Draft) -> Iterator[Step]:
        waking = Waking(min(Waking.EARLY, against(self.roll, sheet_of(draft.state, self.who), [self.attack.stealth])))
        deed = (JournalMessage.CAUGHT_ASLEEP, JournalMessage.WAKES_IN_TIME, JournalMessage.WAKES_EARLY)[waking]
        tell(draft, deed, self.who, number=party_of(draft.state, self.who).party.clock)
        yield replace(self.attack, wakings=(*self.attack.wakings, (self.who, waking)))
