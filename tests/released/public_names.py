"""Lists what `app.grid` and `app.rules` offer to programs."""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import pkgutil

PACKAGES = ("app.grid", "app.rules")


def parameters_of(function):
    """As a signature spells them, with `=` after those that have a default."""
    spelled = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(one.startswith("*") for one in spelled):
            spelled.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        spelled.append(stars + parameter.name + "=" * (parameter.default is not parameter.empty))
    return spelled


def fields_of(cls):
    return [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []


def _defined_in(module):
    """Without the names that it only imports."""
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (part.id for part in ast.walk(target) if isinstance(part, ast.Name))


def attributes_of(cls):
    """Including those that `__init__` sets, which the class itself doesn't have."""
    names = {*fields_of(cls), *getattr(cls, "__members__", ())}
    for base in (base for base in cls.__mro__ if base.__module__.startswith("app.")):
        names.update(vars(base))
        if inspect.isfunction(init := vars(base).get("__init__")) and not dataclasses.is_dataclass(base):
            nodes = ast.walk(ast.parse(inspect.cleandoc("\n" + inspect.getsource(init))))
            names.update(
                node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            )
    return {name for name in names if not name.startswith("_")}


def call_of(thing):
    """Its parameters, if it is called with any of its own."""
    if isinstance(thing, enum.EnumType) or not (callable(thing) and hasattr(thing, "__qualname__")):
        return None
    if inspect.isclass(thing) and not any(map(inspect.isfunction, (thing.__init__, thing.__new__))):
        return None
    return parameters_of(thing) if getattr(thing, "__module__", "").startswith("app.") else None


def public_names():
    """By `module` or `module:dotted.name`: its parameters, or None."""
    found = {}
    for package in map(importlib.import_module, PACKAGES):
        for listed in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            module = importlib.import_module(listed.name)
            found[listed.name] = None
            for name in (name for name in _defined_in(module) if not name.startswith("_")):
                thing = getattr(module, name)
                found[f"{listed.name}:{name}"] = call_of(thing)
                for part in attributes_of(thing) if inspect.isclass(thing) else ():
                    found[f"{listed.name}:{name}.{part}"] = call_of(getattr(thing, part, None))
    return found


def as_json():
    rows = (f"  {json.dumps(name)}: {json.dumps(call)}" for name, call in sorted(public_names().items()))
    return "{\n" + ",\n".join(rows) + "\n}\n"
