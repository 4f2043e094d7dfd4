"""Field types shared by commands and entities. They take values as people and HTML forms write them."""

import re
import unicodedata
from typing import Annotated

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    TypeAdapter,
)
from pydantic_core import PydanticCustomError

from app.engine import limits
from app.grid.cells import Cell, Point, parse_cell

Coordinate = Annotated[float, Field(ge=-limits.MAP_SIDE, le=2 * limits.MAP_SIDE, allow_inf_nan=False)]
_PAIR = TypeAdapter(tuple[Coordinate, Coordinate])


def tidy_text(text: str) -> str:
    lines = "\n".join(text.splitlines()).strip()
    return "".join(sign for sign in lines if sign in "\n\t" or unicodedata.category(sign) not in ("Cc", "Cs"))


def tidy_name(name: str) -> str:
    return " ".join(tidy_text(name).split())


def _filled(text: str) -> str:
    if not text:
        raise PydanticCustomError("missing", "Field required")
    return text


def _cell(typed: object) -> Cell:
    try:
        return parse_cell(str(typed)[:40])
    except ValueError:
        raise PydanticCustomError("bad_cell", "Not a cell name", {"typed": _quotable(typed)}) from None


def _quotable(typed: object) -> str:
    return str(typed)[:20].encode(errors="replace").decode()


def listed(value: object) -> object:
    return [item for item in value.split(",") if item] if isinstance(value, str) else value


def _tint(value: object) -> object:
    if isinstance(value, str) and (found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", value.strip().lower())):
        digits = found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1])
        return "" if digits == "ffffff" else f"#{digits}"
    return value


def decimal_comma(value: object) -> object:
    return value.replace(",", ".") if isinstance(value, str) else value


def blank_as_none(value: object) -> object:
    return None if value == "" else value


def _signed(value: object) -> object:
    return value.replace("−", "-").strip() or 0 if isinstance(value, str) else value


OptionalName = Annotated[str, StringConstraints(max_length=limits.NAME_LENGTH), AfterValidator(tidy_name)]
Name = Annotated[OptionalName, AfterValidator(_filled)]
Note = Annotated[str, StringConstraints(max_length=limits.NOTE_LENGTH), AfterValidator(tidy_text)]
ChatText = Annotated[
    str, StringConstraints(max_length=limits.CHAT_LENGTH), AfterValidator(tidy_text), AfterValidator(_filled)
]
Reference = Annotated[str, StringConstraints(max_length=80)]
References = Annotated[list[Reference], Field(max_length=limits.TOKENS), BeforeValidator(listed)]
CellName = Annotated[
    Cell, PlainValidator(_cell, json_schema_input_type=str), PlainSerializer(lambda cell: cell.name, return_type=str)
]
Spot = Annotated[
    Point,
    PlainValidator(
        lambda pair: Point.from_cells(*_PAIR.validate_python(pair)),
        json_schema_input_type=tuple[float, float],
    ),
]
Stroke = Annotated[list[Spot], Field(min_length=1, max_length=limits.STROKE_POINTS)]
Radius = Annotated[float, Field(gt=0, le=limits.RADIUS), BeforeValidator(decimal_comma)]
LightRadius = Annotated[float, Field(ge=0, le=limits.RADIUS), BeforeValidator(decimal_comma)]
Tint = Annotated[str, Field(pattern=r"^(#[0-9a-f]{6})?$"), BeforeValidator(_tint)]
"""Empty for plain white light."""
PropSide = Annotated[float, Field(ge=0.25, le=limits.PROP_SIDE), BeforeValidator(decimal_comma)]
Silhouette = Annotated[str, StringConstraints(pattern="^[0-9a-f]{256}$")]
Reach = Annotated[int, Field(ge=0, le=limits.RADIUS)]
Size = Annotated[int, Field(ge=1, le=limits.TOKEN_SIDE)]
MapSide = Annotated[int, Field(ge=1, le=limits.MAP_SIDE)]
Adjustment = Annotated[int, Field(ge=-99, le=99), BeforeValidator(_signed)]
Place = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(listed)]


Height = Annotated[int, Field(ge=-limits.HEIGHT, le=limits.HEIGHT)]
