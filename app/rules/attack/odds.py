"""The exact odds of an attack, with any number of dice at one target."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from app.rules.damage import Damage
from app.rules.dice import RAISE, Attempt, DiceRules, Handful, Sum, dice_rules, successes, total_of
from app.rules.house import House
from app.rules.odds import chance_of_reaching, odds_of
from app.rules.sheet import Sheet

_ONE, _MISS, _HIT, _RAISE = _KINDS = range(4)
"""What a die can come to, worst first."""


class AttackOdds(NamedTuple):
    hit: float
    with_raise: float
    shaken: float
    """Or worse."""
    wound: float


def _kinds_of(sides: int, needed: int, rules: DiceRules) -> list[float]:
    die = Sum((Handful(1, sides, aces=True),))
    or_better = [chance_of_reaching(die, least, rules) for least in (1, 2, max(2, needed), max(2, needed + RAISE))]
    return [chance - better for chance, better in zip(or_better, (*or_better[1:], 0), strict=True)]


def chances_of_hits(attempt: Attempt, target: int, rules: DiceRules) -> dict[tuple[int, int], float]:
    """By the number of plain hits, and of hits with a raise."""
    if attempt.count == 1:
        hit, with_raise = odds_of(attempt, target, rules)
        return {(0, 0): 1 - hit, (1, 0): hit - with_raise, (0, 1): with_raise}
    needed = target - total_of(attempt.modifiers)
    own, worth = _kinds_of(attempt.sides, needed, rules), (min(2, successes(1, needed)), 0, 1, 2)
    wild_die = _kinds_of(attempt.wild_die, needed, rules) if attempt.wild_die else None
    wilds = [((kind,), wild_die[kind]) for kind in _KINDS] if wild_die else [((), 1.0)]
    chances: defaultdict[tuple[int, int], float] = defaultdict(float)
    for kinds in combinations_with_replacement(_KINDS, attempt.count):
        orders = factorial(attempt.count) / prod(map(factorial, Counter(kinds).values()))
        for wild, wild_chance in wilds:
            dice = sorted((*kinds, *wild))
            ones = dice.count(_ONE)
            is_critical = 2 * ones > len(dice) if rules.wide_criticals else bool(wild) and ones == len(dice)
            results = [] if is_critical else [worth[kind] for kind in dice[len(wild) :]]
            chances[results.count(1), results.count(2)] += orders * prod(own[kind] for kind in kinds) * wild_chance
    return chances


def _harm_of(blows: list[tuple[float, float, float]]) -> tuple[float, float]:
    """The chances of some harm, and of a Wound. A blow has those two, and that of a Wound if its victim is Shaken."""
    unharmed, only_shaken, wounded = 1.0, 0.0, 0.0
    for harms, wounds, wounds_again in blows:
        wounded += unharmed * wounds + only_shaken * wounds_again
        unharmed, only_shaken = unharmed * (1 - harms), unharmed * (harms - wounds) + only_shaken * (1 - wounds_again)
    return 1 - unharmed, wounded


def attack_odds(attempt: Attempt, number: int, first: Damage, later: Damage, target: Sheet, house: House) -> AttackOdds:
    """`first` is the damage of the first hit, and `later` that of any other."""
    rules, shaken = dice_rules(house), replace(target, shaken=True)

    def blow(damage: Damage) -> tuple[float, float, float]:
        again = damage.chances_against(shaken, rules)[1] if attempt.count > 1 else 0
        return (*damage.chances_against(target, rules), again)

    opening = blow(first), blow(first.with_raise())
    plain, raised = opening if later == first else (blow(later), blow(later.with_raise()))
    harmed = wounded = 0.0
    for (hits, raises), chance in chances_of_hits(attempt, number, rules).items():
        for is_raise, count in enumerate((hits, raises)):
            if count:
                rest = [plain] * (hits - (not is_raise)) + [raised] * (raises - is_raise)
                harms, wounds = _harm_of([opening[is_raise], *rest])
                harmed += chance * count / (hits + raises) * harms
                wounded += chance * count / (hits + raises) * wounds
    return AttackOdds(*odds_of(attempt, number, rules), harmed, wounded)
