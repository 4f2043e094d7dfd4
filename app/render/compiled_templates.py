"""Compiled templates, shared by the languages and kept between starts. Compiling them all takes seconds."""

from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import BytecodeCache, FileSystemBytecodeCache, nodes, pass_context
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape


class CompiledTemplates(BytecodeCache):
    """Jinja checks each against its source. A folder that can't be used only costs time."""

    def __init__(self) -> None:
        self._in_memory: dict[tuple[str, str], CodeType | None] = {}
        self._on_disk: FileSystemBytecodeCache | None = None

    def keep_in(self, folder: Path) -> None:
        with suppress(OSError):
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            self._on_disk = FileSystemBytecodeCache(str(folder), f"{version('cornerwise')}-{version('jinja2')}-%s")

    def load_bytecode(self, bucket: Bucket) -> None:
        if known := self._in_memory.get((bucket.key, bucket.checksum)):
            bucket.code = known
        elif self._on_disk:
            # A file that a crash has cut short may fail in any way.
            with suppress(Exception):
                self._on_disk.load_bytecode(bucket)
                self._in_memory[bucket.key, bucket.checksum] = bucket.code

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._in_memory[bucket.key, bucket.checksum] = bucket.code
        if self._on_disk:
            with suppress(OSError):
                self._on_disk.dump_bytecode(bucket)


def escaped(value: Any) -> str:
    """As `escape`, but the result need not be `Markup`, since it is only joined into the output."""
    kind = type(value)
    if kind is Markup or (kind is str and (not value or value.isalnum())):
        return value  # type: ignore[no-any-return]
    return str(value) if kind is int else escape(value)


class DirectCode(CodeGenerator):
    """Code that calls and escapes without detours. Only a filter, and no function, can ask for Jinja's context."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


def when_drawn(apply: Callable[..., Any]) -> Callable[..., Any]:
    """A filter that Jinja won't run while compiling, which would leave one language's words in the shared code."""
    return pass_context(lambda _context, *arguments, **named: apply(*arguments, **named))


COMPILED = CompiledTemplates()
