"""What a program is sent of the expedition: the seat's page and, for a GM, every area and not only the open one."""

from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.expedition.world import Expedition, FloorArea
from app.views.expedition.dashboard import AreaSetup, area_setup
from app.views.expedition.whole import ExpeditionView, expedition_view


class ProgramExpeditionView(NamedTuple):
    page: ExpeditionView
    areas: tuple[AreaSetup, ...]


def expedition_for_programs(state: State, seat: Seat) -> ProgramExpeditionView | None:
    if not state.by_id(Expedition):
        return None
    areas = sorted(state.every(FloorArea), key=lambda area: (area.name, area.id)) if seat.role is Role.GM else []
    return ProgramExpeditionView(expedition_view(state, seat), tuple(area_setup(state, area) for area in areas))
