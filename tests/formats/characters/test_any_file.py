import json
import random
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from app.engine.refusals import Reason
from app.formats.characters import BadCharacterFile, is_character_file, read_character_file, write_character
from app.formats.maps import read_map
from app.rules.fighters import FIGHTERS
from app.rules.house import House
from app.rules.sheet import Sheet
from app.rules.words import Refusal
from tests.amounts import amount
from tests.formats.characters.files import ADVENTURE, actor, die, effect, encoded, figures, item, read, savaged, skill

SCENE = {"name": "Crypt", "walls": [], "tokens": [{"actorData": actor()}]}


def exported(**sheet):
    return {"cornerwise_character": 1, "name": "Mara", "edition": "adventure", "sheet": sheet}


REFUSED = {
    "empty": (b" \n", Reason.EMPTY_FILE),
    "cut short": (encoded(savaged())[:-40], Reason.BROKEN_JSON),
    "in a legacy encoding": ('{"name": "Мара"}'.encode("cp1251"), Reason.NOT_UTF8),
    "text": (b"Dear GM", BadCharacterFile.NOT_A_CHARACTER),
    "other JSON": ({"name": "left-pad", "type": "module"}, BadCharacterFile.NOT_A_CHARACTER),
    "deep": (b"[" * 100_000, BadCharacterFile.NOT_A_CHARACTER),
    "wide": (b"[" + b"0," * 600_000, BadCharacterFile.TOO_MUCH_IN_FILE),
    "a crowd": ([actor()] * 301, BadCharacterFile.TOO_MANY_CHARACTERS),
    "a hoard": ([savaged(edges=[{"name": "Luck"}] * 900)] * 20, BadCharacterFile.TOO_MUCH_IN_FILE),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(30), BadCharacterFile.MAP_AS_CHARACTER),
    "a scene": (SCENE, BadCharacterFile.MAP_AS_CHARACTER),
    "a save": ({"attribute_assignments": {}}, BadCharacterFile.SAVAGED_SAVE),
    "a vehicle": (actor() | {"type": "vehicle"}, BadCharacterFile.OTHER_FOUNDRY_TYPE),
    "another game": (actor(attributes={"hp": 7}), BadCharacterFile.OTHER_FOUNDRY_SYSTEM),
    "only ids": (actor("abc", "def"), BadCharacterFile.ITEMS_LEFT_OUT),
    "no Vigor": (savaged(attributes=[die("agility", 6)]), BadCharacterFile.BAD_CHARACTER_FIELD),
    "absurd": (savaged(paceTotal=1e300), BadCharacterFile.BAD_CHARACTER_FIELD),
    "newer": (exported() | {"cornerwise_character": 2}, BadCharacterFile.NEWER_EXPORT),
    "no traits": (exported(traits=[]), BadCharacterFile.BAD_CHARACTER_FIELD),
    "huge": (exported(size=10**40), BadCharacterFile.BAD_CHARACTER_FIELD),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_cause(case):
    content, reason = REFUSED[case]
    with pytest.raises(Refusal) as refused:
        read(content)
    assert refused.value.reason is reason


def test_a_character_is_not_taken_for_a_map_nor_the_reverse():
    for document in (savaged(), actor(), exported()):
        assert is_character_file(encoded(document))
        with pytest.raises(Refusal) as refused:
            read_map(encoded(document))
        assert refused.value.reason is BadCharacterFile.CHARACTER_AS_MAP
    assert not any(is_character_file(encoded(one)) for one in (SCENE, b"###\n#.#", {"rects": [], "name": "paceTotal"}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_saved_again_reads_the_same(encoding):
    document = savaged(name="Мара Йорк")
    text = json.dumps(document, ensure_ascii=False, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert read(text.encode(encoding)) == read(f"```json\n{text}\n```".encode()) == read(document)


def test_an_export_brings_the_same_sheet_to_a_table_of_its_edition():
    for name, sheet in FIGHTERS.items():
        hurt = replace(sheet, wounds=2, notes="Owes Bram 5")
        back = read(write_character(name, hurt, House()).encode(), House())
        assert (back.name, back.sheet) == (name, replace(hurt, wounds=0, bennies=0))


def test_an_export_follows_the_edition_of_its_new_table():
    mara = read(savaged(skills=[die("Athletics", 8)])).sheet
    back = read(write_character("Mara", mara, ADVENTURE).encode(), House()).sheet
    assert [one.name for one in back.traits[5:]] == ["Throwing", "Climbing", "Swimming"]
    assert {one.edition for one in back.features} == {House().edition}


def _places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from _places(inner)


def test_a_damaged_file_is_refused_or_gives_a_sheet_that_can_be_stored():
    gun = item("weapon", "Gun", damage="2d6", range="12/24/48", rof=1, shots=6, ap=1, quantity=1, weight=2, minStr="d4")
    knight = actor(skill("Fighting", 8), gun, item("edge", "Block"), effects=[effect("Big", "stats.size", 1)])
    seeds = [encoded(savaged()), encoded(knight), write_character("Mara", read(knight).sheet, ADVENTURE)]
    odd = [None, "", ".", "(", "x" * 999, "\ud800", -1, 0, 7, 99, 10**30, float("nan"), [], [1], {}, True, "9d20+" * 12]
    chance, stored, kept = random.Random(1), TypeAdapter(Sheet), 0
    for _ in range(amount(quick=300, full=5_000)):
        document = json.loads(chance.choice(seeds))
        holder, key = chance.choice(list(_places(document)))
        holder[key] = chance.choice(odd)
        try:
            (character,) = read_character_file(json.dumps(document).encode(), ADVENTURE)
        except Refusal:
            continue
        assert stored.validate_json(stored.dump_json(character.sheet)) == character.sheet
        kept += bool(figures(character.sheet))
    assert kept > 100


SAMPLES = {
    "savaged/dusty": ("Dusty McCaw", (8, 6, 8, 6, 8), (4, 4, 7, 1), (13, 2, 3, 5)),
    "foundry-actor/boar": ("SC: Boar", (6, 8, 8, 8, 10), (6, 5, 7, 0), (9, 1, 0, 1)),
    "foundry-actor/eye-tyrant": ("Eye Tyrant", (8, 10, 8, 6, 12), (4, 6, 14, 4), (4, 3, 0, 7)),
    "foundry-actor/spiritual-weapon": ("Spiritual Weapon", (4, 4, 10, 4, 4), (5, 0, 0, 0), (1, 0, 0, 2)),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_real_files_give_their_figures(shared, sample):
    data = (shared / f"samples/{sample}.json").read_bytes()
    for house in (House(), ADVENTURE):
        character = read(data, house)
        sheet = character.sheet
        dice = tuple(sheet.die(one.name).sides for one in sheet.traits[:5])
        assert (character.name, dice, figures(sheet, house)) == SAMPLES[sample][:3]
    edges = sum(one.kind == "edge" for one in sheet.features)
    counts = len(sheet.traits) - 5, edges, len(sheet.powers), sum(len(one.weapons) for one in sheet.gear)
    assert (counts, sheet.wild_card) == (SAMPLES[sample][3], "spiritual" not in sample)
