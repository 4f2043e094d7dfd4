"""What an OpenAPI schema promises to programs, flattened so that two schemas can be compared."""

from math import inf, nextafter

_BOUNDS = {"maximum": 1, "maxLength": 1, "maxItems": 1, "minimum": -1, "minLength": -1, "minItems": -1}


def _facts(schema, path, definitions, inside=()):
    """Pairs of a path and what holds there."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in inside:
            yield from _facts(definitions[name], path, definitions, (*inside, name))
        return
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _facts(option, path, definitions, inside)
    properties = schema.get("properties", {})
    if command := properties.get("type", {}).get("const"):
        path = f"{path}<{command}>"
    if "type" in schema:
        yield path, f"is {schema['type']}"
    yield from ((path, f"may be {value}") for value in schema.get("enum", ()))
    yield from ((path, (bound, schema[bound])) for bound in _BOUNDS if bound in schema)
    if "exclusiveMinimum" in schema:
        yield path, ("minimum", nextafter(schema["exclusiveMinimum"], inf))
    yield from ((path, f"requires {field}") for field in schema.get("required", ()))
    for field, part in (*properties.items(), *([("[]", schema["items"])] if "items" in schema else [])):
        yield from _facts(part, f"{path}.{field}", definitions, inside)


def facts_of(document):
    definitions, found = document["components"]["schemas"], set()
    for address, methods in document["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {address}"
            parameters = route.get("parameters", ())
            asked = {
                "type": "object",
                "properties": {each["name"]: each["schema"] for each in parameters},
                "required": [each["name"] for each in parameters if each["required"]],
            }
            found.update(_facts(asked, f"{name} takes query", definitions))
            for kind, body in route.get("requestBody", {}).get("content", {}).items():
                found.update(_facts(body["schema"], f"{name} takes {kind}", definitions))
            for status, response in route["responses"].items():
                found.add((name, f"answers {status}"))
                for kind, body in response.get("content", {}).items():
                    found.update(_facts(body.get("schema", {}), f"{name} gives {status} {kind}", definitions))
    return found


def breaks(released, current):
    """Whatever a program written for `released` could trip over."""
    before, now = facts_of(released), facts_of(current)
    known = {path for path, _ in before}

    def is_demand(path, fact):
        return " takes " in path and (isinstance(fact, tuple) or fact.startswith("requires"))

    def was_as_strict(path, fact):
        if not isinstance(fact, tuple):
            return False
        earlier = (old[1] for where, old in before if where == path and old[0] == fact[0])
        return any((fact[1] - value) * _BOUNDS[fact[0]] >= 0 for value in earlier)

    lost = [
        f"{path} no longer {fact}"
        for path, fact in before - now
        if not (is_demand(path, fact) or isinstance(fact, tuple))
    ]
    demanded = [
        f"{path} now {fact}"
        for path, fact in now - before
        if path in known and is_demand(path, fact) and not was_as_strict(path, fact)
    ]
    return sorted(lost + demanded)
