"""Big libraries that most servers seldom use. Each would cost megabytes from the start."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from app.grid.lazy import cached_property


class LateImport:
    """Stands in for a module until one of its names is used. Unlike `LazyLoader`, it is safe among threads."""

    def __init__(self, name: str, set_up: Callable[[Any], object] = lambda _: None) -> None:
        self._name, self._set_up = name, set_up

    @cached_property
    def _module(self) -> Any:
        self._set_up(module := import_module(self._name))
        return module

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._module, name)
