"""Python's own settings, for a process that answers many people at once."""

import gc
import sys


def tune_interpreter() -> None:
    # A move lets go of the interpreter hundreds of times, and would wait 5 ms at each behind someone's page load.
    sys.setswitchinterval(0.0005)
    # What was imported stays for good, and need not be searched for garbage again and again.
    gc.freeze()
    gc.set_threshold(10_000, 4, 4)
