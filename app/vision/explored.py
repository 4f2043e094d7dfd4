"""How remembered ground is kept. Allies have mostly seen the same, so a side's memory stands for its players' too."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.engine.seats import Side
from app.engine.state import Edit, State
from app.game.board.entities import Scene
from app.grid.masks import Chunk
from app.vision.entities import Memory, memory_shelf
from app.vision.patches import BLANK, Atlas, Patch, Patches
from app.vision.viewpoints import Mind


def atlas_of(state: State, scene: Scene, mind: Mind) -> Atlas:
    common = state.shelf(Memory, memory_shelf(mind.side.value, scene.id))

    def of_side() -> tuple[Atlas, set[tuple[str, ...]]]:
        memories = common.values()
        return Atlas({memory.chunk: memory.patch for memory in memories}), {memory.heirs for memory in memories}

    shared, heirs = state.memo.get((Atlas, scene.id, mind.side), (common,), of_side)
    if mind.seat is None:
        return shared
    own = state.shelf(Memory, memory_shelf(mind.seat, scene.id))
    if not own and all(mind.seat in seats for seats in heirs):
        return shared

    def of_player() -> Atlas:
        inherited = (memory for memory in common.values() if mind.seat in memory.heirs)
        return Atlas({memory.chunk: memory.patch for memory in (*inherited, *own.values())})

    return state.memo.get((Atlas, scene.id, mind), (common, own), of_player)


def rewritten(state: State, scene: Scene, news: Mapping[Mind, Patches]) -> list[Edit]:
    """These minds now remember these chunks so, and every other mind as it did."""
    told: defaultdict[tuple[Side, Chunk], dict[str | None, Patch]] = defaultdict(dict)
    for (side, seat), patches in news.items():
        for chunk, patch in patches.items():
            told[side, chunk][seat] = patch
    return [edit for (side, chunk), patches in told.items() for edit in _rewrite(state, scene.id, side, chunk, patches)]


def _rewrite(state: State, scene: str, side: Side, chunk: Chunk, patches: Mapping[str | None, Patch]) -> Iterator[Edit]:
    """`patches` is by seat, with None for the side."""
    common = _kept(state, scene, side.value, chunk)
    before, heirs = (common.patch, common.heirs) if common else (BLANK, ())
    after = patches.get(None, before)
    by_seat = dict.fromkeys(heirs, before) | {seat: patch for seat, patch in patches.items() if seat}
    heirs = tuple(sorted(seat for seat, patch in by_seat.items() if patch is after or patch == after))
    if common or after != BLANK:
        yield Edit(common, _memory(scene, side.value, chunk, after, heirs))
    for seat, patch in by_seat.items():
        own, wanted = _kept(state, scene, seat, chunk), None if seat in heirs else _memory(scene, seat, chunk, patch)
        if own or wanted:
            yield Edit(own, wanted)


def _kept(state: State, scene: str, mind: str, chunk: Chunk) -> Memory | None:
    shelf = state.shelf(Memory, memory_shelf(mind, scene))
    return shelf.get(_id(scene, mind, chunk)) if shelf else None


def _id(scene: str, mind: str, chunk: Chunk) -> str:
    return f"{memory_shelf(mind, scene)}_{chunk[0]}_{chunk[1]}"


def _memory(scene: str, mind: str, chunk: Chunk, patch: Patch, heirs: tuple[str, ...] = ()) -> Memory | None:
    if patch == BLANK:
        return None
    return Memory(id=_id(scene, mind, chunk), scene=scene, mind=mind, chunk=chunk, patch=patch, heirs=heirs)


def inherit(state: State, heir: Mind) -> list[Edit]:
    """A player who joins a side, and has no map yet, gets its."""
    common = (memory for memory in state.every(Memory) if memory.mind == heir.side.value)
    return [Edit(memory, replace(memory, heirs=tuple(sorted({*memory.heirs, heir.id})))) for memory in common]


def take_along(state: State, seat: str) -> Iterator[Edit]:
    """A player who leaves a side keeps a copy of what they shared with it."""
    for memory in state.every(Memory):
        if seat in memory.heirs:
            yield Edit(memory, replace(memory, heirs=tuple(heir for heir in memory.heirs if heir != seat)))
            yield Edit(None, replace(memory, id=_id(memory.scene, seat, memory.chunk), mind=seat, heirs=()))
