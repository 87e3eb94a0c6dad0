"""Frostbite, and trench foot, which is graded the same way (COLD-31 to COLD-46, COLD-52).

A part is frozen until it is rewarmed. While it is, the margin that froze it counts against later
rolls and later failures strike it again. Afterwards it stays out of use for some days, and the
record goes when those, its infection roll and its damage are all behind it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.core import (
    PERMANENT,
    Choice,
    Condition,
    Every,
    Harm,
    Hurt,
    Mod,
    Modifiers,
    Penalty,
    Subject,
    Switch,
    Treatment,
    tick,
)
from rules_engine.rulesets.gurps.cold.surroundings import (
    can_warm_up,
    field_conditions,
    warmed_in_camp,
)
from rules_engine.rulesets.gurps.common.crippling import Crippled, cripple_if_due
from rules_engine.rulesets.gurps.common.injury import injure, take_stock
from rules_engine.rulesets.gurps.common.recovery import pain
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.common.scores import ht
from rules_engine.rulesets.gurps.common.wounds import damage, hp, open_wound
from rules_engine.rulesets.gurps.conditions.infection import (
    ANTIBIOTICS,
    DIRT,
    SEPTIC,
    GiveAntibiotics,
)
from rules_engine.units import DAY, HOUR, MINUTE

FROSTBITE = "frostbite"
TRENCH_FOOT = "trench foot"

BEFORE = GURPS.circumstance(Switch("frostbitten before", "-1 to cold rolls"))
MOST_EXPOSED = GURPS.circumstance(
    Choice("most exposed", "Where frostbite strikes", "any", ("any", "head", "feet", "hands"))
)


@dataclass(frozen=True)
class Grade:
    rule: str
    name: str
    margin: int
    """The least margin of failure that causes it."""
    damage: str
    pain: int
    crippled_days: int
    """Less HT."""
    infection: Check | None = None


MODERATE_ROT = Check(
    "COLD-38", "Frostbite infection roll", "HT+2", tags={"disease"}, table=Modifiers(*DIRT)
)
SEVERE_ROT = Check(
    "COLD-39", "Frostbite infection roll", "HT", tags={"disease"}, table=Modifiers(*DIRT)
)
GRADES = (
    Grade("COLD-32", "mild", 1, "0", 0, 20),
    Grade("COLD-33", "moderate", 4, "1d6-4", -2, 30, MODERATE_ROT),
    Grade("COLD-34", "severe", 7, "1d6", -3, 30, SEVERE_ROT),
    Grade("COLD-35", "very severe", 10, "2d6", -3, 30, SEVERE_ROT),
)

# Physician comes first to win a tie, since it does more (COLD-45).
THAW = Check("COLD-44", "Rewarming a part", "Physician", "First Aid", "Survival (Arctic)")
DRY_OUT = Check("COLD-52", "Drying the feet", "Physician", "First Aid")
TEND = Check("COLD-45", "Treating frostbitten tissue", "Physician")
OPERATE = Check("COLD-39", "Treating frostbitten tissue", "Physician", "Surgery")


def strike(c: Subject, margin: int, cause: str = FROSTBITE, part: str = "") -> None:
    """A failed roll: find the place, grade it and do the damage (COLD-36, COLD-37)."""
    frozen = next((found for found in c.all(Frostbite) if found.freezes(cause)), None)
    part = part or (frozen.part if frozen else _location(c))
    level = sum(margin >= grade.margin for grade in GRADES) - 1
    old = _record(c, cause, part) or KINDS[cause](part, cause, grade=-1)
    before = hp(c)
    if points := c.dice(GRADES[level].rule, GRADES[level].damage):
        open_wound(c, points, cause, part)  # COLD-43: no shock
    new = c.update(
        old,
        grade=max(old.grade, level),
        frozen=True,
        margin=old.margin or (0 if frozen else margin),
    )
    if c.timer(new.recover):
        c.cancel(new.recover)
        c.tell("COLD-37", f"the mending of the {_in_words(part)} is undone")
    if GRADES[new.grade].infection and old.grade < 1:
        c.after(ht(c) // 2 * DAY, c.update(new, festering=True).fester)
    if points:
        cripple_if_due(c, part)
        take_stock(c, before, cause)


def _in_words(part: str) -> str:
    return "ears, nose and lips" if part == "head" else part


def _record(c: Subject, cause: str, part: str) -> "Frostbite | None":
    return c.find(KINDS[cause], f"{cause}/{part}")


def _location(c: Subject) -> str:
    if c[MOST_EXPOSED] != "any":
        return c[MOST_EXPOSED]
    return ("head", "feet", "hands")[(c.dice("COLD-36", "1d6", "location") - 1) // 2]


def note_history(c: Subject) -> None:
    """COLD-28: at the start of an exposure, any earlier frostbite counts from then on."""
    if c.find(OnceFrostbitten) or any(f.cause == FROSTBITE for f in c.all(Frostbite)):
        c.set(BEFORE, True)
        c.drop(c.find(OnceFrostbitten))


class OnceFrostbitten(Condition, frozen=True):
    pass


class Frostbite(Condition, frozen=True):
    part: str
    cause: str = FROSTBITE
    grade: int = 0
    """The worst so far, as an index into `GRADES`."""
    frozen: bool = False
    margin: int = 0
    """COLD-31."""
    festering: bool = False
    """Its infection roll is still to come."""
    care: int = 0
    """Added to the infection roll (COLD-45, COLD-46)."""
    tended: bool = False
    """A physician or surgeon has removed the -4 of COLD-39."""

    affliction = FROSTBITE

    @property
    def slot(self) -> str:
        return f"{self.cause}/{self.part}"

    @property
    def name(self) -> str:
        return f"{GRADES[self.grade].name} {self.cause}"

    def freezes(self, cause: str) -> bool:
        return self.frozen and self.cause == cause

    def label(self, c: Subject) -> str:
        return f"{self.name} of the {_in_words(self.part)}"

    def body(self, c: Subject) -> Iterator[Harm]:
        yield Harm(self.part, Hurt.FROZEN, self.name, self.grade / (len(GRADES) - 1))

    def detail(self, c: Subject) -> str:
        return "" if self.frozen else "rewarmed"

    def needs(self, c: Subject) -> str:
        if self.frozen:
            return "" if can_warm_up(c) else "8 h in warm shelter, or rewarming"
        return "healing" if damage(c, self.cause, self.part) else ""

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.frozen and can_warm_up(c):
            yield Every(8 * HOUR, self.thaw)

    @tick("Thaws")
    def thaw(self, c: Subject) -> None:
        """COLD-44."""
        days = max(GRADES[self.grade].crippled_days - ht(c), 3)
        c.after(days * DAY, c.update(self, frozen=False, margin=0).recover)
        outlook = f"sound again in {days} days"
        if damage(c, self.cause, self.part):
            outlook = f"the numbness goes in {days} days, and the damage only with rest"
        c.tell("COLD-44", f"{_in_words(self.part)} rewarmed", outlook, recap="")

    def bears(self, mark: str) -> bool:
        return self.festering and mark == SEPTIC

    def modifiers(self, c: Subject, tags: frozenset[str]) -> Iterator[Mod]:
        if self.cause in tags:
            yield Mod("COLD-31", self.cause, -self.margin)

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        grade, points = GRADES[self.grade], damage(c, self.cause, self.part)
        if not (points or self.frozen or c.timer(self.recover)):
            return
        if self.part == "hands":
            yield Penalty("COLD-40", "DX", -max(points, 2))
        elif self.part == "feet":
            yield Penalty("COLD-41", "DX", -max(points // 2, 1))
            yield Penalty("COLD-41", "Move", -max(points // 2, 1))
        if grade.pain:
            yield from pain(c, self, grade.rule, grade.pain)
        if self.part != "head" and (self.frozen or c.timer(self.recover)):  # COLD-42
            limbs = "arms" if self.part == "hands" else "legs"
            yield Penalty(grade.rule, f"{limbs if self.grade else self.part} crippled")

    def review(self, c: Subject) -> None:
        waiting = self.frozen or self.festering or c.timer(self.recover)
        if not waiting and not damage(c, self.cause, self.part):
            c.drop(self)
            if self.cause == FROSTBITE:
                c.put(OnceFrostbitten())
            if self.grade:
                c.tell(GRADES[self.grade].rule, "scarred" if self.grade > 1 else "slightly scarred")

    @tick("Numbness goes")
    def recover(self, c: Subject) -> None:
        """The end of the wait is what `penalties` looks for."""
        hurt = damage(c, self.cause, self.part)
        state = "no longer numb, but still damaged" if hurt else "sound again"
        c.tell(GRADES[self.grade].rule, f"{_in_words(self.part)} {state}")

    @tick("Frostbite infection roll", dire=True)
    def fester(self, c: Subject) -> None:
        """COLD-38, COLD-39."""
        check = GRADES[self.grade].infection
        c.update(self, festering=False)
        if check is None or check.immune(c) or c[ANTIBIOTICS]:
            return
        severe = check is SEVERE_ROT
        roll = check.roll(
            c,
            Mod("COLD-39", "untreated", -4 * (severe and not self.tended)),
            Mod("COLD-45", "treatment", self.care),
        )
        if roll.failed:
            whole = roll.margin >= 3 if severe else roll.critical
            lost = Amputation(LOSSES[self.part][whole])
            already = c.find(Amputation, lost.slot)
            c.put(Amputation(lost.what, already.count + 1) if already else lost)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if self.frozen:
            yield RewarmPart(self.part, self.cause)
        if self.frozen and warmed_in_camp(c):
            yield RewarmPartGently(self.part, self.cause)
        if self.festering and not self.tended:
            yield TendFrostbite(self.part, self.cause)
        if self.festering and not c[ANTIBIOTICS]:
            yield GiveAntibiotics()


class TrenchFoot(Frostbite, frozen=True):
    affliction = TRENCH_FOOT


KINDS = {FROSTBITE: Frostbite, TRENCH_FOOT: TrenchFoot}
LOSSES = {
    "hands": ("finger", "hand"),
    "feet": ("toe", "foot"),
    "head": ("ear or nose tip", "ear or nose tip"),
}


class Amputation(Condition, frozen=True):
    what: str
    count: int = 1

    affliction = "amputation"
    marks = frozenset({PERMANENT})

    @property
    def slot(self) -> str:
        return self.what

    def label(self, c: Subject) -> str:
        return f"{self.what} lost" + (f" (×{self.count})" if self.count > 1 else "")


class FrostbiteCare(Treatment, frozen=True):
    part: str
    cause: str

    risk = "more damage"

    @property
    def slot(self) -> str:
        return f"{self.cause}/{self.part}"

    def attempt(self, c: Subject, check: Check) -> Frostbite | None:
        """Roll, with COLD-45 and COLD-46. Returns the frostbite if the roll succeeded."""
        if not (bite := _record(c, self.cause, self.part)):
            return None
        roll = check.roll(c.helper, *field_conditions(c))
        skill = roll.terms.basis
        if self.risk and roll.critical_failure and skill in ("First Aid", "Physician"):
            c.update(bite, care=bite.care - 1)
            injure(c, c.dice("COLD-46", "1d6-3"), self.cause, self.part, sudden=False)
        if roll.failed:
            return None
        if skill == "Physician" and not bite.tended:
            bite = c.update(bite, care=bite.care + roll.margin)
            if crippled := c.find(Crippled, self.part):
                c.update(crippled, care=roll.margin)
        return c.update(bite, tended=bite.tended or skill in ("Physician", "Surgery"))


class RewarmPart(FrostbiteCare, frozen=True):
    rule = "COLD-44"
    title = "rewarm a frostbitten part"
    takes = 30 * MINUTE

    def label(self, c: Subject) -> str:
        return (
            f"{'rewarm' if self.cause == FROSTBITE else 'warm and dry'} the {_in_words(self.part)}"
        )

    def alternative(self, c: Subject) -> str:
        return "8 h in warm shelter, as from /camp, does it with no risk."

    def review(self, c: Subject) -> None:
        if not (bite := _record(c, self.cause, self.part)) or not bite.frozen:
            c.drop(self)

    def finish(self, c: Subject) -> None:
        if bite := self.attempt(c, THAW if self.cause == FROSTBITE else DRY_OUT):
            bite.thaw(c)


class RewarmPartGently(RewarmPart, frozen=True):
    """With a camp's leisure it takes twice as long, and COLD-46 does not apply."""

    takes = HOUR
    risk = ""
    routine = True

    def label(self, c: Subject) -> str:
        return f"gently {super().label(c)}"

    def alternative(self, c: Subject) -> str:
        return ""


class TendFrostbite(FrostbiteCare, frozen=True):
    rule = "COLD-39"
    title = "treat frostbitten tissue"

    def label(self, c: Subject) -> str:
        return f"guard the {_in_words(self.part)} against gangrene"

    def finish(self, c: Subject) -> None:
        bite = _record(c, self.cause, self.part)
        if bite and self.attempt(c, OPERATE if bite.grade > 1 else TEND):
            c.tell(self.rule, f"{_in_words(self.part)} tended")
