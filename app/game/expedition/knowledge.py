"""What one of a party learns, all of it learn, and each keeps that after they part (S54)."""

from collections.abc import Iterable
from dataclasses import replace

from app.engine.draft import Draft
from app.game.expedition.parties import Explorer


def share_knowledge(draft: Draft, party: str) -> None:
    explorers = list(draft.state.by_id(Explorer, party).values())
    if len(explorers) > 1:
        draft.put(*(_informed(explorer, explorers) for explorer in explorers))


def _extended(own: tuple[str, ...], more: Iterable[str]) -> tuple[str, ...]:
    return (*own, *sorted(set(more).difference(own)))


def _informed(explorer: Explorer, party: list[Explorer]) -> Explorer:
    """Rolls stay each one's own: the first look at an area, and the one try at a species or an anomaly."""
    areas = {area for one in party for area in (*dict(one.noticed), *one.mapped)}
    hunches, taught = dict(explorer.hunches), dict(explorer.taught)
    for one in party:
        for area, hides in one.hunches:
            # "Nothing is hidden" is the later news: somebody has found it since.
            hunches[area] = hides and hunches.get(area, True)
        for subject, lore in (*one.studied, *one.taught):
            if lore > max(explorer.lore_of(subject), taught.get(subject, 0)):
                taught[subject] = lore
    return replace(
        explorer,
        walked=_extended(explorer.walked, (passage for one in party for passage in one.walked)),
        mapped=_extended(explorer.mapped, areas.difference(dict(explorer.noticed))),
        spotted=_extended(explorer.spotted, (seen for one in party for seen in one.spotted)),
        hunches=tuple(hunches.items()),
        taught=tuple(taught.items()),
    )
