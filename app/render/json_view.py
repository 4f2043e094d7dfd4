"""A view as typed JSON, for programs. It holds no presence and no time of day."""

from functools import lru_cache

from pydantic import BaseModel, Field

from app.grid.cells import UNIT, Point
from app.render.json_expedition import ExpeditionOut, json_expedition
from app.render.json_requests import RequestOut, json_request
from app.render.language import translate
from app.render.prose import line_text, report_text
from app.rules.dice import Die, Modifier
from app.rules.house import Ruleset
from app.rules.sheet import Posture
from app.views.board.props import PropView
from app.views.board.stairs import StairsView
from app.views.combat.fight import FightView
from app.views.combat.powers import CasterView
from app.views.combat.questions import PromptView
from app.views.expedition.for_programs import ProgramExpeditionView
from app.views.table.panels import LineView
from app.views.table.reports import ReportView
from app.views.vocabulary import Action, Event, Role, Side, StairsKind, Status
from app.views.whole import View

LOG_LINES = 50


class DoorOut(BaseModel):
    id: str
    start: tuple[float, float] = Field(serialization_alias="from")
    end: tuple[float, float] = Field(serialization_alias="to")
    open: bool


class PropOut(BaseModel):
    id: str
    name: str
    point: tuple[float, float]
    size: float
    angle: int
    hidden: bool


class StairsOut(BaseModel):
    id: str
    cell: str
    kind: StairsKind
    up: bool
    hidden: bool
    to_scene: str | None = Field(description="For the GM alone, as is `to_cell`.")
    to_cell: str | None


class SceneOut(BaseModel):
    id: str
    name: str
    columns: int
    rows: int
    doors: list[DoorOut]
    heights: dict[str, int] = Field(description="By cell, for known ground that is not at height 0.")
    stairs: list[StairsOut]
    props: list[PropOut] = Field(description="For the GM alone.")


class TokenOut(BaseModel):
    id: str
    name: str | None
    cell: str
    size: int
    side: Side
    mine: bool
    hidden: bool
    statuses: tuple[Status, ...]
    height: int = Field(description="In cells, counted from 0 and not from the ground.")
    aloft: bool


class Named(BaseModel):
    id: str
    name: str


class SeatOut(Named):
    role: Role
    side: Side


class FighterOut(BaseModel):
    token: str
    name: str | None
    card: str
    acted: bool
    holding: bool
    down: bool
    in_view: bool


class FightOut(BaseModel):
    round: int
    current: str | None = Field(description="The token whose turn it is, if the seat knows of it.")
    order: list[FighterOut]


class DeclaredOut(BaseModel):
    action: Action
    done: bool


class ActivePowerOut(BaseModel):
    id: str
    name: str
    rounds: int
    upkeep: int | None = Field(description="The price of keeping it up.")


class CasterOut(BaseModel):
    points: int
    most_points: int
    powers: list[str] = Field(description="The names that `cast` takes.")
    active: list[ActivePowerOut]


class TurnOut(BaseModel):
    token: str
    waiting: bool = Field(description="A question has to be answered before the turn goes on.")
    declared: list[DeclaredOut]
    most_actions: int
    penalty: int
    locked: bool = Field(description="A die has been rolled, so no action can be added.")
    cells_left: int
    reach: list[str] = Field(description="The cells that what is left of the move gets to.")
    foes: list[str] = Field(description="The nearest enemies in sight, nearest first.")
    posture: Posture
    shaken: bool
    hiding: bool
    bennies: int
    caster: CasterOut | None = Field(description="Null for a fighter with no powers.")


class RollOut(BaseModel):
    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    totals: tuple[int, ...]


class ReportOut(BaseModel):
    """A null is something that the seat may not know, or that the deed doesn't have."""

    deed: str = Field(description="A code, such as `attacks`, that stays when the wording changes.")
    actor: str | None
    other: str | None
    term: str
    number: int
    roll: RollOut | None
    target: int | None
    outcome: str | None


class ChoiceOut(BaseModel):
    code: str
    text: str


class PromptOut(BaseModel):
    id: str
    text: str
    report: ReportOut
    choices: list[ChoiceOut] = Field(description="For the command `answer`. The first costs nothing.")
    bennies: int
    for_player: str | None = Field(description="For a GM: whose question it is, if not their own.")


class LineOut(BaseModel):
    id: str
    event: Event
    text: str = Field(description="The whole line, in the language of `Accept-Language`.")
    who: str | None
    said: str
    report: ReportOut | None


class RulesOut(BaseModel):
    ruleset: Ruleset
    house_rules: dict[str, bool | int | float | str] = Field(description="The settings that differ from the ruleset's.")


class PresentOut(BaseModel):
    id: str
    name: str | None
    shown: bool = Field(description="False only for the GM: players don't see them yet.")


class BackdropOut(BaseModel):
    text: str
    present: list[PresentOut]


class CounterOut(BaseModel):
    id: str
    name: str
    value: int
    goal: int = Field(description="0 for none.")
    secret: bool


class ViewOut(BaseModel):
    scene: SceneOut
    tokens: list[TokenOut]
    scenes: list[Named]
    regions: list[Named]
    players: list[Named]
    me: SeatOut
    paused: bool
    rules: RulesOut
    fight: FightOut | None
    turn: TurnOut | None = Field(description="Null unless the seat may play the turn in hand.")
    prompts: list[PromptOut] = Field(description="The questions that the seat may answer.")
    waiting_for: list[str | None] = Field(description="The names of those in sight whose answers are awaited.")
    requests: list[RequestOut] = Field(description="Asked rolls, dramatic tasks and chases that the seat knows of.")
    log: list[LineOut] = Field(description=f"The last {LOG_LINES} lines, oldest first.")
    backdrop: BackdropOut | None = Field(description="Null unless a picture is shown in place of the map.")
    counters: list[CounterOut]
    expedition: ExpeditionOut | None = Field(description="Null at a table that has none.")


def _in_cells(point: Point) -> tuple[float, float]:
    return point.x / UNIT, point.y / UNIT


def _fight(fight: FightView) -> FightOut:
    return FightOut(
        round=fight.round,
        current=next((row.face.id for row in fight.rows if row.is_current), None),
        order=[FighterOut(token=row.face.id, name=row.face.name, **row._asdict()) for row in fight.rows],
    )


def _caster(caster: CasterView) -> CasterOut:
    return CasterOut(
        points=caster.points,
        most_points=caster.most_points,
        powers=[use.name or power.name for power in caster.powers for use in power.uses],
        active=[ActivePowerOut.model_validate(power._asdict()) for power in caster.active],
    )


def _turn(view: View) -> TurnOut | None:
    if (turn := view.turn) is None:
        return None
    fields = {
        "token": turn.face.id,
        "declared": [DeclaredOut(action=action, done=done) for action, done in turn.slots],
        "reach": [cell.name for cell in sorted(view.reach)],
        "caster": turn.caster and _caster(turn.caster),
        "foes": [foe.id for foe in turn.foes],
    }
    return TurnOut.model_validate(turn._asdict() | fields)


def _report(report: ReportView) -> ReportOut:
    roll = report.roll and RollOut(dice=report.roll.dice, modifiers=report.roll.modifiers, totals=report.roll.totals)
    codes = {"deed": report.deed_code, "outcome": report.outcome_code or None, "roll": roll}
    return ReportOut.model_validate(report._asdict() | codes)


def _prompt(language: str, prompt: PromptView) -> PromptOut:
    return PromptOut(
        id=prompt.id,
        text=report_text(language, prompt.report),
        report=_report(prompt.report),
        choices=[ChoiceOut(code=code, text=translate(language, message)) for code, message in prompt.choices],
        bennies=prompt.bennies,
        for_player=prompt.for_player,
    )


@lru_cache(4096)
def _line(language: str, line: LineView) -> LineOut:
    report = _report(line.report) if line.report else None
    text = line_text(language, line)
    return LineOut(id=line.id, event=line.event, text=text, who=line.who, said=line.text, report=report)


def _prop(prop: PropView) -> PropOut:
    point = [at / UNIT for at in prop.shape.centre]
    return PropOut.model_validate(prop._asdict() | {"point": point, "angle": prop.shape.angle})


def _stairs(stairs: StairsView) -> StairsOut:
    end = stairs.leads_to
    places = {"cell": stairs.cell.name, "to_scene": end and end.scene, "to_cell": end and end.cell.name}
    return StairsOut.model_validate(stairs._asdict() | places)


def json_view(language: str, view: View, expedition: ProgramExpeditionView | None = None) -> ViewOut:
    doors = [
        DoorOut(id=door.id, start=_in_cells(door.segment.ends[0]), end=_in_cells(door.segment.ends[1]), open=door.open)
        for door in view.doors
    ]
    plateaus = (plateau for area in view.ground.heights for plateau in area.plateaus)
    heights = {cell.name: height for height, cells in plateaus for cell in sorted(cells)}
    frame = view.frame
    return ViewOut(
        scene=SceneOut(
            id=frame.scene,
            name=view.header.scene,
            columns=frame.columns,
            rows=frame.rows,
            doors=doors,
            heights=heights,
            stairs=list(map(_stairs, view.stairs)),
            props=list(map(_prop, view.props)),
        ),
        tokens=[
            TokenOut(
                cell=token.cell.name,
                size=token.size,
                statuses=token.statuses,
                height=token.height,
                aloft=token.aloft,
                **token.face._asdict(),
            )
            for token in view.tokens
        ],
        scenes=[Named(id=scene.id, name=scene.name) for scene in view.scenes],
        regions=[Named(id=region.id, name=region.name) for region in view.regions],
        players=[Named(id=person.id, name=person.name) for person in view.people if person.role is Role.PLAYER],
        me=SeatOut(**view.me._asdict()),
        paused=view.header.paused,
        rules=RulesOut(ruleset=view.rules.ruleset, house_rules={one.name: one.value for one in view.rules.changed}),
        fight=_fight(view.fight) if view.fight else None,
        turn=_turn(view),
        prompts=[_prompt(language, prompt) for prompt in view.prompts],
        waiting_for=list(view.awaited),
        requests=[json_request(request) for request in view.requests],
        log=[_line(language, line) for line in view.log[-LOG_LINES:]],
        backdrop=BackdropOut.model_validate(view.backdrop, from_attributes=True) if view.backdrop else None,
        counters=[CounterOut(**counter._asdict()) for counter in view.counters],
        expedition=json_expedition(expedition) if expedition else None,
    )
