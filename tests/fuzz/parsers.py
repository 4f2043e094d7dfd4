"""Coverage-guided fuzzing of a parser, for which anything but a result or a refusal is a fault.

uv run --with atheris python -m tests.fuzz.parsers maps -max_total_time=300
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["app.formats", "app.rules", "app.views.typed"]):
    from app.formats.maps import read_map
    from app.formats.statblock import read_stat_blocks
    from app.rules import derived
    from app.rules.dice import Dice
    from app.rules.house import House
    from app.rules.notation import parse_roll
    from app.rules.odds import odds_of
    from app.rules.words import Refusal
    from tests.fuzz import seeds
    from tests.playing import Game
    from tests.turn_text.skirmish import Skirmish

SKIRMISH = Skirmish(foes=(("Orc", "H3"), ("Гоблин 2", "C4")))


def maps(data):
    blueprint = read_map(data).blueprint
    if blueprint.columns * blueprint.rows < 2500:
        assert Game(blueprint).gm.view.frame.columns == blueprint.columns


def stat_blocks(data):
    for block in read_stat_blocks(data.decode(errors="replace")):
        assert derived.parry(block.sheet)
        assert derived.load_of(block.sheet, House()).kilograms >= 0


def dice(data):
    formula, target = parse_roll(data.decode(errors="replace"))
    roll = formula.roll(Dice(seeds.CHANCE))
    assert roll.totals
    if sum(die.sides for die in roll.dice) < 200:
        assert 0 <= odds_of(formula, target or 4).success <= 1


def turns(data):
    before = SKIRMISH.state
    try:
        if command := SKIRMISH.read(data.decode(errors="replace")).command:
            SKIRMISH.anna.run(command)
    finally:
        SKIRMISH.state = before
        del SKIRMISH.history[1:]


def main(name, *options):
    def one_input(data):
        with suppress(Refusal):
            globals()[name](data)

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds.BY_PARSER[name]):
            Path(corpus, str(number)).write_bytes(seed.encode() if isinstance(seed, str) else seed)
        atheris.Setup([sys.argv[0], "-timeout=20", "-max_len=4096", *options, corpus], one_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
