"""Log lines and moves as plain sentences, each on one line."""

from app.render import labels
from app.render.environment import signed, term
from app.render.language import translate
from app.rules.dice import Die, Roll
from app.views.table.panels import LineView
from app.views.table.posts import Move
from app.views.table.reports import ReportView
from app.views.vocabulary import N_, Event


def _die(language: str, die: Die) -> str:
    name = "−" * (die.sign < 0) + "★" * die.wild + translate(language, N_("d{sides}"), {"sides": die.sides})
    return f"{name}({'+'.join(map(str, die.faces))})"


def roll_text(language: str, roll: Roll) -> str:
    """Such as “d8(8+3), ★d6(2), Light cover −1 = 10”."""
    dice = (" + " if roll.summed else ", ").join(_die(language, die) for die in roll.dice).replace("+ −", "− ")
    modifiers = (f"{term(language, each.label)} {signed(each.value)}".strip() for each in roll.modifiers)
    totals = ", ".join(map(str, roll.totals)).replace("-", "−")
    return f"{', '.join(filter(None, (dice, *modifiers)))} = {totals}"


def report_text(language: str, report: ReportView) -> str:
    someone = translate(language, N_("Someone"))
    details = {
        "actor": someone if report.actor is None else report.actor or translate(language, N_("GM")),
        "other": report.other or someone,
        "term": term(language, report.term),
        "number": report.number,
        "was": term(language, report.was),
        "now": term(language, report.now),
    }
    text = translate(language, report.deed, details)
    if report.roll:
        text += ": " + roll_text(language, report.roll)
    if report.target is not None:
        text += " " + translate(language, N_("against {number}"), {"number": report.target})
    if report.roll and any(die.by_hand for die in report.roll.dice):
        text += f" ({translate(language, N_('entered by hand'))})"
    return f"{text} — {translate(language, report.outcome, details)}" if report.outcome else text


def line_text(language: str, line: LineView | Move) -> str:
    return " ".join(_sentence(language, line).split())


def _sentence(language: str, line: LineView | Move) -> str:
    stranger, gm = translate(language, N_("Stranger")), translate(language, N_("GM"))
    if isinstance(line, Move):
        way = " … ".join(start.name if start == end else f"{start.name} → {end.name}" for start, end in line.runs)
        return translate(language, N_("{who} moves: {way}"), {"who": line.name or stranger, "way": way})
    who = stranger if line.who is None else line.who or gm
    if line.report:
        return report_text(language, line.report)
    if line.event is Event.WHISPERED:
        who = translate(language, N_("{who} whispers to {hearer}"), {"who": who, "hearer": line.to or gm})
    if line.event in (Event.SAID, Event.WHISPERED):
        return f"{who}: {line.text}"
    return translate(language, labels.EVENTS[line.event], {"who": who, "text": line.text})
