"""A point as map files give it, in cells."""

from typing import Annotated

from pydantic import BaseModel, Field

Number = Annotated[float, Field(allow_inf_nan=False, ge=-10_000, le=10_000)]


class MapPoint(BaseModel):
    x: Number
    y: Number
