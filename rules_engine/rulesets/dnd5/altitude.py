"""High altitude (DND-19)."""

from collections.abc import Iterator

from rules_engine.core import Every, Rule, Subject, Switch, tick
from rules_engine.journey.way import way_of
from rules_engine.journey.weather import air_around
from rules_engine.rulesets.dnd5.ruleset import DND
from rules_engine.units import DAY

HIGH = 10_000
TOO_HIGH = 20_000

ACCLIMATISED = DND.circumstance(Switch("acclimatised", "Used to high altitude, up to 20,000 ft"))


def altitude(c: Subject) -> float | None:
    """In feet, if the weather or a journey says."""
    air, way = air_around(c), way_of(c)
    if air and air.altitude:
        return air.altitude
    return (way and way.altitude) or (0 if air or way else None)


def is_winded(c: Subject) -> bool:
    """Whether each hour of travel counts as two."""
    feet = altitude(c) or 0
    return feet > TOO_HIGH if c[ACCLIMATISED] else feet >= HIGH


class Acclimatising(Rule, frozen=True):
    def clocks(self, c: Subject) -> Iterator[Every]:
        if not c[ACCLIMATISED] and ((feet := altitude(c)) is None or feet >= HIGH):
            yield Every(30 * DAY, self.adapt, paused=feet is None)

    @tick("Acclimatises")
    def adapt(self, c: Subject) -> None:
        c.set(ACCLIMATISED, True)
        c.tell("DND-19", "is acclimatised to the altitude")


DND.always(Acclimatising())
