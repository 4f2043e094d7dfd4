"""Advances, and what their points buy. A point remembers the Rank at which it was earned."""

from dataclasses import dataclass, replace

from app.rules.catalogue.on_sheets import features_of, has_feature, with_feature
from app.rules.editions.creation import is_major, lessened
from app.rules.editions.requirements import Needs, Obstacle, as_taken_by, unmet_requirements, with_detail
from app.rules.editions.skills import skills_of
from app.rules.house import House
from app.rules.sheet import Feature, FeatureKind, Purchase, Sheet, Trait, named, with_named
from app.rules.traits import ATTRIBUTES, DICE, Rank
from app.rules.words import N_, Wording

_LEGENDARY_ADVANCES = 16
_ONCE_A_RANK = "power_points"
_REPEATABLE = ("new_power", _ONCE_A_RANK)


class NoPurchase(Wording):
    TOO_FEW_POINTS = N_("It costs {price:# point|# points}, and you have too few.")
    RANK_TOO_LOW = N_("It needs points earned at {term} Rank or higher.")
    ATTRIBUTE_RAISED = N_("An attribute was already raised with the points of this Rank.")
    TOO_SOON = N_("A Legendary character raises an attribute only with every second Advance.")
    NEEDS_EDGE = Needs.NEEDS_EDGE.value
    NEEDS_TRAIT = Needs.NEEDS_TRAIT.value
    NEEDS_WILD_CARD = Needs.NEEDS_WILD_CARD.value
    SAME_SKILL = N_("This Advance has raised it already. Its other point goes to another skill.")
    ONCE_A_RANK = N_("It can be taken only once at each Rank.")


@dataclass(frozen=True)
class Offer:
    thing: Trait | Feature
    """As it would be once bought."""
    price: int
    points: tuple[Rank, ...]
    """The oldest that may pay for it."""
    objection: Wording | None
    needed: str = ""
    """The Edge or trait that it requires and the sheet lacks."""
    sides: int = 0
    """That trait's least die."""
    further: tuple[Obstacle, ...] = ()
    """What else stands in the way, after `objection`."""

    @property
    def name(self) -> str:
        return self.thing.name

    @property
    def is_barred(self) -> bool:
        return self.objection is not None

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        if self.objection is None:
            return ()
        return Obstacle(self.objection, str(self.details["term"]), self.sides, self.price), *self.further

    @property
    def is_hindrance(self) -> bool:
        """Then `thing` is as it is now, and is bought off."""
        return isinstance(self.thing, Feature) and self.thing.kind is FeatureKind.HINDRANCE

    @property
    def details(self) -> dict[str, str | int]:
        rank = self.thing.rank.term if isinstance(self.thing, Feature) else ""
        return {"price": self.price, "term": self.needed or rank, "sides": self.sides}


def advanced(sheet: Sheet, house: House) -> Sheet:
    ledger = replace(sheet.ledger, advances=sheet.ledger.advances + 1)
    return replace(sheet, ledger=replace(ledger, points=ledger.points + (ledger.rank,) * house.advance_points))


def offers(sheet: Sheet, house: House, own: tuple[Feature, ...] = ()) -> list[Offer]:
    """`own` are the entries that the table's GM made."""
    names = dict.fromkeys([*ATTRIBUTES, *(trait.name for trait in sheet.traits), *skills_of(house)])
    known = (*features_of(house.edition), *own)
    edges = (edge for edge in known if edge.kind is FeatureKind.EDGE and not has_feature(sheet, edge))
    steps = (_trait_offer(sheet, name, house) for name in names)
    return [
        *filter(None, steps),
        *(edge_offer(sheet, edge, house) for edge in edges),
        *_repeat_offers(sheet, house),
        *_hindrance_offers(sheet, house),
    ]


def _hindrance_offers(sheet: Sheet, house: House) -> list[Offer]:
    """An Advance drops a Minor one, or makes a Major one Minor. A Major one with no Minor form takes two."""
    held = (one for one in sheet.features if one.kind is FeatureKind.HINDRANCE and house.is_adventure)
    return [
        _offer(
            sheet, one, house.advance_points * (2 if is_major(one) and not lessened(one) else 1), sheet.ledger.points
        )
        for one in held
    ]


def _repeat_offers(sheet: Sheet, house: House) -> list[Offer]:
    """Such an Edge's level is the number of times that it was taken."""
    found = []
    for held in sheet.features:
        if held.id in _REPEATABLE and house.ruleset.is_by_the_book:
            times, rank = held.level or 1, sheet.ledger.rank
            offer = edge_offer(sheet, with_detail(held, times + 1, held.detail), house)
            bought_now = any(one.name == held.name and rank in one.points for one in sheet.ledger.purchases)
            is_too_soon = held.id == _ONCE_A_RANK and (times > rank or bought_now)
            found.append(replace(offer, objection=NoPurchase.ONCE_A_RANK) if is_too_soon else offer)
    return found


def edge_offer(sheet: Sheet, edge: Feature, house: House) -> Offer:
    ledger = sheet.ledger
    legal = tuple(point for point in ledger.points if (point if house.strict_advances else ledger.rank) >= edge.rank)
    offer = _offer(sheet, as_taken_by(sheet, edge), house.edge_price, legal, NoPurchase.RANK_TOO_LOW)
    unmet = unmet_requirements(sheet, edge, house)
    if edge.rank > ledger.rank and offer.objection is not NoPurchase.RANK_TOO_LOW:
        unmet = (Obstacle(NoPurchase.RANK_TOO_LOW, edge.rank.term), *unmet)
    if offer.objection or not unmet:
        return replace(offer, further=unmet)
    return replace(offer, objection=unmet[0].reason, needed=unmet[0].term, sides=unmet[0].sides, further=unmet[1:])


def _skill_offer(sheet: Sheet, skill: Trait, price: int, house: House) -> Offer:
    """By the book, the cheap steps that share an Advance go to different skills."""
    offer = _offer(sheet, skill, price, sheet.ledger.points)
    if offer.objection or not house.ruleset.is_by_the_book or price >= house.advance_points:
        return offer
    steps = (one for one in sheet.ledger.purchases if one.sides and len(one.points) < house.advance_points)
    spent_on = [one.name for one in steps for _ in one.points]
    in_this_advance = spent_on[len(spent_on) - len(spent_on) % house.advance_points :]
    return replace(offer, objection=NoPurchase.SAME_SKILL) if skill.name in in_this_advance else offer


def _trait_offer(sheet: Sheet, name: str, house: House) -> Offer | None:
    trait, points = named(sheet.traits, name), sheet.ledger.points
    if trait is None:
        return _skill_offer(sheet, Trait(name, DICE[0]), house.skill_price, house)
    if trait.sides >= DICE[-1]:
        return None
    raised = replace(trait, sides=trait.sides + 2)
    if name not in ATTRIBUTES:
        steps_above = (raised.sides - sheet.die(sheet.linked_attribute(name)).sides) // 2
        price = 1 + max(0, steps_above if house.strict_advances else min(1, steps_above))
        return _skill_offer(sheet, raised, price, house)
    # A step counts against the Rank of the oldest point spent on it.
    first = next((place for place, point in enumerate(points) if _attribute_steps_left(sheet, point)), len(points))
    is_too_soon = Rank.LEGENDARY in points and first == len(points)
    objection = NoPurchase.TOO_SOON if is_too_soon else NoPurchase.ATTRIBUTE_RAISED
    return _offer(sheet, raised, house.attribute_price, points[first:], objection)


def _attribute_steps_left(sheet: Sheet, rank: Rank) -> int:
    """One for each Rank. Legendary has no end, so there every second Advance brings another."""
    ledger = sheet.ledger
    allowed = 1 + (ledger.advances - _LEGENDARY_ADVANCES) // 2 if rank is Rank.LEGENDARY else 1
    return max(0, allowed - sum(one.name in ATTRIBUTES and one.points[:1] == (rank,) for one in ledger.purchases))


def _offer(
    sheet: Sheet, thing: Trait | Feature, price: int, legal: tuple[Rank, ...], otherwise: NoPurchase | None = None
) -> Offer:
    if len(legal) >= price:
        return Offer(thing, price, legal[:price], None)
    points = sheet.ledger.points
    return Offer(thing, price, points[:price], NoPurchase.TOO_FEW_POINTS if len(points) < price else otherwise)


def bought(sheet: Sheet, offer: Offer) -> Sheet:
    points, thing = list(sheet.ledger.points), offer.thing
    for point in offer.points:
        points.remove(point)
    purchase = Purchase(thing.name, thing.sides if isinstance(thing, Trait) else None, offer.points, offer.is_hindrance)
    sheet = replace(
        sheet, ledger=replace(sheet.ledger, points=tuple(points), purchases=(*sheet.ledger.purchases, purchase))
    )
    if isinstance(thing, Trait):
        return replace(sheet, traits=with_named(sheet.traits, thing))
    if offer.is_hindrance:
        left = (lessened(one) if one == thing else one for one in sheet.features)
        return replace(sheet, features=tuple(filter(None, left)))
    return with_feature(sheet, thing)
