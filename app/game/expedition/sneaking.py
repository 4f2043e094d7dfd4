"""Doing anything under an enemy's nose."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import AfterRoll, Step, Stored, step
from app.game.characters.entities import sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.messages import JournalMessage
from app.game.expedition.rolls import roll_in_secret
from app.game.expedition.sheet_sync import PartyStep
from app.game.expedition.strip.opening import OpenStripFight
from app.rules import derived, traits
from app.rules.conditions import wins_ties
from app.rules.dice import Modifier
from app.rules.survival.skills import against


def _best_of_threats(draft: Draft, context: PartyContext, trait: str, *modifiers: Modifier) -> int:
    attempts = {one.id: derived.attempt(one.sheet, trait, context.house, opposed=True) for one in context.threats}
    return max(
        roll_in_secret(draft, foe, attempt.with_modifiers(*modifiers), trait).total for foe, attempt in attempts.items()
    )


def _seen(draft: Draft, who: str) -> Step:
    tell(draft, JournalMessage.IS_SEEN, who)
    return OpenStripFight(who=who, enemies_first=True)


@step("Sneak")
class Sneak(PartyStep):
    """Leads to `then` if every one of `sneakers` gets by, and at once where no enemy is in sight."""

    sneakers: tuple[Id, ...]
    then: Stored[Step]
    notice: int | None = None
    """The enemies' best, once they have rolled."""

    def run(self, draft: Draft) -> Iterator[Step]:
        context = self.context(draft)
        sneaker = next((member for member in context.fit if member.id in self.sneakers), None)
        if sneaker is None or not context.threats:
            yield self.then
            return
        notice = self.notice
        if notice is None:
            notice = _best_of_threats(draft, context, traits.NOTICE, context.party.distraction.on_notice)
        rest = replace(self, sneakers=tuple(other for other in self.sneakers if other != sneaker.id), notice=notice)
        readers = context.readers_of(context.threats)
        yield Check(
            who=sneaker.id,
            attempt=derived.attempt(sneaker.sheet, traits.STEALTH, context.house, opposed=True),
            then=SneakResult(who=sneaker.id, notice=notice, rest=rest),
            target=notice + (not wins_ties(sneaker.sheet)),
            target_known_to=readers,
            deed=(JournalMessage.SNEAKS if readers else JournalMessage.SNEAKS_BLIND).key,
        )


@step("Sneaked")
class SneakResult(AfterRoll):
    notice: int
    rest: Sneak

    def run(self, draft: Draft) -> Iterator[Step]:
        is_unseen = against(self.roll, sheet_of(draft.state, self.who), [self.notice])
        yield self.rest if is_unseen else _seen(draft, self.who)


@step("Distracted")
class DistractionResult(AfterRoll):
    def run(self, draft: Draft) -> Iterator[Step]:
        context = party_of(draft.state, self.who)
        if not context.threats:
            return
        smarts = _best_of_threats(draft, context, traits.SMARTS)
        successes = against(self.roll, sheet_of(draft.state, self.who), [smarts])
        distraction = context.party.distraction.after(successes, context.rulings)
        draft.put(replace(context.party, distraction=distraction))
        if successes:
            tell(draft, JournalMessage.DISTRACTED, self.who, number=distraction.depth)
        else:
            yield _seen(draft, self.who)
