import re

from hypothesis import given
from hypothesis import strategies as st

from app.game.board.entities import Token
from app.grid.cells import Cell
from app.render import screen
from tests.playing import Game

READER = screen.Reader("en", "place")
NAMES = st.sampled_from(["Ash", "Birch", "Cedar", "Elm", "Fir"])


def entries(html):
    return re.findall(r'<li id="entry-(\w+)">(.*?)</li>', html, re.DOTALL)


def swapped(roster, message):
    """What htmx makes of the list of tokens."""
    for target, swap, html in re.findall(r'hx-target="#(roster|entry-\w+)" hx-swap="(\w+)">(.*?)</hx-', message, re.S):
        place = len(roster) if target == "roster" else [f"entry-{key}" for key, _ in roster].index(target)
        start = 0 if swap == "innerMorph" else place
        roster[start : place + (swap in ("delete", "outerMorph"))] = entries(html)
    return roster


@given(st.lists(st.lists(st.tuples(st.sampled_from("+++-~>"), NAMES, st.integers(0, 9)), max_size=4), max_size=6))
def test_the_list_of_tokens_ends_up_as_a_fresh_page_would_show_it(rounds):
    game = Game("\n".join(["." * 10] * 30))
    shown, roster, row = game.gm.view, [], 0
    for actions in rounds:
        for action, name, number in actions:
            tokens, row = game.gm.view.tokens, row + 1
            if action == "+" or not tokens:
                game.token(name, Cell(number, row).name)
            elif action == "-":
                game.gm.do("remove_tokens", tokens=[tokens[number % len(tokens)].id])
            elif action == "~":
                game.gm.do("edit_tokens", tokens=[tokens[number % len(tokens)].id], name=name)
            else:
                game.gm.do("move_token", token=tokens[number % len(tokens)].id, to=Cell(number, row).name, place=True)
        before, shown = shown, game.gm.view
        fresh = entries(screen.contents(READER, shown)["roster"])
        assert swapped(roster, screen.changes(READER, before, shown, None)) == fresh
        standing = sorted((token.name, token.id, token.cell) for token in game.state.every(Token))
        assert [(token.face.name, token.id, token.cell) for token in shown.tokens] == standing


def test_a_move_that_changes_nobodys_sight_is_under_a_kilobyte_even_as_the_token_comes_into_view():
    game = Game("\n".join(["." * 20] * 3 + ["#" * 19 + "."] + ["." * 20] * 3))
    anna = game.player("Anna", "A0")
    for column in range(1, 18):
        game.token("Rat", Cell(column, 1).name)
    ogre, sizes = game.token("Ogre", "T6"), []
    for cell in ("T5", "T4", "T3", "T2", "T1"):
        before = anna.view
        game.gm.do("move_token", token=ogre, to=cell)
        sizes.append(len(screen.changes(READER, before, anna.view, None).encode()))
    assert sizes[0] == 0 < sizes[-1]
    assert max(sizes) < 1024
