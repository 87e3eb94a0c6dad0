"""The record of doses, and how each heals (RAD-06 to RAD-09)."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from rules_engine.core import By, Condition, Every, Pool, Subject, Switch, Treatment, tick
from rules_engine.core.subject import remembered, steady
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.radiation.protection import ELECTRICAL
from rules_engine.rulesets.gurps.radiation.settings import UNIT
from rules_engine.units import DAY

FIRST_DROP = 31 * DAY  # RAD-07
DAILY_DROP = 10
SETTLED_KEPT = 10
"""How many doses that have finished healing keep a line of their own."""

HEALS_FULLY = tuple(  # RAD-09
    GURPS.trait(Switch(name, "The last tenth of a dose heals too"))
    for name in (
        "Radiation Recovery",
        "Regeneration (Heals Radiation)",
        "Regeneration (Radiation Only)",
    )
)


def exact(rads: float) -> float:
    """Without the noise of binary fractions, which could drop a total into the band below."""
    return round(rads, 9)


class Absorbed(Condition, frozen=True):
    """Anything that counts towards the accumulated dose."""

    @classmethod
    def total(cls, c: Subject) -> float:
        """Of all that they have of this kind."""
        raise NotImplementedError


class Dose(Absorbed, frozen=True):
    number: int
    taken: int
    """The game time of its date."""
    origin: str
    rads: float
    left: float
    tenth: float
    """The part that never heals (RAD-08)."""
    count: int = 1
    """How many doses it stands for, once old ones have been added together."""

    dates = ("taken",)
    self_contained = True

    @classmethod
    def fresh(cls, number: int, taken: int, origin: str, rads: float) -> "Dose":
        return cls(number, taken, origin, rads, rads, exact(rads / 10))

    @property
    def slot(self) -> str:
        return str(self.number)

    @classmethod
    def total(cls, c: Subject) -> float:
        return _recorded(c)

    def floor(self, c: Subject) -> float:
        """What will be left when it has healed as far as it can."""
        return _floor(c)(self)

    def after_drops(self, c: Subject, drops: int) -> float:
        return max(exact(self.left - DAILY_DROP * drops), self.floor(c))

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.left > self.floor(c):
            yield Every(DAY, self.heal, FIRST_DROP if self.left == self.rads else DAY)

    @tick("A dose heals", quiet=True)
    def heal(self, c: Subject) -> None:
        self.lessen(c, self.left - self.after_drops(c, 1))
        _add_up_the_oldest(c)

    def lessen(self, c: Subject, rads: float) -> None:
        before = accumulated(c)
        if (left := exact(self.left - rads)) > 0:
            c.update(self, left=left, tenth=min(self.tenth, left))
        else:
            c.drop(self)
        c.moved(RADS, before, "healing")

    def purge(self, c: Subject) -> None:
        c.update(self, tenth=0).lessen(c, self.tenth)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if self.tenth:
            yield PurgeDoses()


@remembered
def _recorded(c: Subject) -> float:
    return sum([dose.left for dose in c.all(Dose)])


@steady
def _floor(c: Subject) -> Callable[[Dose], float]:
    if c[ELECTRICAL]:  # RAD-33
        return attrgetter("left")
    return (lambda _: 0) if any(c[trait] for trait in HEALS_FULLY) else attrgetter("tenth")


class PurgeDoses(Treatment, frozen=True):
    rule = "RAD-09"
    title = "purge the lasting tenth of each dose"
    by = By.GM
    button = ""

    def finish(self, c: Subject) -> None:
        for dose in c.all(Dose):
            c.under(dose, dose.purge)


def accumulated(c: Subject) -> float:
    """RAD-06."""
    return exact(sum(kind.total(c) for kind in Absorbed.__subclasses__()))


def record(c: Subject, rads: float, origin: str) -> None:
    """Enter a dose under today's date, with no rolls."""
    before = accumulated(c)
    number = max([dose.number for dose in c.all(Dose)], default=0) + 1
    c.put(Dose.fresh(number, c.now, origin, rads))
    c.moved(RADS, before, origin)
    _add_up_the_oldest(c)


def _add_up_the_oldest(c: Subject) -> None:
    """Keep years in a field from filling the state."""
    floor = _floor(c)
    for settled in c.batches([dose for dose in c.all(Dose) if dose.left <= floor(dose)]):
        if old := settled[:-SETTLED_KEPT]:
            c.update(
                old[0],
                rads=exact(sum(dose.rads for dose in old)),
                left=exact(sum(dose.left for dose in old)),
                tenth=exact(sum(dose.tenth for dose in old)),
                count=sum(dose.count for dose in old),
            )
            for dose in old[1:]:
                c.drop(dose)


def _adjust(c: Subject, change: int) -> None:
    if change > 0:
        record(c, change, "the GM's word")
    owed = float(-change)
    for dose in reversed(c.own(Dose)):
        if owed > 0:
            dose.lessen(c, min(owed, dose.left))
            owed -= dose.left


RADS = GURPS.pool(
    Pool(
        "rads",
        accumulated,
        lambda _: None,
        _adjust,
        rising=True,
        matters=lambda c: accumulated(c) > 0,
        alias=lambda c: c[UNIT],
    )
)
