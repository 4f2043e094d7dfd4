"""What every command is, and the one way in which commands are run."""

from abc import abstractmethod
from dataclasses import replace
from hashlib import blake2b
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import E, Result, State
from app.rules.words import Refusal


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


class ConfirmableCommand(Command):
    """A command that may ask first, with `draft.warn`. Pages are asked; a program goes ahead unless it says so."""

    confirmed: bool = Field(True, description="False asks first, and names what would be lost.")


class RefereedCommand(ConfirmableCommand):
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
