"""Setting two efforts against each other."""

from app.engine.reports import LogMessage
from app.game.combat.checks import Check
from app.game.combat.contests import Contest, ContestResult
from app.rules.conditions.contests import ContestRoll
from app.rules.dice import Attempt


def opposed(
    prize: ContestResult,
    attempt: Attempt,
    foes: tuple[str, ...],
    resistance: ContestRoll,
    deed: LogMessage,
    *,
    in_plain_view: bool = True,
) -> Check:
    contest = Contest(
        who=prize.who,
        attempt=attempt,
        foes=foes,
        resisted_with=resistance.trait,
        subjects=resistance.subjects,
        resistance=resistance.modifiers,
        prize=prize,
        in_plain_view=in_plain_view,
    )
    return contest.begun(deed)
