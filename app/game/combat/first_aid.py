"""Stopping someone's bleeding with a Healing roll."""

from collections.abc import Iterator

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage
from app.engine.seats import Seat
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.board.entities import Token
from app.game.board.occupancy import within
from app.game.characters.entities import character_of, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.conditions.healing import save_life
from app.game.combat.entities import are_enemies
from app.game.combat.harm import bleeding_out
from app.game.combat.sightlines import are_adjacent
from app.rules import derived, traits
from app.rules.conditions.healing import is_dying
from app.rules.movement import multi_action
from app.rules.words import N_
from app.vision.knowledge import Knowledge


class FirstAidMessage(LogMessage):
    TRIES = "first_aid.tries", N_("{actor} tries to stop {other} from bleeding out")
    NOT_NEEDED = "first_aid.not_needed", N_("{actor} turns out not to be bleeding.")


def is_bleeding(state: State, who: str) -> bool:
    """Or dying of a heart attack, which the same roll stops."""
    return is_dying(sheet_of(state, who))


def may_be_bleeding(state: State, seat: Seat, who: str) -> bool:
    """As far as the seat knows: a closed sheet shows only that its character is down."""
    return is_bleeding(state, who) if _is_readable(state, seat, who) else not sheet_of(state, who).is_fit


def _is_readable(state: State, seat: Seat, who: str) -> bool:
    character = character_of(state, who)
    return character.open or character.is_played_by(seat)


def patients_beside(state: State, known: Knowledge, healer: Token) -> list[Token]:
    """Those worth offering help to, which leaves out a fallen enemy who is not known to be bleeding."""
    if not (state.settings.referee and sheet_of(state, healer.id).is_fit):
        return []
    return [
        one
        for one in sorted(within(known.tokens.values(), healer.square), key=lambda one: one.cell)
        if may_be_bleeding(state, known.seat, one.id)
        if are_adjacent(known.known_map.layout, one.square, healer.square)
        if _is_readable(state, known.seat, one.id) or not are_enemies(one, healer)
    ]


def first_aid_check(state: State, healer: str, patient: str, actions: int = 1, *, takes_a_round: bool = False) -> Check:
    house = house_of(state)
    attempt = derived.attempt(sheet_of(state, healer), traits.HEALING, house)
    return Check(
        who=healer,
        attempt=attempt.with_modifiers(multi_action(actions, house)),
        then=FirstAidResult(who=healer, patient=patient, takes_a_round=takes_a_round),
        deed=FirstAidMessage.TRIES.key,
        other=patient,
    )


@step("first_aid.offer")
class GiveFirstAid(Step):
    """By someone who helps unasked, if the patient still needs it."""

    patient: Id

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self.patient)

    def run(self, draft: Draft) -> Iterator[Step]:
        if is_bleeding(draft.state, self.patient) and sheet_of(draft.state, self.who).is_fit:
            yield first_aid_check(draft.state, self.who, self.patient)


@step("first_aid.result")
class FirstAidResult(AfterRoll):
    patient: Id
    takes_a_round: bool = False
    """The patient has no turns to bleed in, so a failure calls for their Vigor roll."""

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self.patient)

    def run(self, draft: Draft) -> Iterator[Step]:
        if not is_bleeding(draft.state, self.patient):
            tell(draft, FirstAidMessage.NOT_NEEDED, self.patient)
        elif self.roll.successes():
            save_life(draft, self.patient)
        elif self.takes_a_round:
            yield bleeding_out(draft.state, self.patient)
