"""What stat blocks call the things that the rules know. Each line is a built-in name, then its other names."""

import re

from app.formats.statblock.phrases import pattern
from app.rules import traits


def key(name: str) -> str:
    """The same whatever the letter case, spaces and hyphens."""
    return re.sub(r"[\W_]", "", name.casefold()).replace("ё", "е").replace("armour", "armor")


class Names:
    def __init__(self, table: str) -> None:
        rows = [re.split("[:,] ", row.strip()) for row in table.strip().splitlines()]
        self._known = {key(name): row[0] for row in rows for name in row}

    def of(self, name: str) -> str | None:
        return self._known.get(key(name))


TRAITS = Names("""
    Agility: Agi, Ловкость, Лов
    Smarts: Sma, Смекалка, Сме
    Spirit: Spi, Характер, Хар
    Strength: Str, Сила, Сил
    Vigor: Vigour, Vig, Выносливость, Вын
    Fighting: Драка
    Shooting: Стрельба
    Throwing: Метание
    Notice: Внимание, Внимательность
    Stealth: Маскировка, Скрытность
    Intimidation: Intimidate, Запугивание
    Taunt: Провокация, Насмешка
    Healing: Лечение
    Survival: Выживание
    Lockpicking: Взлом
    Knowledge (Mutants): Знание (мутанты), Знания (мутанты)
    Knowledge (Anomalies): Знание (аномалии), Знания (аномалии)
    Swimming: Swim, Плавание
    Riding: Верховая езда
    Driving: Вождение
    Repair: Ремонт
    Tracking: Выслеживание
    Spellcasting: Колдовство
    Persuasion: Убеждение
    Climbing: Climb, Лазание, Лазанье
""")

LINKED = Names(f"""
    {traits.AGILITY}: Athletics, Boating, Piloting, Thievery, Атлетика, Судовождение, Пилотирование, Воровство
    {traits.SPIRIT}: Faith, Guts, Performance, Вера, Храбрость, Выступление
""")
"""Skills that are not built in, and do not follow Smarts."""

FEATURES = Names("""
    Alertness: Бдительность
    Ambidextrous: Амбидекстр
    Brawler: Тяжёлая рука
    Brawny: Бугай
    Fleet-Footed: Быстроногость, Быстроногий
    Luck: Lucky, Везение
    Martial Artist: Мастер боевых искусств, Мастер безоружного боя
    Quick: Стремительность
    Strong Willed: Железная воля
    Block: Блок
    Combat Reflexes: Боевая закалка, Боевые рефлексы
    Dodge: Увёртливость, Уклонение
    Level Headed: Хладнокровие
    Killer Instinct: Воля к победе
    Bad Luck: Невезение
    Lame: Хромота, Хромой
""")

GEAR = Names("""
    Dagger: Daggers, Кинжал, Кинжалы, Кинжала, Кинжалов
    Knuckles: Brass knuckles, Кастет
    Club: Дубинка, Дубина
    Short sword: Короткий меч
    Long sword: Длинный меч
    Great axe: Двуручный топор
    Spear: Spears, Копьё, Копья
    Bow: Лук
    Crossbow: Арбалет
    Pistol: Pistols, Пистолет, Пистолета
    Fire bomb: Fire bombs, Зажигательная бомба, Зажигательные бомбы
    Flame pot: Огнемётный горшок
    Arrow: Arrows, Стрела, Стрелы, Стрел
    Crossbow bolt: Crossbow bolts, Bolts, Quarrels, Арбалетный болт, Арбалетных болтов, Болты, Болта, Болтов
    Cartridge: Cartridges, Bullets, Патрон, Патроны, Патрона, Патронов
    Shield: Small shield, Medium shield, Щит, Малый щит, Средний щит
    Leather armour: Leather, Кожаный доспех, Кожаные доспехи, Кожаная броня
    Mail shirt: Chain mail, Chain shirt, Chain hauberk, Кольчуга
""")

BULKS = Names("""
    Small: Маленький, Небольшой
    Large: Большой, Крупный
    Huge: Огромный
    Gargantuan: Гигантский, Исполинский
""")

WILD_CARD = pattern(r"[(\[]?\b(?:wild ?card|дикая карта|wc|дк)\b[)\]]?|[★☆♠🃏]")
