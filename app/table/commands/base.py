"""What every command is, and the one way in which commands are run."""

from abc import abstractmethod
from dataclasses import replace
from hashlib import blake2b
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from app.table.draft import Draft, World
from app.table.entities import Role, Seat
from app.table.expedition.upkeep import keep_exploring
from app.table.referee.record import record_dropped_dice
from app.table.referee.upkeep import keep_up
from app.table.refusals import Reason, Refusal
from app.table.state import Change, Cursor, E, Result, State
from app.table.summaries import summary_of


class Command(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, validate_default=True)

    for_players: ClassVar[bool] = False
    while_paused: ClassVar[bool] = False
    undoable: ClassVar[bool] = True

    type: str
    id: Annotated[str, StringConstraints(max_length=100), AfterValidator(lambda text: text or None)] | None = None
    """Makes a retry safe: a command with an id already seen gets its first result again."""

    @abstractmethod
    def run(self, draft: Draft) -> Result | None: ...

    def digest(self) -> str:
        """The same for a retry, even one that is confirmed or that spells out a default."""
        fields = self.model_dump_json(exclude={"id", "confirmed"}, exclude_defaults=True, warnings=False)
        return blake2b(fields.encode(), digest_size=8).hexdigest()

    def acting_character(self) -> str:
        """The id of the token or character that the command is about, if it names one."""
        named = (getattr(self, name, None) for name in ("token", "character", "explorer", "fighter"))
        return next((value for value in named if value and isinstance(value, str)), "")

    def applied_to(self, entity: E, *fields: str) -> E:
        """The entity with those of the named fields that this command gives."""
        return replace(entity, **{name: value for name in fields if (value := getattr(self, name)) is not None})


class Confirmable(Command):
    """A command that may ask first, with `draft.warn`. Pages are asked; a program goes ahead unless it says so."""

    confirmed: bool = Field(True, description="False asks first, and names what would be lost.")


class Ruled(Confirmable):
    """A command that the referee may warn about."""

    for_players = True
    confirmed: bool = Field(False, description="Go ahead despite a warning. For the GM, most rules are warnings.")


def check_allowed(state: State, seat: Seat, command: Command) -> None:
    if seat.role is Role.SPECTATOR:
        raise Refusal(Reason.WATCHING_ONLY)
    if seat.role is Role.PLAYER and not command.for_players:
        raise Refusal(Reason.GM_ONLY)
    if seat.role is Role.PLAYER and state.settings.paused and not command.while_paused:
        raise Refusal(Reason.PAUSED)


def decide(state: State, seat: Seat, command: Command, world: World) -> tuple[Change, State]:
    """The change that a command makes and the state after it, or a `Refusal`."""
    check_allowed(state, seat, command)
    draft = Draft(state, seat, world)
    draft.confirmed = isinstance(command, Confirmable) and command.confirmed
    result = command.run(draft) or {}
    if draft.cursor is None:
        keep_up(draft)
        keep_exploring(draft)
        record_dropped_dice(draft)
        draft.keep_unused_dice()
    draft.look_around()
    change = Change(
        number=draft.number,
        seat=seat.id,
        command=command.type,
        command_id=command.id,
        command_digest=command.digest() if command.id else None,
        edits=draft.edits,
        cursor_before=state.cursor,
        cursor=draft.cursor or state.cursor,
        walk=draft.walk,
        ping=draft.ping,
        links=tuple(draft.links),
        result=result,
    )
    if draft.cursor is None and command.undoable and change.edits:
        summary = summary_of(draft.state, change, command.acting_character())
        change = replace(change, cursor=Cursor(undo=change.number, to_undo=summary))
    return change, replace(draft.state, number=change.number, cursor=change.cursor)
