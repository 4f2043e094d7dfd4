"""Compiled templates, shared by the languages and kept between starts. Compiling them all takes seconds."""

from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, FileSystemBytecodeCache, pass_context
from jinja2.bccache import Bucket


class CompiledTemplates(BytecodeCache):
    """Jinja checks each against its source. A folder that can't be used only costs time."""

    def __init__(self) -> None:
        self._in_memory: dict[str, bytes] = {}
        self._on_disk: FileSystemBytecodeCache | None = None

    def keep_in(self, folder: Path) -> None:
        with suppress(OSError):
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            self._on_disk = FileSystemBytecodeCache(str(folder), f"{version('cornerwise')}-{version('jinja2')}-%s")

    def load_bytecode(self, bucket: Bucket) -> None:
        if known := self._in_memory.get(bucket.key):
            bucket.bytecode_from_string(known)
        elif self._on_disk:
            # A file that a crash has cut short may fail in any way.
            with suppress(Exception):
                self._on_disk.load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._in_memory[bucket.key] = bucket.bytecode_to_string()
        if self._on_disk:
            with suppress(OSError):
                self._on_disk.dump_bytecode(bucket)


def when_drawn(apply: Callable[..., Any]) -> Callable[..., Any]:
    """A filter that Jinja won't run while compiling, which would leave one language's words in the shared code."""
    return pass_context(lambda _context, *arguments, **named: apply(*arguments, **named))


COMPILED = CompiledTemplates()
