"""The languages, and their catalogues in `locale/`."""

from collections.abc import Mapping, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.render.plurals import fill
from app.rules.words import TERMS
from app.turn_text.known_names import OFFERED
from app.turn_text.words import Detail, Verb

LANGUAGES = {"en": "English", "ru": "Русский"}
DEFAULT_LANGUAGE = "en"
CATALOGUES = Path(__file__).with_name("locale")
_PHRASES = {*OFFERED, *(verb.value for verb in Verb), *(detail.value for detail in Detail)}


def catalogue_of(language: str) -> Catalog:
    """All the files in the language's folder, as one."""
    joined = Catalog(language)
    for path in sorted((CATALOGUES / language).glob("*.po")):
        with path.open("rb") as source:
            for message in read_po(source, language):
                if message.id:
                    joined[message.id] = message
    return joined


@cache
def translations(language: str) -> NullTranslations:
    if language == DEFAULT_LANGUAGE:
        return NullTranslations()
    # Compiled here, in milliseconds, so that no build step can leave a stale copy.
    compiled = BytesIO()
    write_mo(compiled, catalogue_of(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


def translate(language: str, message: str, details: Mapping[str, object] | None = None) -> str:
    return fill(language, translations(language).gettext(message), details or {})


def wordings(language: str, text: str) -> Sequence[str]:
    """How a word of a typed turn is said in each language, the reader's first."""
    if text not in TERMS and text not in _PHRASES:
        return (text,)
    return [translations(each).gettext(text) for each in dict.fromkeys((language, *LANGUAGES))]
