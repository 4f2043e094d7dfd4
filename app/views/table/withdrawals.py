"""A past state without what the GM has since undone or withdrawn. Whoever was away must not find it there."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace

from app.engine.state import Change, E, Edit, State, UndoCursor, Walk
from app.game.board.entities import Pin, Region, Scene, Stairs, Token
from app.game.table.entities import Backdrop, Handout
from app.vision import remembering
from app.vision.knowledge import viewpoints_admitted_to
from app.vision.viewpoints import viewpoints_with_maps


def without_undone(past: State, undone: Container[int], read_change: Callable[[int], Change]) -> State:
    """Undo works from the latest change down, so all that was undone later is at the top of the state's undo stack."""
    while past.cursor.undo is not None and past.cursor.undo in undone:
        change = read_change(past.cursor.undo)
        edits = [Edit(past.find(type(edit.subject), edit.subject.id), edit.before) for edit in change.edits]
        past = replace(past.edited(filter(any, edits)), cursor=UndoCursor(change.cursor_before.undo))
    return past


def without_withdrawn(past: State, now: State) -> State:
    """The past shows a handout, pin, portrait, region or stairs only to those who may still see them, as they are."""
    edits = [
        *(Edit(then, _handout_left(then, kept)) for then, kept in _changed(Handout, past, now)),
        *(Edit(then, _pin_left(then, kept)) for then, kept in _changed(Pin, past, now)),
        *(Edit(then, replace(then, hidden=True)) for then, kept in _changed(Stairs, past, now) if kept and kept.hidden),
        *(Edit(then, _backdrop_left(then, kept)) for then, kept in _changed(Backdrop, past, now)),
    ]
    if edits := [edit for edit in edits if edit.before != edit.after]:
        past = past.edited(edits)
    for then, kept in list(_changed(Region, past, now)):
        if kept:
            past = _hidden_again(past, then, kept)
    return past


def _changed(kind: type[E], past: State, now: State) -> Iterator[tuple[E, E | None]]:
    for name in past.groups.get(kind, ()):
        earlier, later = past.by_id(kind, name), now.by_id(kind, name)
        if earlier is not later:
            yield from ((then, later.get(key)) for key, then in earlier.items() if then != later.get(key))


def _handout_left(then: Handout, now: Handout | None) -> Handout:
    if now is None or (then.title, then.text, then.picture) != (now.title, now.text, now.picture):
        return replace(then, public=False, shown_to=())
    seats = sorted({*then.shown_to, *now.shown_to})
    readers = (seat for seat in seats if all(one.public or seat in one.shown_to for one in (then, now)))
    return replace(then, public=then.public and now.public, shown_to=tuple(readers))


def _pin_left(then: Pin, now: Pin | None) -> Pin:
    is_standing = now and now.public and (then.title, then.text) == (now.title, now.text)
    return then if is_standing else replace(then, public=False)


def _backdrop_left(then: Backdrop, now: Backdrop | None) -> Backdrop:
    withdrawn = {one.id: one for one in (now.present if now else ()) if one.withdrawn}
    return replace(then, present=tuple(withdrawn.get(one.id, one) for one in then.present))


def _hidden_again(past: State, then: Region, now: Region) -> State:
    scene = past.get(Scene, then.scene)
    viewpoints = viewpoints_with_maps(past, scene)
    losers = [
        viewpoint
        for viewpoint in viewpoints
        if now.is_hidden_from(viewpoint.seat) and not then.is_hidden_from(viewpoint.seat)
    ]
    if not losers:
        return past
    seats = sorted({*then.revealed_to, *now.revealed_to})
    readers = tuple(seat for seat in seats if not then.is_hidden_from(seat) and not now.is_hidden_from(seat))
    past = past.edited([Edit(then, replace(then, revealed=False, revealed_to=readers))])
    for viewpoint in losers:
        past = past.edited(remembering.forget(past, scene, viewpoint, then.cells))
    # Those who stood in the region still saw what was around them.
    return past.edited(remembering.remember_visible(past, scene, viewpoints_admitted_to(past, scene)))


def reveals_behind(after: State, walk: Walk) -> dict[str, dict[int, frozenset[str]]]:
    """For each witness and each place where it saw the walk, the regions whose being revealed let it see that."""
    token = after.find(Token, walk.token)
    regions = after.by_id(Region, token.scene).values() if token and not token.owner else ()
    crossed = [region for region in regions if not region.cells.isdisjoint(walk.cells)]
    return {
        seat: {
            place: frozenset(
                one.id for one in crossed if walk.cells[place] in one.cells and not one.is_hidden_from(seat)
            )
            for place in places
        }
        for seat, places in walk.witnesses.items()
    }


def are_still_revealed(regions: Iterable[str], now: State, seat: str) -> bool:
    return not any((region := now.find(Region, key)) and region.is_hidden_from(seat) for key in regions)


def without_withdrawn_steps(walk: Walk, after: State, now: State) -> Walk:
    witnesses = {
        seat: tuple(place for place, regions in places.items() if are_still_revealed(regions, now, seat))
        for seat, places in reveals_behind(after, walk).items()
    }
    return replace(walk, witnesses=witnesses)
