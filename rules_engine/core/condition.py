"""What a character carries: afflictions, and the bookkeeping of rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from msgspec.structs import replace

from rules_engine.core.events import Gained, Gravity, Lost
from rules_engine.core.rule import DEAD, DYING, PERMANENT, UNCONSCIOUS, Rule, tick

if TYPE_CHECKING:
    from rules_engine.core.subject import Subject

PASSES = "Passes"
"""The title of a timer that does nothing but end its condition."""

_GRAVITY = {DEAD: Gravity.DEAD, DYING: Gravity.DYING, UNCONSCIOUS: Gravity.UNCONSCIOUS}


class Share(NamedTuple):
    """What one record accounts for, of all that a pool has lost."""

    unit: str
    """Such as `HP` or `level`."""
    points: int
    cause: str
    part: str = ""


class Condition(Rule, frozen=True):
    affliction: ClassVar[str] = ""
    """Its short, stable name, such as `frostbite`. Bookkeeping has none."""
    announced: ClassVar[bool] = True
    """Whether its coming, going and changes of label are reported."""
    ending: ClassVar[str] = "no more {}"
    """How its going is told, with `{}` for its label. An adjective needs `no longer {}`."""
    of_the_hazard: ClassVar[bool] = False
    """Whether it is part of being in its hazard, rather than something that the hazard has done."""
    alters_scores: ClassVar[bool] = False
    """Whether a `steady` figure may read it."""
    dates: ClassVar[tuple[str, ...]] = ()
    """Its fields that hold a game time, to be shifted when it moves to another table's clock."""

    @property
    def slot(self) -> str:
        """Tells several of one kind apart, as by body part. Without one there is at most one."""
        return ""

    @property
    def key(self) -> str:
        slot = self.slot
        return f"{self.tag}/{slot}" if slot else self.tag

    @property
    def is_shared(self) -> bool:
        """Whether every hazard adds to the same one, rather than each having its own."""
        return replace(self, hazard_id=-1).key == self.key

    def label(self, c: Subject) -> str:
        return self.affliction

    def detail(self, c: Subject) -> str:
        """The figures that go with the label."""
        return ""

    def needs(self, c: Subject) -> str:
        """What it waits for, if it will not get better by itself: `rewarming`."""
        return ""

    def time_left(self, c: Subject) -> int | None:
        """The seconds until it is certain to kill, if it is."""
        own = (t for t in c.timers if t.is_deadline and t.owner == self.key)
        return next((timer.remaining for timer in own), None)

    def share(self) -> Share | None:
        """If it only records lost points, `/status` sums it with its like."""
        return None

    @property
    def gravity(self) -> Gravity:
        return next((g for mark, g in _GRAVITY.items() if self.bears(mark)), Gravity.SLIGHT)

    def gained(self, c: Subject) -> Gained:
        words, penalties = (self.label(c), self.detail(c)), tuple(self.penalties(c))
        return Gained(self.key, *words, penalties, self.gravity, permanent=self.bears(PERMANENT))

    def lost(self, c: Subject) -> Lost:
        """The report of its going, made while they still have it."""
        label = self.label(c)
        if label != UNCONSCIOUS:
            return Lost(self.key, self.ending.format(label))
        stays_down = any(rule.bears(UNCONSCIOUS) for rule in c.besides(self))
        return Lost(self.key, "still unconscious" if stays_down else "wakes")

    @tick(PASSES)
    def expire(self, c: Subject) -> None:
        """Runs when the time given to `Subject.put` is up."""
        c.drop(self)


class Exposure(Condition, frozen=True):
    """What a hazard remembers about one character. It goes when they leave the hazard."""

    of_the_hazard = True

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    def review(self, c: Subject) -> None:
        if self.hazard_id not in c.exposed:
            c.drop(self)


class Shared(Condition, frozen=True):
    """Something of the party's, such as its food. Everyone's rules react when it changes."""


class Dead(Condition, frozen=True):
    cause: str

    affliction = "dead"
    ending = "alive again"
    marks = frozenset({DEAD, UNCONSCIOUS})

    def detail(self, c: Subject) -> str:
        return self.cause


class OutCold(Condition, frozen=True):
    """Unconscious on the GM's word, until the GM says otherwise."""

    affliction = "unconscious"
    marks = frozenset({UNCONSCIOUS})

    def needs(self, c: Subject) -> str:
        return "the GM's word"


def die(c: Subject, cause: str) -> None:
    """Death, in any ruleset. It stops every timer."""
    if c.alive:
        c.put(Dead(cause))


def revive(c: Subject) -> None:
    """Undo a death. What they were dying of is over, and all else goes on from where it was."""
    if not c.alive:
        c.timers, c.suspended = list(c.suspended), ()
        c.stirred = None
        for found in c.all(Condition):
            if found.bears(DEAD) or found.bears(DYING):
                c.drop(found)
