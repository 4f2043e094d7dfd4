import json

from app.grid.cells import distance
from app.grid.cover import cover
from app.grid.layout import Layout
from tests.grid.boards import at, cost, wall


def test_every_reference_case_gets_its_answer(shared):
    maps = json.loads((shared / "cases/geometry.json").read_text())["maps"]
    assert maps
    for board in maps:
        layout = Layout(board["size"], board["size"], [wall(*ends) for ends in board["walls"]])
        for case in board["cases"]:
            start, end = at(case["from"]), at(case["to"])
            assert case == case | {
                "distance": distance(start, end),
                "hidden_corners": cover(layout, start, end).hidden_corners,
                "hidden_corners_from_centre": cover(layout, start, end, from_centre=True).hidden_corners,
                "move_cost": cost(layout, case["from"], case["to"]),
            }, board["name"]
