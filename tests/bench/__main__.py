"""Every benchmark, or those named: `python -m tests.bench [NAME…]`. Linux only, on loopback, and bounded.

The name `targets` stands for the targets of speed, and ends within six minutes. `limits` are the largest commands.
"""

import resource
import signal
import sys
import traceback
from time import monotonic

from tests.bench import attacks, campaign, crowd, darkness, largest, moves, replay, rig, screens, stages, stalls

TARGETS = {
    moves.move: 20,
    moves.spectators: 12,
    moves.bystander: 20,
    attacks.attacks: 20,
    moves.first_page: 15,
    darkness.dark_drag: 20,
    darkness.wide_lights: 15,
    darkness.far_edit: 10,
    crowd.tables: 70,
    screens.gestures: 35,
}
"""Each with the seconds that are kept for it, however long those before it take."""
TARGETS_SECONDS = 345
LIMITS = (largest.largest, darkness.heaviest_edits, darkness.heaviest_walks)
OTHERS = (
    *(moves.dragged, moves.unforeseen, attacks.move_in_a_fight),
    *(moves.path, moves.audience, moves.page, stalls.joining, stalls.masking, stalls.big_map),
    *(moves.tenfold, moves.history, moves.postgresql, replay.replay, campaign.campaign),
    *(screens.art, crowd.fewer_tables, stages.stages, darkness.warmed),
)
EVERY = (*TARGETS, *LIMITS, *OTHERS)
BENCHMARKS = {run.__name__: (run,) for run in EVERY} | {"targets": tuple(TARGETS), "limits": LIMITS}


class OutOfTime(KeyboardInterrupt):
    """An event loop lets no other kind of exception through."""


def _interrupt(*_):
    raise OutOfTime


def _attempt(run, seconds):
    """One that fails or runs out of time says so in the summary, and the rest still run."""
    print(f"— {run.__name__}", flush=True)
    signal.signal(signal.SIGALRM, _interrupt)
    signal.alarm(seconds)
    started = monotonic()
    try:
        run()
    except (Exception, OutOfTime) as error:
        traceback.print_exc(-3)
        rig.VERDICTS.append(f"{run.__name__}: NOT MEASURED ({type(error).__name__})")
        return False
    finally:
        signal.alarm(0)
        print(f"  ({monotonic() - started:.0f} s)", flush=True)
    return True


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"Unknown: {' '.join(unknown)}. Choose from: {' '.join(BENCHMARKS)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    runs, deadline = [run for name in sys.argv[1:] for run in BENCHMARKS[name]] or EVERY, monotonic() + TARGETS_SECONDS
    has_failed = False
    for place, run in enumerate(runs, 1):
        left = deadline - monotonic() - sum(TARGETS.get(later, 0) for later in runs[place:])
        has_failed |= not _attempt(run, max(1, int(left)) if sys.argv[1:] == ["targets"] else 0)
    if rig.VERDICTS:
        print("— Summary", *rig.VERDICTS, sep="\n")
    sys.exit(has_failed)
