from collections import Counter
from itertools import islice
from random import Random

from app.engine.hand_dice import HandDice
from app.engine.seats import Seat
from app.game.board.entities import Token
from app.game.combat.entities import Fight
from app.game.combat.powers.entities import ActivePower
from app.game.validation import check_state
from app.render.environment import macro
from app.render.screen import Reader, contents
from app.views.characters.sheets import sheet_view
from tests.amounts import seeds_until
from tests.caching import check_caches
from tests.game.combat import secrets
from tests.game.combat.book_bots import checks, twins
from tests.game.combat.book_bots.battle import Battle
from tests.game.combat.book_bots.checks import assert_same
from tests.game.combat.book_bots.wishes import Bot, wish
from tests.game.combat.bots import CELLS
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.test_bots import check_round_trip

FIGHTS = 100
LANGUAGES = ("en", "ru")
QUICK_SEEDS = {"deluxe": (22, 27, 62, 71, 74, 81, 84), "adventure": (11, 70, 71, 76)}
"""Between them they do every deed. If a change of rules spoils that, more are played: see with `-s`."""
_IN_BOTH = (
    *("cast", "cast at a template", "keep_up", "autofire", "sweep", "frenzy", "breath", "react", "fear_check"),
    *("support", "grapple", "escape", "push", "stabilise", "heal", "all_attack", "form_group", "undo"),
    *("reroll", "soak", "unshake", "twins", "deeds beside a lurker", "pages"),
)
DEEDS = {
    "deluxe": (*_IN_BOTH, "test_will", "trick"),
    "adventure": (*_IN_BOTH, "test", "reroll_damage", "redraw_card", "regain_points"),
}
LURKER = "lurker00000"
MOVING = ("move_token", "push", "all_attack", "Teleport", "Havoc", "Fear")
"""Commands and powers that may rightly bump someone into a lurker."""


def acting_player(battle):
    acting = (turn.actor for fight in battle.state.every(Fight) for turn in fight.turns)
    owners = {battle.state.get(Token, actor).owner for actor in acting}
    return next((player for player in battle.players if player.id in owners), None)


def check_pages(battle, chance, tally):
    person = chance.choice([battle.gm, acting_player(battle) or battle.players[0]])
    view, tokens = person.view, sorted(one.id for one in battle.state.every(Token))
    token = view.turn.face.id if view.turn else getattr(person, "token", tokens[0])
    twins.cards(battle, person, twins.questions_for(person, token, tokens, chance, "3,3"), LANGUAGES)
    sheet = sheet_view(battle.state, person.seat, token)
    for language in LANGUAGES:
        assert contents(Reader(language, "place"), view)["log"]
        assert macro(language, "characters/sheet.sheet")(sheet, person.seat.role, place="place")
    tally["pages"] += 1


def check_secrecy(battle, chance, tally):
    """Mostly for a player who has the turn, since anyone else is refused early."""
    person = acting_player(battle) or chance.choice(battle.players)
    view, cell, tokens = person.view, chance.choice(CELLS), sorted(one.id for one in battle.state.every(Token))
    if any(choice == "reroll_damage" for prompt in view.prompts for choice, _ in prompt.choices):
        # That question says what the blow will do, as the log has already, and the twins' Toughness differs.
        return
    own = view.turn.face.id if view.turn else person.token
    plain = secrets.fork(battle, aces=False)
    haunted = secrets.fork(plain, "lurker", aces=False)
    secrets.plant_lurker(haunted, cell.name)
    for entry in chance.sample(["fear", "swarm", "first_strike", "command", "arcane_resistance", "hardy"], 3):
        haunted.gm.do("set_feature", character=LURKER, name=entry)
    twin = secrets.fork(haunted, "secret", aces=False)
    twins.rewrite_secrets(twin, person, chance)
    twins.move_the_unseen(twin, person, chance)
    questions = twins.questions_for(person, own, [*tokens, LURKER], chance, f"{cell.column + 0.5},{cell.row + 0.5}")
    read = [*chance.sample(tokens, 2), LURKER]

    def seen(game):
        sheets = [sheet_view(game.state, person.seat, token) for token in read]
        preview = secrets.route_to(game, person, own, cell)
        return secrets.shown(game, person, rendered=False), sheets, preview, twins.cards(game, person, questions)

    assert_same(seen(plain), seen(twin))
    # Twins share their caches, and a stale value would make them look alike.
    check_caches(twin.state, [person.seat])
    card = twins.card_for(plain, person, questions[0])
    kind = chance.choice(["stabilise", "heal", "crush", "let_go", "end_turn"])
    commands = [wish(kind, token=own, target=chance.choice(tokens)).command]
    commands += [] if isinstance(card, str) else [card.command]
    commands += [one.command for one in islice(Bot(person, view, chance).wishes(), 2)] if view.turn else []
    for command in commands:
        check_twins_answer_alike(person, command, (plain, haunted, twin), chance.randrange(1000), tally)
    tally["twins"] += 1


def check_twins_answer_alike(person, command, games, seed, tally):
    """All refuse alike. With only a lurker between them, the outcome is alike too."""
    plain, haunted, twin = games
    refusal, one = secrets.tried(plain, person, command, seed, aces=False)
    assert refusal == secrets.tried(twin, person, command, seed, aces=False)[0], command
    if (
        refusal is None
        and getattr(command, "power", command.type) not in MOVING
        and not any(plain.state.every(HandDice))
    ):
        _, two = secrets.tried(haunted, person, command, seed, aces=False)
        assert_same(*(secrets.shown(game, person, rendered=False) for game in (one, two)), repr(command))
        tally["deeds beside a lurker"] += 1


def play(edition, seed, tally):
    battle, chance = Battle(edition, seed), Random(-seed)
    at_first, by_undo_step, lent = checks.scenery(battle.state), {}, []

    def after_each():
        state = battle.state
        check_state(state, ())
        checks.check_marks(state)
        if state.cursor.redo is None:
            by_undo_step[state.cursor.undo] = state
        elif state.cursor.undo in by_undo_step:
            checks.check_undone(state, by_undo_step[state.cursor.undo])
        lent.append(checks.plays_a_secret_sheet(state))
        if chance.random() < 0.03:
            check_caches(state, state.every(Seat))
        if chance.random() < (0.06 if acting_player(battle) else 0.005):
            check_secrecy(battle, chance, tally)
        if chance.random() < 0.008:
            check_pages(battle, chance, tally)

    battle.play(after_each)
    for person in () if any(lent) else (*battle.players, battle.spectator):
        checks.check_no_secret_is_named(person.view)
    battle.gm.do("pass_time", count=24)
    assert (checks.scenery(battle.state), [*battle.state.every(ActivePower)]) == (at_first, [])
    check_round_trip(battle)
    tally += battle.done


@both_editions
def test_bots_fight_by_the_book_with_no_crash_stuck_question_or_leak(edition):
    tally = Counter()

    def missing():
        return [deed for deed in DEEDS[edition] if not tally[deed]]

    for seed in seeds_until(lambda: not missing(), quick=QUICK_SEEDS[edition], full=FIGHTS):
        print("seed", seed, "looks for", missing())
        try:
            play(edition, seed, tally)
        except Exception as fault:
            fault.add_note(f"in the fight with seed {seed}")
            raise
    assert missing() == []
