"""Moving a fight onto a battle scene and back. Tokens share their characters' ids, so wounds need no carrying."""

from dataclasses import replace
from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.seats import Seat, Side
from app.game.board.entities import Colour, Scene, Token, ViewedScene
from app.game.board.tokens import send_to_scene
from app.game.characters.entities import Character
from app.game.characters.logs import tell
from app.game.combat.entities import Fight, Hiding
from app.game.combat.questions import questions_blocking, run_steps
from app.game.combat.refusals import FightRefusal
from app.game.expedition.commands.base import check_answered, on_the_strip, party_by_id
from app.game.expedition.messages import ExpeditionRefusal, StripMessage
from app.game.expedition.parties import Fighter
from app.game.expedition.strip.turns import NewTurn
from app.grid.cells import Cell, distance, rectangle
from app.grid.rooms import reachable
from app.rules.derived import token_size
from app.rules.words import Refusal
from app.vision.geometry import geometry_of


def _middle_row(draft: Draft, scene: Scene) -> list[Cell]:
    """The longest row of floor in the room at the scene's middle, from left to right."""
    geometry = geometry_of(draft.state, scene)
    whole = set(rectangle(Cell(0, 0), Cell(scene.columns - 1, scene.rows - 1)))
    middle = Cell(scene.columns // 2, scene.rows // 2)
    start = min(
        whole - geometry.terrain.rock or whole,
        key=lambda cell: (abs(cell.row - middle.row) + abs(cell.column - middle.column), cell),
    )
    room = reachable(geometry.with_opaque_regions(frozenset()), start, within=40) or {start}
    rows: dict[int, list[Cell]] = {}
    for cell in sorted(room):
        rows.setdefault(cell.row, []).append(cell)
    return max(rows.values(), key=lambda row: (len(row), -abs(row[0].row - middle.row)))


class FightOnGrid(Command):
    """On the area's battle scene, as far apart as on the strip if there is room."""

    type: Literal["fight_on_grid"] = "fight_on_grid"
    party: Reference

    def run(self, draft: Draft) -> None:
        context, skirmish = on_the_strip(draft, self.party)
        check_answered(context)
        if (scene := draft.state.find(Scene, context.area.scene)) is None:
            raise Refusal(ExpeditionRefusal.NO_SCENE)
        if draft.state.find(Fight, scene.id):
            raise Refusal(FightRefusal.FIGHT_IS_ON)
        tell(draft, StripMessage.TO_GRID, context.members[0].id)
        row, places = _middle_row(draft, scene), [fighter.metres for fighter in skirmish.fighters]
        margin = max(0, (len(row) - (max(places) - min(places)) - 2) // 2)
        for fighter in skirmish.fighters:
            cell = row[min(len(row) - 1, margin + fighter.metres - min(places) + fighter.hostile)]
            token = self._token(draft, fighter, scene)
            draft.put(token)
            send_to_scene(draft, [token], scene, cell)
        called = tuple(sorted(fighter.id for fighter in skirmish.fighters))
        draft.put(replace(skirmish, scene=scene.id), Fight(id=scene.id, scene=scene.id, called=called))
        draft.put(ViewedScene(id=draft.seat.id, scene=scene.id))

    def _token(self, draft: Draft, fighter: Fighter, scene: Scene) -> Token:
        character = draft.state.get(Character, fighter.id)
        player = draft.state.find(Seat, character.owner)
        side, colour = (
            (Side.HOSTILE, Colour.RED) if fighter.hostile else (player.side if player else Side.PARTY, Colour.BLUE)
        )
        token = Token(id=character.id, scene=scene.id, name=character.name, cell=Cell(0, 0), side=side, colour=colour)
        return replace(token, owner=character.owner, size=token_size(character.sheet))


class FightOnStrip(Command):
    """Each enemy comes back as far from the party as it stood from its nearest member."""

    type: Literal["fight_on_strip"] = "fight_on_strip"
    party: Reference

    def run(self, draft: Draft) -> None:
        context, state = party_by_id(draft, self.party), draft.state
        skirmish = context.skirmish
        if skirmish is None or skirmish.scene is None:
            raise Refusal(FightRefusal.NO_FIGHT)
        if any(questions_blocking(state, fighter.id) for fighter in skirmish.fighters):
            raise Refusal(Reason.WAITING)
        tokens = {one.id: token for one in skirmish.fighters if (token := state.find(Token, one.id))}

        def gap(fighter: Fighter) -> int:
            others = (
                tokens[one.id] for one in skirmish.fighters if one.hostile != fighter.hostile and one.id in tokens
            )
            gaps = (distance(tokens[fighter.id].square, other.square) for other in others if fighter.id in tokens)
            return min(gaps, default=context.rulings.opening_distance)

        front = min((gap(one) for one in skirmish.fighters if not one.hostile), default=0)
        placed = (replace(one, metres=gap(one) if one.hostile else front - gap(one)) for one in skirmish.fighters)
        draft.put(replace(skirmish.with_fighters(*(replace(one, surprises=()) for one in placed)), scene=None))
        draft.remove(
            *tokens.values(), *(state.find(Hiding, token) for token in tokens), state.find(Fight, skirmish.scene)
        )
        who = context.leader
        tell(draft, StripMessage.TO_STRIP, who)
        run_steps(draft, [NewTurn(who=who, enemies=False)], who)
