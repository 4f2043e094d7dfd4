"""Writing a roll, once it stands, into the request that it answers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import Report
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, Stored, step
from app.game.characters.entities import character_of, house_of
from app.game.characters.logs import readers_now
from app.game.characters.outcomes import outcome_of
from app.game.combat.checks import RollMessage
from app.game.combat.contests import ContestResult
from app.game.requests.entities import Due, Participant, RequestEnding, RollRequest
from app.game.requests.messages import RequestMessage
from app.game.requests.rounds import finish, participant_of, put_participant, settle, tell_table
from app.rules.dice import TARGET, Roll, successes
from app.rules.editions.dramatic_tasks import loses_the_task, progress_from


def record(draft: Draft, request_id: str, who: str, roll: Roll | None, outcome: str) -> Participant:
    character = character_of(draft.state, who)
    readers = None if character.owner and character.open else readers_now(draft.state, who)
    result = Report(deed=RollMessage.ROLLS.key, roll=roll, roll_known_to=readers, outcome=outcome)
    one = replace(participant_of(draft.state, request_id, who), result=result, has_rolled=True, due=Due.NOTHING)
    put_participant(draft, request_id, one)
    return one


@dataclass(frozen=True, kw_only=True)
class AfterAskedRoll(AfterRoll):
    request: Id
    round: int = 0

    def is_moot(self, state: State) -> bool:
        """The GM has closed the request, or moved it on, while the player thought about a Benny."""
        request = state.find(RollRequest, self.request)
        one = request.participant(self.who) if request else None
        return not (request and one) or one.is_out or request.round != self.round or request.ending is not None

    def record(self, draft: Draft) -> Participant:
        return record(draft, self.request, self.who, self.roll, outcome_of(self.roll, TARGET))


@step("request.result")
class AskedResult(AfterAskedRoll):
    then: Stored[AfterRoll] | None = None
    """What the roll brings by its own rule, as a Fear check does. Closing the request doesn't spare anyone that."""

    def is_moot(self, state: State) -> bool:
        return self.then.is_moot(state) if self.then else super().is_moot(state)

    def run(self, draft: Draft) -> Iterator[Step]:
        if not super().is_moot(draft.state):
            self.record(draft)
        if self.then:
            yield replace(self.then, roll=self.roll)


@step("request.opponent_result")
class OpponentResult(AfterAskedRoll):
    def run(self, draft: Draft) -> None:
        record(draft, self.request, self.who, self.roll, outcome_of(self.roll, None))


@step("request.opposed_result")
class OpposedResult(ContestResult):
    """`who` is the opponent, and `foe` whoever was asked."""

    request: Id

    def is_moot(self, state: State) -> bool:
        return state.find(RollRequest, self.request) is None

    def run(self, draft: Draft) -> None:
        theirs, own = self.rolls or (None, None)
        if self.successes:
            outcome = RequestMessage.LOSES_BY_A_RAISE if self.successes > 1 else RequestMessage.LOSES
        else:
            has_raise = own and theirs and successes(own.total, theirs.total) > 1
            outcome = RequestMessage.WINS_BY_A_RAISE if has_raise else RequestMessage.WINS
        record(draft, self.request, self.foe, own, outcome.key)


@step("request.task_result")
class DramaticTaskResult(AfterAskedRoll):
    def run(self, draft: Draft) -> None:
        one = self.record(draft)
        request = draft.state.get(RollRequest, self.request)
        total = max(0, min(999, request.successes + progress_from(self.roll, house_of(draft.state))))
        draft.put(replace(request, successes=total))
        if total != request.successes:
            tell_table(draft, RequestMessage.PROGRESS, number=total)
        if loses_the_task(self.roll, one.card):
            finish(draft, self.request, RequestEnding.LOST)
        settle(draft, self.request)


@step("request.settle")
class SettleRequest(Step):
    """After Support that took a participant's turn, so that the round doesn't end before its roll stands."""

    request: Id
    round: int

    def is_moot(self, state: State) -> bool:
        request = state.find(RollRequest, self.request)
        return request is None or request.round != self.round

    def run(self, draft: Draft) -> None:
        settle(draft, self.request)
