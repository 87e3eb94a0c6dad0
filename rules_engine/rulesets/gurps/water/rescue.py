"""Getting someone out of the water (WATER-24 to WATER-30).

Each roll of a rescue is a tick of its own, so that the right player is asked for it.
"""

from collections.abc import Iterator
from typing import ClassVar

from rules_engine.core import By, Condition, Mod, Priority, Subject, Treatment, tick
from rules_engine.core.common import IMMERSED
from rules_engine.rulesets.gurps.common.rolls import Check, contest
from rules_engine.rulesets.gurps.common.scores import attribute
from rules_engine.rulesets.gurps.conditions.fright import PANICKING
from rules_engine.rulesets.gurps.water.afloat import Afloat, Seized, swallow_water
from rules_engine.rulesets.gurps.water.waters import Water, water_of

CATCH = Check("WATER-27", "Roll to catch hold", "DX", plain=True)
HANG_ON = Check("WATER-27", "Roll to hang on", "ST", plain=True)
HAUL = Check("WATER-28", "Hauling in", "ST+4")
BREAK_FREE = Check("WATER-30", "Contest to break free", "ST", plain=True)


def rescues(c: Subject, water: Water) -> Iterator[Treatment]:
    """The ways to get them out."""
    if not water.deep:
        yield ClimbOut()
        return
    if c.able:
        yield from (RopeRescue(), PoleRescue())
    yield from (BoatRescue(), SwimmingRescue(modifier=water.modifier), ReachSafety())


def _panic(victim: Subject) -> Mod:
    return Mod("WATER-05", "the victim's panic", -3 * victim.marked(PANICKING))


def _get_out(c: Subject) -> None:
    for water in c.within(Water):
        c.tell("WATER-35", "out of the water")
        c.leave(water)


class TriedRescue(Condition, frozen=True):
    """On a rescuer who has failed, until their next turn."""


class WaterRescue(Treatment, frozen=True):
    by = By.OTHER
    button = "Rescue"
    hands_on = False

    def review(self, c: Subject) -> None:
        if self.hazard_id not in c.exposed:
            c.drop(self)

    def hindrance(self, helper: Subject) -> str:
        return "has had their try this turn" if helper.find(TriedRescue) else ""

    def fail(self, c: Subject, how: str) -> None:
        c.tell(self.rule, how)
        c.helper.put(TriedRescue(), lasts=1)

    def finish(self, c: Subject) -> None:
        """An accident is over once everyone is out. Water that they chose stays to go back to."""
        water = water_of(c, self)
        c.tell("WATER-35", "out of the water")
        c.leave(water)
        if water.deep and not water.deliberate:
            c.end_hazard(if_empty=True)


class ClimbOut(WaterRescue, frozen=True):
    rule = "WATER-02"
    title = "get out of the shallows"
    by = By.ANYONE


class ReachSafety(WaterRescue, frozen=True):
    rule = "WATER-02"
    title = "out with no roll"
    by = By.GM


class ReachingRescue(WaterRescue, frozen=True):
    """The rescuer reaches, and the victim catches hold and hangs on."""

    reach: ClassVar[Check]

    def hindrance(self, helper: Subject) -> str:
        return "is in the water" if helper.marked(IMMERSED) else super().hindrance(helper)

    def start(self, c: Subject) -> None:
        roll = self.reach.roll(c.helper, _panic(c))
        if roll.success:
            c.after(0, self.catch)
        else:
            self.miss(c, badly=roll.critical)

    def miss(self, c: Subject, *, badly: bool) -> None:
        self.fail(c, "still out of reach")

    @tick(priority=Priority.RESCUE)
    def catch(self, c: Subject) -> None:
        if c.able and CATCH.roll(c).success:
            c.after(0, self.hang_on)
        else:
            self.fail(c, "misses it")

    @tick(priority=Priority.RESCUE)
    def hang_on(self, c: Subject) -> None:
        if HANG_ON.roll(c).success:
            c.after(0, self.bring_in)
        else:
            self.fail(c, "loses their grip")

    @tick(priority=Priority.RESCUE)
    def bring_in(self, c: Subject) -> None:
        if HAUL.roll(c.helper, _panic(c)).success:
            self.finish(c)
        else:
            self.fail(c, "slips back into the water")


class RopeRescue(ReachingRescue, frozen=True):
    rule = "WATER-24"
    title = "rescue by rope"
    reach = Check("WATER-24", "Throwing the rope", "DX", "Lasso", "Throwing")


class PoleRescue(ReachingRescue, frozen=True):
    rule = "WATER-25"
    title = "rescue by pole"
    reach = Check("WATER-25", "Reaching with the pole", "DX", "Polearm", "Spear", "Staff")


class BoatRescue(ReachingRescue, frozen=True):
    """WATER-26. The one roll both reaches the victim and lifts them aboard."""

    rule = "WATER-26"
    title = "rescue by boat"
    risk = "capsizing"
    reach = Check("WATER-26", "Bringing the boat up", "Boating", "Powerboat")

    def miss(self, c: Subject, *, badly: bool) -> None:
        if badly:
            c.helper.tell(self.rule, "capsizes the boat")
            water = water_of(c, self)
            c.helper.enter(water)
            water.swimmer(hazard_id=water.hazard_id, modifier=water.modifier).go_in(c.helper)
        else:
            super().miss(c, badly=badly)

    def catch(self, c: Subject) -> None:
        if c.able:
            super().catch(c)
        else:
            self.finish(c)

    def bring_in(self, c: Subject) -> None:
        self.finish(c)


class SwimmingRescue(WaterRescue, frozen=True):
    """WATER-29. The roll stands in for the rescuer's own first Swimming roll."""

    rule = "WATER-29"
    title = "rescue by swimming"
    risk = "the rescuer getting into trouble in the water"

    def hindrance(self, helper: Subject) -> str:
        if any(swimmer.struggling for swimmer in helper.all(Afloat)):
            return "is struggling to stay afloat"
        return super().hindrance(helper)

    def start(self, c: Subject) -> None:
        water, rescuer = water_of(c, self), c.helper
        if dives_in := not rescuer.all(Afloat):
            _get_out(rescuer)
            rescuer.enter(water)
            rescuer.put(water.swimmer(on_purpose=True, modifier=water.modifier))
        if dives_in and water.shocks(rescuer):
            c.after(1, self.finish)
        else:
            self.finish(c)

    def finish(self, c: Subject) -> None:
        rescuer = c.helper
        if not (swimming := rescuer.all(Afloat)):
            return
        strength = Mod(self.rule, "difference in ST", attribute(rescuer, "ST") - attribute(c, "ST"))
        roll = swimming[0].tow.roll(rescuer, strength, _panic(c))
        if roll.success:
            _get_out(rescuer)
            super().finish(c)
            return
        swimming[0].flounder(rescuer)
        if roll.critical and c.able:
            self._grip(c)

    def _grip(self, c: Subject) -> None:
        # It lapses unless renewed, which frees the rescuer if the victim dies or is taken out.
        c.helper.put(Seized(), lasts=2)
        c.after(1, self.break_free)

    @tick("Contest to break free", priority=Priority.RESCUE)
    def break_free(self, c: Subject) -> None:
        """WATER-30."""
        rescuer = c.helper
        if c.able and rescuer.all(Afloat) and contest(BREAK_FREE, rescuer, c) <= 0:
            swallow_water(rescuer)
            self._grip(c)
        else:
            rescuer.drop(rescuer.find(Seized))
            for swimmer in rescuer.all(Afloat):
                rescuer.after(0, swimmer.stroke)
