"""Losing fatigue points (CORE-15 to CORE-17, CORE-53).

FP is the maximum less what has been lost, recorded by cause, because each cause has its own
terms for giving it back.
"""

from rules_engine.core import UNCONSCIOUS, Condition, Pool, Subject, overridable
from rules_engine.core.condition import Share
from rules_engine.core.losses import Loss, incur, restore
from rules_engine.core.subject import remembered
from rules_engine.rulesets.gurps.common.injury import NO_WAKING, injure
from rules_engine.rulesets.gurps.common.ruleset import GURPS, awaited
from rules_engine.rulesets.gurps.common.scores import max_fp
from rules_engine.rulesets.gurps.common.traits import VERY_FIT

EXERTION = "exertion"


class Fatigue(Loss, frozen=True):
    cause: str

    @property
    def slot(self) -> str:
        return f"{self.cause}/{self.hazard_id}"

    def label(self, c: Subject) -> str:
        return f"fatigue from {self.cause}"

    def detail(self, c: Subject) -> str:
        return f"{self.points} FP"

    def needs(self, c: Subject) -> str:
        return awaited(c, self)

    def share(self) -> Share:
        return Share(FP.name, self.points, self.cause)


class HalfPoint(Condition, frozen=True):
    """What a Very Fit character carries to their next loss (TRAIT-07)."""


class OutOfFatigue(Condition, frozen=True):
    """At FP 0 or less. In 4e they may be conscious, but once out they do not wake (CORE-24)."""

    marks = frozenset({NO_WAKING})

    def review(self, c: Subject) -> None:
        if not spent(c):
            c.drop(self)


class Fainted(OutOfFatigue, frozen=True):
    """Unconscious until FP is 1 again."""

    affliction = "unconscious"
    marks = frozenset({UNCONSCIOUS, NO_WAKING})

    def detail(self, c: Subject) -> str:
        return "no FP left"

    def needs(self, c: Subject) -> str:
        waits = [lost.needs(c) for lost in c.all(Fatigue)]
        return waits[0] if waits and all(waits) else ""


@remembered
def fp(c: Subject) -> int:
    """0 for a character who has no FP score; ask `tires` or `spent` to tell the two apart."""
    return (max_fp(c) or 0) - sum(_by_cause(c).values())


def tires(c: Subject) -> bool:
    return max_fp(c) is not None


def spent(c: Subject) -> bool:
    """Whether an "at FP 0" effect applies (TRAIT-10)."""
    return fp(c) <= 0 and tires(c)


def fatigue(c: Subject, cause: str) -> int:
    """The FP now lost to one cause."""
    return _by_cause(c).get(cause, 0)


@remembered
def _by_cause(c: Subject) -> dict[str, int]:
    lost: dict[str, int] = {}
    for found in c.all(Fatigue):
        lost[found.cause] = lost.get(found.cause, 0) + found.points
    return lost


def at_own_rate(c: Subject, points: int) -> int:
    """TRAIT-07: what a loss to heat, cold, water or hot armour comes to, before any floor."""
    if not c[VERY_FIT] or not points:
        return points
    carried = c.find(HalfPoint)
    points, odd = divmod(points + bool(carried), 2)
    if odd:
        c.put(HalfPoint())
    else:
        c.drop(carried)
    return points


@overridable
def faints_when_spent(c: Subject) -> bool:
    return True


@overridable
def tire(c: Subject, points: int, cause: str, *, faints: bool = False) -> None:
    """CORE-17: lose FP down to 0. `faints` is for a hazard that always knocks out there."""
    if tires(c):
        _lose(c, min(points, fp(c)), cause)
        if fp(c) <= 0 and (faints or (points and faints_when_spent(c))):
            c.put(Fainted())


@overridable
def tire_then_injure(c: Subject, points: int, cause: str) -> None:
    """CORE-16: lose FP down to 3, and the rest as HP."""
    if tires(c):
        lost = max(min(points, fp(c) - 3), 0)
        _lose(c, lost, cause)
        injure(c, points - lost, cause)


def overtire(c: Subject, points: int, cause: str) -> None:
    """CORE-53: lose FP past 0, where each point also costs 1 HP, down to -1 × the maximum."""
    if full := max_fp(c):
        free = max(min(points, fp(c)), 0)
        _lose(c, min(points, fp(c) + full), cause)
        if fp(c) <= -full:
            c.put(Fainted())
        injure(c, points - free, cause)


def _lose(c: Subject, points: int, cause: str) -> None:
    if points > 0:
        before = fp(c)
        incur(c, Fatigue(cause, points=points))
        c.moved(FP, before, cause)
        if spent(c):
            c.put(OutOfFatigue())


def refresh(c: Subject, points: int, cause: str | None = None) -> None:
    """Regain FP, from one cause or any, the oldest first."""
    regain(c, points, [found for found in c.all(Fatigue) if cause in (None, found.cause)])


def regain(c: Subject, points: int, losses: list[Fatigue]) -> None:
    before = fp(c)
    restore(c, points, losses)
    c.moved(FP, before, "rest")


@overridable
def exert(c: Subject, points: int) -> None:
    """Spend FP on an effort."""
    tire(c, points, EXERTION)


def _adjust(c: Subject, change: int) -> None:
    if change < 0:
        tire(c, -change, EXERTION)
    else:
        regain(c, change, c.own(Fatigue))


FP = GURPS.pool(
    Pool(
        "FP",
        fp,
        max_fp,
        _adjust,
        shown=tires,
        spend=exert,
        long_names=("fatigue", "fatigue points"),
        signs=("tiring", "less tired"),
    )
)
