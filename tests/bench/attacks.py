"""A fight under Adventure Edition on the reference scene: an attack, All attack and a move, to the last screen.

Six heroes each face two of twelve orcs, and the other monsters that they see are in the fight too. Nobody has a Benny,
so no question breaks an action off. The GM undoes each action, untimed, and the next one rolls new dice.
"""

from dataclasses import replace
from itertools import cycle, islice
from random import Random
from statistics import median

from app.engine.state import Edit
from app.game.board.entities import Token
from app.game.combat.entities import Hiding, turn_of
from tests.bench import rig, scene

ORCS_EACH, TIMED = 2, 36


def armed(game, who):
    game.gm.do("set_item", character=who, name="Short sword")
    game.gm.do("set_hands", character=who, item="Short sword")


def in_a_fight(gap):
    """The orcs stand `gap` cells from their heroes."""
    game = scene.new_game()
    game.dependencies = replace(game.dependencies, chance=Random(7))
    game.gm.do("choose_rules", rules="adventure")
    game.orcs = []
    for player in game.players:
        game.gm.do("give_sheet", tokens=[player.token], fighter="Blank Wild Card")
        armed(game, player.token)
        taken = {token.cell for token in game.state.every(Token)}
        free = (cell for down in (0, 1, -1) if (cell := player.cell.shifted(gap + 1, down)) not in taken)
        for cell in islice(free, ORCS_EACH):
            game.orcs.append(game.token(f"Orc {len(game.orcs) + 1}", cell.name, fighter="Blank Extra"))
            armed(game, game.orcs[-1])
    game.gm.do("start_fight")
    return game


def at_the_turn_of(game, who):
    while not turn_of(game.state, who):
        if prompts := game.gm.view.prompts:
            game.gm.do("answer", prompt=prompts[0].id, choice=prompts[0].choices[0][0])
        else:
            game.gm.do("end_turn", token=game.gm.view.turn.face.id)
    for player in game.players:
        game.gm.do("edit_sheet", character=player.token, bennies=0)
    return game


def hidden_in_a_corner(game, player):
    """Behind walls on every side, so that no move gives the hero away."""
    column, row = cell = player.cell.shifted(0, -3)
    game.wall([column, row], [column + 1, row], [column + 1, row + 1], [column, row + 1], [column, row])
    game.gm.do("move_token", token=player.token, to=cell.name, place=True)
    hiding = Hiding(id=player.token, scene=game.state.settings.scene, total=9, last_seen=cell, seen_by=())
    game.state = game.state.edited([Edit(None, hiding)])


def hero_attacks():
    """Each of these gives a game, the place of the sender among the GM and the players, and the commands."""
    game = in_a_fight(gap=0)
    hero = game.players[0].token
    attacks = ({"type": "attack", "token": hero, "target": orc} for orc in game.orcs[:ORCS_EACH])
    return at_the_turn_of(game, hero), 1, cycle(attacks)


def orcs_attack():
    game = in_a_fight(gap=3)
    return at_the_turn_of(game, game.orcs[0]), 0, cycle([{"type": "all_attack"}])


def hero_moves(hiders=0):
    game = in_a_fight(gap=4)
    for player in game.players[1 : hiders + 1]:
        hidden_in_a_corner(game, player)
    hero, taken = game.players[0], {token.cell for token in game.state.every(Token)}
    cells = (hero.cell.shifted(across, down) for down in range(-3, 4) for across in range(4))
    moves = ({"type": "move_token", "token": hero.token, "to": cell.name} for cell in cells if cell not in taken)
    return at_the_turn_of(game, hero.token), 1, cycle(moves)


def _timed(name, game, sender, commands, target=None):
    with rig.fresh_server() as server:
        keys = rig.keys_of(*scene.seat(server, game))
        pairs = (((keys[sender], command), (keys[0], {"type": "undo"})) for command in islice(commands, TIMED))
        timings, _, unit = rig.beside_baseline(server.port, keys, (post for pair in pairs for post in pair))
    rig.report(name, timings[::2], unit)
    if target:
        rig.judge(name, median(timings[::2]) / unit, target)


def attacks():
    _timed("An attack with its card", *hero_attacks(), target=4)
    _timed("All attack for 12 Extras", *orcs_attack(), target=25)


def move_in_a_fight():
    _timed("A move in a fight", *hero_moves())
