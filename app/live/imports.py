"""Bringing files in: each is read in a worker process, and its pictures are stored before a change names them."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from pathlib import Path
from typing import BinaryIO

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Dependencies, random_id
from app.engine.fields import tidy_name
from app.engine.refusals import Reason
from app.formats import archive, pictures, summary
from app.formats.maps import import_map
from app.formats.summary import ParsedMap
from app.game.board.entities import Scene
from app.game.board.pictures.props import AddProp
from app.game.board.pictures.scene_picture import AddSceneArt, frame_for_picture
from app.game.board.scenes import ImportScene, SetSceneArt
from app.game.table.settings import found_table
from app.live.hub import Hub
from app.live.jobs import JobOutcome, Jobs
from app.live.live_table import LiveTable
from app.live.presses import current_press
from app.live.workers import Workers, write_progress
from app.rules.house import Ruleset
from app.rules.words import Refusal
from app.store.locks import ScratchFolder
from app.store.notes import ServerNotes


class Upload:
    """A scratch folder that holds an uploaded file, the pictures made from it, and how far that has got."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self._scratch = ScratchFolder()
        self.path, self.out, self._progress = (self._scratch.path / part for part in ("upload", "out", "progress"))
        self.picture: Path | None = None
        """One that came beside a map."""
        self.out.mkdir()
        # No method: it goes to a worker process, where the scratch folder's lock can't follow.
        self.report = partial(write_progress, self._progress)

    def fill(self, source: BinaryIO, picture: BinaryIO | None = None) -> None:
        with self.path.open("wb") as target:
            shutil.copyfileobj(source, target)
        if picture:
            self.picture = self.path.with_name("picture")
            with self.picture.open("wb") as target:
                shutil.copyfileobj(picture, target)

    @property
    def title(self) -> str:
        return tidy_name(Path(self.name).stem.replace("_", " ")[: limits.NAME_LENGTH])

    @property
    def progress(self) -> float:
        try:
            return float(self._progress.read_text())
        except (OSError, ValueError):
            return 0

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        return ((path.name, path.read_bytes()) for path in sorted(self.out.iterdir()))

    def __enter__(self) -> "Upload":
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.remove()


@dataclass
class Imported:
    live_table: LiveTable
    size: tuple[int, int] | None = None
    contents: list[tuple[str, int]] = field(default_factory=list)
    notices: list[tuple[str, int]] = field(default_factory=list)

    @classmethod
    def of(cls, live_table: LiveTable, reading: ParsedMap) -> "Imported":
        blueprint = reading.blueprint
        notices = [(notice.value, count) for notice, count in reading.notices.items()]
        return cls(live_table, (blueprint.columns, blueprint.rows), summary.contents(blueprint), notices)


class Importer:
    def __init__(self, hub: Hub, workers: Workers, notes: ServerNotes | None) -> None:
        self._hub = hub
        self._workers = workers
        self.jobs = Jobs(notes)

    async def start(self, upload: Upload, work: Awaitable[Imported], *, founds_table: bool = False) -> str:
        """Runs an import in the background, and returns its job's id."""

        async def run() -> JobOutcome:
            with upload:
                done = await work
            table = done.live_table.id if founds_table else None
            return JobOutcome(size=done.size, contents=done.contents, notices=done.notices, table=table)

        return await self.jobs.start(upload.name, run(), lambda: upload.progress)

    async def new_table(self, upload: Upload, name: str, room_word: str, ruleset: Ruleset = Ruleset.ARENA) -> Imported:
        """An archive brings its own rules."""
        if archive.is_archive(upload.path):
            entities, labels = await self._workers.run(partial(archive.check_archive, upload.path))
            history = ((*label, line) for label, line in zip(labels, archive.changes_in(upload.path), strict=True))
            return Imported(await self._hub.restore(entities, history, archive.pictures_in(upload.path)))
        reading = await self._read(upload, room_word)
        change = found_table(
            name or reading.blueprint.title or upload.title or "Cornerwise", reading.blueprint, Dependencies(), ruleset
        )
        return Imported.of(await self._hub.found(change, upload.pictures()), reading)

    async def new_scene(self, upload: Upload, live_table: LiveTable, seat: str, name: str, room_word: str) -> Imported:
        reading = await self._read(upload, room_word)
        command = ImportScene(name=name or reading.blueprint.title or upload.title, blueprint=reading.blueprint)
        await self._commit(upload, live_table, seat, command)
        return Imported.of(live_table, reading)

    async def align_grid(
        self, upload: Upload, live_table: LiveTable, seat: str, scene: Scene, grid: pictures.PictureGrid
    ) -> Imported:
        assert scene.art
        original = scene.art.original
        await asyncio.to_thread(lambda: upload.path.write_bytes(self._hub.pictures.load(live_table.id, original)))
        cut = partial(pictures.cut_tiles, upload.path, grid, upload.out, original=original, report=upload.report)
        art = await self._workers.run(cut)
        await self._commit(upload, live_table, seat, SetSceneArt(scene=scene.id, art=art))
        return Imported(live_table, (art.columns, art.rows))

    async def add_art(self, upload: Upload, live_table: LiveTable, seat: str, scene: Scene) -> Imported:
        frame = frame_for_picture(scene)
        # The GM may have cropped or widened the board since.
        size = ceil(frame.left + frame.columns - 1e-4), ceil(frame.top + frame.rows - 1e-4)
        art = await self._workers.run(
            partial(pictures.art_in_frame, upload.path, frame, size, upload.out, upload.report)
        )
        await self._commit(upload, live_table, seat, AddSceneArt(scene=scene.id, art=art))
        return Imported(live_table, size, notices=[(summary.ImportNotice.PICTURE_ADDED.value, 1)])

    async def add_prop(self, upload: Upload, live_table: LiveTable, seat: str, command: AddProp) -> None:
        data, silhouette, aspect = await self._workers.run(partial(pictures.prop_picture, upload.path))
        (upload.out / (name := random_id())).write_bytes(data)
        fields = {"name": command.name or upload.title, "picture": name, "silhouette": silhouette, "aspect": aspect}
        await self._commit(upload, live_table, seat, command.model_copy(update=fields))

    async def attach_picture(
        self, upload: Upload, live_table: LiveTable, seat: str, convert: Callable[[Path], bytes], command: Command
    ) -> None:
        """The command's `picture` is filled in with the stored name."""
        name = random_id()
        (upload.out / name).write_bytes(await self._workers.run(partial(convert, upload.path)))
        await self._commit(upload, live_table, seat, command.model_copy(update={"picture": name}))

    async def _read(self, upload: Upload, room_word: str) -> ParsedMap:
        if sum(path.stat().st_size for path in (upload.path, upload.picture) if path) > limits.MAP_MB << 20:
            raise Refusal(Reason.TOO_BIG, limit=limits.MAP_MB)
        return await self._workers.run(
            partial(import_map, upload.path, upload.name, room_word, upload.out, upload.report, upload.picture)
        )

    async def _commit(self, upload: Upload, live_table: LiveTable, seat: str, command: Command) -> None:
        # By its id, the history says whether the command was saved, even if this server never learns.
        command = command.model_copy(update={"id": command.id or current_press.get().id or random_id()})
        async with self._hub.importing(live_table.id, [path.name for path in upload.out.iterdir()], seat, command):
            await asyncio.to_thread(self._hub.pictures.save, live_table.id, upload.pictures())
            await live_table.submit(seat, command)
