"""What a typed line comes to: the steps understood and the command that takes them, or the place that is wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine import limits
from app.engine.commands import check_allowed
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.commands.fight import EndTurn, Hold, StepIn
from app.game.combat.commands.questions import Answer
from app.game.combat.commands.script import PlayTurn
from app.game.combat.entities import Action, fight_on, turn_of
from app.game.combat.loot.places import ground_items_seen
from app.game.combat.questions import questions_blocking
from app.grid.cells import distance
from app.rules.movement import multi_action
from app.rules.words import N_, Refusal
from app.turn_text.casting import known_powers
from app.turn_text.clauses import Clause, ReadingError, ReadingProblem, Suggestion, TextSpan
from app.turn_text.commands import in_steps
from app.turn_text.known_names import KnownNames, Wordings
from app.turn_text.names import Likeness, best_named, words_of
from app.turn_text.reading import TurnReader
from app.turn_text.rehearsal import Rehearsal, RehearsedStep, is_foe
from app.turn_text.steps import rehearse_declaration, rehearse_step
from app.turn_text.words import VERBS, Verb
from app.views.board.pieces import TokenFace, token_view
from app.views.combat.fight import last_seen
from app.views.combat.questions import prompts_of
from app.vision.knowledge import Knowledge, knowledge_of

_ANSWERS = {
    Verb.ACCEPT: ("accept", "take", "stay_shaken", "take_mishap"),
    Verb.REROLL: ("reroll",),
    Verb.SOAK: ("soak",),
    Verb.UNSHAKE: ("unshake",),
}
_ALONE = (Verb.ACCEPT, Verb.REROLL, Verb.SOAK, Verb.STEP_IN)


class TurnReading(NamedTuple):
    text: str
    actor: TokenFace | None = None
    size: int = 1
    steps: tuple[RehearsedStep, ...] = ()
    answer: str = ""
    """The message of what a line does that is no turn, such as an answer to the referee."""
    declared: tuple[Action, ...] = ()
    penalty: int = 0
    warnings: tuple[Refusal, ...] = ()
    command: PlayTurn | Answer | StepIn | None = None
    """None unless the whole line can be done."""
    closing: PlayTurn | None = None
    """The same with the end of the turn, if the line leaves it open."""
    problem: Refusal | None = None
    span: TextSpan = TextSpan(0, 0)
    suggestions: tuple[Suggestion, ...] = ()

    def completed(self, suggestion: Suggestion) -> str:
        before, after = self.text[: suggestion.span.start], self.text[suggestion.span.end :]
        return before + " " * bool(before[-1:].strip()) + suggestion.words + (after or " ")


def understand(state: State, seat: Seat, text: str, wordings: Wordings, selected: str = "") -> TurnReading:
    if len(text) > limits.TURN_LENGTH:
        raise Refusal(Reason.TOO_LONG, field="text", limit=limits.TURN_LENGTH)
    known, line = knowledge_of(state, seat), TurnReading(text)
    check_allowed(state, seat, EndTurn(token=""))
    try:
        actor, start = _actor(state, known, text, selected)
        line = line._replace(actor=token_view(actor, True).face, size=actor.size)
        reader = TurnReader(text, _known_names(state, known, actor, wordings), start)
        try:
            reader.read()
        except ReadingError as misreading:
            line = _rehearsed(state, seat, line, actor, reader.clauses)
            return _wrong(line, misreading)
        return _rehearsed(state, seat, line, actor, reader.clauses)._replace(suggestions=reader.suggestions())
    except ReadingError as misreading:
        return _wrong(line, misreading)


def _wrong(line: TurnReading, fault: ReadingError) -> TurnReading:
    return line._replace(
        command=None, closing=None, problem=fault.refusal, span=fault.span, suggestions=fault.suggestions
    )


def _actor(state: State, known: Knowledge, text: str, selected: str) -> tuple[Token, int]:
    """The one named first, else whose turn it is, else the selected one, else the seat's only one."""
    own = sorted(filter(known.controls, known.tokens.values()), key=lambda token: (token.name, token.id))
    head, colon, _ = text.partition(":")
    words = words_of(head)
    named = best_named(words, own, lambda token: (token.name,)) if colon and words else None
    if named and -named[0].minus_words == len(words):
        own = named[1]
    else:
        named, own = None, _named_first(text, own) or own
    fight = fight_on(state, known.scene.id)
    acting = sorted((turn.actor for turn in (fight.turns if fight else ())), key=lambda actor: actor != selected)
    for wanted in (*acting, selected, own[0].id if len(own) == 1 else ""):
        if token := next((token for token in own if token.id == wanted), None):
            return token, len(head) + 1 if named else 0
    span = TextSpan(0, len(head) + 1 if named else 0)
    raise ReadingError(Refusal(ReadingProblem.WHO_ACTS), span, (Suggestion(f"{token.name}: ", span) for token in own))


def _named_first(text: str, own: Sequence[Token]) -> list[Token]:
    """As in “Orc moves to C4”. Without a colon the name must be exact, as «орка бью» names a target."""
    words = words_of(text)
    words = words[1:] if words and words[0].text == "the" else words
    named, verb = best_named(words, own, lambda token: (token.name,)), VERBS.at(words)
    if not named or named[0].likeness is not Likeness.SAME:
        return []
    return [] if verb and verb[1] >= -named[0].minus_words else named[1]


def _known_names(state: State, known: Knowledge, actor: Token, wordings: Wordings) -> KnownNames:
    def likeliest_first(token: Token) -> tuple[object, ...]:
        return not is_foe(token, actor), distance(token.square, actor.square), token.cell, token.id

    others = sorted((token for token in known.tokens.values() if token.id != actor.id), key=likeliest_first)
    gear = sheet_of(state, actor.id).gear
    tokens = [token_view(token, known.controls(token)) for token in others]
    return KnownNames(
        actor=token_view(actor, True),
        tokens=tokens,
        foes=[view for view, token in zip(tokens, others, strict=True) if is_foe(token, actor)],
        gear=[item.name for item in gear],
        items=[item.name for item in gear if item.hands or item.weapons],
        weapons=[item.name for item in gear if item.weapons],
        lying=list(dict.fromkeys(one.item.name for one in ground_items_seen(state, known))),
        powers=known_powers(state, actor.id),
        hiders=last_seen(state, known),
        wordings=wordings,
    )


def _rehearsed(state: State, seat: Seat, line: TurnReading, actor: Token, clauses: list[Clause]) -> TurnReading:
    if not clauses:
        return line
    if len(clauses) == 1 and (reply := _reply(state, seat, actor, clauses[0].verb)):
        return line._replace(answer=reply[0], command=reply[1])
    clauses, rehearsal = in_steps(clauses, sheet_of(state, actor.id)), Rehearsal(state, seat, actor.id)
    span = TextSpan(min(clause.span.start for clause in clauses), max(clause.span.end for clause in clauses))
    try:
        _check_shape(clauses)
        if turn_of(state, actor.id) and questions_blocking(state, actor.id):
            raise Refusal(Reason.WAITING)
        line = line._replace(warnings=rehearse_declaration(rehearsal, clauses))
        if turn := turn_of(rehearsal.state, actor.id):
            line = line._replace(
                declared=turn.declared, penalty=multi_action(len(turn.declared), house_of(state)).value
            )
        for clause in clauses:
            span = clause.span
            line = line._replace(steps=(*line.steps, rehearse_step(rehearsal, clause)))
    except Refusal as refusal:
        return _wrong(line, ReadingError(refusal, span))
    except ReadingError as misreading:
        return _wrong(line, misreading)
    command = PlayTurn(token=actor.id, steps=[step.command for step in line.steps], confirmed=bool(line.warnings))
    if turn and len(command.steps) < limits.TURN_STEPS and not isinstance(command.steps[-1], EndTurn | Hold):
        line = line._replace(closing=command.model_copy(update={"steps": [*command.steps, EndTurn(token=actor.id)]}))
    return line._replace(command=command)


def _check_shape(clauses: Sequence[Clause]) -> None:
    for place, clause in enumerate(clauses):
        if clause.verb in _ALONE:
            raise ReadingError(
                Refusal(ReadingProblem.ALONE if len(clauses) > 1 else ReadingProblem.NO_QUESTION), clause.span
            )
        if place and clauses[place - 1].verb in (Verb.END_TURN, Verb.HOLD):
            raise ReadingError(Refusal(ReadingProblem.NOT_LAST), clause.span)
        if place and clauses[place - 1].verb is Verb.STAIRS and clause.verb is not Verb.END_TURN:
            raise ReadingError(Refusal(ReadingProblem.AFTER_STAIRS), clause.span)
        if place == limits.TURN_STEPS or len(clause.via) + len(clause.cells) > limits.WAYPOINTS:
            limit = limits.TURN_STEPS if place == limits.TURN_STEPS else limits.WAYPOINTS
            raise ReadingError(Refusal(Reason.TOO_MANY, limit=limit), clause.span)


def _reply(state: State, seat: Seat, actor: Token, verb: Verb) -> tuple[str, Answer | StepIn] | None:
    if verb is Verb.STEP_IN:
        return N_("Act now"), StepIn(token=actor.id)
    # A GM's own questions come before those that they might answer for a player.
    for prompt in sorted(prompts_of(state, seat), key=lambda prompt: prompt.for_player is not None)[:1]:
        for code, message in prompt.choices:
            if code in _ANSWERS.get(verb, ()):
                return message, Answer(prompt=prompt.id, choice=code)
    return None
