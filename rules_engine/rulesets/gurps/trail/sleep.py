"""Missed sleep (BASIC-18 to BASIC-20). Whoever is resting is taken to be asleep."""

from collections.abc import Iterator

from rules_engine.core import (
    UNCONSCIOUS,
    By,
    Condition,
    Every,
    Penalty,
    Priority,
    Rule,
    Subject,
    Switch,
    Treatment,
    tick,
)
from rules_engine.core.common import ACTIVITY
from rules_engine.journey.way import way_of
from rules_engine.rulesets.gurps.common.fatigue import fatigue, refresh, tires
from rules_engine.rulesets.gurps.common.needs import DOESNT_SLEEP, sleep_period
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS, resting
from rules_engine.rulesets.gurps.common.scores import max_fp
from rules_engine.rulesets.gurps.trail.privation import is_lost_to, wear_down
from rules_engine.units import DAY, HOUR, MINUTE

MISSED_SLEEP = "missed sleep"
TRACK_SLEEP = GURPS.setting(
    Switch("track sleep", "Staying up costs FP, even off a journey. Resting counts as sleep")
)
STAY_AWAKE = Check("BASIC-20", "Roll to stay awake", "Will", ignores={"BASIC-20"})

_PAST = 1
"""The second by which someone stays up past their day. Going to bed on time costs nothing."""


def _is_tracked(c: Subject) -> bool:
    way = way_of(c)
    if c[DOESNT_SLEEP] or not tires(c) or (way and way.speed and way.hours * HOUR == DAY):
        return False
    return way is not None or c[TRACK_SLEEP]


def watch_sleep(c: Subject) -> None:
    """They begin well rested."""
    if not c.find(Sleep) and _is_tracked(c):
        c.put(Sleep())


class SleepWatch(Rule, frozen=True):
    def review(self, c: Subject) -> None:
        if c[TRACK_SLEEP]:
            watch_sleep(c)


class Sleep(Condition, frozen=True):
    """Awake, a timer counts down their day. Asleep, another counts down their sleep period."""

    awake: bool = False
    late: bool = False
    """They have stayed up past their day."""
    rested: bool = True
    """This sleep has lasted a whole period."""
    left: int = 0
    """What the other timer had to go when they last woke or lay down."""

    def review(self, c: Subject) -> None:
        is_tracked = _is_tracked(c)
        if not is_tracked and not fatigue(c, MISSED_SLEEP):
            c.drop(self)
        elif self.awake and resting(c):
            self._lie_down(c)
        elif not self.awake and not resting(c):
            self._get_up(c)
        elif self.awake and not is_tracked:
            c.cancel(self.stay_up)
        elif self.awake and not c.timer(self.stay_up):
            c.after(DAY - sleep_period(c) + _PAST, self.stay_up)
            c.update(self, late=False, left=0)

    def _lie_down(self, c: Subject) -> None:
        day = c.timer(self.stay_up)
        is_same_night = day and self.left and day.span - day.remaining < HOUR
        c.cancel(self.stay_up)
        c.after(max(self.left, MINUTE) if is_same_night else sleep_period(c), self.sleep_through)
        c.update(self, awake=False, left=day.remaining if day else 0)

    def _get_up(self, c: Subject) -> None:
        night, period = c.timer(self.sleep_through), sleep_period(c)
        missed = night.remaining if night else 0
        wait, late = self.left, self.late
        if period - missed >= HOUR:
            day = max(DAY - period - 2 * HOUR * (missed // HOUR), HOUR)
            wait, late = max(day + _PAST, 0 if late else wait), False
        c.cancel(self.sleep_through)
        c.after(max(wait, MINUTE), self.stay_up)
        c.update(self, awake=True, late=late, rested=False, left=missed)

    def blocks(self, c: Subject, loss: Condition) -> str:
        if not is_lost_to(loss, MISSED_SLEEP):
            return ""
        return "more sleep" if self.rested else f"{sleep_period(c) // HOUR} h of sleep"

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not (lost := fatigue(c, MISSED_SLEEP)):
            return
        if self.rested:
            yield Every(HOUR, self.sleep_on)
        elif self.awake and _is_sleepy(c) and _is_tracked(c):
            is_busy = c[ACTIVITY] in ("active", "heavy")
            is_spent = 3 * lost > 2 * (max_fp(c) or 0)
            if is_spent and not is_busy:
                yield Every(30 * MINUTE, self.nod_often)
            elif is_spent or not is_busy:
                yield Every(2 * HOUR, self.nod)

    @tick("Loses 1 FP to missed sleep")
    def stay_up(self, c: Subject) -> None:
        c.after(4 * HOUR - (0 if self.late else _PAST), self.stay_up)
        c.update(self, late=True, left=0)
        c.tell("BASIC-18", "short of sleep")
        wear_down(c, 1, MISSED_SLEEP)

    @tick("A whole night's sleep", priority=Priority.RESCUE, quiet=True)
    def sleep_through(self, c: Subject) -> None:
        c.update(self, late=False, rested=True, left=0)
        c.drop(c.find(Drowsy))
        refresh(c, 1, MISSED_SLEEP)

    @tick("Regains 1 FP", priority=Priority.RESCUE, quiet=True)
    def sleep_on(self, c: Subject) -> None:
        refresh(c, 1, MISSED_SLEEP)

    @tick(STAY_AWAKE.title)
    def nod(self, c: Subject) -> None:
        if STAY_AWAKE.roll(c).success:
            c.put(Drowsy())
        else:
            c.put(FastAsleep(), lasts=sleep_period(c))

    @tick(STAY_AWAKE.title)
    def nod_often(self, c: Subject) -> None:
        self.nod(c)


def _is_sleepy(c: Subject) -> bool:
    return 2 * fatigue(c, MISSED_SLEEP) >= (max_fp(c) or 1)


class Drowsy(Condition, frozen=True):
    affliction = "drowsy"
    ending = "no longer {}"

    def needs(self, c: Subject) -> str:
        return "sleep"

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        yield Penalty("BASIC-20", "DX", -2)
        yield Penalty("BASIC-20", "IQ", -2)

    def review(self, c: Subject) -> None:
        if not _is_sleepy(c):
            c.drop(self)


class FastAsleep(Condition, frozen=True):
    affliction = "asleep"
    ending = "no longer {}"
    marks = frozenset({UNCONSCIOUS})

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield ShakeAwake()


class ShakeAwake(Treatment, frozen=True):
    rule = "BASIC-20"
    title = "shake them awake"
    by = By.GM
    button = "Wake"

    def finish(self, c: Subject) -> None:
        c.drop(c.find(FastAsleep))


GURPS.always(SleepWatch())
