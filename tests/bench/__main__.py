"""Every benchmark, or those named: `python -m tests.bench [NAME…]`. Linux only, on loopback, and bounded."""

import resource
import sys

from tests.bench import campaign, crowd, moves, replay, screens, stages, stalls

BENCHMARKS = {
    run.__name__: run
    for run in (
        *(moves.move, moves.path, moves.spectators, moves.bystander, moves.page),
        *(stalls.joining, stalls.masking, stalls.big_map),
        *(moves.tenfold, moves.history, moves.postgresql, replay.replay, campaign.campaign),
        *(screens.art, screens.gestures, crowd.tables, crowd.fewer_tables, stages.stages),
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"Unknown: {' '.join(unknown)}. Choose from: {' '.join(BENCHMARKS)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"— {name}", flush=True)
        BENCHMARKS[name]()
