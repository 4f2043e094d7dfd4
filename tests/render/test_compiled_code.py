import pytest
from jinja2 import Environment
from markupsafe import Markup

from app.engine.seats import Side
from app.render.compiled_templates import DirectCode

SOURCE = """{% macro box(x, y=1) %}<b title="{{ x }}">{{ caller(y) if caller }}</b>{% endmacro %}
{% for one in values %}{% call(n) box(one, y=loop.index) %}{{ n }}{{ one ~ "<" }}{% endcall %}{{ box(*[one]) }}
{% set kept %}{{ one }}{% endset %}{{ kept }}{% filter upper %}{{ one }}{% endfilter %}{% endfor %}"""


@pytest.mark.parametrize(
    "value", ["", "Анна", "<i a='1' b=\"2\">&", Markup("<i>"), -3, 1.5, True, None, Side.PARTY, ["<"]]
)
def test_direct_code_draws_and_escapes_as_jinja_does(value):
    direct = Environment(autoescape=True)
    direct.code_generator_class = DirectCode
    drawn, expected = (one.from_string(SOURCE).render(values=[value]) for one in (direct, Environment(autoescape=True)))
    assert drawn == expected
