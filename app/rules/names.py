"""What people call the things that the rules know. Each line is a built-in name, then its other names."""

import re
from collections.abc import Iterable

from app.rules import traits
from app.rules.sheet import Effect, Feature, Item, Trait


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
    Athletics: Атлетика
    Common Knowledge: Осведомлённость, Общие знания
    Thievery: Воровство
    Boating: Судовождение
    Piloting: Пилотирование
    Gambling: Азартные игры
    Streetwise: Уличное чутьё
    Performance: Выступление
    Faith: Вера
    Focus: Талант, Сосредоточение
    Psionics: Псионика
    Weird Science: Безумная наука
    Investigation: Расследование
    Research: Поиск информации
    Academics: Гуманитарные науки
    Battle: Военное дело
    Electronics: Электроника
    Hacking: Хакерство
    Language: Язык
    Occult: Оккультизм
    Science: Естественные науки, Наука
    Knowledge (Academics): Знание (гуманитарные науки)
    Knowledge (Battle): Знание (военное дело)
    Knowledge (Electronics): Знание (электроника)
    Knowledge (Computers): Knowledge (Hacking), Знание (компьютеры)
    Knowledge (Language): Знание (язык)
    Knowledge (Arcana): Knowledge (Occult), Знание (магия), Знание (оккультизм)
    Knowledge (Science): Знание (естественные науки), Знание (наука)
""")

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
    Great sword: Двуручный меч, Two-handed sword
    Rapier: Рапира
    Katana: Катана
    Hand axe: Топор, Axe, Hatchet, Throwing axe, Топорик
    Battle axe: Боевой топор
    Mace: Булава
    Warhammer: Боевой молот
    Maul: Кувалда, Двуручный молот
    Staff: Посох, Quarterstaff
    Javelin: Дротик, Javelins, Метательное копьё
    Halberd: Алебарда
    Pike: Пика
    Improvised weapon: Импровизированное оружие
    Sling: Праща
    Long bow: Длинный лук
    Flintlock pistol: Кремнёвый пистолет
    Musket: Мушкет
    Revolver: Револьвер
    Heavy pistol: Тяжёлый пистолет
    Submachine gun: Пистолет-пулемёт, SMG
    Hunting rifle: Охотничья винтовка, Rifle, Винтовка
    Assault rifle: Автомат, Штурмовая винтовка
    Sniper rifle: Снайперская винтовка
    Machine gun: Пулемёт
    Shotgun: Дробовик, Pump-action shotgun
    Double-barrelled shotgun: Двустволка, Double-barrel shotgun, Double-barreled shotgun
    Grenade: Граната, Grenades, Гранаты
    Grenade launcher: Гранатомёт
    Sling stone: Камень для пращи, Sling stones
    Powder and ball: Порох и пуля
    Shotgun shell: Ружейный патрон, Shotgun shells, Shells
    Plate corselet: Кираса, Breastplate
    Plate armour: Латы, Plate mail, Full plate
    Helmet: Шлем, Helm
    Kevlar vest: Бронежилет
    Large shield: Большой щит
""")

FIGURES = Names(f"""
    {traits.ALL_TRAITS}: Все проверки параметров
    {traits.ATTACKS}: Атаки
    {traits.DAMAGE}: Урон
    {traits.PARRY}: Защита
    {traits.TOUGHNESS}: Стойкость
    {traits.ARMOUR}: Броня
    {traits.PACE}: Шаг
    {traits.RUNNING_DIE}: Кубик бега
    {traits.BENNIES}: Фишки
    {traits.SOAK}: Поглощение
    {traits.RECOVERY}: Выход из шока
    {traits.RESOLVE}: Сопротивление в поединке воли, Сопротивление запугиванию и провокации
    {traits.EVASION}: Сложнее попасть издали
""")


def meant(typed: str, own: Iterable[Trait | Feature | Item | Effect], *built_in: Names) -> str:
    """The name of the thing on the sheet, or else of the built-in one, however it was typed.

    >>> meant("  драка", (), TRAITS), meant("JUGGLING", [Trait("Juggling", 6)], TRAITS), meant("Chess", (), TRAITS)
    ('Fighting', 'Juggling', 'Chess')
    """
    alike = (thing.name for thing in own if thing.name.casefold() == typed.casefold())
    return next(filter(None, (*sorted(alike, key=typed.__ne__), *(names.of(typed) for names in built_in))), typed)
