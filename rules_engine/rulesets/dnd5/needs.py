"""What a day's food and water are, and what going short does (DND-24, DND-25)."""

from rules_engine.core import Condition, Ruleset, Subject, overridable, tick
from rules_engine.journey import traveller
from rules_engine.journey.supplies import NEEDS, Need, on_offer
from rules_engine.journey.traveller import Intake, Provender
from rules_engine.rulesets.dnd5.exhaustion import Exhaustion, exhaust, level, rest_lacks
from rules_engine.rulesets.dnd5.rest import Unrefreshed
from rules_engine.rulesets.dnd5.rolls import roll, save
from rules_engine.rulesets.dnd5.ruleset import DND, DND_2014
from rules_engine.rulesets.dnd5.sheet import CON, SIZE, modifier
from rules_engine.units import HOUR

QUARTS_IN_A_GALLON = 4
HALF = 0.5
HOT = 90
_APPETITES = {"Tiny": 0.25, "Large": 4, "Huge": 16, "Gargantuan": 64}
_CAUSES: dict[Need, str] = {"food": "hunger", "water": "thirst"}
_RULES: dict[Need, str] = {"food": "DND-24", "water": "DND-25"}


class OfNeed(Condition, frozen=True):
    need: Need

    @property
    def slot(self) -> str:
        return self.need


class Deprived(OfNeed, frozen=True):
    """It holds the levels that going short has cost them."""

    def holds(self, loss: Condition) -> bool:
        return isinstance(loss, Exhaustion) and loss.cause == _CAUSES[self.need]

    def blocks(self, c: Subject, loss: Condition) -> str:
        return f"a full day's {self.need}" if self.holds(loss) else ""

    def review(self, c: Subject) -> None:
        if on_offer(c, self.need) is None or not any(map(self.holds, c.all(Exhaustion))):
            c.drop(self)


class Toll(OfNeed, frozen=True):
    """What a short day is about to cost. Each has its own tick, so that each save is asked for."""

    dc: int | None = None
    levels: int = 1

    lasting = False

    @tick("The day's end")
    def fall_due(self, c: Subject) -> None:
        c.tell(_RULES[self.need], f"too little {self.need}")
        rule, lack = _RULES[self.need], "hunger" if self.need == "food" else "thirst"
        if self.dc is None or roll(c, save(c, rule, CON, self.dc, against=lack)).failed:
            c.put(Deprived(self.need))
            exhaust(c, self.levels, _CAUSES[self.need])


class Fasting(Condition, frozen=True):
    half_days: int = 0
    """It stops at as many as they can bear."""

    def review(self, c: Subject) -> None:
        if on_offer(c, "food") is None:
            c.drop(self)


def _charge(c: Subject, toll: Toll) -> None:
    c.after(0, c.put(toll).fall_due)


def _fast(c: Subject, half_days: int, bearable_days: int) -> None:
    so_far = (c.find(Fasting) or Fasting()).half_days + half_days
    c.put(Fasting(min(so_far, 2 * bearable_days)))
    if so_far > 2 * bearable_days:
        _charge(c, Toll("food"))


def is_past_help(c: Subject, loss: Exhaustion) -> bool:
    """Whether it waits for food or water of which they will get none."""
    return any(want.holds(loss) and not on_offer(c, want.need) for want in c.all(Deprived))


@overridable
def gallons_a_day(c: Subject) -> int:
    return 1


@overridable
def eaten(c: Subject, share: float) -> None:
    if not share:
        return _fast(c, 2, bearable_days=4)
    if share < HALF:
        _charge(c, Toll("food", dc=10))
    return c.drop(c.find(Fasting))


@overridable
def drunk(c: Subject, share: float) -> None:
    if share < HALF:
        _charge(c, Toll("water"))


@DND.overrides(traveller.pounds_in_a_ration)
def _pounds_in_a_ration(rules: Ruleset) -> float:
    return 1


@DND.overrides(traveller.daily_need)
def _daily_need(c: Subject) -> Provender:
    appetite = _APPETITES.get(c[SIZE], 1)
    return Provender(appetite, appetite * gallons_a_day(c) * QUARTS_IN_A_GALLON)


@DND.overrides(traveller.after_day)
def _after_day(c: Subject, day: Intake) -> None:
    for need, share in zip(NEEDS, day, strict=True):
        if share >= 1:
            c.drop(c.find(Deprived, need))
    if unrefreshed := c.find(Unrefreshed):
        c.after(0, unrefreshed.catch_up)
    drunk(c, day.water)
    eaten(c, day.food)


@DND_2014.overrides(gallons_a_day)
def _gallons_a_day(c: Subject) -> int:
    return 2 if (traveller.days_high(c) or 0) > HOT else 1


@DND_2014.overrides(eaten)
def _eaten(c: Subject, share: float) -> None:
    if share >= 1:
        c.drop(c.find(Fasting))
    else:
        _fast(c, 1 if share >= HALF else 2, bearable_days=max(3 + modifier(c, CON), 1))


@DND_2014.overrides(drunk)
def _drunk(c: Subject, share: float) -> None:
    if share < 1:
        _charge(c, Toll("water", 15 if share >= HALF else None, 2 if level(c) else 1))


class LastMeal(OfNeed, frozen=True):
    """They have had the last of it, lately enough for a long rest."""

    @tick(quiet=True)
    def expire(self, c: Subject) -> None:
        c.drop(self)


@DND_2014.overrides(traveller.after_meal)
def _after_meal(c: Subject, meal: Intake) -> None:
    for need, share in zip(NEEDS, meal, strict=True):
        if share and on_offer(c, need) == 0:
            c.put(LastMeal(need), lasts=8 * HOUR)


@DND_2014.overrides(rest_lacks)
def _rest_lacks(c: Subject) -> str:
    """DND-10."""
    return " and ".join(n for n in NEEDS if on_offer(c, n) == 0 and not c.find(LastMeal, n))
