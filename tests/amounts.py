"""How many generated cases a test tries. `CORNERWISE_TEST_FULL=1` asks for all of them, as `.ci/run` does."""

import os

IS_FULL = os.environ.get("CORNERWISE_TEST_FULL", "0") not in ("", "0")


def amount(*, quick, full):
    return full if IS_FULL else quick


def seeds(*, quick, full):
    return range(amount(quick=quick, full=full))


def seeds_until(is_enough, *, quick, full):
    """For games that must meet rare things between them: the `quick` seeds, then others until `is_enough()`."""
    yield from quick
    for seed in range(full):
        if not IS_FULL and is_enough():
            return
        if seed not in quick:
            yield seed
