"""Taking radiation, in a burst or from a steady field (RAD-01, RAD-06, RAD-10).

A field has no tick for each rad. An `Intake` notes the rate at which a character is taking it and
reads the time from its own timer, so the dose is exact at any moment, and a change of rate or
protection costs one sum.
"""

import math
from collections.abc import Iterator
from typing import Annotated, ClassVar

from rules_engine.core import Condition, Hazard, Subject, tick
from rules_engine.core.options import Name, between
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GurpsHazard
from rules_engine.rulesets.gurps.radiation import machines, points
from rules_engine.rulesets.gurps.radiation.aftermath import after_large_dose
from rules_engine.rulesets.gurps.radiation.bands import band
from rules_engine.rulesets.gurps.radiation.doses import Absorbed, exact, record
from rules_engine.rulesets.gurps.radiation.protection import ELECTRICAL, protection
from rules_engine.rulesets.gurps.radiation.quantities import Rads, Rate
from rules_engine.rulesets.gurps.radiation.settings import called, measured, plays_points
from rules_engine.rulesets.gurps.radiation.sickness import sicken
from rules_engine.units import DAY, HOUR, MINUTE, YEAR

DOSE_ROLL = Check("RAD-10", "Dose roll", "HT")


class Trace(Condition, frozen=True):
    """Less than a rad, recorded and not yet rolled for."""

    rads: float


def absorb(c: Subject, rads: float, origin: str) -> bool:
    """Take a dose, already divided by PF. Returns whether it called for the daily roll."""
    if rads <= 0:
        return False
    if c[ELECTRICAL]:
        machines.take(c, rads, origin)
        return False
    if points.on_points(c):
        points.take(c, rads)
        return False
    record(c, rads, origin)
    trace = c.find(Trace)
    c.drop(trace)
    if (fresh := exact(rads + (trace.rads if trace else 0))) < 1:
        c.put(Trace(fresh))
        return False
    row = band(c)
    if letter := row.result(DOSE_ROLL.roll(c, row.mod)):
        c.tell(row.rule, f"effect {letter}", aside=True)
        sicken(c, letter)
    else:
        c.tell(row.rule, "no ill effect", recap="")
    after_large_dose(c, rads)
    return True


class RadiationSource(GurpsHazard, frozen=True, kw_only=True):
    pf: Annotated[
        float,
        between(1, 1e9),
        "Protection Factor of cover that shields everyone: 2 halves the dose",
    ] = 1
    origin: Annotated[Name | None, "What it comes from, for the ledger, such as reactor core"] = (
        None
    )

    form: ClassVar[str]

    def name(self, world: World) -> str:
        return self.origin or f"{called(world)} {self.form}"

    def past_protection(self, c: Subject, rads: float) -> float:
        """RAD-01."""
        return rads / self.pf / protection(c)

    @property
    def shielding(self) -> str:
        return f", behind PF {self.pf:,.10g}" if self.pf > 1 else ""

    def idle_options(self, world: World) -> Iterator[tuple[str, str]]:
        if plays_points(world):
            yield "modifier", "threshold points are lost with no roll"


class RadiationBurst(RadiationSource, frozen=True):
    rads: Annotated[Rads, "The dose before protection, such as 200"]

    command = "radiation dose"
    title = "radiation burst"
    lasting = False
    form = "burst"

    def figures(self, world: World) -> str:
        return measured(world, self.rads) + self.shielding

    def begin(self, c: Subject) -> None:
        if rads := exact(self.past_protection(c, self.rads)):
            absorb(c, rads, self.name(c.world))
        else:
            c.tell("RAD-03", "unaffected")


class RadiationField(RadiationSource, frozen=True):
    rate: Annotated[Rate, "Rads an hour before protection, or as 2/min or 30/day"]

    command = "radiation field"
    title = "radiation field"
    ambient = True
    form = "field"
    campable = False
    self_contained = True

    def figures(self, world: World) -> str:
        return f"{measured(world, self.rate)} an hour{self.shielding}"

    def felt(self, c: Subject) -> float:
        return self.past_protection(c, self.rate)

    def situation(self, c: Subject) -> str:
        rate = self.felt(c)
        return f"taking {measured(c.world, rate)} an hour" if rate else "unaffected"

    def guidance(self) -> Iterator[tuple[str, str]]:
        yield "RAD-04", "DR does not help. Set gear PF and cover PF with /character set."

    def displaces(self, other: Hazard) -> bool:
        return False

    def review(self, c: Subject) -> None:
        if self.felt(c) and not c.find(Intake, str(self.hazard_id)):
            c.put(Intake(hazard_id=self.hazard_id))


class RolledLately(Condition, frozen=True):
    """One source has had its roll for the day."""

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    @tick()
    def expire(self, c: Subject) -> None:
        """With no title, so that a status does not list it."""
        c.drop(self)


class Intake(Absorbed, frozen=True):
    """What a character has taken from one field since its last roll."""

    origin: str = ""
    rate: float = 0
    """Rads an hour, after protection."""
    banked: float = 0
    """The rads taken up to the moment when the timer stood at `mark`."""
    mark: int = 0

    of_the_hazard = True
    self_contained = True

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    def field(self, c: Subject) -> RadiationField | None:
        field = c.world.hazards[self.hazard_id] if self.hazard_id in c.exposed else None
        return field if isinstance(field, RadiationField) else None

    def so_far(self, c: Subject) -> float:
        timer = c.timer(self.reckon)
        return self._at(timer.remaining if timer else self.mark)

    def _at(self, remaining: int) -> float:
        return self.banked + self.rate * (self.mark - remaining) / HOUR

    @classmethod
    def total(cls, c: Subject) -> float:
        if points.on_points(c) or not (intakes := c.all(cls)):
            return 0
        waits = {t.owner: t.remaining for t in c.timers if t.tick == cls.reckon.__name__}
        return sum([each._at(waits.get(each.key, each.mark)) for each in intakes])

    def review(self, c: Subject) -> None:
        field, timer = self.field(c), c.timer(self.reckon)
        rate = field.felt(c) if field else 0
        if field and (field.modifier, field.name(c.world)) != (self.modifier, self.origin):
            c.update(self, modifier=field.modifier, origin=field.name(c.world))
        if timer and rate == self.rate:
            return None
        taken = self.so_far(c)
        if not taken and not rate:
            return c.drop(self)
        if field is None:
            wait = self.rest_of_the_day(c)
        elif (step := _rads_to_next_step(c)) is not None:
            wait = field.interval or _time_to_take(step - taken, rate)
        else:
            wait = timer.remaining if timer else field.interval or DAY
        if timer is None or wait != timer.remaining:
            c.after(wait, self.reckon)
        c.update(self, rate=rate, banked=taken, mark=wait)
        return None

    def rest_of_the_day(self, c: Subject) -> int:
        timer = c.timer(RolledLately(hazard_id=self.hazard_id).expire)
        return timer.remaining if timer else 0

    @tick("Dose check")
    def reckon(self, c: Subject) -> None:
        rads, field = exact(self._at(0)), self.field(c)
        if field and self.rate and rads < 1 and _rads_to_next_step(c) is None:
            c.update(self, banked=rads, mark=0)
            return
        c.drop(self)
        if absorb(c, rads, self.origin):
            c.put(RolledLately(), lasts=(field and field.interval) or DAY)


def _rads_to_next_step(c: Subject) -> float | None:
    """For those whose harm comes at set totals and not by the day."""
    if c[ELECTRICAL]:
        return machines.rads_to_next_roll(c)
    return points.RADS_PER_POINT - points.carried(c) if points.on_points(c) else None


def _time_to_take(rads: float, rate: float) -> int:
    """Never under a minute, which would put the table into turns."""
    seconds = exact(rads / rate * HOUR) if rate else 0
    return math.ceil(min(max(seconds, MINUTE), YEAR))
