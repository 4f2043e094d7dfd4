"""How many generated cases a test tries. `CORNERWISE_TEST_FULL=1` asks for all of them, as `.ci/run` does."""

import os

IS_FULL = os.environ.get("CORNERWISE_TEST_FULL", "0") not in ("", "0")


def amount(*, quick, full):
    return full if IS_FULL else quick


def seeds(*, quick, full):
    return range(amount(quick=quick, full=full))
