"""Opposed rolls: one roll by the challenger, which each foe resists separately."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage, Readers
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, Stored, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import character_of, house_of, is_in_play, sheet_of
from app.game.characters.logs import onlookers, publish, readers_now, report
from app.game.combat.checks import Check
from app.game.combat.questions import run_steps
from app.rules import derived
from app.rules.attack import edge_over, without_edge_over
from app.rules.conditions import wins_ties
from app.rules.dice import Attempt, Modifiers, Roll, successes, total_of
from app.rules.figures.conditions import AGAINST_INTIMIDATION, IMMUNE_TO_FEAR
from app.rules.words import N_


class ContestMessage(LogMessage):
    RESISTS = "Opposing.RESISTS", N_("{actor} resists with {term}")
    TIE = "Opposing.TIE", N_("A tie: both roll again.")


@dataclass(frozen=True, kw_only=True)
class ContestResult(Step):
    """What a contest between `who` and `foe` was for."""

    foe: Id = "nobody"
    successes: int = 0
    """Of `who`; 0 if they lost."""
    rolls: tuple[Roll, Roll] | None = None
    """Those of `who` and `foe` that decided it, if it came to two."""

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self.foe)


@step("Challenge")
class Contest(AfterRoll):
    attempt: Attempt
    foes: tuple[Id, ...]
    resisted_with: str
    subjects: tuple[str, ...] = ()
    prize: Stored[ContestResult]
    edge: int = 0
    """From an earlier test of will, carried into the reroll of a tie."""
    in_plain_view: bool = False
    """The challenger knows of the foe, whether seen or not."""
    resistance: Modifiers = ()
    """Added to the foe's roll."""
    witnesses: Readers = None
    unasked: bool = False
    """As in a `Check`, for the foe's roll and for any tie."""

    def is_secret_from_challenger(self, state: State, foe: str) -> bool:
        return not self.in_plain_view and is_unseen(state, foe, by=self.who)

    def begun(self, deed: LogMessage) -> Check:
        return Check(who=self.who, attempt=self.attempt, then=self, target=None, deed=deed.key)

    def run(self, draft: Draft) -> Iterator[Step]:
        for foe in (foe for foe in self.foes if is_in_play(draft.state, foe)):
            resistance = ResistContest(who=foe, challenge=replace(self, foes=(foe,)))
            if self.is_secret_from_challenger(draft.state, foe):
                run_steps(draft, [resistance])
            else:
                yield resistance


@step("Resist")
class ResistContest(Step):
    challenge: Contest

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self.challenge.who)

    def run(self, draft: Draft) -> Iterator[Step]:
        challenge, state = self.challenge, draft.state
        challenger = character_of(state, challenge.who)
        challenge = replace(challenge, edge=challenge.edge + total_of(edge_over(challenger.sheet, self.who)))
        put_sheet(draft, challenger.id, without_edge_over(challenger.sheet, self.who))
        sheet = sheet_of(state, self.who)
        is_unafraid = AGAINST_INTIMIDATION in challenge.subjects and sheet.figure(IMMUNE_TO_FEAR) > 0
        if challenge.roll.snake_eyes or is_unafraid:
            yield replace(challenge.prize, foe=self.who)
            return
        attempt = derived.attempt(sheet, challenge.resisted_with, house_of(state), *challenge.subjects, opposed=True)
        yield Check(
            who=self.who,
            attempt=attempt.with_modifiers(*challenge.resistance),
            then=CompareRolls(who=self.who, challenge=challenge),
            target=challenge.roll.total + challenge.edge + (_tie_winner(state, challenge, self.who) == challenge.who),
            target_known_to=readers_now(state, challenger.id),
            deed=ContestMessage.RESISTS.key,
            witnesses=challenge.witnesses,
            unasked=challenge.unasked,
        )


@step("Compare")
class CompareRolls(AfterRoll):
    challenge: Contest

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self.challenge.who)

    def run(self, draft: Draft) -> Iterator[Step]:
        challenge, state = self.challenge, draft.state
        total, against = challenge.roll.total + challenge.edge, _score(self.roll, challenge.roll.total + challenge.edge)
        winner = _tie_winner(state, challenge, self.who)
        if total != against or winner or not house_of(state).ties_are_rerolled:
            has_won = total > against or (total == against and winner == challenge.who)
            won = successes(total, against) * has_won
            yield replace(challenge.prize, foe=self.who, successes=won, rolls=(challenge.roll, self.roll))
            return
        told = onlookers(state, self.who) if challenge.witnesses is None else challenge.witnesses
        publish(draft, report(state, ContestMessage.TIE, self.who), told)
        # A second roll would tell the challenger that somebody unseen was there.
        again = Check(who=challenge.who, attempt=challenge.attempt, then=challenge, target=None)
        again = replace(again, witnesses=challenge.witnesses, unasked=challenge.unasked)
        yield (
            replace(again, witnesses=(), unasked=True)
            if challenge.is_secret_from_challenger(state, self.who)
            else again
        )


def _score(roll: Roll, against: int) -> int:
    """Snake eyes lose, whatever is added to them."""
    return min(roll.total, against - 1) if roll.snake_eyes else roll.total


def _tie_winner(state: State, challenge: Contest, foe: str) -> str | None:
    killers = [who for who in (challenge.who, foe) if wins_ties(sheet_of(state, who))]
    return killers[0] if len(killers) == 1 else None


def is_unseen(state: State, character_id: str, *, by: str) -> bool:
    """By the player of that character. The GM sees all, but the players would notice the GM waiting."""
    seeing, viewer = onlookers(state, character_id), character_of(state, by)
    return not set(onlookers(state, by) if viewer.owner is None else [viewer.owner]) <= set(seeing)
