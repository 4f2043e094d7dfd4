"""Log lines for what is changed outright, with no roll: a sheet's counters, and the house rules."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage, Mention, Report
from app.game.characters.editing import put_sheet
from app.game.characters.entities import HouseRules, sheet_of
from app.game.characters.logs import mention, publish, readers_now, report
from app.rules.house import SOAKINGS, House, setting_fields
from app.rules.rulesets import RULESET_NAMES
from app.rules.sheet import Health, Sheet
from app.rules.survival.rulings import CHOICES, Rulings
from app.rules.words import N_, T_

_YES_NO = {True: T_("yes"), False: T_("no")}
_COUNTERS = {
    "wild_card": T_("Wild Card"),
    "wounds": T_("Wounds"),
    "fatigue": T_("Fatigue"),
    "bennies": T_("Bennies"),
    "shaken": T_("Shaken"),
    "health": T_("Health"),
}
_CHOICES: dict[object, str] = {
    Health.FIT: T_("Able"),
    Health.INCAPACITATED: T_("Incapacitated"),
    Health.BLEEDING_OUT: T_("Bleeding Out"),
    Health.DEAD: T_("Dead"),
    **{choice: label for choices in (SOAKINGS, *CHOICES.values()) for choice, label in choices.items()},  # type: ignore[attr-defined]
}
_MOST_RULES_LISTED = 5


class EditMessage(LogMessage):
    EDITS_SHEET = "Recording.EDITS_SHEET", N_("{actor} edits {other} · {term}: {was} → {now}")
    REFRESHED = "Recording.REFRESHED", N_("{actor} · {term}: {was} → {now}")
    REPLACES_SHEET = "Recording.REPLACES_SHEET", N_("{actor} gives {other} a new sheet.")
    SETS_RULE = "Recording.SETS_RULE", N_("{actor} changes a house rule · {term}: {was} → {now}")
    SETS_RULES = "Recording.SETS_RULES", N_("{actor} changes {number:# house rule|# house rules}.")
    CHOOSES_RULES = "rules.chosen", N_("{actor} chooses the rules: {term}.")
    DICE_DROPPED = (
        "Recording.DICE_DROPPED",
        N_("The dice entered by hand were dropped: a d{number} can't show {was}. The referee rolled instead."),
    )


def value_term(value: object) -> str:
    """A counter's or a setting's value, as a term that can be translated."""
    if isinstance(value, bool):
        return _YES_NO[value]
    return f"{value:g}" if isinstance(value, int | float) else _CHOICES[value]


def edit_sheet(draft: Draft, who: str, sheet: Sheet) -> None:
    """As the seat's own doing. Only those who may read the sheet are told."""
    _put_sheet(draft, who, sheet, _by_seat(draft, EditMessage.EDITS_SHEET, who))


def refresh_sheet(draft: Draft, who: str, sheet: Sheet) -> None:
    """As the rules' doing, such as Bennies that return."""
    _put_sheet(draft, who, sheet, report(draft.state, EditMessage.REFRESHED, who))


def record_new_sheet(draft: Draft, who: str) -> None:
    publish(draft, _by_seat(draft, EditMessage.REPLACES_SHEET, who), readers_now(draft.state, who))


def _by_seat(draft: Draft, deed: EditMessage, who: str) -> Report:
    # A player's name would tell who a stranger is.
    known_to = None if draft.is_gm else mention(draft.state, who).known_to
    return replace(report(draft.state, deed, who, who), actor=Mention(draft.seat.name, known_to))


def _put_sheet(draft: Draft, who: str, sheet: Sheet, told: Report) -> None:
    before = sheet_of(draft.state, who)
    put_sheet(draft, who, sheet)
    for name, term in _COUNTERS.items():
        if (was := getattr(before, name)) != (now := getattr(sheet, name)):
            line = replace(told, term=term, was=value_term(was), now=value_term(now))
            publish(draft, line, readers_now(draft.state, who))


def record_rule_changes(draft: Draft) -> None:
    """Whichever command made them."""
    for before, after in draft.edits:
        if isinstance(after, HouseRules):
            record_rules(draft, before.house if isinstance(before, HouseRules) else House(), after.house)


def record_rules(draft: Draft, before: House | Rulings, after: House | Rulings) -> None:
    """Everyone is told."""
    told = Report(deed=EditMessage.SETS_RULE.key, actor=Mention(draft.seat.name))
    lines = [
        replace(told, term=each.metadata["label"], was=value_term(was), now=value_term(now))
        for each in setting_fields(after)
        if (was := getattr(before, each.name)) != (now := getattr(after, each.name))
    ]
    if isinstance(before, House) and isinstance(after, House) and after.ruleset != before.ruleset:
        lines = [replace(told, deed=EditMessage.CHOOSES_RULES.key, term=RULESET_NAMES[after.ruleset])]
    elif len(lines) > _MOST_RULES_LISTED:
        lines = [replace(told, deed=EditMessage.SETS_RULES.key, number=len(lines))]
    for line in lines:
        publish(draft, line, None)


def record_dropped_dice(draft: Draft) -> None:
    """For the GM alone, as the die's size may be a secret."""
    # A part of the command that was taken back has put the totals back too.
    if draft.dice.misfit and not draft.dice.by_hand:
        sides, total = draft.dice.misfit
        publish(draft, Report(deed=EditMessage.DICE_DROPPED.key, number=sides, was=str(total)), ())
