"""Doing anything under an enemy's nose."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import Sequel, Step, Stored, step
from app.game.characters.entities import sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.expedition.context import Band, band_of
from app.game.expedition.messages import Journal
from app.game.expedition.rolls import roll_in_secret
from app.game.expedition.sheet_sync import PartyStep
from app.game.expedition.strip.turns import Engage
from app.rules import derived, traits
from app.rules.dice import Modifier
from app.rules.edges import KILLER_INSTINCT
from app.rules.survival.skills import against


def _best_of_threats(draft: Draft, band: Band, trait: str, *modifiers: Modifier) -> int:
    attempts = {one.id: derived.attempt(one.sheet, trait, band.house, opposed=True) for one in band.threats}
    return max(
        roll_in_secret(draft, foe, attempt.with_modifiers(*modifiers), trait).total for foe, attempt in attempts.items()
    )


def _seen(draft: Draft, who: str) -> Step:
    tell(draft, Journal.IS_SEEN, who)
    return Engage(who=who, enemies_first=True)


@step("Sneak")
class Sneak(PartyStep):
    """Leads to `then` if every one of `sneakers` gets by, and at once where no enemy is in sight."""

    sneakers: tuple[Id, ...]
    then: Stored[Step]
    notice: int | None = None
    """The enemies' best, once they have rolled."""

    def run(self, draft: Draft) -> Iterator[Step]:
        band = self.band(draft)
        sneaker = next((member for member in band.fit if member.id in self.sneakers), None)
        if sneaker is None or not band.threats:
            yield self.then
            return
        notice = self.notice
        if notice is None:
            notice = _best_of_threats(draft, band, traits.NOTICE, band.party.distraction.on_notice)
        rest = replace(self, sneakers=tuple(other for other in self.sneakers if other != sneaker.id), notice=notice)
        readers = band.readers_of(band.threats)
        yield Check(
            who=sneaker.id,
            attempt=derived.attempt(sneaker.sheet, traits.STEALTH, band.house, opposed=True),
            then=Sneaked(who=sneaker.id, notice=notice, rest=rest),
            target=notice + (not sneaker.sheet.has(KILLER_INSTINCT)),
            target_known_to=readers,
            deed=(Journal.SNEAKS if readers else Journal.SNEAKS_BLIND).key,
        )


@step("Sneaked")
class Sneaked(Sequel):
    notice: int
    rest: Sneak

    def run(self, draft: Draft) -> Iterator[Step]:
        is_unseen = against(self.roll, sheet_of(draft.state, self.who), [self.notice])
        yield self.rest if is_unseen else _seen(draft, self.who)


@step("Distracted")
class Distracted(Sequel):
    def run(self, draft: Draft) -> Iterator[Step]:
        band = band_of(draft.state, self.who)
        if not band.threats:
            return
        smarts = _best_of_threats(draft, band, traits.SMARTS)
        successes = against(self.roll, sheet_of(draft.state, self.who), [smarts])
        distraction = band.party.distraction.after(successes, band.rulings)
        draft.put(replace(band.party, distraction=distraction))
        if successes:
            tell(draft, Journal.DISTRACTED, self.who, number=distraction.depth)
        else:
            yield _seen(draft, self.who)
