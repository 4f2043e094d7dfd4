"""Every benchmark, or those named: `python -m tests.bench [NAME…]`. Linux only, on loopback, and bounded.

The name `targets` stands for those that are held to a target.
"""

import resource
import sys

from tests.bench import attacks, campaign, crowd, darkness, largest, moves, replay, rig, screens, stages, stalls

TARGETS = (
    moves.move,
    moves.dragged,
    moves.spectators,
    moves.bystander,
    attacks.attacks,
    largest.largest,
    darkness.dark_drag,
    darkness.wide_lights,
    darkness.far_edit,
    darkness.heaviest_edits,
    darkness.heaviest_walks,
    moves.first_page,
    crowd.tables,
    screens.gestures,
)
OTHERS = (
    *(moves.path, moves.audience, moves.page, stalls.joining, stalls.masking, stalls.big_map),
    *(moves.tenfold, moves.history, moves.postgresql, replay.replay, campaign.campaign),
    *(screens.art, crowd.fewer_tables, stages.stages, darkness.warmed),
)
BENCHMARKS = {run.__name__: (run,) for run in (*TARGETS, *OTHERS)} | {"targets": TARGETS}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"Unknown: {' '.join(unknown)}. Choose from: {' '.join(BENCHMARKS)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for run in [run for name in sys.argv[1:] for run in BENCHMARKS[name]] or (*TARGETS, *OTHERS):
        print(f"— {run.__name__}", flush=True)
        run()
    if rig.VERDICTS:
        print("— Summary", *rig.VERDICTS, sep="\n")
