"""Python's own settings, for a process that answers many people at once."""

import gc


def tune_interpreter() -> None:
    # What was imported stays for good, and need not be searched for garbage again and again.
    gc.freeze()
    gc.set_threshold(10_000, 4, 4)
