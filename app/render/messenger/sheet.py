"""A sheet, short enough for one message."""

from app.render import labels
from app.render.messenger.replies import Reply, Translator, dotted, heading, listed, plain
from app.rules.dice import total_of
from app.rules.sheet import Health
from app.views.characters.sheets import SheetView


def short_sheet(_: Translator, view: SheetView) -> Reply:
    sheet = view.sheet
    figures = ((_("Pace"), view.pace), (_("Parry"), view.parry), (_("Toughness"), view.toughness))
    condition = dotted(
        f"{_('Wounds')} {sheet.wounds}/{view.most_wounds}",
        f"{_('Bennies')} {sheet.bennies}",
        sheet.fatigue and f"{_.term('Fatigue')} {sheet.fatigue}",
        sheet.most_power_points and f"{_.term('Power Points')} {sheet.power_points}/{sheet.most_power_points}",
        sheet.shaken and _("Shaken"),
        sheet.health is not Health.FIT and _(labels.HEALTH[sheet.health]),
        *(_.term(condition.name) for condition in sheet.conditions),
        *(_.term(effect.name) for effect in sheet.effects),
    )
    gear = [
        _.term(item.name) + f" × {item.amount}" * (item.amount > 1) + f" ({_('in hand')})" * (item.key in sheet.hands)
        for item in sheet.gear
        if not item.is_supply
    ]
    return heading(_.name(view.name)) + plain(
        condition,
        dotted(*(f"{label} {total_of(modifiers)}" for label, modifiers in figures)),
        ", ".join(f"{_.term(trait.name)} {_.formula(view.rolls[trait.name].attempt)}" for trait in sheet.traits),
        ", ".join(_.term(feature.name) for feature in sheet.features),
        listed(_("Powers"), [_.term(power.name) for power in sheet.powers]),
        listed(_("Gear"), gear),
    )
