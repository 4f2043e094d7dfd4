"""What spectators get, and publishing a replay."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine import limits
from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import blank_as_none
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat, Side
from app.engine.state import LinkChange, Result
from app.game.combat.entities import Fight


class SetSpectators(Command):
    """With neither field, they get what all the playing sides know."""

    type: Literal["set_spectators"] = "set_spectators"
    side: Annotated[Side | None, BeforeValidator(blank_as_none)] = Field(None, description="They get this side's view.")
    delay: Annotated[int, Field(ge=0, le=limits.DELAY_ROUNDS)] = Field(
        0, description="They get the whole of a fight's scene, this many rounds late."
    )

    def run(self, draft: Draft) -> None:
        side = None if self.delay else self.side
        draft.put(replace(draft.state.settings, spectators_side=side, spectator_delay=self.delay))


class PublishReplay(RefereedCommand):
    """Makes a link that replays the game so far with everything shown. Removing its seat withdraws it."""

    for_players = False
    type: Literal["publish_replay"] = "publish_replay"

    def run(self, draft: Draft) -> Result:
        if any(fight.scene for fight in draft.state.every(Fight)):
            draft.warn(Reason.NOT_IN_A_FIGHT)
        seat = Seat(id=draft.new_id(), name="", role=Role.SPECTATOR, sees_all=True, replay_until=draft.state.number)
        seat = replace(seat, published_under_delay=bool(draft.state.settings.spectator_delay))
        draft.add(seat, limits.SEATS)
        draft.links.append(LinkChange(seat.id))
        return {"seat": seat.id}
