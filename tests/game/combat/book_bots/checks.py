"""What must hold in any fight, whoever does what."""

from app.engine.log import LogLine
from app.engine.steps import PendingSteps
from app.game.board.entities import Darkness, Light, Token, Wall
from app.game.board.occupancy import cells_of
from app.game.characters.bennies import GmPool
from app.game.characters.entities import Character, sheet_of, statuses_of
from app.game.combat.attacks import AttackMessage
from app.game.combat.commands.script import ScriptMessage
from app.game.combat.entities import Fight, Hiding
from app.game.combat.powers.entities import ActivePower
from app.rules.conditions import may_strike

SECRET = "Secret"
"""In the name of what a closed sheet keeps to itself."""
_REACTIONS = {one.key for one in (AttackMessage.FREE_ATTACK, AttackMessage.FIRST_STRIKE, AttackMessage.COUNTERATTACK)}
_HALTS = {one.key for one in ScriptMessage}
_UNDONE = (Token, Character, Fight, PendingSteps, ActivePower, Wall, Light, Darkness, GmPool, Hiding)


def assert_same(one, other, path=""):
    """Names the first part that differs, which pytest would take minutes to find."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key in one:
            assert_same(one[key], other[key], f"{path}.{key}")
    elif isinstance(one, tuple | list) and isinstance(other, tuple | list) and len(one) == len(other):
        for key, mine, theirs in zip(getattr(one, "_fields", range(len(one))), one, other, strict=True):
            assert_same(mine, theirs, f"{path}.{key}")
    raise AssertionError(f"{path} differs:\n{one!r}\n{other!r}")


def check_deed(battle, command, before):
    if command.type in ("undo", "redo") or getattr(command, "place", False):
        return
    state, edits = battle.state, battle.history[-1].edits
    reports = [edit.after.report for edit in edits if isinstance(edit.after, LogLine) and edit.after.report]
    if command.type == "all_attack" and not any(state.every(PendingSteps)):
        earlier, now = (next(iter(each.every(Fight))) for each in (before, state))
        left = [turn.actor for turn in now.turns if turn.actor in command.tokens and now.round == earlier.round]
        assert len(left) <= sum(told.deed in _HALTS for told in reports), f"All attack passed over {left} in silence"
    for token in state.every(Token):
        if (was := before.find(Token, token.id)) and was.cell != token.cell:
            solid = battle.rock | (cells_of(state.every(Token), token) & cells_of(before.every(Token), token))
            assert solid.isdisjoint(token.square.cells), f"{token.name} ends up in rock or in someone"
    for name in (told.actor.name for told in reports if told.deed in _REACTIONS):
        sheets = [one.sheet for each in (before, state) for one in each.every(Character) if one.name == name]
        assert any(sheet.is_fit and may_strike(sheet) for sheet in sheets), f"{name} is helpless, but strikes"


def check_marks(state):
    for token in state.every(Token):
        assert statuses_of(sheet_of(state, token.id)) <= set(token.statuses)
        assert "shaken" not in token.statuses or sheet_of(state, token.id).shaken


def check_undone(state, earlier):
    for kind in _UNDONE:
        assert_same(*({one.id: one for one in each.every(kind)} for each in (state, earlier)), kind.__name__)


def plays_a_secret_sheet(state):
    """A player who is given a token, by the GM or by a power, reads its sheet."""
    return any(SECRET in each.name for one in state.every(Character) if one.owner for each in one.sheet.features)


def check_no_secret_is_named(view):
    assert [line for line in (*view.log, *view.prompts) if SECRET in repr(line)] == []


def scenery(state):
    return {one.id for kind in (Wall, Light, Darkness) for one in state.every(kind)}
