"""Who is meant by a name that several share, by “him” or “the nearest enemy”, or by no word at all."""

from collections.abc import Sequence

from app.game.board.entities import Status
from app.grid.cells import Square, distance
from app.rules.words import Refusal
from app.turn_text.clauses import (
    MOVES,
    TARGETED_ACTIONS,
    Clause,
    ReadingError,
    ReadingProblem,
    Suggestion,
    TextSpan,
    WhichCandidate,
)
from app.turn_text.known_names import KnownNames
from app.turn_text.rehearsal import Rehearsal
from app.turn_text.words import Detail, Verb
from app.views.board.pieces import TokenView

_AT_ARMS_LENGTH = (Verb.STRIKE, Verb.GRAPPLE, Verb.CRUSH, Verb.PUSH, Verb.LET_GO)


def is_hostile(clause: Clause, around: KnownNames) -> bool:
    if clause.verb is Verb.CAST:
        power = around.power(clause.item)
        return bool(power and power.is_harmful)
    return clause.verb in TARGETED_ACTIONS and clause.verb is not Verb.SUPPORT


def keep_to_nearest(clause: Clause, around: KnownNames) -> None:
    """For “the nearest”, with or without a name after it."""
    if clause.verb in MOVES and clause.course.is_away and not clause.candidates:
        here, left = Square(around.actor.cell, around.actor.size), clause.course.leaves or around.foes
        gaps = [distance(here, Square(token.cell, token.size)) for token in left]
        clause.course.leaves = [token for token, gap in zip(left, gaps, strict=True) if gap == min(gaps)]
        clause.choice = None
    elif not clause.candidates:
        clause.candidates = list(around.foes)


def supply_target(clause: Clause, earlier: Sequence[Clause], around: KnownNames, text: str) -> None:
    """For a clause that names nobody: the one whom the line last named, or else the only enemy in sight."""
    course, hostile = clause.course, is_hostile(clause, around)
    if clause.candidates or clause.cells or course.leaves or clause.names_a_door or Detail.SELF in clause.details:
        return
    # A throw with no target may mean dropping the thing, and a power may have no need of one.
    is_implied = hostile and clause.verb not in (Verb.THROW, Verb.CAST)
    if not (clause.pronoun or is_implied or (course.needs_someone and not course.directions)):
        return
    last = next((one for one in reversed(earlier) if one.candidates or one.course.leaves), None)
    named = (last.candidates or last.course.leaves) if last else []
    is_ally = any(token not in around.foes for token in named)
    if last and not (hostile and is_ally) and (clause.pronoun or not is_ally):
        meant, clause.choice = named, WhichCandidate.AS_BEFORE if last.choice else None
    elif clause.pronoun and (last or not (hostile or clause.verb in MOVES)):
        meant = []
    else:
        meant = list(around.foes)
    if course.is_away and clause.pronoun and len(meant) == 1:
        course.leaves, clause.choice = list(meant), None
        return
    if len(meant) == 1 or clause.choice or (meant and clause.verb in _AT_ARMS_LENGTH):
        clause.candidates = list(meant)
    if span := clause.pronoun:
        refusal = Refusal(ReadingProblem.WHO_IS_MEANT, typed=text[span.start : span.end])
    else:
        refusal, span = Refusal(ReadingProblem.WHOM), TextSpan(clause.span.end, clause.span.end)
    offers = (Suggestion(name, span) for name in around.token_names())
    clause.doubt = ReadingError(refusal, clause.pronoun or clause.span, offers)
    if clause.pronoun and not clause.candidates:
        raise clause.doubt


def choose_target(clause: Clause, around: KnownNames, text: str) -> None:
    """Namesakes are told apart by their cells, and the fallen are meant only if nobody else fits."""
    tokens, span = clause.candidates, clause.name_span
    typed = text[span.start : span.end][:60]
    if clause.cells:
        cell = clause.cells[-1]
        gaps = [distance(Square(cell), Square(token.cell, token.size)) for token in tokens]
        if there := [token for token in tokens if cell in Square(token.cell, token.size).cells]:
            tokens = there
            clause.cells.pop()
        elif clause.verb in MOVES and 0 in gaps:
            # “Go to the Orc, on G3” names the cell to stop in.
            clause.candidates = [token for token, gap in zip(tokens, gaps, strict=True) if not gap]
            return
        else:
            raise ReadingError(Refusal(ReadingProblem.NOT_THERE, typed=typed, cell=cell.name), clause.span)
    tokens = [token for token in tokens if Status.DOWN not in token.statuses] or tokens
    if len(tokens) == 1:
        clause.choice = None
    else:
        offers = (Suggestion(around.label(token), span) for token in tokens)
        clause.doubt = clause.doubt or ReadingError(Refusal(ReadingProblem.AMBIGUOUS, typed=typed), span, offers)
        if clause.choice is None and clause.verb not in _AT_ARMS_LENGTH:
            raise clause.doubt
        clause.choice = clause.choice or WhichCandidate.ADJACENT
    clause.candidates, clause.target = tokens, tokens[0]


def settle_target(rehearsal: Rehearsal, clause: Clause) -> None:
    """Makes the choice that had to wait until the earlier steps were walked."""
    if clause.choice and clause.doubt:
        meant = _fitting(rehearsal, clause)
        if len(meant) != 1:
            raise clause.doubt
        clause.target = meant[0]
    if clause.target:
        rehearsal.last_named = clause.target.id


def _fitting(rehearsal: Rehearsal, clause: Clause) -> list[TokenView]:
    if clause.choice is WhichCandidate.AS_BEFORE:
        return [token for token in clause.candidates if token.id == rehearsal.last_named]
    known = rehearsal.knowledge.tokens
    gaps = [distance(rehearsal.actor.square, known[token.id].square) for token in clause.candidates]
    wanted = min(gaps) if clause.choice is WhichCandidate.NEAREST else 0
    return [token for token, gap in zip(clause.candidates, gaps, strict=True) if gap == wanted]
