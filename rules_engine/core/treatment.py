"""Something done for a character, by a helper or by themselves.

A treatment is a condition on the patient, so it runs beside their other timers and ends when it
has none left. Most set `takes` and write `finish`. One with several steps overrides `start` and
chains its own ticks with `c.after`. In all of them `c` is the patient and `c.helper` the helper.

A helper does one deed at a time, and it is broken off when they cannot act or reach the patient.
"""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar

from rules_engine.core.common import PINNED
from rules_engine.core.condition import Condition
from rules_engine.core.rule import Priority, tick

if TYPE_CHECKING:
    from rules_engine.core.subject import Subject


class By(Enum):
    """Who may give a treatment."""

    ANYONE = auto()
    SELF = auto()
    OTHER = auto()
    GM = auto()
    """A ruling rather than a deed, so it needs no helper."""


class Treatment(Condition, frozen=True, kw_only=True):
    helper: int = 0
    """The helper's character number, or 0 for the patient."""
    amount: int = 1
    """How many buckets, pints or levels, where that matters."""

    rule: ClassVar[str]
    title: ClassVar[str]
    takes: ClassVar[int] = 0
    by: ClassVar[By] = By.ANYONE
    button: ClassVar[str] = "Treat"
    """The button that offers it. Treatments that share one open a menu; without one, a
    treatment is offered only by `/treat`."""

    risk: ClassVar[str] = ""
    """The harm that it can do, to follow `chance of`. The odds are worked out from its ticks."""
    routine: ClassVar[bool] = False
    """Whether travellers give it in camp unasked. Never a GM's ruling, one with a risk, or one
    that needs gear or magic that they may not have."""
    vital: ClassVar[bool] = False
    """Whether it saves the dying, so that a helper in camp leaves other routine for it."""
    takes_a_turn: ClassVar[bool] = False
    """Whether, though it is over at once, it is all that a helper can do in a turn."""
    hands_on: ClassVar[bool] = True
    """Whether the helper has to be with the patient, and neither of them in what `confines`."""
    announced = False
    lasting = False

    def label(self, c: Subject) -> str:
        """The deed, as a menu offers it: `rewarm the hands`."""
        return self.title

    def hindrance(self, helper: Subject) -> str:
        """Why this helper cannot start it, to follow their name: `is in the water`."""
        return ""

    def obstacle(self, c: Subject) -> str:
        """Why `c.helper` can neither start it nor go on with it, to follow their name."""
        helper = c.helper
        if not helper.able:
            return "is in no state to do that"
        if helper is c or not self.hands_on:
            return ""
        for who, why in ((helper, "is in {}"), (c, "cannot reach them until they are out of {}")):
            for hazard in map(c.world.hazards.__getitem__, who.exposed):
                if hazard.confines:
                    return why.format(hazard.the(c.world))
        return ""

    def duration(self, c: Subject) -> int:
        """How long it would take now. Whoever takes over an attempt has only to finish it."""
        going_on = c.timer(self.retry)
        return (going_on.remaining if going_on else 0) or self.takes

    def alternative(self, c: Subject) -> str:
        """A safer way to the same end, as a sentence, for whoever is weighing its risk."""
        return ""

    @tick(priority=Priority.RESCUE)
    def start(self, c: Subject) -> None:
        takes = self.duration(c)
        c.cancel(self.retry)
        if takes:
            c.after(takes, self.finish)
        else:
            self.finish(c)

    @tick(priority=Priority.RESCUE)
    def finish(self, c: Subject) -> None:
        """The roll, if there is one, and the effect. The affliction may have gone meanwhile."""

    def persist(self, c: Subject) -> None:
        """After a failure where nobody would give up, go on unasked. Anyone may take over."""
        c.after(self.takes, self.retry)

    @tick(priority=Priority.RESCUE, asks=False)
    def retry(self, c: Subject) -> None:
        self.finish(c)

    def abandon(self, c: Subject) -> None:
        """The helper has gone, cannot go on, or has turned to something else."""
        c.tell(self.rule, f"broken off: {self.label(c)}")
        c.drop(self)


class DragOut(Treatment, frozen=True):
    """Getting someone helpless out of its source. A helper who was in there comes out too."""

    rule = ""
    title = "drag out"
    by = By.OTHER
    button = "Rescue"
    hands_on = False

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    def label(self, c: Subject) -> str:
        return f"drag out of {c.world.hazards[self.hazard_id].the(c.world)}"

    def obstacle(self, c: Subject) -> str:
        pinned = "cannot move them until they are freed" if c.marked(PINNED) else ""
        return super().obstacle(c) or pinned

    def finish(self, c: Subject) -> None:
        """Out of the flames is out of all of them."""
        c.tell(self.rule, "dragged clear")
        source = c.world.hazards[self.hazard_id]
        for hazard in [c.world.hazards[number] for number in c.exposed]:
            if hazard.the(c.world) == source.the(c.world) and c.alike(hazard, source):
                c.leave(hazard)
                c.helper.leave(hazard)


class WayToAir(Treatment, frozen=True):
    """Leaving its airless source. Whether there is any air to reach is the GM's word."""

    title = "let them reach air"
    by = By.GM
    button = "Reach air"

    def finish(self, c: Subject) -> None:
        c.leave(c.world.hazards[self.hazard_id])


class CureByName(Treatment, frozen=True):
    """Magic, or anything else from outside the bot, that ends an ailment. The damage stays."""

    name: str

    by = By.GM
    button = "Cure"

    @property
    def slot(self) -> str:
        return self.name

    def label(self, c: Subject) -> str:
        return f"cure {self.name}"
