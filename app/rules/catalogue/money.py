"""Money: a weightless item that is named after its currency and counted in hundredths, so that cents are exact."""

import re
from dataclasses import replace

from app.rules.armoury import with_count
from app.rules.sheet import Item, Sheet
from app.rules.survival.supplies import ItemKind
from app.rules.words import T_

CENTS = 100
MOST_MONEY = 999_999_999
DOLLARS = "$"
_COINS = r"(?: (?:pieces?|coins?|монет\w{0,2}))?"
_SPELLINGS = {
    DOLLARS: r"\$|usd|dollars?|bucks|долл(?:ар\w{0,2})?",
    "€": r"€|euros?|евро",
    "£": r"£|pounds? sterling",
    "₽": r"₽|ro?ubles?|руб(?:л\w{1,2})?",
    T_("pp"): rf"platinum{_COINS}|пм|платинов\w\w{_COINS}",
    T_("gp"): rf"gp|gold{_COINS}|зм|золот(?:ых|ой|ая|ые){_COINS}",
    T_("sp"): rf"sp|silver{_COINS}|см|серебрян\w\w{_COINS}",
    T_("cp"): rf"cp|coppers?{_COINS}|мм|медн\w\w{_COINS}",
    T_("credits"): r"credits?|cr|кредит\w{0,2}",
    T_("coins"): r"coins?|монет\w{0,2}",
}
CURRENCIES = tuple(_SPELLINGS)
SIGNS_BEFORE = (DOLLARS, "€", "£")
_NOT_MONEY_IN_A_LIST = ("pp", "см", "мм")
"""There they are Power Points, centimetres and millimetres."""
_NUMBER = r"(\d{1,3}(?:[, ]\d{3}){1,2}|\d{1,9})(?:[.,](\d\d?))?"
_LABEL = r"(?:(?:money|cash|деньги|наличные):? )?"
_SUM = re.compile(rf"{_LABEL}([$€£₽]?) ?{_NUMBER} ?(.*?)\.?(?: (?:in )?(?:cash|coins?)| наличными)?")


def currency_named(typed: str) -> str | None:
    """
    >>> currency_named("Gold pieces"), currency_named("ЗМ"), currency_named("rope")
    ('gp', 'gp', None)
    """
    word = " ".join(typed.lower().split()).rstrip(".")
    return next((name for name, spelt in _SPELLINGS.items() if word == name or re.fullmatch(spelt, word)), None)


def money(amount: float, currency: str = DOLLARS) -> Item:
    """A currency that is not known keeps its name."""
    cents = round(min(max(amount, 0), MOST_MONEY) * CENTS)
    return Item(currency_named(currency) or currency, count=cents, hands=0, kind=ItemKind.MONEY)


def money_in(text: str) -> Item | None:
    """If the whole text is a sum of money.

    >>> [(item.name, item.count) for item in map(money_in, ("$1,200.50", "35 gp", "12,5 руб."))]
    [('$', 120050), ('gp', 3500), ('₽', 1250)]
    >>> money_in("2 silver daggers"), money_in("10 PP"), money_in("120")
    (None, None, None)
    """
    if (found := _SUM.fullmatch(" ".join(text.lower().split()))) is None:
        return None
    sign, whole, cents, word = found.groups()
    if (sign and word) or word in _NOT_MONEY_IN_A_LIST or (currency := currency_named(sign or word)) is None:
        return None
    return money(float(f"{re.sub('[, ]', '', whole)}.{cents or 0}"), currency)


def money_of(sheet: Sheet, currency: str = DOLLARS) -> float:
    had = sheet.item(money(0, currency).name)
    return had.count / CENTS if had and had.is_money else 0


def with_money(sheet: Sheet, amount: float, currency: str = DOLLARS) -> Sheet:
    """In place of what it had in that currency.

    >>> money_of(with_money(Sheet(), 12.5, "gold"), "gp")
    12.5
    """
    item = money(amount, currency)
    return with_count(sheet, item, item.count)


def as_money(item: Item) -> Item | None:
    """The money that a piece of gear is, if it is named like `$120`, or is 35 of `Gold pieces`."""
    if item.kind is not ItemKind.GEAR or item.weapons or item.bonuses:
        return None
    if one := money_in(item.name):
        return replace(one, count=min(one.count * item.count, MOST_MONEY * CENTS))
    return money_in(f"{item.count} {item.name}") if item.count > 1 and item.name[:1].isalpha() else None


def pieces_in(item: Item, amount: float) -> int:
    """An amount as people say it, in what `Item.count` counts."""
    return round(amount * CENTS if item.is_money else amount)


def sum_text(cents: int) -> str:
    """
    >>> sum_text(1250), sum_text(12000)
    ('12.50', '120')
    """
    return f"{cents // CENTS}.{cents % CENTS:02}".removesuffix(".00")


def typed_sum(typed: object) -> object:
    """An amount as people write it, for a field that takes a number. Anything else passes unchanged.

    >>> [typed_sum(text) for text in ("1 200,5", "$1,200", " ", "many")]
    ['1200.5', '1200.0', None, 'many']
    """
    if not isinstance(typed, str):
        return typed
    found = re.fullmatch(_NUMBER, " ".join(typed.split()).strip("$€£₽ "))
    return f"{re.sub('[, ]', '', found[1])}.{found[2] or 0}" if found else typed.strip() or None
