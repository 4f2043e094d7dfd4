"""What the hours do to a body: the four meters, poison, disease and being out of breath."""

from dataclasses import dataclass, replace
from enum import StrEnum

from app.rules import derived, traits
from app.rules.dice import RAISE, TARGET, Attempt, Handful, Modifier, Sum, dice_rules
from app.rules.figures.edges import AGAINST_SICKNESS
from app.rules.house import House
from app.rules.odds import chance_of_reaching
from app.rules.sheet import Bonus, Effect, Sheet, without_named
from app.rules.survival.rulings import Rulings
from app.rules.survival.supplies import Illness
from app.rules.words import T_

DYING, END = 3, 4
"""As multiples of a meter's limit."""
LEVELS = ("", T_("Fatigued"), T_("Exhausted"), T_("Dying"))
WINDED = T_("Winded")
FORCED_SLEEP = Sum((Handful(2, 10),))


class Meter(StrEnum):
    HUNGER = "hunger"
    THIRST = "thirst"
    SLEEPINESS = "sleepiness"
    RADIATION = "radiation"

    def limit(self, rulings: Rulings) -> int:
        return int(getattr(rulings, f"{self}_limit"))


_DEADLY = (Meter.THIRST, Meter.HUNGER, Meter.RADIATION)


CAUSES: dict[Meter | Illness, str] = {
    Meter.HUNGER: T_("Hunger"),
    Meter.THIRST: T_("Thirst"),
    Meter.SLEEPINESS: T_("Sleepiness"),
    Meter.RADIATION: T_("Radiation"),
    Illness.POISON: T_("Poison"),
    Illness.DISEASE: T_("Disease"),
}


class Effort(StrEnum):
    AWAKE = "awake"
    RESTING = "resting"
    ASLEEP = "asleep"


@dataclass(frozen=True)
class Ailment:
    due_in: int
    """Hours to the next roll."""
    level: int = 0


@dataclass(frozen=True, kw_only=True)
class Body:
    hunger: int = 0
    thirst: int = 0
    sleepiness: int = 0
    radiation: int = 0
    poison: Ailment | None = None
    disease: Ailment | None = None
    winded: int = 0
    winded_for: int = 0
    """Hours; 0 while the flight goes on."""

    def reading(self, meter: Meter) -> int:
        return int(getattr(self, meter))

    def ailment(self, illness: Illness) -> Ailment | None:
        return self.poison if illness is Illness.POISON else self.disease

    def with_ailment(self, illness: Illness, ailment: Ailment | None) -> "Body":
        return replace(self, poison=ailment) if illness is Illness.POISON else replace(self, disease=ailment)

    def plus(self, *, hunger: int = 0, thirst: int = 0, sleepiness: int = 0, radiation: int = 0) -> "Body":
        return replace(
            self,
            hunger=max(0, self.hunger + hunger),
            thirst=max(0, self.thirst + thirst),
            sleepiness=max(0, self.sleepiness + sleepiness),
            radiation=max(0, self.radiation + radiation),
        )

    def stage(self, meter: Meter, rulings: Rulings) -> int:
        """
        >>> [Body(thirst=value).stage(Meter.THIRST, Rulings()) for value in (11, 12, 24, 36, 48)]
        [0, 1, 2, 3, 4]
        """
        return min(END, self.reading(meter) // meter.limit(rulings))

    def to_next_stage(self, meter: Meter, rulings: Rulings) -> int:
        """
        0 at the end, as no stage follows it.

        >>> [Body(thirst=value).to_next_stage(Meter.THIRST, Rulings()) for value in (0, 47, 48, 50)]
        [12, 1, 0, 0]
        """
        return max(0, min(END, self.stage(meter, rulings) + 1) * meter.limit(rulings) - self.reading(meter))

    def fatigue(self, rulings: Rulings) -> int:
        """
        >>> Body(hunger=48, thirst=12).fatigue(Rulings())
        2
        """
        worst_meter = max(self.stage(meter, rulings) for meter in Meter)
        levels = [worst_meter, *(ailment.level for ailment in (self.poison, self.disease) if ailment)]
        return min(DYING, sum(levels) if rulings.ailments_stack else max(levels))

    def fatal_meter(self, rulings: Rulings) -> Meter | None:
        return next((meter for meter in _DEADLY if self.stage(meter, rulings) == END), None)

    def spared(self, illness: Illness | None, rulings: Rulings) -> "Body":
        """
        Without the illness that would have killed it, and with each meter that ran out back at the start of Dying.

        >>> spared = Body(thirst=50, hunger=80).spared(None, Rulings())
        >>> spared.thirst, spared.hunger
        (36, 80)
        """
        spent = (meter for meter in _DEADLY if self.stage(meter, rulings) == END)
        body = self.plus(**{str(meter): DYING * meter.limit(rulings) - self.reading(meter) for meter in spent})
        return body.with_ailment(illness, None) if illness else body

    def after_hour(self, effort: Effort, dose: int, rulings: Rulings) -> "Body":
        appetite = int(effort is not Effort.ASLEEP)
        relief = {Effort.AWAKE: 0, Effort.RESTING: rulings.rest_relief, Effort.ASLEEP: rulings.sleep_relief}[effort]
        drowsiness = int(effort is Effort.AWAKE or rulings.rest_nets)
        body = self.plus(hunger=appetite, thirst=appetite, sleepiness=drowsiness - relief, radiation=dose)
        for illness in Illness:
            if ailment := self.ailment(illness):
                body = body.with_ailment(illness, replace(ailment, due_in=max(0, ailment.due_in - 1)))
        return body

    def after_expiries(self) -> "Body":
        """Apart from `after_hour`, as that hour's poison and disease rolls still take the penalty."""
        if self.winded_for == 1:
            return replace(self, winded=0, winded_for=0)
        return replace(self, winded_for=max(0, self.winded_for - 1))

    def catching(self, illness: Illness, rulings: Rulings) -> "Body":
        return self.with_ailment(illness, self.ailment(illness) or Ailment(illness.period(rulings)))

    def more_winded(self, rulings: Rulings) -> "Body":
        return replace(self, winded=min(rulings.most_winded, self.winded + 1), winded_for=0)

    def catching_breath(self, rulings: Rulings) -> "Body":
        return replace(self, winded_for=self.winded_for or rulings.winded_hours) if self.winded else self

    def shown_on(self, sheet: Sheet, rulings: Rulings) -> Sheet:
        """The sheet with this body's penalties, so that every roll anywhere takes them."""
        sheet = replace(sheet, fatigue=self.fatigue(rulings), effects=without_named(sheet.effects, WINDED))
        winded = Effect(WINDED, (Bonus(traits.ALL_TRAITS, -self.winded),), is_buff=False)
        return sheet.with_effect(winded) if self.winded else sheet


def illness_modifier(illness: Illness, rulings: Rulings) -> Modifier:
    return Modifier(CAUSES[illness], -rulings.disease_penalty * (illness is Illness.DISEASE))


def resisting(sheet: Sheet, illness: Illness, house: House, rulings: Rulings) -> Attempt:
    attempt = derived.attempt(sheet, traits.VIGOR, house, AGAINST_SICKNESS)
    return attempt.with_modifiers(illness_modifier(illness, rulings))


def raises_to_cure(illness: Illness, rulings: Rulings) -> int:
    return 1 if illness is Illness.POISON else rulings.disease_raises


def is_curable(sheet: Sheet, illness: Illness, house: House, rulings: Rulings) -> bool:
    """Whether the dice can reach a cure at all."""
    needed = TARGET + RAISE * raises_to_cure(illness, rulings)
    return chance_of_reaching(resisting(sheet, illness, house, rulings), needed, dice_rules(house)) > 0


def failure_kills(body: Body, illness: Illness, rulings: Rulings) -> bool:
    ailment = body.ailment(illness)
    return (body.fatigue(rulings) if rulings.any_dying_kills else ailment.level if ailment else 0) >= DYING


def after_resisting(body: Body, illness: Illness, successes: int, rulings: Rulings) -> Body:
    ailment = body.ailment(illness)
    if ailment is None or successes > raises_to_cure(illness, rulings):
        return body.with_ailment(illness, None)
    change = 1 if not successes else -1 if successes > 1 else 0
    return body.with_ailment(illness, Ailment(illness.period(rulings), max(0, min(DYING, ailment.level + change))))
