"""How remembered ground is kept. Allies have mostly seen the same, so a side's memory stands for its players' too."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.engine.seats import Side
from app.engine.state import Edit, State
from app.engine.state_cache import cached
from app.game.board.entities import Scene
from app.grid.masks import Chunk
from app.vision.entities import Memory, memory_group
from app.vision.patches import BLANK, ExploredMap, Patch, Patches
from app.vision.viewpoints import Viewpoint


@cached()
def _side_map(state: State, scene: str, side: Side) -> tuple[ExploredMap, set[tuple[str, ...]]]:
    """With each list of players who share some chunk of it."""
    memories = state.by_id(Memory, memory_group(side.value, scene)).values()
    patches = {memory.chunk: memory.patch for memory in memories}
    return ExploredMap(patches), {memory.shared_with for memory in memories}


@cached()
def _player_map(state: State, scene: str, side: Side, seat: str) -> ExploredMap:
    common, own = (state.by_id(Memory, memory_group(owner, scene)) for owner in (side.value, seat))
    inherited = (memory for memory in common.values() if seat in memory.shared_with)
    return ExploredMap({memory.chunk: memory.patch for memory in (*inherited, *own.values())})


def explored_map_of(state: State, scene: Scene, viewpoint: Viewpoint) -> ExploredMap:
    side, seat = viewpoint
    shared, shared_with = _side_map(state, scene.id, side)
    if seat is None:
        return shared
    if not state.by_id(Memory, memory_group(seat, scene.id)) and all(seat in seats for seats in shared_with):
        return shared
    return _player_map(state, scene.id, side, seat)


def memory_edits(state: State, scene: Scene, updates: Mapping[Viewpoint, Patches]) -> list[Edit]:
    """The edits that store these viewpoints' new patches, and leave every other viewpoint's memory as it was."""
    told: defaultdict[tuple[Side, Chunk], dict[str | None, Patch]] = defaultdict(dict)
    for (side, seat), patches in updates.items():
        for chunk, patch in patches.items():
            told[side, chunk][seat] = patch
    return [edit for (side, chunk), patches in told.items() for edit in _rewrite(state, scene.id, side, chunk, patches)]


def _rewrite(state: State, scene: str, side: Side, chunk: Chunk, patches: Mapping[str | None, Patch]) -> Iterator[Edit]:
    """`patches` is by seat, with None for the side."""
    common = _kept(state, scene, side.value, chunk)
    before, shared_with = (common.patch, common.shared_with) if common else (BLANK, ())
    after = patches.get(None, before)
    by_seat = dict.fromkeys(shared_with, before) | {seat: patch for seat, patch in patches.items() if seat}
    shared_with = tuple(sorted(seat for seat, patch in by_seat.items() if patch is after or patch == after))
    if common or after != BLANK:
        yield Edit(common, _memory(scene, side.value, chunk, after, shared_with))
    for seat, patch in by_seat.items():
        own, wanted = (
            _kept(state, scene, seat, chunk),
            None if seat in shared_with else _memory(scene, seat, chunk, patch),
        )
        if own or wanted:
            yield Edit(own, wanted)


def _kept(state: State, scene: str, viewpoint: str, chunk: Chunk) -> Memory | None:
    group = state.by_id(Memory, memory_group(viewpoint, scene))
    return group.get(_id(scene, viewpoint, chunk)) if group else None


def _id(scene: str, viewpoint: str, chunk: Chunk) -> str:
    return f"{memory_group(viewpoint, scene)}_{chunk[0]}_{chunk[1]}"


def _memory(scene: str, viewpoint: str, chunk: Chunk, patch: Patch, shared_with: tuple[str, ...] = ()) -> Memory | None:
    if patch == BLANK:
        return None
    return Memory(
        id=_id(scene, viewpoint, chunk),
        scene=scene,
        viewpoint=viewpoint,
        chunk=chunk,
        patch=patch,
        shared_with=shared_with,
    )


def share_with(state: State, player: Viewpoint) -> list[Edit]:
    """A player who joins a side, and has no map yet, gets the side's."""
    common = (memory for memory in state.every(Memory) if memory.viewpoint == player.side.value)
    return [
        Edit(memory, replace(memory, shared_with=tuple(sorted({*memory.shared_with, player.id})))) for memory in common
    ]


def copy_on_leaving(state: State, seat: str) -> Iterator[Edit]:
    """A player who leaves a side keeps a copy of what they shared with it."""
    for memory in state.every(Memory):
        if seat in memory.shared_with:
            yield Edit(
                memory, replace(memory, shared_with=tuple(player for player in memory.shared_with if player != seat))
            )
            yield Edit(None, replace(memory, id=_id(memory.scene, seat, memory.chunk), viewpoint=seat, shared_with=()))
