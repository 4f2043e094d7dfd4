"""What a casting would come to, on what the seat knows."""

from collections.abc import Mapping
from typing import NamedTuple

from app.engine.draft import Dependencies, Draft
from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.entities import Status, Token
from app.game.characters.entities import character_of, house_of, sheet_of
from app.game.combat.actions import check_referee
from app.game.combat.entities import Action, are_enemies, turn_of
from app.game.combat.powers.casting import CastingPlan, CastPower
from app.game.combat.refusals import FightRefusal
from app.grid.cells import Cell, Square, distance
from app.grid.walls import Segment
from app.rules import traits
from app.rules.catalogue.powers import use_named
from app.rules.damage import Damage
from app.rules.dice import Attempt
from app.rules.figures.powers import CHANGES_TRAPPINGS
from app.rules.powers.casting import CastingOdds, NoCasting, Spell, use_name
from app.rules.powers.parts import Power, PowerAction, PowerRange, PowerUse
from app.rules.powers.points import points_left
from app.rules.words import Objection, Refusal
from app.views.board.pieces import TokenFace, token_view
from app.views.board.previews import Aim, aim_at
from app.views.combat.powers import traits_to_change
from app.vision.knowledge import Knowledge, knowledge_for

POWER_KEY = "power:"
"""On the card, `how` is this and a power's name. Alone it stands for the first power."""
_MOST_TARGETS = 24
_ASKS_FOR_AIM = (FightRefusal.NO_TARGET, NoCasting.NEEDS_PLACE)


class TargetChoice(NamedTuple):
    face: TokenFace
    cell: Cell


class CastingFigures(NamedTuple):
    spell: Spell
    attempt: Attempt
    target_number: int
    odds: CastingOdds
    damage: Damage | None
    distance: int
    reach: int
    """Both as the table's rules count them."""
    in_inches: bool
    is_guess: bool
    would_lock: tuple[Action, ...]
    aim: Aim | None
    friends_caught: tuple[TokenFace, ...]
    """Those of the caster's side, the caster too, who stand under a harmful template."""
    sections: tuple[Segment, ...]
    square: Square | None
    """The target's, or where a teleport ends."""


class CastingCard(NamedTuple):
    command: CastPower
    power: Power
    use: PowerUse
    uses: tuple[tuple[str, int], ...]
    """All the caster's, each with its cost."""
    points: int
    targets: tuple[TargetChoice, ...]
    takes_a_place: bool
    traits: tuple[str, ...]
    may_pay_short: bool
    may_change_trapping: bool
    figures: CastingFigures | None
    """None until the choices make a casting."""
    obstacle: Refusal | None
    asks_for_aim: bool


def _takes_a_place(use: PowerUse, bought: list[str]) -> bool:
    has_area = use.area or any(modifier.area for modifier in use.modifiers if modifier.name in bought)
    return bool(has_area) or use.action in (PowerAction.BARRIER, PowerAction.TELEPORT, PowerAction.DISPEL)


def _candidates(known: Knowledge, caster: Token, use: PowerUse) -> list[Token]:
    """The likeliest first."""
    wants_foe = use.harmful or use.action in (PowerAction.DISPEL, PowerAction.BARRIER)
    if use.range is PowerRange.SELF and not use.area:
        return [caster]
    tokens = [
        token
        for token in known.tokens.values()
        if not (token.id == caster.id and (use.harmful or use.action is PowerAction.BARRIER))
        if use.action is not PowerAction.TELEPORT or token.side is caster.side
    ]

    def unlikeliness(token: Token) -> tuple[object, ...]:
        is_out = wants_foe and (Status.DOWN in token.statuses or token.hidden)
        far = distance(token.square, caster.square)
        return are_enemies(token, caster) != wants_foe, is_out, token.id != caster.id, far, token.cell, token.id

    return sorted(tokens, key=unlikeliness)


def _bought(use: PowerUse, fields: Mapping[str, str]) -> list[str]:
    """What was ticked for the power that was chosen before is dropped, and of two rivals the newer is kept."""
    earlier, ticked = fields.get("modifiers", "").split(","), fields.get("buy", "").split(",")
    kept = {}
    for modifier in sorted(use.modifiers, key=lambda modifier: modifier.name not in earlier):
        if times := min(modifier.most, ticked.count(modifier.name)):
            kept[modifier.group or modifier.name] = [modifier.name] * times
    return [name for names in kept.values() for name in names]


def casting_card(state: State, seat: Seat, fields: Mapping[str, str]) -> CastingCard:
    """`fields` are the command's, with `how` naming the power and `buy` its modifiers."""
    check_referee(state)
    draft, name = Draft(state, seat, Dependencies()), fields.get("how", "").removeprefix(POWER_KEY)
    given = {key: value for key, value in fields.items() if value and key not in ("type", "modifiers")}
    command = CastPower.model_validate({**given, "power": name})
    caster, known = command.actor(draft), knowledge_for(draft)
    sheet = sheet_of(state, caster.id)
    uses = [(power, use) for power in sheet.powers for use in power.uses]
    if not uses:
        raise Refusal(NoCasting.UNKNOWN_POWER, name=name)
    power, use = (name and use_named(sheet.powers, name)) or min(uses, key=lambda pair: not pair[1].harmful)
    bought, candidates = _bought(use, fields), _candidates(known, caster, use)
    is_new_power = fields.get("power", use_name(power, use)) != use_name(power, use)
    command = _aimed(command, use, bought, candidates, caster, is_new_power=is_new_power).model_copy(
        update={"power": use_name(power, use), "modifiers": bought, "trait": command.trait or traits.FIGHTING}
    )
    figures, obstacle = None, None
    try:
        plan = command.plan(draft)
        figures = _figures(draft, command, plan)
        command.spend(Draft(state, seat, draft.dependencies), plan)
    except Refusal as refusal:
        if draft.is_gm or not isinstance(refusal, Objection):
            # A copy, as the traceback of the one that was raised leads to the whole state.
            obstacle = type(refusal)(refusal.reason, *refusal.notes, **refusal.details)
    listed = [one for place, one in enumerate(candidates) if place < _MOST_TARGETS or one.id == command.target]
    return CastingCard(
        command=command,
        power=power,
        use=use,
        uses=tuple((use_name(*pair), pair[1].cost) for pair in uses),
        points=points_left(sheet),
        targets=tuple(TargetChoice(token_view(one, known.controls(one)).face, one.cell) for one in listed),
        takes_a_place=_takes_a_place(use, bought),
        traits=traits_to_change(state, caster.id) if use.action is PowerAction.TRAIT_STEPS else (),
        may_pay_short=house_of(state).paying_short,
        may_change_trapping=bool(use.damage) and sheet.figure(CHANGES_TRAPPINGS) > 0,
        figures=figures,
        obstacle=obstacle,
        asks_for_aim=obstacle is not None and obstacle.reason in _ASKS_FOR_AIM,
    )


def _aimed(
    command: CastPower, use: PowerUse, bought: list[str], candidates: list[Token], caster: Token, *, is_new_power: bool
) -> CastPower:
    """With the likeliest target, unless one was chosen that suits the power."""
    target = next((token for token in candidates if token.id == command.target), None)
    wants_foe = use.harmful or use.action in (PowerAction.DISPEL, PowerAction.BARRIER)
    if target and is_new_power and are_enemies(target, caster) != wants_foe:
        target = None
    at = command.at if _takes_a_place(use, bought) else None
    if use.action is PowerAction.TELEPORT:
        return command.model_copy(update={"target": (target or caster).id, "at": at})
    if target is None and at is None:
        target = next((one for one in candidates[:1] if are_enemies(one, caster) == wants_foe), None)
    return command.model_copy(update={"target": target and target.id, "at": None if target else at})


def _figures(draft: Draft, command: CastPower, plan: CastingPlan) -> CastingFigures:
    casting, mark, known, turn = plan.casting, plan.mark, knowledge_for(draft), turn_of(draft.state, command.token)
    target = known.tokens.get(mark.target or "")
    character = character_of(draft.state, target.id) if target else None
    square = Square(mark.point.cell, target.size if target else 1) if mark.point else target.square if target else None
    is_closed = character is not None and not character.open and not character.is_played_by(draft.seat)
    aim = aim_at(draft.state, known, mark.area) if mark.area else None
    harmed = aim.tokens if aim and casting.spell.use.harmful else ()
    side = known.tokens[command.token].side
    return CastingFigures(
        spell=casting.spell,
        attempt=casting.attempt,
        target_number=casting.target_number,
        odds=casting.odds,
        damage=casting.spell.damage(casting.caster) if casting.spell.use.damage else None,
        distance=casting.house.distance(casting.situation.distance),
        reach=casting.spell.reach(casting.caster),
        in_inches=casting.house.counts_inches,
        is_guess=is_closed and casting.spell.use.harmful,
        would_lock=turn.declared_with(Action.CAST) if turn and not (turn.locked or plan.is_free) else (),
        aim=aim,
        friends_caught=tuple(one.face for one in harmed if one.face.side is side and Status.DOWN not in one.statuses),
        sections=mark.sections,
        square=square,
    )
