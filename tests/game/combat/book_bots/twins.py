"""Twins of a fight by the book: other Edges, abilities, powers and points behind closed sheets, and another pool."""

from dataclasses import replace

from app.engine.state import Edit
from app.game.board.entities import Token
from app.game.characters.bennies import pool_of
from app.game.characters.entities import Character, house_of
from app.game.combat.groups.all_attack import AllAttack
from app.render.environment import explain, macro
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.powers import POWERS
from app.rules.powers.casting import use_name
from app.views.characters.sheets import sheet_view
from app.views.combat.all_attack import all_attack_view
from app.views.combat.casting_card import POWER_KEY, casting_card
from app.views.combat.targets import target_card
from app.vision.knowledge import knowledge_of
from tests.game.combat import secrets
from tests.game.combat.book_bots.muster import detail_for
from tests.game.combat.bots import CELLS


def rewrite_secrets(game, person, chance):
    """Some go straight into the state: by a command, Fear would rightly strike, and an empty pool end a question."""
    game.gm.do("set_pool", bennies=9)
    edition = house_of(game.state).edition
    for one in [one for one in game.state.every(Character) if not one.open and one.owner != person.id]:
        game.gm.do("set_power", character=one.id, name=chance.choice(list(POWERS.values())).power(edition).name)
        game.gm.do("set_power_points", character=one.id, most=30, left=chance.choice([0, 30]))
    secrets.rewrite_closed_sheets(game, person)
    for one in [one for one in game.state.every(Character) if not one.open and one.owner != person.id]:
        entries = chance.sample(list(CATALOGUE), 25)
        features = tuple(CATALOGUE[key].feature(edition, None, detail_for(chance, key)) for key in entries)
        game.state = game.state.edited([Edit(one, replace(one, sheet=replace(one.sheet, features=features)))])
    pool = pool_of(game.state)
    game.state = game.state.edited([Edit(pool, replace(pool, gained=chance.choice([-9, 9])))])


def move_the_unseen(game, person, chance):
    """Each to another cell where the player doesn't see it."""
    seen = knowledge_of(game.state, person.seat).tokens.keys()
    for token in [one for one in game.state.every(Token) if one.id not in seen and not one.owner and one.size == 1]:
        moved = game.state.edited([Edit(token, replace(token, cell=chance.choice(CELLS)))])
        if knowledge_of(moved, person.seat).tokens.keys() == seen:
            game.state = moved


def questions_for(person, token, others, chance, at):
    """A sample of the cards that the player could ask for."""
    sheet = sheet_view(person.game.state, person.seat, token)
    uses = [use_name(power, use) for power in (sheet.sheet.powers if sheet else ()) for use in power.uses]
    manoeuvres = ["test", "support", "grapple", "push", "Taunt", "Agility"]
    modes = ["plain", "sweep", "frenzy", "autofire"]
    asked = [{"at": at}, *({"how": POWER_KEY + use, "at": at} for use in uses)]
    for other in others:
        asked += [
            {"target": other, "mode": chance.choice(modes), "also": chance.choice(others)},
            {"target": other, "how": chance.choice(manoeuvres)},
            *({"target": other, "how": POWER_KEY + use} for use in chance.sample(uses, min(2, len(uses)))),
        ]
    return [{"token": token, **fields} for fields in chance.sample(asked, min(5, len(asked)))]


def _in_words(value):
    """Refusals are equal only to themselves."""
    if isinstance(value, Exception):
        return explain("en", value)
    if isinstance(value, tuple | list):
        parts = [_in_words(part) for part in value]
        return dict(zip(value._fields, parts, strict=True)) if hasattr(value, "_fields") else parts
    return value


def card_for(game, person, fields):
    is_casting = fields.get("how", "").startswith(POWER_KEY)
    return secrets.or_refusal(lambda: (casting_card if is_casting else target_card)(game.state, person.seat, fields))


def cards(game, person, questions, languages=()):
    """Each with its HTML in those languages."""
    found = []
    for fields in questions:
        card = card_for(game, person, fields)
        name = "combat/casting.card" if hasattr(card, "power") else "combat/target.card"
        pages = [macro(language, name)(card, person.seat.role) for language in languages if not isinstance(card, str)]
        found.append((_in_words(card), pages))
    plan = all_attack_view(game.state, person.seat, AllAttack(), frozenset())
    return [
        *found,
        (_in_words(plan), [macro(language, "combat/all_attack.card")(plan) for language in languages if plan]),
    ]
