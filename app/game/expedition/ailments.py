"""The Vigor rolls that time calls for: against poison and disease, and to mend wounds."""

from collections.abc import Iterator

from app.engine.draft import Draft
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.messages import JournalMessage
from app.game.expedition.parties import member_of
from app.game.expedition.sheet_sync import (
    WORSENINGS,
    PartyStep,
    face_death,
    put_body,
)
from app.rules.conditions.healing import natural_attempt
from app.rules.survival import body as bodies
from app.rules.survival.body import CAUSES
from app.rules.survival.skills import mended
from app.rules.survival.supplies import Illness


@step("Resistance")
class RollAgainstAilment(PartyStep):
    illness: Illness

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        tell(draft, JournalMessage.RESISTS, self.who, term=CAUSES[self.illness], number=context.party.clock)
        attempt = bodies.resisting(sheet_of(draft.state, self.who), self.illness, context.house, context.rulings)
        enough = 1 + bodies.raises_to_cure(self.illness, context.rulings)
        yield Check(
            who=self.who, attempt=attempt, then=AilmentResult(who=self.who, illness=self.illness), enough=enough
        )


@step("Resisted")
class AilmentResult(AfterRoll):
    illness: Illness

    def run(self, draft: Draft) -> None:
        context, body = party_of(draft.state, self.who), member_of(draft.state, self.who).explorer.body
        before, successes = body.ailment(self.illness), self.roll.successes()
        if before is None:
            return
        changed = bodies.after_resisting(body, self.illness, successes, context.rulings)
        put_body(draft, self.who, changed)
        after, term, clock = changed.ailment(self.illness), CAUSES[self.illness], context.party.clock
        if after is None:
            tell(draft, JournalMessage.CURED, self.who, term=term)
        elif not successes and bodies.failure_kills(body, self.illness, context.rulings):
            tell(draft, JournalMessage.SPENT, self.who, term=term, number=clock)
            face_death(draft, self.who, self.illness)
        elif after.level != before.level:
            deed = JournalMessage.EASES if successes else WORSENINGS[after.level]
            tell(draft, deed, self.who, term=term, number=clock)


@step("Mending")
class RollNaturalHealing(PartyStep):
    def run(self, draft: Draft) -> Iterator[Step]:
        context, sheet = self.context(draft), sheet_of(draft.state, self.who)
        tell(draft, JournalMessage.MENDS, self.who, number=context.party.clock)
        attempt = natural_attempt(sheet, context.house)
        yield Check(who=self.who, attempt=attempt, then=MendingResult(who=self.who), enough=min(2, sheet.wounds))


@step("Mended")
class MendingResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        before = sheet_of(draft.state, self.who)
        put_sheet(draft, self.who, after := mended(before, self.roll))
        if change := after.wounds - before.wounds:
            tell(draft, JournalMessage.FESTERS if change > 0 else JournalMessage.HEALED, self.who, number=-change)


def rolls_due(context: PartyContext) -> Iterator[Step]:
    """In the hour that the party's clock has just reached."""
    for member in context.living:
        for illness in Illness:
            if (ailment := member.explorer.body.ailment(illness)) and not ailment.due_in:
                yield RollAgainstAilment(who=member.id, illness=illness)
    for member in context.living:
        if (
            member.sheet.wounds
            and (context.party.clock - member.explorer.hurt.since) % context.rulings.mending_hours == 0
        ):
            yield RollNaturalHealing(who=member.id)
