"""Twins of a fight that differ only in what one seat may not know, and all that the seat can find out about each."""

from copy import copy
from dataclasses import replace
from random import Random

from app.engine.state import Edit
from app.game.board.entities import Token
from app.game.characters.entities import character_of
from app.game.combat.entities import Hiding
from app.game.commands import parse_command
from app.render.environment import explain, macro
from app.render.screen import Reader, contents
from app.rules.words import Refusal
from app.views.board.previews import preview_of
from app.views.characters.sheets import sheet_view
from app.views.combat.targets import target_card
from tests.playing import Person, numbered_ids


class Steady(Random):
    """A die's face depends on its size alone, so that rolls made in secret don't shift the others.

    A tie would be rerolled for ever, so a table that uses it lets ties stand. So would an ace that has no limit.
    """

    def __init__(self, seed, aces=True):
        super().__init__(seed)
        self.salt, self.aces = seed, aces

    def randint(self, low, high):
        return Random(self.salt * 100 + high).randint(low, high if self.aces else max(low, high - 1))

    def choice(self, deck):
        return deck[self.salt % len(deck)]


def fork(game, prefix="fork", seed=0, *, aces=True):
    """The same table, free to go its own way."""
    other = copy(game)
    other.history = list(game.history)
    other.dependencies = replace(game.dependencies, new_id=numbered_ids(prefix), chance=Steady(seed, aces))
    other.gm = Person(other, game.gm.id)
    return other


def move_hiders(game, person, cells):
    """To the first of those cells that keeps everyone's hiding as it is."""
    hiders = {hiding.id for hiding in game.state.every(Hiding)}
    taken = {token.cell.name for token in game.state.every(Token)}
    for hider in sorted(hiders - {token.id for token in person.view.tokens}):
        for cell in (cell for cell in cells if cell not in taken):
            before = game.state
            game.gm.do("move_token", token=hider, to=cell, place=True)
            if {hiding.id for hiding in game.state.every(Hiding)} == hiders:
                taken.add(cell)
                break
            game.state = before
        hiding = game.state.get(Hiding, hider)
        game.state = game.state.edited([Edit(hiding, replace(hiding, total=hiding.total + 5))])
        game.gm.do("edit_sheet", character=hider, posture="crouched", fatigue=1)


def rewrite_closed_sheets(game, person):
    for token in list(game.state.every(Token)):
        if token.owner != person.id and not character_of(game.state, token.id).open:
            game.gm.do("set_trait", character=token.id, name="Fighting", sides=12)
            game.gm.do("set_feature", character=token.id, name="Martial Artist", to="Harder to shoot", value=2)
            game.gm.do("set_item", character=token.id, name="Mail shirt")
            game.gm.do("edit_sheet", character=token.id, bennies=7, notes="Afraid of fire", pace=9)


def plant_lurker(game, cell):
    lurker = game.token("Lurker", cell, hidden=True, fighter="Pit brawler")
    game.gm.do("edit_tokens", tokens=[lurker], light=3)


def or_refusal(ask):
    try:
        return ask()
    except Refusal as refusal:
        return explain("en", refusal)


def shown(game, person, *, rendered):
    """Ids are random, so the twins' own are left out."""
    view = Person(game, person.id).view
    view = view._replace(
        log=tuple(line._replace(id="") for line in view.log),
        prompts=tuple(prompt._replace(id="") for prompt in view.prompts),
        call=view.call and view.call._replace(occasion="" if view.call.kind == "question" else view.call.occasion),
        templates=tuple(sorted(template._replace(id="") for template in view.templates)),
    )
    return view, rendered and contents(Reader("ru", "place"), view)


def route_to(game, person, token, cell):
    def route():
        move = parse_command({"type": "move_token", "token": token, "to": cell.name})
        found = preview_of(game.state, person.seat, move)
        return found._replace(warnings=[explain("en", warning) for warning in found.warnings])

    return or_refusal(route)


def asked_for(game, person, tokens, cell, *, rendered):
    """Sheets, target cards and the preview of a move."""
    state, seat, own = game.state, person.seat, getattr(person, "token", "none")

    def card(fields):
        found = target_card(state, seat, {"token": own, **fields})
        plain = found._replace(obstacle=found.obstacle and explain("en", found.obstacle))
        if way := found.approach:
            plain = plain._replace(approach=way._replace(warnings=[explain("en", each) for each in way.warnings]))
        return plain, rendered and macro("en", "combat/target.card")(found, seat.role)

    at = f"{cell.column},{cell.row}"
    aims = [*({"target": token} for token in tokens), {"at": at}, {"at": at, "how": "Taunt"}]
    return [
        [sheet_view(state, seat, token) for token in tokens],
        [or_refusal(lambda fields=fields: card(fields)) for fields in aims],
        route_to(game, person, own, cell),
    ]


def tried(game, person, command, seed=0, *, aces=True):
    """The refusal, if any, and the table afterwards."""
    game = fork(game, "tried", seed, aces=aces)
    outcome = or_refusal(lambda: Person(game, person.id).run(parse_command(command)))
    return outcome if isinstance(outcome, str) else None, game
