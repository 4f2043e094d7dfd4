"""The free attacks on someone who withdraws, and Extraction, which denies some of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.characters.entities import house_of, is_in_play, sheet_of
from app.game.characters.logs import report, tell
from app.game.combat.attacks import FreeAttack
from app.game.combat.checks import Check
from app.game.combat.strikes.uses import note_use, uses_left, uses_of
from app.rules import derived, traits
from app.rules.attack.choices import Use
from app.rules.figures.attacks import EXTRACTIONS, ROLLS_TO_WITHDRAW, WITHDRAWS_FREELY
from app.rules.words import N_, Wording


class WithdrawalMessage(LogMessage):
    TRIES = "withdrawal.tries", N_("{actor} tries to slip away")
    THREATENED = (
        "withdrawal.threatened",
        N_("{actor} is withdrawing from {other}, and can avoid {number:# free attack|# free attacks}"),
    )
    DENIES = "withdrawal.denies", N_("{actor} slips away from {other}.")


class WithdrawalChoice(Wording):
    ALLOW = N_("Let this one strike")
    DENY = N_("Avoid this one")


def withdrawal_from(state: State, who: str, foes: Sequence[str]) -> list[Step]:
    """`foes` are those who are owed a free attack."""
    sheet = sheet_of(state, who)
    if foes and Use.FREE_WITHDRAWAL in uses_of(state, who):
        return [ChooseDenied(who=who, foes=tuple(foes), denials=len(foes))]
    if foes and sheet.figure(ROLLS_TO_WITHDRAW) > 0 and Use.WITHDRAWAL_ROLL not in uses_of(state, who):
        then = WithdrawalResult(who=who, foes=tuple(foes))
        enough = 2 if sheet.figure(WITHDRAWS_FREELY) > 0 else 1
        attempt = derived.attempt(sheet, traits.AGILITY, house_of(state))
        return [Check(who=who, attempt=attempt, then=then, enough=enough, deed=WithdrawalMessage.TRIES.key)]
    if foes and (denials := uses_left(state, who, Use.EXTRACTION, EXTRACTIONS)):
        return [ChooseDenied(who=who, foes=tuple(foes), denials=denials)]
    return [FreeAttack(who=foe, victim=who) for foe in foes]


def denies_every_attack(state: State, who: str, foes: int) -> bool:
    return Use.FREE_WITHDRAWAL in uses_of(state, who) or uses_left(state, who, Use.EXTRACTION, EXTRACTIONS) >= foes


@step("withdrawal.result")
class WithdrawalResult(AfterRoll):
    foes: tuple[Id, ...]

    def run(self, draft: Draft) -> Iterator[Step]:
        successes = self.roll.successes()
        denies_all = successes > 1 and sheet_of(draft.state, self.who).figure(WITHDRAWS_FREELY) > 0
        for use in (Use.WITHDRAWAL_ROLL, *[Use.FREE_WITHDRAWAL] * denies_all):
            note_use(draft, self.who, use)
        yield ChooseDenied(who=self.who, foes=self.foes, denials=len(self.foes) if denies_all else min(1, successes))


@step("withdrawal.choose")
class ChooseDenied(Prompt):
    """Foe by foe, for as long as there is anything to choose."""

    foes: tuple[Id, ...]
    denials: int
    allowed: tuple[Id, ...] = ()

    def _left(self, state: State) -> list[str]:
        return [foe for foe in self.foes if is_in_play(state, foe)]

    def question(self, state: State) -> Question:
        foes = self._left(state)
        told = report(state, WithdrawalMessage.THREATENED, self.who, next(iter(foes), None), number=self.denials)
        may_allow, may_deny = self.denials < len(foes) or not foes, bool(self.denials and foes)
        return Question(told, (*[WithdrawalChoice.ALLOW] * may_allow, *[WithdrawalChoice.DENY] * may_deny))

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if not (foes := self._left(draft.state)):
            yield from (FreeAttack(who=foe, victim=self.who) for foe in self.allowed)
        elif choice is WithdrawalChoice.DENY:
            note_use(draft, self.who, Use.EXTRACTION)
            tell(draft, WithdrawalMessage.DENIES, self.who, foes[0])
            yield replace(self, foes=tuple(foes[1:]), denials=self.denials - 1)
        else:
            yield replace(self, foes=tuple(foes[1:]), allowed=(*self.allowed, foes[0]))
