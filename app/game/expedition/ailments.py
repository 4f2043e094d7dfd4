"""The Vigor rolls that time calls for: against poison and disease, and to mend wounds."""

from collections.abc import Iterator

from app.engine.draft import Draft
from app.engine.steps import Sequel, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.expedition.context import Band, band_of
from app.game.expedition.messages import Journal
from app.game.expedition.parties import member_of
from app.game.expedition.sheet_sync import (
    WORSENINGS,
    PartyStep,
    face_death,
    put_body,
)
from app.rules import derived, traits
from app.rules.survival import body as bodies
from app.rules.survival.body import CAUSES, Illness
from app.rules.survival.skills import mended


@step("Resistance")
class Resistance(PartyStep):
    illness: Illness

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        tell(draft, Journal.RESISTS, self.who, term=CAUSES[self.illness], number=band.party.clock)
        attempt = bodies.resisting(sheet_of(draft.state, self.who), self.illness, band.house, band.rulings)
        enough = 1 + bodies.raises_to_cure(self.illness, band.rulings)
        yield Check(who=self.who, attempt=attempt, then=Resisted(who=self.who, illness=self.illness), enough=enough)


@step("Resisted")
class Resisted(Sequel):
    illness: Illness

    def run(self, draft: Draft) -> None:
        band, body = band_of(draft.state, self.who), member_of(draft.state, self.who).explorer.body
        before, successes = body.ailment(self.illness), self.roll.successes()
        if before is None:
            return
        changed = bodies.after_resisting(body, self.illness, successes, band.rulings)
        put_body(draft, self.who, changed)
        after, term, clock = changed.ailment(self.illness), CAUSES[self.illness], band.party.clock
        if after is None:
            tell(draft, Journal.CURED, self.who, term=term)
        elif not successes and bodies.failure_kills(body, self.illness, band.rulings):
            tell(draft, Journal.SPENT, self.who, term=term, number=clock)
            face_death(draft, self.who)
        elif after.level != before.level:
            deed = Journal.EASES if successes else WORSENINGS[after.level]
            tell(draft, deed, self.who, term=term, number=clock)


@step("Mending")
class Mending(PartyStep):
    def run(self, draft: Draft) -> Iterator[Step]:
        band, sheet = self.band(draft), sheet_of(draft.state, self.who)
        tell(draft, Journal.MENDS, self.who, number=band.party.clock)
        attempt = derived.attempt(sheet, traits.VIGOR, band.house)
        yield Check(who=self.who, attempt=attempt, then=Mended(who=self.who), enough=min(2, sheet.wounds))


@step("Mended")
class Mended(Sequel):
    def run(self, draft: Draft) -> None:
        before = sheet_of(draft.state, self.who)
        put_sheet(draft, self.who, after := mended(before, self.roll))
        if change := after.wounds - before.wounds:
            tell(draft, Journal.FESTERS if change > 0 else Journal.HEALED, self.who, number=-change)


def rolls_due(band: Band) -> Iterator[Step]:
    """In the hour that the party's clock has just reached."""
    for member in band.living:
        for illness in Illness:
            if (ailment := member.explorer.body.ailment(illness)) and not ailment.due_in:
                yield Resistance(who=member.id, illness=illness)
    for member in band.living:
        if member.sheet.wounds and (band.party.clock - member.explorer.hurt.since) % band.rulings.mending_hours == 0:
            yield Mending(who=member.id)
