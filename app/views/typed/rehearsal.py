"""Clauses made into commands, each tried on what the seat knows after those before it. No die is rolled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from pydantic import TypeAdapter

from app.grid.cells import UNIT, Cell, Square, rectangle
from app.grid.cover import HEAVY
from app.grid.paths import Stride, find_path
from app.rules import derived, traits
from app.rules.attack import AIM, RULING, NoAttack, Spot, edge_over
from app.rules.dice import Attempt, Dice, Modifier
from app.rules.odds import odds_of
from app.rules.sheet import Posture, without_named
from app.rules.words import N_, Refusal, Wording
from app.table.characters import character_of, house_of, sheet_of
from app.table.commands import actions
from app.table.commands.attacks import MakeAttack, Plan, TestWill, Trick, check_not_hiding
from app.table.commands.doors import SetDoor, doors_beside
from app.table.commands.fight import EndTurn, Hold
from app.table.commands.moves import MoveToken
from app.table.commands.script import Deed, declaration
from app.table.draft import Draft, World, check_on_board
from app.table.entities import Seat, Status, Token
from app.table.fights import Action, Hiding, fight_around, turn_of
from app.table.knowledge import Knowledge, knowledge_of
from app.table.referee import hiding, wills
from app.table.referee.actions import check_free, take_action
from app.table.referee.attacks import Battlefield
from app.table.referee.fouls import Foul
from app.table.referee.moving import breaks_cover, cells_left, first_withdrawal, setting_out
from app.table.refusals import Reason
from app.table.sightlines import are_adjacent
from app.table.state import State
from app.table.walks import cells_of, opponents
from app.views.pieces import Face, token_view
from app.views.typed.phrasebook import Detail, Verb
from app.views.typed.reading import ATTACKS, Clause, Puzzle

_SKILLS = {Verb.SHOOT: traits.SHOOTING, Verb.STRIKE: traits.FIGHTING, Verb.THROW: traits.THROWING}
_POSTURES = {Verb.STAND: Posture.STANDING, Verb.CROUCH: Posture.CROUCHED, Verb.PRONE: Posture.PRONE}
_DEED = TypeAdapter[Deed](Deed)
_NO_RULING = Modifier(RULING, 0)
_PLAIN: dict[Verb, Callable[..., Deed]] = {
    Verb.RUN: actions.Run,
    Verb.HIDE: actions.Hide,
    Verb.UNHIDE: actions.Unhide,
    Verb.SEARCH: actions.Search,
    Verb.HOLD: Hold,
    Verb.END_TURN: EndTurn,
}


class Caution(Wording):
    NEEDS_RUN = N_("This needs {number} on the running die. With less, the turn stops where the run does.")
    BEYOND_DOOR = N_("The way is worked out once the door is open.")


class StepView(NamedTuple):
    verb: Verb
    command: Deed
    target: Face | None = None
    cell: Cell | None = None
    term: str = ""
    details: tuple[Detail, ...] = ()
    path: Sequence[Stride] = ()
    attempt: Attempt | None = None
    chance: float | None = None
    is_guess: bool = False
    warnings: tuple[Refusal, ...] = ()


def in_steps(clauses: Sequence[Clause]) -> list[Clause]:
    """“Run to C4” is a run and a move, and a run goes before the moves that it pays for."""
    steps: list[Clause] = []
    for clause in clauses:
        if clause.verb is not Verb.RUN:
            steps.append(clause)
            continue
        place = len(steps)
        while place and steps[place - 1].verb is Verb.MOVE:
            place -= 1
        steps.insert(place, Clause(Verb.RUN, clause.span))
        if clause.target or clause.cells:
            steps.append(replace(clause, verb=Verb.MOVE))
    return steps


def sketch(clause: Clause, who: str) -> Deed:
    """The command, short of what depends on where the actor will stand and what they will hold."""
    verb, target = clause.verb, clause.target.id if clause.target else None
    if verb in _PLAIN:
        return _PLAIN[verb](token=who)
    if verb in _POSTURES:
        return actions.SetPosture(token=who, posture=_POSTURES[verb])
    if verb in ATTACKS:
        spot = Spot.HEAD if Detail.HEAD in clause.details else Spot.LIMB if Detail.LIMB in clause.details else Spot.BODY
        return MakeAttack(token=who, target=target, spot=spot, wild=Detail.WILD in clause.details)
    hand = "off" if Detail.OFF_HAND in clause.details else "main"
    attribute = traits.AGILITY if Detail.AGILITY in clause.details else traits.SMARTS
    fields: dict[Verb, dict[str, object]] = {
        Verb.MOVE: {"type": "move_token", "to": "A0"},
        Verb.OPEN: {"type": "set_door", "door": "", "open": True},
        Verb.SHUT: {"type": "set_door", "door": "", "open": False},
        Verb.TAUNT: {"type": "test_will", "skill": traits.TAUNT},
        Verb.INTIMIDATE: {"type": "test_will", "skill": traits.INTIMIDATION},
        Verb.TRICK: {"type": "trick", "attribute": attribute},
        Verb.DRAW: {"type": "ready", "item": clause.item, "hand": hand},
        Verb.STOW: {"type": "ready", "hand": hand},
        Verb.DROP: {"type": "drop_item", "item": clause.item},
        Verb.RELOAD: {"type": "reload"},
        Verb.UNSHAKE: {"type": "unshake"},
    }
    stance = {"type": "act", "action": verb.code}
    return _DEED.validate_python({"token": who, "character": who, "target": target, **fields.get(verb, stance)})


class Rehearsal(Draft):
    """The actor walks only in what the seat already knows, so that trying a move shows nothing new."""

    def __init__(self, state: State, seat: Seat, who: str) -> None:
        super().__init__(state, seat, World(chance=Random(0)))
        self.dice = Dice(self.world.chance)
        self._known = knowledge_of(state, seat)
        self.who = who
        self._warnings: list[Refusal] = []
        self._running_die = 0
        self._opened_door = False

    @property
    def knowledge(self) -> Knowledge:
        return self._known

    @property
    def actor(self) -> Token:
        return self._known.tokens[self.who]

    def own_token(self, token_id: str) -> Token:
        return self.actor

    def warn(self, reason: Wording, **details: str | int) -> None:
        self._warnings.append(Refusal(reason, **details))

    def _warned(self) -> tuple[Refusal, ...]:
        warnings, self._warnings = {warning.reason: warning for warning in self._warnings}, []
        return tuple(warnings.values())

    def declare(self, deeds: Sequence[Deed]) -> tuple[Refusal, ...]:
        turn = turn_of(self.state, self.who)
        if turn and (declared := declaration(self.state, turn, deeds)) != turn.declared:
            actions.Declare.model_construct(token=self.who, actions=list(declared)).run(self)
        return self._warned()

    def take(self, clause: Clause) -> StepView:
        command = sketch(clause, self.who)
        details = tuple(detail for detail in Detail if detail in clause.details and detail is not Detail.VIA)
        step = self._try(clause, StepView(clause.verb, command, term=clause.item or "", details=details))
        warnings = self._warned()
        if not isinstance(step.command, SetDoor) and any(not isinstance(each.reason, Caution) for each in warnings):
            step = step._replace(command=step.command.model_copy(update={"confirmed": True}))
        return step._replace(warnings=warnings)

    def _try(self, clause: Clause, step: StepView) -> StepView:
        match command := step.command:
            case MoveToken():
                return self._move(clause, step)
            case SetDoor():
                return step._replace(command=self._door(clause, command))
            case MakeAttack() | TestWill() | Trick():
                return self._aggression(clause, step, command)
            case actions.Run():
                self._run()
            case actions.Hide():
                return step._replace(attempt=self._hide())
            case actions.Search():
                return step._replace(attempt=self._search())
            case actions.Act(action="full_defense"):
                self._defend_fully()
            case actions.Ready(item="") if clause.item:
                return step._replace(command=self._stow(clause.item))
            case _:
                command.run(self)
        return step

    def _run(self) -> None:
        turn = turn_of(self.state, self.who)
        actions.Run(token=self.who).run(self)
        if turn and (after := turn_of(self.state, self.who)):
            self.put_turn(replace(after, going=replace(after.going, run=house_of(self.state).least_run)))
            self._running_die = derived.running_die(sheet_of(self.state, self.who))

    def _stow(self, item: str) -> actions.Ready:
        hands = sheet_of(self.state, self.who).hands
        if item not in hands:
            raise Refusal(Foul.NO_SUCH_WEAPON)
        command = actions.Ready(character=self.who, hand="main" if hands[0] == item else "off")
        command.run(self)
        return command

    def _hide(self) -> Attempt:
        check_free(self, self.who)
        if self.state.find(Hiding, self.who):
            raise Refusal(Foul.ALREADY_HIDING)
        watching = hiding.watches(self.state, self.actor, self._known.tokens.values(), self._known.chart.layout)
        if not hiding.has_cover(self.state, self.actor, watching):
            raise Refusal(Foul.NEEDS_COVER)
        if not hiding.has_cover(self.state, self.actor, watching, HEAVY):
            self.forbid(Foul.NEEDS_COVER)
        # In the light where the actor stands now: the light at the end of the move may be unknown.
        here = self.state.get(Token, self.who)
        return hiding.stealth_check(self.state, here, take_action(self, self.who, Action.HIDE)).attempt

    def _search(self) -> Attempt:
        count = 1
        if not house_of(self.state).search_is_free:
            count = take_action(self, self.who, Action.SEARCH)
        elif turn := check_free(self, self.who):
            if turn.searched:
                self.forbid(Foul.REPEATED)
            self.put_turn(replace(turn, searched=True))
        return hiding.search_check(self.state, self.who, count).attempt

    def _defend_fully(self) -> None:
        take_action(self, self.who, Action.FULL_DEFENSE)
        if turn := turn_of(self.state, self.who):
            if turn.moved:
                self.forbid(Foul.NEEDS_STILLNESS)
            self.put_turn(replace(turn, move_over=True))

    def _door(self, clause: Clause, command: SetDoor) -> SetDoor:
        doors = doors_beside(self._known.chart.layout, self.actor.square)
        doors = [door for door in doors if door.open != command.open] or doors
        if not doors:
            raise Refusal(Reason.DOOR_TOO_FAR)
        if len({door.id for door in doors}) > 1 and not clause.cells:
            raise Refusal(Puzzle.WHICH_DOOR)
        x, y = (clause.cells or [self.actor.cell])[-1].centre
        door = min(doors, key=lambda door: (door.segment.middle.x - x) ** 2 + (door.segment.middle.y - y) ** 2)
        self._opened_door |= command.open
        return command.model_copy(update={"door": door.id})

    def _move(self, clause: Clause, step: StepView) -> StepView:
        token, known = self.actor, self._known
        stops = [check_on_board(known.scene, cell, token.size).cell for cell in (*clause.via, *clause.cells)]
        if clause.target:
            stops.append(self._beside(known.tokens[clause.target.id], stops))
        if not cells_of(known.tokens.values(), token).isdisjoint(Square(stops[-1], token.size).cells):
            raise Refusal(Reason.OCCUPIED, cell=stops[-1].name)
        path = self._path(stops)
        if path is None and not self._opened_door:
            raise Refusal(Reason.NO_WAY, cell=stops[-1].name)
        if self._opened_door and (path is None or path[-1].cost > Stride.across(token.cell, stops[-1]).cost):
            self.warn(Caution.BEYOND_DOOR)
            path = None
        self._walk(path or [Stride(token.cell), Stride.across(token.cell, stops[-1])])
        fields = {"token": self.who, "to": stops[-1].name, "via": [cell.name for cell in stops[:-1]]}
        target = clause.target.face if clause.target else None
        return step._replace(command=MoveToken.model_validate(fields), cell=stops[-1], path=path or (), target=target)

    def _path(self, stops: Sequence[Cell]) -> list[Stride] | None:
        token, known = self.actor, self._known
        barred = cells_of(opponents(known.tokens.values(), token), token)
        return find_path(known.chart.layout, setting_out(self.state, token), stops, size=token.size, barred=barred)

    def _beside(self, other: Token, via: list[Cell]) -> Cell:
        token, known = self.actor, self._known
        taken = cells_of(known.tokens.values(), token)
        ring = rectangle(other.cell.shifted(-token.size, -token.size), other.cell.shifted(other.size, other.size))
        free = (
            square
            for square in (Square(cell, token.size) for cell in ring)
            if known.scene.holds(square) and taken.isdisjoint(square.cells)
            if are_adjacent(known.chart.layout, square, other.square)
        )
        ways = [path[-1] for square in free if (path := self._path([*via, square.cell]))]
        if not ways:
            raise Refusal(Reason.NO_WAY, cell=other.cell.name)
        return min(ways, key=lambda end: (end.cost, end.diagonals, end.cell)).cell

    def _walk(self, path: list[Stride]) -> None:
        token, known, sheet = self.actor, self._known, sheet_of(self.state, self.who)
        is_free = not fight_around(self.state, self.who) or (self.is_gm and not turn_of(self.state, self.who))
        turn, field = (
            None if is_free else check_free(self, self.who),
            Battlefield(self.state, known.chart.layout, known.tokens),
        )
        if breaks_cover(field, token, path):
            self.warn(Foul.LOSES_HIDING)
            self.remove(self.state.find(Hiding, self.who))
        if turn and len(path) > 1:
            self._check_budget(path[-1].cost)
            if first_withdrawal(field, token, path, turn):
                self.warn(Foul.PROVOKES)
            going = turn.going.after_moving(sheet, path[-1].cost, path[-1].diagonals)
            self.put_turn(replace(turn, going=going, moved=True))
            self.put_sheet(self.who, replace(sheet, effects=without_named(sheet.effects, AIM)))
        # The lamp stays behind in the state, where it would light unseen ground, and is carried here as sight.
        moved = replace(token, cell=path[-1].cell, night_vision=max(token.night_vision, token.light))
        self._known = replace(known, tokens={**known.tokens, self.who: moved})

    def _check_budget(self, cost: int) -> None:
        turn = turn_of(self.state, self.who)
        if turn is None or cost <= (left := cells_left(self.state, turn)):
            return
        if turn.move_over:
            self.forbid(Foul.MOVE_IS_OVER)
            return
        for number in range(1, self._running_die + 1):
            if cost <= (left := cells_left(self.state, replace(turn, going=replace(turn.going, run=number)))):
                self.warn(Caution.NEEDS_RUN, number=number)
                return
        self.forbid(Foul.TOO_FAR, cost=cost, left=left)

    def _aggression(self, clause: Clause, step: StepView, command: MakeAttack | TestWill | Trick) -> StepView:
        cell = None if clause.target else check_on_board(self._known.scene, clause.cells[-1]).cell
        there = (token for token in self._known.tokens.values() if cell in token.square.cells and token.id != self.who)
        foe = self._known.tokens[clause.target.id] if clause.target else min(there, key=_least_fallen, default=None)
        mark = {"target": foe.id} if foe else {"at": tuple(value / UNIT for value in cell.centre) if cell else None}
        command = command.model_copy(update=mark)
        if foe:
            step = step._replace(target=token_view(foe, self._known.controls(foe)).face)
        step = step._replace(command=command, cell=foe.cell if foe else cell)
        if isinstance(command, MakeAttack):
            step = self._attack(clause, step, command)
        else:
            edge = edge_over(sheet_of(self.state, self.who), foe.id) if foe else ()
            step = step._replace(attempt=self._contest(command).with_modifiers(*edge))
        self.remove(self.state.find(Hiding, self.who))
        return step

    def _contest(self, command: TestWill | Trick) -> Attempt:
        if self.state.find(Hiding, self.who):
            self.warn(Foul.LOSES_HIDING)
        if isinstance(command, Trick):
            count, foe = take_action(self, self.who, Action.TRICK), command.foe(self)
            check_not_hiding(self, foe, self.actor)
            return wills.trick_check(self.state, self.who, command.attribute, foe.id, count, _NO_RULING).attempt
        count, (far, reach) = take_action(self, self.who, command.action), command.span(self)
        if far > reach:
            self.forbid(NoAttack.OUT_OF_REACH, distance=far, reach=reach)
        return wills.will_check(self.state, self.who, command.skill, (), count, _NO_RULING).attempt

    def _attack(self, clause: Clause, step: StepView, command: MakeAttack) -> StepView:
        plans = [plan for plan in command.plans(self) if all(_suits(clause, plan))]
        if not plans:
            raise Refusal(Foul.NO_SUCH_WEAPON if command.target else Foul.NO_TARGET)
        attack, foe, _ = command.chosen(plans, turn_of(self.state, self.who))
        take_action(self, self.who, Action.ATTACK)
        if attack.obstacle:
            self.forbid(attack.obstacle, distance=attack.situation.distance, reach=attack.reach)
        if foe:
            check_not_hiding(self, foe, self.actor)
        command = command.model_copy(update={"arm": attack.arm.key})
        command.note_in_turn(self, attack)
        self.put_sheet(self.who, attack.attacker_afterwards)
        character = character_of(self.state, foe.id) if foe else None
        odds = attack.odds_against(attack.target) if attack.target else odds_of(attack.attempt, attack.target_number)
        is_closed = character is not None and not character.open and not character.is_played_by(self.seat)
        return step._replace(
            command=command,
            term=attack.arm.name,
            attempt=attack.attempt,
            chance=None if attack.obstacle else odds[0],
            is_guess=is_closed and attack.is_against_parry,
        )


def _least_fallen(token: Token) -> tuple[bool, str]:
    return Status.DOWN in token.statuses, token.id


def _suits(clause: Clause, plan: Plan) -> Iterator[bool]:
    arm = plan.attack.arm
    yield _SKILLS.get(clause.verb, arm.weapon.skill) == arm.weapon.skill
    yield clause.item in (None, arm.name)
    yield arm.is_bare or Detail.BARE not in clause.details
    yield arm.weapon.is_melee or Detail.WILD not in clause.details
    yield arm.place == "off" or Detail.OFF_HAND not in clause.details
