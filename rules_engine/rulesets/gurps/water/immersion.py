"""Being in the water: its cold, the swimming and the ways out, as one hazard."""

from collections.abc import Iterable
from typing import Self

from rules_engine.core import Condition, Every, Hazard, Subject, Treatment
from rules_engine.core.rule import Tick
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.burns.searing import IN_FIRE
from rules_engine.rulesets.gurps.common.clothing import DIVING_SUIT
from rules_engine.rulesets.gurps.common.fatigue import Fatigue
from rules_engine.rulesets.gurps.common.traits import ENCUMBRANCE
from rules_engine.rulesets.gurps.water.afloat import FLOTATION
from rules_engine.rulesets.gurps.water.drying import drench
from rules_engine.rulesets.gurps.water.rescue import rescues
from rules_engine.rulesets.gurps.water.suits import suit, watertight
from rules_engine.rulesets.gurps.water.waters import Water
from rules_engine.units import show_temperature


class Immersing(Water, frozen=True):
    """A subclass says what the cold does, and how they swim."""

    title = "water"
    escapable = False
    confines = True
    circumstances = (FLOTATION, DIVING_SUIT, ENCUMBRANCE)

    def review(self, c: Subject) -> None:
        swimmer = c.find(self.swimmer, str(self.hazard_id))
        if not self.deep:
            c.drop(swimmer)
        elif swimmer:
            c.update(swimmer, modifier=self.modifier)
        else:
            self.swimmer(self.deliberate, hazard_id=self.hazard_id, modifier=self.modifier).go_in(c)

    def every_chill(self, interval: int, method: Tick) -> Every:
        """The main roll against its cold. In deep water the GM's interval is for Swimming."""
        return Every(interval, method) if self.deep else self.every(interval, method)

    def leave(self, c: Subject) -> None:
        drench(c)
        c.tell("WATER-35", "dry inside the suit" if watertight(c) else "soaked")

    def changed(self, c: Subject, old: Self) -> None:
        if self.deliberate != old.deliberate and (
            swimmer := c.find(self.swimmer, str(self.hazard_id))
        ):
            c.update(swimmer, on_purpose=self.deliberate)

    def treatments(self, c: Subject) -> Iterable[Treatment]:
        return rescues(c, self)

    def blocks(self, c: Subject, loss: Condition) -> str:
        tiring = isinstance(loss, Fatigue) and (self.deep or self.bites(c))
        return "rest out of the water" if tiring else ""  # CORE-18

    def displaces(self, other: Hazard) -> bool:
        return isinstance(other, Water) or other.bears(IN_FIRE)  # EXT-21

    def figures(self, world: World) -> str:
        parts = [show_temperature(self.temperature, world.units)]
        if not self.deep:
            parts.append("shallow enough to stand in")
        elif self.deliberate:
            parts.append("entered on purpose")
        return ", ".join(parts)

    def situation(self, c: Subject) -> str:
        parts = [worn.name] if (worn := suit(c)) else []
        if c[FLOTATION] != "none":
            parts.append(c[FLOTATION])
        return ", ".join(parts)
