"""Good inputs for the fuzzer to start from."""

import json
from random import Random

from tests.formats.drawn import TWO_ROOMS, foundry_scene, uvtt
from tests.formats.test_maps import DONJON, DUNGEON
from tests.formats.test_statblock import CAPTAIN, CAPTAIN_IN_RUSSIAN

CHANCE = Random(0)
_LIGHT = {"position": {"x": 2, "y": 2}, "range": 3}
BY_PARSER = {
    "maps": [
        TWO_ROOMS,
        json.dumps(DUNGEON),
        json.dumps(DONJON),
        foundry_scene(12, [((1, 1, 5, 1), {}), ((1, 1, 1, 2), {"door": 1})], [{"x": 2, "y": 2, "dim": 6}], (9, -20)),
        uvtt(8, 8, [[(1, 1), (5, 1), (5.5, 4.25)]], [[(1, 1), (1, 2)]], lights=[_LIGHT]),
    ],
    "stat_blocks": [CAPTAIN, CAPTAIN_IN_RUSSIAN],
    "turns": [
        "move C5, shoot Orc",
        "иду на с5, стреляю в орка",
        "run, draw dagger, throw at Гоблин 2; end",
        "taunt orc, hide",
    ],
    "dice": ["s8+2", "3s12w10t6-1", "4e6", "2к6! − 1", "4d6k3+d4!t9"],
}
