"""How far a character may move in a turn. A crouched cell costs two points of Pace."""

from dataclasses import dataclass, replace

from app.rules import derived
from app.rules.bounds import MovePoints
from app.rules.conditions import may_move
from app.rules.dice import Handful, Modifier, Sum, listed, total_of
from app.rules.figures.edges import RUNNING, SURE_FOOTED
from app.rules.house import House
from app.rules.sheet import Posture, Sheet
from app.rules.words import N_, T_, Wording

MULTI_ACTION = T_("Multi-action")


class NoRun(Wording):
    CANNOT_RUN = N_("This character can't run.")


@dataclass(frozen=True)
class Going:
    """What a turn's movement has come to so far."""

    spent: MovePoints = 0
    crawled: MovePoints = 0
    diagonals: MovePoints = 0
    run: MovePoints = 0
    """The points that running added."""

    def cells_left(self, sheet: Sheet, house: House) -> int:
        if not may_move(sheet):
            return 0
        walking = total_of(derived.pace(sheet, house)) - self.spent
        if sheet.posture is Posture.PRONE and house.crawling_costs_double:
            return max(0, walking // 2)
        if sheet.posture is Posture.PRONE:
            return max(0, min(house.crawl_cells - self.crawled, walking))
        if sheet.posture is Posture.CROUCHED:
            return max(0, (walking + self.run) // 2, walking // 2 + min(self.run, house.least_run))
        return max(0, walking + self.run)

    def after_moving(self, sheet: Sheet, cost: int, diagonals: int = 0, house: House | None = None) -> "Going":
        is_crawling = sheet.posture is Posture.PRONE and house is not None and house.crawling_costs_double
        return replace(
            self,
            spent=self.spent + cost * (2 if is_crawling or sheet.posture is Posture.CROUCHED else 1),
            crawled=self.crawled + cost * (sheet.posture is Posture.PRONE),
            diagonals=diagonals,
        )

    def can_pay(self, sheet: Sheet, house: House, points: int) -> bool:
        """Even the slowest can change posture, if they do nothing else with their Pace."""
        return not (points and self.spent) or self.spent + points <= total_of(derived.pace(sheet, house)) + self.run


def ignores_difficult_ground(sheet: Sheet, house: House) -> bool:
    """A crawl that costs double already is no slower there."""
    return sheet.figure(SURE_FOOTED) > 0 or (sheet.posture is Posture.PRONE and house.crawling_costs_double)


def posture_cost(before: Posture, after: Posture, house: House) -> int:
    if after in (before, Posture.PRONE):
        return 0
    return house.standing_cells if before is Posture.PRONE else house.crouching_cells


def running(sheet: Sheet, house: House, actions: int = 1) -> Sum:
    return Sum(
        (Handful(1, derived.running_die(sheet)),),
        listed(
            *sheet.bonuses_to(RUNNING),
            Modifier(derived.OVERLOAD, -derived.load_of(sheet, house).penalty * house.load_slows),
            Modifier(MULTI_ACTION, -house.run_penalty * (actions - 1)),
        ),
    )


def multi_action(actions: int, house: House) -> Modifier:
    return Modifier(MULTI_ACTION, -house.multi_action * max(0, actions - 1))
