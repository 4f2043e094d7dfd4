import pytest

from app.render.plan_shapes import name_lines


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Cold store", ["Cold store"]),
        ("Верхняя площадка", ["Верхняя", "площадка"]),
        ("Decontamination", ["Decontamination"]),
        ("Old boiler room of the east wing", ["Old boiler room", "of the east wing"]),
    ],
)
def test_an_areas_name_keeps_clear_of_its_box_where_that_cuts_nothing(name, lines):
    assert name_lines(name) == lines
