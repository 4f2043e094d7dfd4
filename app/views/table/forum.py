"""What may be posted where all the players read: only what the spectators and every one of them know."""

from dataclasses import replace

from app.engine.log import LogLine
from app.engine.reports import Mention, Readers
from app.engine.seats import Role
from app.engine.state import Change, Edit, State
from app.game.combat.entities import Fight, Hiding
from app.game.expedition.context import all_parties
from app.vision.viewpoints import ForumSeat, viewpoints_of


class CommonKnowledge:
    """Narrows a state's or a change's lists of who knows, so that the forum's seat is in them only if everyone is."""

    def __init__(self, state: State, author: str | None = None) -> None:
        """`author` is a player who must know it too: their allies may be far away."""
        spectators, players = state.seats(Role.SPECTATOR)[0], state.seats(Role.PLAYER)
        self.seat = ForumSeat(id=spectators.id, name=spectators.name, role=Role.SPECTATOR)
        viewpoints = viewpoints_of(state, self.seat) if players else []
        groups = [
            {viewpoint.seat} if viewpoint.seat else {one.id for one in players if one.side is viewpoint.side}
            for viewpoint in viewpoints
        ]
        # An expedition's players know only their own party's doings.
        groups += (
            {one.character.owner} for party in all_parties(state) for one in party.members if one.character.owner
        )
        self._groups = [{spectators.id}, *groups, *([{author}] if author else [])]
        """Someone in each of these must know."""

    def includes_everyone(self, seats: tuple[str, ...]) -> bool:
        return not any(group.isdisjoint(seats) for group in self._groups)

    def _narrowed(self, seats: tuple[str, ...]) -> tuple[str, ...]:
        return (self.seat.id,) if self.includes_everyone(seats) else ()

    def _readers(self, readers: Readers) -> Readers:
        return None if readers is None else self._narrowed(readers)

    def _mention(self, mention: Mention | None) -> Mention | None:
        return replace(mention, known_to=self._readers(mention.known_to)) if mention else None

    def line(self, line: LogLine) -> LogLine:
        if report := line.report:
            report = replace(
                report,
                actor=self._mention(report.actor),
                other=self._mention(report.other),
                roll_known_to=self._readers(report.roll_known_to),
                target_known_to=self._readers(report.target_known_to),
            )
        return replace(line, witnesses=self._readers(line.witnesses), report=report)

    def change(self, change: Change) -> Change:
        edits = tuple(Edit(old, self.line(new) if isinstance(new, LogLine) else new) for old, new in change.edits)
        if walk := change.walk:
            seen = ({place for seat in group for place in walk.witnesses.get(seat, ())} for group in self._groups)
            walk = replace(walk, witnesses={self.seat.id: tuple(sorted(set.intersection(*seen)))})
        return replace(change, edits=edits, walk=walk)

    def state(self, state: State) -> State:
        edits = [Edit(one, replace(one, seen_by=self._narrowed(one.seen_by))) for one in state.every(Hiding)]
        for fight in state.every(Fight):
            combatants = tuple(
                replace(one, known_to=self._narrowed(one.known_to), seen_down_by=self._narrowed(one.seen_down_by))
                for one in fight.combatants
            )
            edits.append(Edit(fight, replace(fight, combatants=combatants)))
        return state.edited(edits)
