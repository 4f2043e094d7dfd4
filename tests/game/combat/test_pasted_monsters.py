"""What a pasted block lists reaches the attack card and the dice."""

from app.formats.statblock import read_stat_block
from app.game.board.token_sheets import ImportSheets
from app.game.characters.entities import house_of
from tests.formats.test_statblock import PLAIN
from tests.game.combat.by_the_book import both_editions, pit_under


def fight_with(edition, lines, cell="H5"):
    pit = pit_under(edition)
    anna, monster = pit.hero("Anna", "G5", "Long sword"), pit.extra("Drake", cell)
    sheet = read_stat_block(PLAIN.strip() + lines, house_of(pit.state)).sheet
    pit.gm.run(ImportSheets(character=monster.id, sheets=[("Drake", sheet)], confirmed=True))
    pit.start()
    return pit, anna, monster


@both_editions
def test_a_large_monster_attacks_at_minus_2_and_is_attacked_at_plus_2(edition):
    pit, anna, drake = fight_with(edition, "\nAttacks: Bite: Str+d4\n• Large: −2 to attack")
    assert sum(anna.modifiers(drake).values()) == 2
    pit.next_turn_of(drake)
    assert sum(drake.modifiers(anna).values()) == -2


def test_a_breath_weapon_is_a_cone_with_the_printed_dice():
    pit, anna, drake = fight_with("deluxe", "\n• Breath Weapon: Cone Template, 2d12 damage", "I5")
    pit.next_turn_of(drake)
    drake.do("attack", (1, 2), (4, 3), arm="Breath Weapon:Athletics", target=anna.id)
    assert (pit.script.sides[-2:], anna.sheet.shaken) == ([12, 12], True)


@both_editions
def test_a_javelin_is_thrown_with_the_blocks_athletics(edition):
    pit, anna, drake = fight_with(edition, ", Athletics d8\nGear: javelin (3/6/12, Str+d6)", "J5")
    pit.next_turn_of(drake)
    thrown = drake.card(anna).attempt
    assert (thrown.sides, thrown.modifiers) == (8, ())
