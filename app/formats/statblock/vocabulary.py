"""What stat blocks call things: the built-in names, and words that only stat blocks use."""

from app.formats.statblock.phrases import pattern
from app.rules import traits
from app.rules.names import FEATURES, GEAR, TRAITS, Names, key

__all__ = ["BULKS", "FEATURES", "GEAR", "LINKED", "TRAITS", "WILD_CARD", "key"]


LINKED = Names(f"""
    {traits.AGILITY}: Athletics, Boating, Piloting, Thievery, Атлетика, Судовождение, Пилотирование, Воровство
    {traits.SPIRIT}: Faith, Guts, Performance, Вера, Храбрость, Выступление
""")
"""Skills that are not built in, and do not follow Smarts."""

BULKS = Names("""
    Small: Маленький, Небольшой
    Large: Большой, Крупный
    Huge: Огромный
    Gargantuan: Гигантский, Исполинский
""")

WILD_CARD = pattern(r"[(\[]?\b(?:wild ?card|дикая карта|wc|дк)\b[)\]]?|[★☆♠🃏]")
