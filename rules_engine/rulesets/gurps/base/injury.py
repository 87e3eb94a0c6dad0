"""Losing hit points, and what follows (CORE-21 to CORE-26, CORE-52, CORE-54).

Every hazard does its harm through `injure`.
"""

from collections.abc import Iterator

from rules_engine.core import (
    DYING,
    HELPLESS,
    UNCONSCIOUS,
    By,
    Condition,
    Every,
    Mod,
    Subject,
    Treatment,
    die,
    tick,
)
from rules_engine.rulesets.gurps.base.crippling import cripple_if_due
from rules_engine.rulesets.gurps.base.rolls import Check
from rules_engine.rulesets.gurps.base.scores import max_hp
from rules_engine.rulesets.gurps.base.system import fourth_edition
from rules_engine.rulesets.gurps.base.traits import HARD_TO_KILL
from rules_engine.rulesets.gurps.base.wounds import hp, open_wound
from rules_engine.units import HOUR, MINUTE

STAY_CONSCIOUS = Check("CORE-21", "Consciousness roll", "HT", tags={"consciousness"}, plain=True)
DEATH_CHECK = Check("CORE-22", "Death check", "HT", tags={"death"}, plain=True)
WAKE = Check("CORE-24", "Roll to wake", "HT", plain=True)
CLING_ON = Check("CORE-54", "Mortal wound roll", "HT", tags={"death"})

MAX_SHOCK = 4
"""In the fourth edition."""

NUMB = "numb"
"""A mark: makes no consciousness rolls."""
NO_WAKING = "no waking"
"""A mark: makes no hourly roll to wake."""


def injure(
    c: Subject, points: int, cause: str, part: str = "", *, slow: bool = False, sudden: bool = True
) -> None:
    """Lose HP, after any DR, with every roll that follows. Whole-body damage goes on the torso.

    Harm that is not `sudden`, such as sunburn, neither shocks nor stuns.
    """
    if points > 0 and c.alive:
        before = hp(c)
        add_wound(c, points, cause, part, slow=slow, sudden=sudden)
        take_stock(c, before, cause)


def add_wound(
    c: Subject, points: int, cause: str, part: str = "", *, slow: bool = False, sudden: bool = True
) -> None:
    """The first half of `injure`, for a rule that must act before `take_stock`."""
    open_wound(c, points, cause, part, slow=slow)
    if part and sudden:
        c.tell("CORE-25", "shock", _shock(c, points), aside=True)
        if points > max_hp(c) / 2:
            c.tell("CORE-26", "a major wound: stunned")
    cripple_if_due(c, part)


def _shock(c: Subject, points: int) -> str:
    """CORE-25. The limit is on a turn's wounds together, so each of them states it."""
    if fourth_edition(c):
        return f"-{min(points, MAX_SHOCK)} to DX and IQ next turn, up to -{MAX_SHOCK} in all"
    return f"-{points} to DX and IQ next turn"


def take_stock(c: Subject, before: int, cause: str) -> None:
    """The death checks and the consciousness roll for a fall in HP from `before`."""
    now, full = hp(c), max_hp(c)
    if now <= -5 * full:  # CORE-23
        return die(c, cause)
    for threshold in range(-full, now - 1, -full if fourth_edition(c) else -5):  # CORE-22, CORE-52
        if threshold < before and c.alive:
            _death_check(c, cause)
    return stay_conscious(c)


def _death_check(c: Subject, cause: str) -> None:
    roll = DEATH_CHECK.roll(c)
    if roll.failed and fourth_edition(c) and roll.margin <= 2:
        c.put(MortalWound())
    elif roll.failed:
        die(c, cause)
    elif roll.total > 4 and roll.margin < c[HARD_TO_KILL]:
        c.put(KnockedOut())
        c.tell("TRAIT-08", "seems dead")


def stay_conscious(c: Subject) -> None:
    """CORE-21, with the penalty of CORE-52."""
    if hp(c) <= 0 and c.conscious and not c.marked(NUMB):
        depth = -hp(c) // max_hp(c) if fourth_edition(c) else 0
        if STAY_CONSCIOUS.roll(c, Mod("CORE-52", "wounds", -depth)).failed:
            c.put(KnockedOut())


class KnockedOut(Condition, frozen=True):
    """CORE-24."""

    affliction = "unconscious"
    marks = frozenset({UNCONSCIOUS})

    def clocks(self, c: Subject) -> Iterator[Every]:
        if hp(c) > -max_hp(c) and not c.marked(NO_WAKING):
            yield Every(HOUR, self.wake)

    def needs(self, c: Subject) -> str:
        return f"HP above {-max_hp(c)} to wake" if hp(c) <= -max_hp(c) else ""

    @tick("Roll to wake", asks=False, quiet=True)
    def wake(self, c: Subject) -> None:
        if WAKE.roll(c).success:
            c.drop(self)


class MortalWound(Condition, frozen=True):
    """CORE-54."""

    affliction = "mortal wound"
    ending = "no longer mortally wounded"
    marks = frozenset({DYING, HELPLESS})

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield Every(30 * MINUTE, self.cling_on)

    def needs(self, c: Subject) -> str:
        return "stabilising, on the GM's word"

    @tick("Mortal wound roll", dire=True)
    def cling_on(self, c: Subject) -> None:
        if CLING_ON.roll(c).failed:
            die(c, "a mortal wound")

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield Stabilise()


class Stabilise(Treatment, frozen=True):
    rule = "CORE-54"
    title = "stabilise the mortal wound"
    by = By.GM
    button = "Stabilise"

    def finish(self, c: Subject) -> None:
        c.drop(c.find(MortalWound))
