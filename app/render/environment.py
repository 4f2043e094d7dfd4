"""Jinja, set up once for each language."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache, partial
from hashlib import blake2b
from typing import Any, cast

from babel.numbers import format_decimal
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from app.grid import areas, masks
from app.grid.cells import UNIT, Square
from app.render import badges, expedition_labels, figures, icons, labels, plan_shapes, rulebook, shapes
from app.render.compiled_templates import COMPILED, DirectCode, when_drawn
from app.render.field_labels import FIELD_LABELS
from app.render.language import LANGUAGES, translate, translations
from app.render.plurals import fill
from app.resources import STATIC, TEMPLATES
from app.rules.words import TERMS
from app.views.vocabulary import Refusal, limits

_MOST_REMEMBERED = 2048
# No raw HTML, and no pictures from other sites, which would tell them who is reading.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
)


@lru_cache(256)
def _markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text).replace('<a href="', '<a target="_blank" rel="noopener noreferrer" href="'))


def percent(chance: float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def term(language: str, name: str) -> str:
    """A built-in name is translated, and anyone's own text is left as it is."""
    return translations(language).gettext(name) if name in TERMS else name


def _by_term(language: str, things: Iterable[Any]) -> list[Any]:
    """Names, or things that have one, in the reader's alphabetical order."""

    def alphabetical(name: str) -> str:
        return term(language, name).casefold().replace("ё", "е")

    return sorted(things, key=lambda thing: alphabetical(getattr(thing, "name", "") or thing))


def _remembered(draw: Callable[..., Markup]) -> Callable[..., Markup]:
    """A macro that is drawn once for equal arguments: `{% set row = remembered(row) %}`. It can't take a `caller`."""
    drawn: dict[Hashable, Markup] = {}

    def lookup(*arguments: object, **named: object) -> Markup:
        # By type too, as markup equals the same text unescaped.
        values = (*arguments, *named.values())
        key = (*named, *map(type, values), *[repr(one) if isinstance(one, dict | list) else one for one in values])
        if (html := drawn.get(key)) is None:
            if len(drawn) >= _MOST_REMEMBERED:
                drawn.clear()
            html = drawn[key] = draw(*arguments, **named)
        return html

    return lookup


@cache
def static_prefix() -> str:
    """Changes with any static file, so that browsers may keep them for good."""
    files = sorted(path for folder in ("css", "js", "vendor") for path in (STATIC / folder).rglob("*.*"))
    return "/static/" + blake2b(b"".join(path.read_bytes() for path in files), digest_size=5).hexdigest()


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=COMPILED,
    )
    environment.code_generator_class = DirectCode
    catalogue = translations(language)
    environment.globals.update(
        _=lambda message, **details: fill(language, catalogue.gettext(message), details),
        ngettext=lambda one, many, count: catalogue.ngettext(one, many, count).format(count=count),
        language=language,
        languages=LANGUAGES,
        static=static_prefix(),
        remembered=_remembered,
        icon=icons.icon,
        icon_shapes=icons.shapes,
        sprite=icons.sprite,
        figure_shapes=figures.figure_shapes,
        badges=badges,
        survival=expedition_labels,
        plans=plan_shapes,
        labels=labels,
        limits=limits,
        rules=rulebook,
        explain=partial(explain, language),
        shapes=shapes,
        masks=masks,
        areas=areas,
        UNIT=UNIT,
        Square=Square,
    )
    environment.filters.update(
        markdown=_markdown,
        status_icon=when_drawn(lambda status: labels.STATUSES[status][1]),
        term=when_drawn(partial(term, language)),
        by_term=when_drawn(partial(_by_term, language)),
        signed=signed,
        percent=percent,
        figure=when_drawn(partial(format_decimal, locale=language)),
    )
    return environment


def load_templates(language: str) -> None:
    environment = _environment(language)
    for name in environment.list_templates():
        environment.get_template(name)


def page(language: str, template: str, **context: object) -> str:
    return _environment(language).get_template(template).render(context)


@cache
def macro(language: str, name: str) -> Callable[..., Markup]:
    """`board/layers.door` is the macro `door` in `templates/board/layers.html`."""
    file, _, macro_name = name.partition(".")
    module = _environment(language).get_template(f"{file}.html").module
    return cast(Callable[..., Markup], getattr(module, macro_name))


def explain(language: str, refusal: Refusal) -> str:
    details = dict(refusal.details)
    wording = refusal.reason.value
    # A field's own name is for programs. People get its label, if it has one.
    label = FIELD_LABELS.get(str(details.get("field")))
    details["field"] = translate(language, label) if label else "…"
    heading = f"{details['field']}: " if label and "{field}" not in wording else ""
    if "term" in details:
        details["term"] = term(language, str(details["term"]))
    reason = heading + translate(language, wording, details)
    return " ".join([reason, *(explain(language, note) for note in refusal.notes)])
