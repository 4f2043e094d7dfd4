"""How things stand on the board, and what a typed turn would do."""

from collections.abc import Iterator

from app.grid.cells import Square, distance
from app.render import labels
from app.render.environment import explain, percent, signed
from app.render.language import translations
from app.render.messenger.questions import question, requested_rolls
from app.render.messenger.replies import Button, Reply, Translator, buttons, dotted, heading, hint, paragraphs, plain
from app.rules.house import House
from app.turn_text.line import TurnReading
from app.turn_text.rehearsal import RehearsedStep
from app.turn_text.words import Verb
from app.views.board.pieces import TokenView
from app.views.combat.fight import FightView, TurnView
from app.views.whole import View

_MOST_FOES = 8
_MOST_ATTACK_BUTTONS = 4


def board_situation(_: Translator, view: View, house: House) -> Reply:
    if view.header.paused and view.gm is None:
        return plain(_("The GM has paused the game."))
    if asked := question(_, view.prompts):
        return asked
    rolls = requested_rolls(_, view.requests)
    if view.turn and not (view.turn.waiting or view.turn.of_player):
        return paragraphs(rolls, _turn(_, view, view.turn, house))
    return rolls or _waiting(_, view) + buttons(_other_scenes(_, view))


def _other_scenes(_: Translator, view: View) -> Iterator[Button]:
    """A turn is played only from its own scene, and a seat may be looking at another."""
    scenes = [(level.scene, level.name, level.acting) for level in view.levels.others] if view.levels else []
    scenes += [(one.id, one.name, "") for one in view.scenes if one.in_play and not view.header.in_play]
    for scene, name, acting in scenes:
        title = name or _("First scene")
        label = _("{name} acts in “{scene}”", name=acting, scene=title) if acting else f"↕ {title}"
        yield Button(label, {"type": "open_scene", "scene": scene})


def _state_of(_: Translator, token: TokenView) -> str:
    return ", ".join(_(labels.STATUSES[status][0]) for status in token.statuses)


def _turn(_: Translator, view: View, turn: TurnView, house: House) -> Reply:
    tokens, own = {token.id: token for token in view.tokens}, {"token": turn.face.id}
    me, foes = tokens.get(turn.face.id), [tokens[foe.id] for foe in turn.foes if foe.id in tokens]
    done = ", ".join(_(labels.ACTIONS[action]) for action, is_done in turn.slots if is_done)
    standing = dotted(
        me and me.cell.name,
        _("No more movement") if turn.move_over else _("{cells} Pace left", cells=turn.cells_left),
        f"{_('Bennies')}: {turn.bennies}",
        me and _state_of(_, me),
        turn.hiding and _("Hiding"),
    )
    choices = [Button(_("End turn"), {"type": "end_turn", **own})]
    if turn.shaken and turn.bennies:
        choices.insert(0, Button(_("Recover for a Benny"), {"type": "unshake", "character": turn.face.id}))
    elif foes and not (done or turn.shaken):
        names = (f"{_.name(foe.face.name)} {foe.cell.name}" for foe in foes[:_MOST_ATTACK_BUTTONS])
        attacks = [Button(f"⚔ {name}", typed=f"{_(Verb.ATTACK.value)} {name}") for name in names]
        choices = [*attacks, Button(_("Defend"), typed=_(Verb.DEFEND.value)), *choices]
    return (
        heading(dotted(_("Your turn: {name}", name=turn.face.name), view.fight and _round(_, view.fight)))
        + plain(standing, done and _("Done this turn: {actions}", actions=done))
        + plain(*(_foe(_, foe, me, house) for foe in foes[:_MOST_FOES]), "…" * (len(foes) > _MOST_FOES))
        + (hint(_("Type what you do next, or end the turn.")) if done else _how_to_type(_, foes))
        + buttons([*_redraws(_, view), *choices])
    )


def _round(_: Translator, fight: FightView) -> str:
    return _("Round {number}", number=fight.round)


def _foe(_: Translator, foe: TokenView, me: TokenView | None, house: House) -> str:
    how_far = ""
    if me:
        apart = distance(*(Square(one.cell, one.size).at_height(one.height) for one in (me, foe)))
        counted = apart if (inches := house.inches(apart)) is None else f"{inches}″"
        how_far = _("Distance {distance}", distance=counted).lower() if apart else _("beside you")
    return "⚔ " + dotted(f"{_.name(foe.face.name)} {foe.cell.name}", how_far, _state_of(_, foe))


def _how_to_type(_: Translator, foes: list[TokenView]) -> Reply:
    if not foes:
        return plain(_("No enemy is in sight.")) + hint(_("Type your turn, such as “move C4”. More in /help."))
    return hint(_("Type your turn, such as “move C4, attack Orc”. More in /help."))


def _redraws(_: Translator, view: View) -> Iterator[Button]:
    for row in view.fight.rows if view.fight and view.gm is None else ():
        if row.may_redraw:
            yield Button(dotted(row.card, _("Another card for a Benny")), {"type": "redraw_card", "token": row.face.id})


def _waiting(_: Translator, view: View) -> Reply:
    names = [name or _("GM") for name in view.awaited] + [one.for_player for one in view.prompts if one.for_player]
    waits = plain(*(_("Waiting for {name}", name=name) for name in names))
    if view.gm is None and not (any(token.owned for token in view.tokens) or any(one.face.mine for one in view.party)):
        return plain(_("You have no character here yet.")) + hint(_("I will write when you are needed."))
    if view.gm and view.header.has_expedition and view.fight is None:
        return waits + plain(_("An expedition is run from the site."))
    if view.fight is None:
        return waits or hint(_("There is no fight now. You can move, as in “move C4”, talk with /say, or /roll dice."))
    acting = next((row for row in view.fight.rows if row.is_current), None)
    holding = [row.face for row in view.fight.rows if row.holding and row.face.mine]
    winners = ", ".join(_.name(face.name) for face in view.fight.winners)
    is_wanted_elsewhere = view.levels and any(level.acting for level in view.levels.others)
    step_ins = (Button(dotted(_("Act now"), face.name), {"type": "step_in", "token": face.id}) for face in holding)
    return (
        plain(dotted(_round(_, view.fight), acting and _("{name} is acting", name=_.name(acting.face.name))))
        + waits
        + plain(winners and _("One side is left: {names}", names=winners))
        + (Reply() if winners or is_wanted_elsewhere else hint(_("I will write when you are needed.")))
        + buttons([*step_ins, *_redraws(_, view)])
    )


def reading(_: Translator, line: TurnReading) -> Reply:
    """The steps that were understood, and then either the buttons that take them or what is wrong."""
    shown = Reply()
    if line.actor and (line.steps or line.answer):
        count = len(line.declared)
        actions = translations(_.language).ngettext("{count} action", "{count} actions", count).format(count=count)
        penalty = line.penalty and _("{penalty} on each roll", penalty=signed(line.penalty))
        shown = heading(dotted(_.name(line.actor.name), count and actions, penalty))
        shown += plain(*(f"⚠ {explain(_.language, warning)}" for warning in line.warnings))
        for number, step in enumerate(line.steps, 1):
            shown += plain(*_step(_, number, step))
        shown += plain(line.answer and _(line.answer))
    if line.command:
        ways = ((_("Do it"), line.command), (_("Do it and end the turn"), line.closing))
        return shown + buttons(
            Button(label, one.model_dump(mode="json", exclude_none=True)) for label, one in ways if one
        )
    problem = explain(_.language, line.problem) if line.problem else _("I could not find a turn in that.")
    offers = (Button(suggestion.words, typed=line.completed(suggestion)) for suggestion in line.suggestions)
    return paragraphs(
        shown, plain(f"✋ {problem}") + hint(_("Nothing was done. Type it again, or see /help."))
    ) + buttons(offers)


def _step(_: Translator, number: int, step: RehearsedStep) -> Iterator[str]:
    verb, is_move = _(step.verb.value), step.verb is Verb.MOVE
    cell = step.cell.name if step.cell else ""
    target = step.target and _.name(step.target.name) + f" ({cell})" * bool(cell and not is_move)
    yield f"{number}. " + dotted(
        f"{verb[0].upper()}{verb[1:]} {cell if is_move or not target else ''}".strip(),
        target,
        step.height is not None and _("height {height}", height=step.height),
        *map(_.term, (step.term, *step.extras)),
        *(_(detail.value) for detail in step.details),
        step.path and _("{cost} Pace", cost=step.path[-1].cost),
    )
    if attempt := step.attempt:
        odds = step.chance is not None and _("chance {percent}", percent="≈" * step.is_guess + percent(step.chance))
        modifiers = ", ".join(f"{_.term(one.label)} {signed(one.value)}".strip() for one in attempt.modifiers)
        yield "🎲 " + dotted(
            f"{_.term(attempt.trait)} {_.formula(attempt)}" + f" ({modifiers})" * bool(modifiers), odds
        )
    for warning in step.warnings:
        yield f"⚠ {explain(_.language, warning)}"
