"""A fight on the strip, played by buttons."""

from collections.abc import Iterator

from app.render import expedition_labels, labels, rulebook
from app.render.environment import percent
from app.render.messenger.replies import Button, Reply, Translator, buttons, dotted, heading, hint, plain
from app.rules.sheet import Posture
from app.views.expedition.explorer import Exit
from app.views.expedition.strip import EscapeRoute, FighterView, Options, Strip

_MOST_TARGETS = 4


def way_name(_: Translator, way: Exit | EscapeRoute) -> str:
    return way.name or _("Way {number}", number=way.number)


def strip_fight(_: Translator, strip: Strip) -> Reply:
    turn = next(iter(strip.options), None)
    if turn:
        title = _("Your turn: {name}", name=turn.fighter.name)
    elif strip.runner:
        title = _("{name} is fleeing", name=strip.runner)
    else:
        title = _("Fight: the enemies' turn") if strip.enemies_turn else _("Fight: the party's turn")
    gaps = {target.id: target.gap for target in turn.targets} if turn else {}
    shown = heading(title) + plain(
        *(_fighter(_, one, gaps.get(one.id)) for one in sorted(strip.fighters, key=lambda one: one.hostile)),
        *(dotted(one.name, _(expedition_labels.PURSUITS[one.pursuit])) for one in strip.pursuers),
    )
    if turn is None:
        due = ", ".join(one.name for one in strip.fighters if one.is_due)
        waiting = plain(due and _("Yet to end their turn: {names}", names=due))
        return shown + waiting + hint(_("I will write when you are needed."))
    choices = [*_attacks(_, turn), *_moves(_, turn), *_other_choices(_, turn)]
    return shown + plain(_advice(_, turn)) + buttons(choices)


def _fighter(_: Translator, one: FighterView, gap: int | None) -> str:
    if one.is_down:
        return "• " + dotted(one.name, _("Out of the fight"))
    return ("⚔ " if one.hostile else "• ") + dotted(
        one.name,
        gap is not None and (_("{count} m away", count=gap) if gap else _("beside you")),
        one.shaken and _("Shaken"),
        one.wounds and f"{_('Wounds')} {one.wounds}",
        one.posture is not Posture.STANDING and _.term(rulebook.POSTURES[one.posture]),
        *map(_.term, one.effects),
    )


def _advice(_: Translator, turn: Options) -> str:
    if turn.fighter.shaken:
        return _("A Shaken fighter can only move and take free actions.")
    if not turn.may_act:
        return (
            _("No action is left. Move, or end the turn.")
            if turn.metres_left
            else _("No action is left. End the turn.")
        )
    is_far = not (turn.used or turn.castings or any(target.attacks for target in turn.targets))
    return _("Nobody is within reach. Close in, or let them come.") * is_far


def _attacks(_: Translator, turn: Options) -> Iterator[Button]:
    me = turn.fighter.id
    for target in turn.targets[:_MOST_TARGETS]:
        for one in target.attacks:
            label = dotted(f"⚔ {target.name}", _.term(one.name), _.term(one.mode_name), _.formula(one.attempt))
            yield Button(
                label, {"type": "strip_attack", "fighter": me, "target": target.id, "arm": one.arm, "mode": one.mode}
            )
    for power in (one for one in turn.castings if not one.traits):
        for aim in power.targets[:_MOST_TARGETS]:
            label = dotted(f"✦ {_.term(power.name)}", aim.name, percent(aim.chance))
            yield Button(label, {"type": "cast", "token": me, "power": power.name, "target": aim.id})


def _moves(_: Translator, turn: Options) -> Iterator[Button]:
    move = {"type": "strip_move", "fighter": turn.fighter.id}
    for target in turn.targets[:_MOST_TARGETS]:
        if metres := min(target.gap, turn.metres_left):
            label = dotted(_("Close in"), target.name, _("{count} m", count=metres))
            yield Button(label, {**move, "metres": metres, "target": target.id})
    if metres := turn.metres_left:
        yield Button(dotted(_("Fall back"), _("{count} m", count=metres)), {**move, "metres": metres, "away": True})


def _other_choices(_: Translator, turn: Options) -> Iterator[Button]:
    me = turn.fighter.id
    run = _("Run: {die}", die=_("d{sides}", sides=turn.running_die))
    for is_offered, label, command in (
        (turn.may_run, run, {"type": "strip_run", "fighter": me}),
        (turn.may_unshake, _("Recover for a Benny"), {"type": "unshake", "character": me}),
        (turn.may_escape, _("Break free"), {"type": "escape", "token": me}),
        (turn.may_reload, _("Reload"), {"type": "strip_ready", "fighter": me}),
        (turn.may_stand_still and turn.can_shoot, _("Aim"), {"type": "strip_act", "fighter": me, "action": "aim"}),
        (turn.may_defend, _("Defend"), {"type": "strip_act", "fighter": me, "action": "defend"}),
        (
            Posture.STANDING in turn.postures,
            _(labels.POSTURE_CHANGES[Posture.STANDING][0]),
            {"type": "strip_posture", "fighter": me},
        ),
    ):
        if is_offered:
            yield Button(label, command)
    for name in turn.in_pack:
        yield Button(_("Ready: {name}", name=_.term(name)), {"type": "strip_ready", "fighter": me, "item": name})
    for one in (patient for patient in turn.patients if not patient.gap):
        yield Button(_("Stop bleeding: {name}", name=one.name), {"type": "stabilise", "token": me, "target": one.id})
    for way in turn.escapes:
        yield Button(_("Flee: {name}", name=way_name(_, way)), {"type": "flee", "fighter": me, "passage": way.id})
    yield Button(_("End turn"), {"type": "strip_end_turn", "fighter": me})
