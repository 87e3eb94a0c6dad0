"""The party's food and water. Nothing is counted until it is set, and an uncounted need is met."""

from collections.abc import Iterator
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.core import Backdrop, Condition, Every, Exposure, Subject, tick
from rules_engine.core.context import Halt
from rules_engine.core.events import Lost
from rules_engine.journey import traveller
from rules_engine.journey.progress import Progress
from rules_engine.journey.traveller import Intake, Provender
from rules_engine.journey.way import OnTheWay, Travelling, way_of
from rules_engine.units import DAY, HOUR

Need = Literal["food", "water"]
NEEDS: tuple[Need, Need] = ("food", "water")
Ration = Literal["full", "half", "none"]
RATIONS: dict[Ration, float] = {"full": 1, "half": 0.5, "none": 0}

UNIT = 36_000
"""This many make a ration or a quart. Stocks are whole numbers, so none is rounded away."""
MEALS = 3
WARNING_DAYS = 2
_LEEWAY = 4 * HOUR


class Stock(Condition, frozen=True):
    """What the party carries of one thing. No character's rule reads it."""

    need: Need
    amount: int
    plenty: bool = False
    """There is a river or the like, so what they carry is not touched."""
    alarm: Literal["", "low", "out"] = ""
    """The last warning given, until they have enough to need it again."""

    @property
    def slot(self) -> str:
        return self.need

    def warned(self, use: int) -> Self:
        """For when the table has just been told how much there is."""
        if self.plenty or self.amount > WARNING_DAYS * use:
            return replace(self, alarm="")
        return replace(self, alarm="low" if self.amount else "out")


class Supply(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that characters know of one stock."""

    ration: Ration = "full"
    has_any: bool | None = None
    """None if it is not counted."""
    served: float = 1
    """How much of everyone's ration the last meal came to."""


class OwnRation(Exposure, frozen=True):
    """Where one character's differs from the party's."""

    food: Ration | None = None
    water: Ration | None = None
    ordered: tuple[Need, ...] = ()
    """Those that the GM has set, which their player may not raise."""

    def of(self, need: Need) -> Ration | None:
        return self.food if need == "food" else self.water

    def having(self, need: Need, ration: Ration | None, *, ordered: bool = False) -> Self:
        orders = (n for n in NEEDS if (ordered and ration if n == need else n in self.ordered))
        new = replace(self, ordered=tuple(orders))
        return replace(new, food=ration) if need == "food" else replace(new, water=ration)


class WornOut(OnTheWay, frozen=True):
    """A careful party waits for them, and does not keep them on half rations meanwhile."""

    affliction = "worn out"
    ending = "fit to go on"

    def lost(self, c: Subject) -> Lost:
        way = way_of(c)
        return Lost(self.key, "pushing on") if way and way.caution == "push" else super().lost(c)


class GoingShort(Condition, frozen=True):
    need: Need
    last: float = 1
    """The share of a full meal that they last had."""
    missed: float = 0
    """The meals' worth that they have gone without today."""

    @property
    def slot(self) -> str:
        return self.need

    @property
    def affliction(self) -> str:  # type: ignore[override]
        return "" if self.last == 1 else "hungry" if self.need == "food" else "thirsty"

    ending = "no longer {}"

    def detail(self, c: Subject) -> str:
        if self.last == 1:
            return ""
        if self.last:
            return f"on short {'rations' if self.need == 'food' else 'water'}"
        return f"nothing to {'eat' if self.need == 'food' else 'drink'}"

    def review(self, c: Subject) -> None:
        if on_offer(c, self.need) is None:
            c.drop(self)


class Provisions(Backdrop, frozen=True):
    food: Supply = Supply()
    water: Supply = Supply()
    meal: int = 0
    """How many of the day's meals have been served."""

    title = "supplies"

    def supply(self, need: Need) -> Supply:
        return self.food if need == "food" else self.water

    def having(self, need: Need, supply: Supply) -> Self:
        return replace(self, food=supply) if need == "food" else replace(self, water=supply)

    def allowed(self, c: Subject, need: Need) -> float:
        """The share of their need that their ration comes to."""
        own = c.find(OwnRation, str(self.hazard_id))
        ration: Ration = (own.of(need) if own else None) or self.supply(need).ration
        return 1 if ration == "half" and _is_recovering(c) else RATIONS[ration]

    def report(self, c: Subject) -> tuple[int, int]:
        """What they would take in a day."""
        rations, quarts = traveller.daily_need(c)
        return (
            round(rations * self.allowed(c, "food") * UNIT),
            round(quarts * self.allowed(c, "water") * UNIT),
        )

    def daily_use(self, party: Subject) -> dict[Need, int]:
        reports = party.reports(self)
        return {need: sum([each[i] for each in reports]) for i, need in enumerate(NEEDS)}

    def days_left(self, party: Subject) -> dict[Need, float]:
        """Of each stock that is counted and being used."""
        use = self.daily_use(party)
        used = (stock for stock in party.all(Stock) if use[stock.need] and not stock.plenty)
        return {stock.need: stock.amount / use[stock.need] for stock in used}

    def party_clocks(self, party: Subject) -> Iterator[Every]:
        yield Every(DAY // MEALS, self.serve)

    @tick("Meal", quiet=True)
    def serve(self, party: Subject) -> None:
        if wait := self._wait_for_dawn(party):
            return party.at(party.now + wait, self.dish_up)
        return self.dish_up(party)

    def _wait_for_dawn(self, party: Subject) -> int:
        """On a journey the day's last meal ends the day, if that is near. See also `hasten`."""
        progress = party.find(Progress) if party.within(Travelling) else None
        wait = progress.ends - party.now if progress and self.meal == MEALS - 1 else 0
        return wait if 0 < wait <= _LEEWAY else 0

    @tick("Meal", quiet=True)
    def dish_up(self, party: Subject) -> None:
        """What will not last the day is spread over its meals, and shared in proportion to need."""
        use, served = self.daily_use(party), replace(self, meal=self.meal % MEALS + 1)
        for need in NEEDS:
            share, stock = 1.0, party.find(Stock, need)
            if stock and not stock.plenty and (wanted := round(use[need] / MEALS)):
                taken = min(wanted, stock.amount // (MEALS + 1 - served.meal))
                share = round(taken / wanted, 3)
                _warn(party, replace(stock, amount=stock.amount - taken), use[need])
            served = served.having(need, replace(served.supply(need), served=share))
        served.take_stock(party)
        party.everyone(self.eat)

    def take_stock(self, party: Subject) -> None:
        """Revise it to match the party's stocks, whenever those have changed."""
        new, old = self, party.world.hazards[self.hazard_id]
        felt = False
        for need in NEEDS:
            stock = party.find(Stock, need)
            has_any = (stock.plenty or stock.amount > 0) if stock else None
            felt |= has_any != self.supply(need).has_any
            new = new.having(need, replace(new.supply(need), has_any=has_any))
        if new != old:
            party.revise(new, felt=felt)

    def hasten(self, party: Subject) -> bool:
        """Serve the day's last meal now if it is nearly due, so that a day's news is whole."""
        timer = party.timer(self.serve)
        if timer and self.meal == MEALS - 1 and timer.remaining <= _LEEWAY:
            party.postpone(timer, 0)
            return True
        return False

    @tick("Meal", quiet=True)
    def eat(self, c: Subject) -> None:
        if not c.alive:
            return
        meal, day = [], []
        for need, wanted in zip(NEEDS, traveller.daily_need(c), strict=True):
            supply = self.supply(need)
            is_met = not wanted or supply.has_any is None
            share = 1 if is_met else supply.served * self.allowed(c, need)
            short = c.find(GoingShort, need)
            # Someone from another table may have had more than a day's meals since its day began.
            missed = min((short.missed if short else 0) + 1 - share, MEALS)
            if self.meal == MEALS and share == 1:
                c.drop(short)
            elif missed:
                c.put(GoingShort(need, share, 0 if self.meal == MEALS else missed))
            elif short:
                c.drop(short)
            meal.append(share)
            day.append(round(1 - missed / MEALS, 3))
        traveller.after_meal(c, Intake(*meal))
        if self.meal == MEALS and c.alive:
            traveller.after_day(c, Intake(*day))


def _is_recovering(c: Subject) -> bool:
    """A day lost to waiting for one is a day of rest for all, or each would need their own."""
    way = way_of(c)
    return bool(c.all(WornOut) or (way and way.phase == "layover" and way.hours))


def warnings_of(need: str) -> tuple[str, str]:
    """That it is gone, and that it is low."""
    return f"the {need} has run out", f"the {need} will last {WARNING_DAYS} days at most"


def _warn(party: Subject, stock: Stock, use: int) -> None:
    if not stock.amount and stock.alarm != "out":
        stock = replace(stock, alarm="out")
        party.tell("", warnings_of(stock.need)[0])
        if party.within(Travelling):
            party.orders.append(Halt(f"no {stock.need}"))
    elif stock.amount <= WARNING_DAYS * use and not stock.alarm:
        stock = replace(stock, alarm="low")
        party.tell("", warnings_of(stock.need)[1])
    elif stock.amount > (WARNING_DAYS + 1) * use:
        stock = replace(stock, alarm="")
    party.put(stock)


def on_offer(c: Subject, need: Need) -> float | None:
    """The share of their need that they can expect at the next meal. None if it is not counted."""
    for provisions in c.within(Provisions):
        if (has_any := provisions.supply(need).has_any) is not None:
            return provisions.allowed(c, need) * has_any
    return None


def stow(c: Subject, found: Provender) -> None:
    """Add what a character has found to whichever stocks are counted."""
    for need, amount in zip(NEEDS, found, strict=True):
        if amount and (stock := c.party.find(Stock, need)) and not stock.plenty:
            c.party.put(replace(stock, amount=stock.amount + round(amount * UNIT)))
    for provisions in c.party.within(Provisions) if any(found) else ():
        provisions.take_stock(c.party)
