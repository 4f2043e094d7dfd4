"""Generated twin games give the same replays, the same catching up, and the same playback behind a delay."""

import re
from dataclasses import replace
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from app.engine.seats import Seat
from app.game.combat.entities import Fight
from app.live.audience import audience_for
from app.live.live_table import LiveTable
from app.live.posts import PostMaker
from app.render.posts import post_parts
from app.rules.words import Refusal
from app.views.table.moments import latest_shown
from app.web.access import Visit
from app.web.routes import past
from tests.amounts import seeds
from tests.vision.test_secrecy import BORDER, OPEN_ACTIONS, SECRET_ACTIONS, Twin, any_cell, any_spot, in_vault

ALWAYS_PRIVATE = [
    lambda twin, chance: twin.gm.do("say", text=f"It is a trap {chance.random()}", to=twin.boris.id),
    lambda twin, chance: twin.gm.do("add_pin", at=any_spot(chance), title="Trap"),
    lambda twin, chance: twin.gm.do("draw", points=[any_spot(chance), any_spot(chance)], private=True),
    lambda twin, chance: twin.gm.do("add_handout", title="Letter", text="Trust nobody"),
]
"""What even those who are shown everything don't get."""


def live_table_of(game):
    """With the game's history in place of a database."""
    tables = SimpleNamespace(
        load=lambda table: game.state,
        links=lambda table: {},
        change=lambda table, number: game.history[number - 1],
        changes=lambda table, after, up_to: game.history[after:up_to],
    )
    return LiveTable("table", tables)


def posts_by(live_table, seat_id, own_views=(True, False)):
    """Each one's text and view, or why there is none."""
    found = []
    for is_own_view, (scope, back) in product(own_views, (("turn", 0), ("round", 0), ("turn", 1), ("picture", 0))):
        try:
            post, board = PostMaker(live_table, seat_id, is_own_view=is_own_view).post(scope, back)
            found.append((post_parts("en", post, "text", "")[0] if post else "", board.view))
        except Refusal as refusal:
            found.append(refusal.reason.code)
    return found


class Served:
    """A twin behind the routes of the past."""

    def __init__(self, twin):
        self.twin, self.bookmarks, self.moment_ids = twin, {}, {}
        twin.audiences = []
        bookmarks = SimpleNamespace(
            get=lambda table, seat: self.bookmarks.get(seat),
            put=lambda table, seat, number: self.bookmarks.update({seat: number}),
        )
        self.live_table = live_table_of(twin)
        self.services = SimpleNamespace(host_key=str(id(self)), hub=SimpleNamespace(bookmarks=bookmarks))

    def visit(self, seat_id):
        state = self.live_table.state = self.twin.state
        seat = state.get(Seat, seat_id)
        return Visit(self.services, self.live_table, state, seat, seat, "key", "en").as_of()

    def as_told(self, answers):
        """Moment ids are random, so all that they can tell is which of them are the same."""
        return [
            re.sub(
                r"\b\w?[0-9a-f]{16}\b",
                lambda moment_id: self.moment_ids.setdefault(moment_id[0], f"#{len(self.moment_ids)}"),
                answer,
            )
            for answer in answers
        ]

    def replay(self, seat_id):
        visit = self.visit(seat_id)
        moments, missed = past.list_moments(visit), past.list_missed(visit)
        answers = [" ".join(moments), " ".join(missed)]
        for moment_ids in (moments, missed):
            for shown, moment_id in zip(["", *moment_ids], moment_ids, strict=False):
                answers.append(past.show_moment(visit.at(moment_id), shown, step=True).body.decode())
        # No page asks to step into the present or a bookmark, but anyone could.
        for shown in moments[:1]:
            for moment in (visit, *map(visit.at, missed[:1])):
                answers.append(past.show_moment(moment, shown, step=True).body.decode())
        return self.as_told(answers)


def do_in_secret(twin, actions, count):
    open_dependencies, twin.dependencies = (
        twin.dependencies,
        replace(twin.dependencies, new_id=twin.secret_ids),
    )
    for _ in range(count):
        twin.recording(lambda: twin.secret.choice(actions)(twin, twin.secret))
    twin.dependencies = open_dependencies


def twins(seed, secret_seeds):
    pair = [Twin(seed, secret_seed) for secret_seed in secret_seeds]
    for number, twin in enumerate(pair):
        twin.secret, twin.dependencies = Random(f"{seed} {number}"), replace(twin.dependencies, chance=Random(seed))
    return map(Served, pair)


def walk(twin, chance):
    return chance.choice([twin.anna, twin.boris]).move(any_cell(chance, 0, BORDER - 2))


@pytest.mark.parametrize("seed", seeds(quick=3, full=8))
def test_secrets_change_nothing_in_a_replay_or_in_catching_up(seed):
    pair = one, other = tuple(twins(seed, (1, 2)))
    for turn in range(6):
        outcomes = []
        for served in pair:
            twin, chance = served.twin, Random(seed * 100 + turn)
            action = chance.choice([*OPEN_ACTIONS, *[walk] * 8]) if turn < 5 else lambda twin, chance: None
            if turn == 4:
                twin.boris.do("say", text="While you were away")
            outcomes.append(twin.recording(lambda action=action, twin=twin, chance=chance: action(twin, chance)))
            do_in_secret(twin, SECRET_ACTIONS, twin.secret.randint(1, 2) if served is other or turn % 2 == 0 else 0)
            if turn == 3:
                past.keep_bookmark(served.visit(twin.anna.id))
        assert outcomes[0] == outcomes[1], "this seed has a move stopped by a secret, which may tell"
    for person in one.twin.watchers:
        assert one.replay(person.id) == other.replay(person.id)
        assert any("While you were away" in answer for answer in one.replay(person.id))


def end_round(twin):
    (fight,) = twin.state.every(Fight)
    while (now := twin.state.get(Fight, fight.id)).round == fight.round:
        if prompts := twin.gm.view.prompts:
            twin.gm.do("answer", prompt=prompts[0].id, choice=prompts[0].choices[0][0])
        else:
            twin.gm.do("end_turn", token=now.turns[0].actor)


@pytest.mark.parametrize("seed", seeds(quick=3, full=6))
def test_delayed_spectators_learn_nothing_of_the_withheld_rounds_or_of_private_things(seed):
    delay, shown = 1 + seed % 2, []
    for served in twins(seed, (1, 1)):
        twin, chance = served.twin, Random(seed)
        twin.gm.do("set_spectators", delay=delay)
        twin.gm.do("start_fight")
        watching = served.visit(twin.spectator.id)
        audience = audience_for(watching.reader, watching.state, watching.seat)
        twin.token("Ambusher", any_cell(chance), hidden=True)
        for _ in range(2):
            do_in_secret(twin, ALWAYS_PRIVATE, twin.secret.randint(0, 2))
            twin.gm.do(
                "move_token",
                token=chance.choice([twin.stranger, twin.boris.token]),
                to=any_cell(chance),
                confirmed=True,
            )
        end_round(twin)
        for withheld in range(delay):
            if withheld:
                end_round(twin)
            twin.gm.do("say", text=f"Not yet {twin.secret.random()}")
            do_in_secret(twin, [*SECRET_ACTIONS, *OPEN_ACTIONS], twin.secret.randint(1, 4))
        end_round(twin)
        do_in_secret(twin, [*SECRET_ACTIONS, *OPEN_ACTIONS], twin.secret.randint(0, 4))

        answers, heard = served.replay(twin.spectator.id), []
        while audience.number < latest_shown(twin.state, twin.spectator.seat):
            (message, audience), is_paced = served.live_table._next_delayed_message(audience)
            assert message is not None
            heard += [(message, is_paced)] * bool(message)
        shown.append((answers, heard, audience.whole()))
    assert shown[0] == shown[1]
    assert "Ambusher" in shown[0][2]
    assert any("data-dealt" in message for message, _ in shown[0][1])
    assert "Not yet" not in shown[0][2]


def assert_same(one, other):
    """Names the first difference: pytest's own comparison of whole pages takes minutes."""
    if one != other:
        one, other = str(one), str(other)
        differences = (place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
        start = max(0, next(differences, 0) - 200)
        pytest.fail(f"{one[start : start + 400]}\n\n{other[start : start + 400]}")


def chat(twin):
    """The same line in both twins, under the same id."""
    secret_dependencies, twin.dependencies = twin.dependencies, twin.open_dependencies
    twin.boris.do("say", text="Wait, what?")
    twin.dependencies = secret_dependencies


def undone(action):
    """The action is done, someone chats, and the GM undoes it."""

    def do_and_undo(twin, chance):
        before = twin.state.cursor.undo
        action(twin, chance)
        chat(twin)
        # A player whose token goes back is told so, in a line that both twins must give the same id.
        twin.dependencies = twin.open_dependencies
        while twin.state.cursor.undo != before:
            twin.gm.do("undo")
        twin.gm.do("redo")
        twin.gm.do("undo")

    return do_and_undo


def reveal_a_monster(twin, chance):
    monster = twin.token(f"Monster {chance.random()}", in_vault(chance))
    twin.gm.do("reveal_region", region=twin.vault)
    twin.gm.do("move_token", token=monster, to=in_vault(chance))


def show_a_handout(twin, chance):
    handout = twin.gm.do("add_handout", title=f"Letter {chance.random()}", text=f"Kill {chance.random()}")["handout"]
    twin.gm.do("show_handout", handout=handout, seats=chance.choice([None, [twin.anna.id]]))
    return handout


def withdraw_a_handout(twin, chance):
    handout = show_a_handout(twin, chance)
    chat(twin)
    if chance.random() < 0.5:
        twin.gm.do("show_handout", handout=handout, shown=False)
    else:
        twin.gm.do("remove_handout", handout=handout)


def withdraw_a_pin(twin, chance):
    pin = twin.gm.do("add_pin", at=any_spot(chance, 0, BORDER), title=f"Trap {chance.random()}", public=True)["pin"]
    chat(twin)
    twin.gm.do(chance.choice(["edit_pin", "remove_pin"]), pin=pin, public=False)


def hide_the_vault_again(twin, chance):
    """The log's line for the reveal stays, and names nothing."""
    monster = twin.token(f"Monster {chance.random()}", in_vault(chance))
    secret_dependencies, twin.dependencies = twin.dependencies, twin.open_dependencies
    twin.gm.do("reveal_region", region=twin.vault)
    twin.dependencies = secret_dependencies
    for _ in range(chance.randint(0, 2)):
        twin.gm.do("move_token", token=monster, to=in_vault(chance))
    chat(twin)
    twin.gm.do("hide_region", region=twin.vault)


def unhide_a_token(twin, chance):
    token = twin.token(f"Lurker {chance.random()}", any_cell(chance), hidden=True)
    twin.gm.do("edit_tokens", tokens=[token], hidden=False)
    twin.gm.do("move_token", token=token, to=any_cell(chance))


def bring_the_players(twin, chance):
    twin.gm.do("add_scene", name=f"Lair {chance.random()}")
    twin.gm.do("bring_players")


def roll_in_a_scene_being_prepared(twin, chance):
    twin.gm.do("add_scene", name=f"Lair {chance.random()}")
    dragon = twin.token("Dragon", "A0")
    twin.token("Familiar", "B1", seat=twin.anna.id)
    twin.gm.do("move_token", token=dragon, to=f"C{chance.randint(2, 5)}")
    twin.gm.do("roll", roll=f"{chance.randint(1, 9)}d6", secret=True)
    twin.gm.do("open_scene", scene=twin.home)
    twin.gm.do("roll_trait", character=dragon, trait="Notice", secret=True)
    chat(twin)


UNDONE = [undone(action) for action in (reveal_a_monster, show_a_handout, unhide_a_token, bring_the_players)]
WITHDRAWN = [withdraw_a_handout, withdraw_a_pin]


def twins_with_a_vault(seed, fog, secret_doors=(1, 2)):
    for served in twins(seed, secret_doors):
        twin = served.twin
        twin.gm.do("edit_scene", fog=fog)
        twin.vault = twin.vault or twin.region("K0", "T8")
        twin.open_dependencies = twin.dependencies
        yield served, twin


def do_with_secret_dice(twin, action):
    twin.dependencies = replace(twin.dependencies, new_id=twin.secret_ids, chance=twin.secret)
    action(twin, twin.secret)
    twin.dependencies = twin.open_dependencies


@pytest.mark.parametrize("fog", ["sight", "manual"])
@pytest.mark.parametrize("seed", seeds(quick=1, full=2))
def test_what_was_undone_or_withdrawn_is_in_no_replay_no_catching_up_and_no_post(seed, fog):
    shown = []
    for served, twin in twins_with_a_vault(seed, fog):
        chance, actions = Random(seed), [*UNDONE, *WITHDRAWN, hide_the_vault_again, roll_in_a_scene_being_prepared]
        past.keep_bookmark(served.visit(twin.anna.id))
        posts = []
        for action in chance.sample(actions, len(actions)):
            do_with_secret_dice(twin, action)
            served.visit(twin.gm.id)
            posts += posts_by(served.live_table, twin.gm.id, own_views=[False])
        twin.boris.move(any_cell(chance, 0, BORDER - 2))
        replays = [served.replay(person.id) for person in twin.watchers]
        shown.append((replays, posts, [posts_by(served.live_table, person.id) for person in twin.watchers]))
    assert_same(*shown)
    assert all(len(shown[0][0][0][listing].split()) >= len(actions) for listing in (0, 1))


@pytest.mark.parametrize("fog", ["sight", "manual"])
def test_being_shown_everything_covers_only_what_stands_of_the_delayed_fight(fog):
    def roll_in_secret(twin, chance):
        twin.gm.do("roll", roll=f"{chance.randint(1, 9)}d8", secret=True)
        twin.gm.do("roll_trait", character=twin.stranger, trait="Notice", secret=True)

    shown = []
    for served, twin in twins_with_a_vault(3, fog, secret_doors=(1, 1)):
        do_with_secret_dice(twin, roll_in_secret)
        twin.gm.do("set_spectators", delay=1)
        for _ in range(2):
            do_with_secret_dice(twin, roll_in_secret)
            twin.gm.do("start_fight")
            watching = served.visit(twin.spectator.id)
            audience, heard = audience_for(watching.reader, watching.state, watching.seat), []
            twin.gm.do("roll", roll="3d12", secret=True)
            for action in (undone(show_a_handout), *WITHDRAWN, roll_in_a_scene_being_prepared):
                do_with_secret_dice(twin, action)
            end_round(twin)
            end_round(twin)
            served.visit(twin.spectator.id)
            while audience.number < latest_shown(twin.state, twin.spectator.seat):
                (message, audience), is_paced = served.live_table._next_delayed_message(audience)
                assert message is not None
                heard += [(message, is_paced)] * bool(message)
            posts = posts_by(served.live_table, twin.spectator.id)
            twin.gm.do("end_fight")
        published = twin.gm.do("publish_replay")["seat"]
        shown.append((heard, posts, served.replay(twin.spectator.id), served.replay(published)))
    assert_same(*shown)
    assert all("3d12" in "".join(map(str, part)) for part in shown[0])


@pytest.mark.parametrize("setup", [{"delay": 1}, {"side": "team2"}, {}])
def test_a_gms_default_post_holds_nothing_that_one_of_the_players_may_not_know(setup):
    shown = []
    for served, twin in twins_with_a_vault(1, "sight"):
        twin.gm.do("set_spectators", **setup)
        # Without a delay or a side, the rival is an ally who doesn't share their sight.
        twin.gm.do("edit_table", shared_sight=bool(setup))
        twin.gm.do("edit_seat", seat=twin.rival.id, side="team2" if setup else "party")
        twin.rival.token = twin.token("Rival", "T8", seat=twin.rival.id)
        twin.gm.do("start_fight")
        lurker = twin.token("Lurker", any_cell(twin.secret), hidden=True)
        twin.gm.do("move_token", token=lurker, to=any_cell(twin.secret), confirmed=True)
        twin.gm.do("move_token", token=twin.rival.token, to=f"S{twin.secret.randrange(8)}", confirmed=True)
        twin.gm.do("roll", roll=f"{twin.secret.randint(1, 9)}d8", secret=True)
        chat(twin)
        end_round(twin)
        end_round(twin)
        served.visit(twin.gm.id)
        shown.append(posts_by(served.live_table, twin.gm.id, own_views=[False]))
    assert_same(*shown)
    assert "Wait, what?" in shown[0][1][0]
