"""Attributes and skills (CORE-05, CORE-06, CORE-51)."""

from functools import lru_cache

from rules_engine.core import PERMANENT, Condition, Subject, Whole, overridable
from rules_engine.core.events import Lost
from rules_engine.core.subject import steady
from rules_engine.rulesets.gurps.common.ruleset import GURPS

ST = GURPS.score(Whole("ST", "Strength", 10), "GURPS Strength; 10 if left out")
DX = GURPS.score(Whole("DX", "Dexterity", 10), "GURPS Dexterity; 10 if left out")
IQ = GURPS.score(Whole("IQ", "Intelligence", 10), "GURPS Intelligence; 10 if left out")
HT = GURPS.score(Whole("HT", "Health", 10, low=1), "GURPS Health; 10 if left out")
# These follow an attribute until they are set, which the default of -1 stands for.
WILL = GURPS.score(Whole("Will", "Will, if it differs from IQ", -1))
PER = GURPS.score(Whole("Per", "Perception, if it differs from IQ", -1))
MOVE = GURPS.score(Whole("Move", "Basic Move, if it differs from (DX + HT)/4", -1))
MAX_HP = GURPS.score(
    Whole("HP", "Maximum hit points", -1, low=1, high=10_000),
    "GURPS maximum hit points, if not the edition's usual",
)
MAX_FP = GURPS.score(
    Whole("FP", "Maximum fatigue points; 0 for one who never tires", -1),
    "GURPS maximum fatigue points, if not the usual; 0 for one who never tires",
)

ATTRIBUTES = {field.name: field.key for field in (ST, DX, IQ, HT, WILL, PER)}

UNTRAINED = {
    "Swimming": (("ST", -5), ("DX", -4)),
    "Climbing": (("ST", -5), ("DX", -5)),
    "First Aid": (("IQ", -5),),
    "Survival": (("IQ", -5),),
    "Physician": (("IQ", -7),),
}
PHYSICAL_SKILLS = frozenset(
    {
        *("Acrobatics", "Boating", "Climbing", "Driving", "Gunner", "Guns", "Lasso"),
        *("Martial Arts", "Piloting", "Polearm", "Spear", "Staff", "Swimming", "Throwing"),
        "Wrestling",
    }
)
"""Based on DX. Hiking is based on HT, and any other skill counts as based on IQ."""


class Drain(Condition, frozen=True):
    """Points off an attribute, or off maximum HP or FP."""

    score: str
    points: int
    cause: str
    permanent: bool = True

    affliction = "attribute loss"
    alters_scores = True

    @property
    def slot(self) -> str:
        return f"{self.score}/{self.cause}/{self.hazard_id}"

    def label(self, c: Subject) -> str:
        lasting = "permanent " if self.permanent else ""
        return f"{lasting}loss of {self.points} {self.score} from {self.cause}"

    def lost(self, c: Subject) -> Lost:
        return Lost(self.key, f"has back all the {self.score} lost to {self.cause}")

    def bears(self, mark: str) -> bool:
        return self.permanent and mark == PERMANENT


def drain(c: Subject, score: str, points: int, cause: str, *, permanent: bool = True) -> None:
    """Take points off a score, or with a negative number give them back."""
    blank = Drain(score, 0, cause, permanent, hazard_id=c.context.hazard_id)
    current = c.find(Drain, blank.slot) or blank
    pools = [(pool, pool.current(c)) for pool in GURPS.pools.values() if pool.name == score]
    if current.points + points > 0:
        c.update(current, points=current.points + points)
    else:
        c.drop(current)
    for pool, before in pools:
        c.moved(pool, before, cause)


def attribute(c: Subject, name: str) -> int:
    """An attribute as it stands. Wounds never lower it."""
    score: int | None = c.values.get(ATTRIBUTES[name])  # type: ignore[assignment]
    if score is None and name in ("Will", "Per"):
        return attribute(c, "IQ")
    return _drained(c, name, 10 if score is None else score)


def ht(c: Subject) -> int:
    return attribute(c, "HT")


@overridable
def usual_hp(c: Subject) -> int:
    return c[HT]


@overridable
def usual_fp(c: Subject) -> int:
    return c[ST]


@steady
def max_hp(c: Subject) -> int:
    bought = c[MAX_HP]
    return _drained(c, "HP", bought if bought > 0 else usual_hp(c)) or 1


@steady
def max_fp(c: Subject) -> int | None:
    """None for a character who never tires (TRAIT-10)."""
    bought = c[MAX_FP]
    full = bought if bought >= 0 else usual_fp(c)
    return (_drained(c, "FP", full) or 1) if full else None


def basic_move(c: Subject) -> int:
    """Before encumbrance, injury and fatigue."""
    return c[MOVE] if c[MOVE] >= 0 else max((attribute(c, "DX") + ht(c)) // 4, 1)


def _drained(c: Subject, name: str, score: int) -> int:
    for found in c.conditions.values():
        if type(found) is Drain and found.score == name:
            score -= found.points
    return score if score > 0 else 0


def trained(c: Subject, skill: str) -> int | None:
    """A skill on the sheet. Without a specialisation, the best of any that they have."""
    skills = c.sheet.skills
    if not skills or skill in skills or "(" in skill:
        return skills.get(skill)
    return max((level for name, level in skills.items() if general(name) == skill), default=None)


def untrained(c: Subject, skill: str) -> int | None:
    levels = [attribute(c, name) + step for name, step in UNTRAINED.get(general(skill), ())]
    return max(levels) if levels else None


@lru_cache(maxsize=1024)
def general(skill: str) -> str:
    """A skill's name without its specialisation."""
    return skill.partition(" (")[0]


def governing(score: str) -> str:
    """The attribute whose penalties a score suffers."""
    if score in ("ST", "DX", "HT"):
        return score
    if general(score) == "Hiking":
        return "HT"
    return "DX" if general(score) in PHYSICAL_SKILLS else "IQ"


GURPS.scores = lambda c: {name: attribute(c, name) for name in ("ST", "DX", "IQ", "HT")}
