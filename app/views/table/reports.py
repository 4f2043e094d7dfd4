"""The referee's reports, with only the parts that a seat may read."""

from typing import NamedTuple

from app.engine.reports import Mention, Readers, Report, log_message
from app.engine.seats import Role, Seat
from app.rules.dice import Roll


class ReportView(NamedTuple):
    deed: str
    """What happened, as an untranslated sentence. `outcome` is one too."""
    deed_code: str
    actor: str | None
    other: str | None
    """None if the reader doesn't know who."""
    term: str
    number: int
    outcome: str
    outcome_code: str
    roll: Roll | None
    target: int | None
    was: str = ""
    now: str = ""


def report_view(report: Report, seat: Seat) -> ReportView:
    def may_read(readers: Readers) -> bool:
        return readers is None or seat.role is Role.GM or seat.sees_all or seat.id in readers

    def name(mention: Mention | None) -> str | None:
        return mention.name if mention and may_read(mention.known_to) else None

    outcome = log_message(report.outcome) if report.outcome else None
    return ReportView(
        deed=log_message(report.deed).value,
        deed_code=log_message(report.deed).code,
        actor=name(report.actor),
        other=name(report.other),
        term=report.term,
        number=report.number,
        was=report.was,
        now=report.now,
        outcome=outcome.value if outcome else "",
        outcome_code=outcome.code if outcome else "",
        roll=report.roll if may_read(report.roll_known_to) else None,
        target=report.target if may_read(report.target_known_to) else None,
    )
