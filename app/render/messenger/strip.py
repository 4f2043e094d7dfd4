"""A fight on the strip, played by buttons."""

from collections.abc import Iterator

from app.render import expedition_labels, labels, rulebook
from app.render.environment import percent, signed
from app.render.messenger.replies import Button, Reply, Translator, buttons, dotted, heading, hint, plain
from app.rules.attack import WILD_ATTACK, Spot
from app.rules.attack.modifiers import SPOTS
from app.rules.sheet import Posture
from app.rules.traits import FIGHTING
from app.views.expedition.explorer import Exit
from app.views.expedition.strip import AttackOption, EscapeRoute, FighterView, Options, Strip, Target

_MOST_TARGETS = 4
_SHORT_MOVES = (1, 3)
"""In metres. Pressed again, they make any part of a move."""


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
    choices = [*_attacks(_, turn), *_moves(_, turn, turn.metres_left), *_other_choices(_, turn)]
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
    if turn.action_penalty:
        return _("With this many actions, every roll takes {number}.", number=signed(turn.action_penalty))
    is_far = not (turn.used or turn.castings or any(target.attacks for target in turn.targets))
    return _("Nobody is within reach. Close in, or let them come.") * is_far


def manoeuvres(_: Translator, turn: Options) -> Reply:
    """The rarer choices, which would crowd the turn's own message."""
    choices = [*_plans(_, turn), *_special_attacks(_, turn), *_outwitting(_, turn), *_stances(_, turn)]
    steps = (button for metres in _SHORT_MOVES if metres < turn.metres_left for button in _moves(_, turn, metres))
    return heading(_("Your turn: {name}", name=turn.fighter.name)) + buttons(
        [*choices, *steps, Button(_("Look around"), typed="/look")]
    )


def _plans(_: Translator, turn: Options) -> Iterator[Button]:
    plan = {"type": "strip_plan", "fighter": turn.fighter.id, "actions": turn.actions, "running": bool(turn.running)}
    if turn.is_locked:
        return
    for count in (one for one in (1, 2, 3) if one != turn.actions and one >= turn.used):
        yield Button(f"{_('Actions')}: {count}", plan | {"actions": count})
    if turn.running is False:
        yield Button(_("With running"), plan | {"running": True})


def _attack(
    _: Translator, turn: Options, target: Target, option: AttackOption, how: str = "", **manner: object
) -> Button:
    label = dotted(f"⚔ {target.name}", _.term(option.name), _.term(option.mode_name), _.formula(option.attempt), how)
    fields = {"fighter": turn.fighter.id, "target": target.id, "arm": option.arm, "mode": option.mode}
    return Button(label, {"type": "strip_attack", **fields, **manner})


def _special_attacks(_: Translator, turn: Options) -> Iterator[Button]:
    for target in turn.targets[:_MOST_TARGETS]:
        for option in (one for one in target.attacks if not one.mode_name):
            if option.attempt.trait == FIGHTING:
                yield _attack(_, turn, target, option, _.term(WILD_ATTACK), wild=True)
            for spot in (Spot.LIMB, Spot.HEAD):
                how = f"{_.term(SPOTS[spot].label)} {signed(SPOTS[spot].value)}"
                yield _attack(_, turn, target, option, how, spot=spot)


def _outwitting(_: Translator, turn: Options) -> Iterator[Button]:
    for attempt, reach in turn.opposed:
        name = _("Trick: {term}", term=_.term(attempt.trait)) if reach is None else _.term(attempt.trait)
        for target in (one for one in turn.targets[:_MOST_TARGETS] if reach is None or one.gap <= reach):
            command = {"type": "strip_outwit", "fighter": turn.fighter.id, "target": target.id, "trait": attempt.trait}
            yield Button(dotted(name, target.name, _.formula(attempt)), command)


def _stances(_: Translator, turn: Options) -> Iterator[Button]:
    me = turn.fighter.id
    if turn.may_stand_still:
        yield Button(_("Full Defense"), {"type": "strip_act", "fighter": me, "action": "full_defense"})
    for posture in (one for one in turn.postures if one is not Posture.STANDING):
        yield Button(
            _(labels.POSTURE_CHANGES[posture][0]), {"type": "strip_posture", "fighter": me, "posture": posture}
        )


def _attacks(_: Translator, turn: Options) -> Iterator[Button]:
    me = turn.fighter.id
    for target in turn.targets[:_MOST_TARGETS]:
        for one in target.attacks:
            yield _attack(_, turn, target, one)
    for power in (one for one in turn.castings if not one.traits):
        for aim in power.targets[:_MOST_TARGETS]:
            label = dotted(f"✦ {_.term(power.name)}", aim.name, percent(aim.chance))
            yield Button(label, {"type": "cast", "token": me, "power": power.name, "target": aim.id})


def _moves(_: Translator, turn: Options, most: int) -> Iterator[Button]:
    move = {"type": "strip_move", "fighter": turn.fighter.id}
    for target in turn.targets[:_MOST_TARGETS]:
        if metres := min(target.gap, most):
            label = dotted(_("Close in"), target.name, _("{count} m", count=metres))
            yield Button(label, {**move, "metres": metres, "target": target.id})
    if most:
        yield Button(dotted(_("Fall back"), _("{count} m", count=most)), {**move, "metres": most, "away": True})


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
    yield Button(_("More"), typed="/more")
    yield Button(_("End turn"), {"type": "strip_end_turn", "fighter": me})
