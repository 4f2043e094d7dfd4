"""File locks, which the system lets go of however their process ends."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import make_url

_PREFIX = "cornerwise-unfinished-"


def _lock(file: Path) -> FileLock:
    return FileLock(file, blocking=False, thread_local=False)


@contextmanager
def sole_use(database_url: str) -> Iterator[None]:
    """Keeps other servers off an SQLite database: nothing would tell one what the other has changed."""
    url = make_url(database_url)
    if url.get_backend_name() != "sqlite" or not url.database:
        yield
        return
    file = Path(url.database).resolve()
    try:
        held = _lock(file.with_name(f"{file.name}.lock")).acquire()
    except Timeout:
        raise ValueError(f"another Cornerwise is using {file}: stop the server first") from None
    with held:
        yield


class ScratchFolder:
    """A private temporary folder. If its process is killed, `sweep_scratch` removes it later."""

    def __init__(self, parent: Path | None = None) -> None:
        self._outer = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent))
        self._lock = _lock(self._outer / "lock")
        self._lock.acquire()
        # Made last: a sweep looks for it, and so never meets a folder that is not locked yet.
        self.path = self._outer / "files"
        self.path.mkdir()

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.release()
        shutil.rmtree(self._outer, ignore_errors=True)

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_: object) -> None:
        self.remove()


def sweep_scratch(parent: Path | None = None) -> None:
    """Removes the scratch folders of processes that have ended."""
    for folder in (parent or Path(tempfile.gettempdir())).glob(f"{_PREFIX}*"):
        # A folder that is in use, or is another user's, raises.
        with suppress(OSError):
            if not folder.is_symlink() and (folder / "files").is_dir():
                with _lock(folder / "lock"):
                    pass
                shutil.rmtree(folder)
