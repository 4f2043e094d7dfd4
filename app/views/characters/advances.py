"""What a character's Advances can buy. The list is long, so a page asks for it only once it is opened."""

from typing import NamedTuple

from app.engine.seats import Seat
from app.engine.state import State
from app.game.characters.entities import character_of, house_of
from app.game.characters.own_entries import known_powers, own_features
from app.rules import advancement
from app.rules.advancement import Offer
from app.rules.editions.requirements import DetailQuestion, Obstacle, detail_question
from app.rules.figures.powers import POWERS_KNOWN
from app.rules.powers.casting import NoCasting
from app.rules.powers.parts import Power
from app.rules.sheet import Feature
from app.views.characters.sheets import SheetView


class PowerOffer(NamedTuple):
    power: Power
    obstacles: tuple[Obstacle, ...]


class OffersView(NamedTuple):
    traits: tuple[Offer, ...]
    edges: tuple[Offer, ...]
    hindrances: tuple[Offer, ...]
    questions: dict[str, DetailQuestion]
    """By the id of the Edge that asks."""
    powers: tuple[PowerOffer, ...]
    """Empty for one who is no caster."""
    powers_to_choose: int


def offers_view(state: State, seat: Seat, shown: SheetView) -> OffersView | None:
    if not shown.mine:
        return None
    sheet, house = character_of(state, shown.id).sheet, house_of(state)
    offers = advancement.offers(sheet, house, own_features(state, seat))
    features = [(offer, offer.thing) for offer in offers if isinstance(offer.thing, Feature)]
    most, known = sheet.figure(POWERS_KNOWN), {power.name for power in sheet.powers}
    return OffersView(
        traits=tuple(offer for offer in offers if not isinstance(offer.thing, Feature)),
        edges=tuple(offer for offer, _ in features if not offer.is_hindrance),
        hindrances=tuple(offer for offer in offers if offer.is_hindrance),
        questions={edge.id: asked for _, edge in features if (asked := detail_question(edge, house.edition))},
        powers=tuple(
            PowerOffer(power, (Obstacle(NoCasting.RANK_TOO_LOW, power.rank.term),) * (power.rank > sheet.ledger.rank))
            for power in known_powers(state, seat)
            if most > 0 and power.name not in known
        ),
        powers_to_choose=max(0, most - len(sheet.powers)),
    )
