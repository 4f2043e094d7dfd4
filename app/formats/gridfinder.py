"""Guessing the grid of a plain picture."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from app.engine import limits
from app.formats.pictures import PictureGrid, opened, scaled_down
from app.formats.summary import ImportNotice

_SIZE = re.compile(r"(\d{1,3})\s*[x×х]\s*(\d{1,3})(?!\d)", re.IGNORECASE)
_DENSITY = re.compile(r"(?<![\dx×х])(\d{2,3})[ _-]?(?:ppi|dpi|ppg|px)", re.IGNORECASE)
_SMALLEST_CELL = 12
_SEARCH_PIXELS = 4000
_Profile = NDArray[np.float64]


def guess_grid(path: Path, file_name: str) -> tuple[PictureGrid, ImportNotice]:
    with opened(path) as image:
        if cell := _cell_from_name(file_name, image.width, image.height):
            return PictureGrid(cell), ImportNotice.GRID_FROM_NAME
        grey = scaled_down(path, _SEARCH_PIXELS, _SEARCH_PIXELS, size="down").colourspace("b-w").numpy()
        longest = max(image.width, image.height)
        found = _grid_from_lines(grey) if min(grey.shape, default=0) > 4 * _SMALLEST_CELL else None
        if found:
            return PictureGrid(*(value * longest / max(grey.shape) for value in found)), ImportNotice.GRID_FROM_LINES
        return PictureGrid(max(70, longest / 100)), ImportNotice.GRID_UNKNOWN


def _cell_from_name(name: str, width: int, height: int) -> float | None:
    for match in _SIZE.finditer(name):
        one, other = int(match[1]), int(match[2])
        for columns, rows in ((one, other), (other, one)):
            fits = 0 < columns <= limits.MAP_SIDE and width / columns >= _SMALLEST_CELL
            if fits and abs(height / (width / columns) - rows) < 0.5:
                return width / columns
    density = _DENSITY.search(name)
    return int(density[1]) if density and int(density[1]) >= _SMALLEST_CELL else None


def _grid_from_lines(grey: NDArray[np.uint8]) -> PictureGrid | None:
    across, down = _line_profile(grey), _line_profile(grey.T)
    longest = min(len(across), len(down)) // 3
    echo = np.mean([np.correlate(p, p, "full")[len(p) - 1 :][:longest] / (p @ p + 1e-9) for p in (across, down)], 0)
    lags = np.arange(_SMALLEST_CELL, longest - 1)
    peaks = lags[(echo[lags] >= echo[lags - 1]) & (echo[lags] > echo[lags + 1])]
    if not len(peaks) or echo[peaks].max() < 0.2:
        return None
    # Every multiple of the cell echoes too, so the first strong echo is the cell.
    rough = peaks[echo[peaks] >= 0.7 * echo[peaks].max()][0]
    cells = np.arange(rough - 1, rough + 1, 0.01)
    cell = float(max(cells, key=lambda cell: _folded(across, cell).max() + _folded(down, cell).max()))
    x, y = (float(_folded(profile, cell).argmax()) + 0.5 for profile in (across, down))
    return PictureGrid(cell, x, y)


def _line_profile(grey: NDArray[np.uint8]) -> _Profile:
    """For each column, how much it stands out from both its sides, as a thin line does."""
    rows = grey[:: max(1, len(grey) // 800)].astype(np.int16)
    contrast = np.abs(2 * rows[:, 2:-2] - rows[:, :-4] - rows[:, 4:]).clip(max=40).mean(axis=0)
    smooth = np.convolve(np.pad(contrast, 3, "edge"), (1, 2, 1), "valid")
    return np.asarray(smooth - np.convolve(np.pad(smooth, 7, "edge"), np.ones(15) / 15, "valid"), np.float64)


def _folded(profile: _Profile, cell: float) -> _Profile:
    """The mean of the profile along lines that are one cell apart, for each place of the first line."""
    places = np.arange(int(cell))[:, None] + np.arange(int(len(profile) / cell)) * cell
    return np.asarray(np.interp(places, np.arange(len(profile)), profile).mean(axis=1))
