"""Acid: splashed, bathed in or swallowed (BASIC-36)."""

from collections.abc import Iterator
from typing import Annotated

from rules_engine.core import Condition, Every, Penalty, Rolled, Subject, Treatment, tick
from rules_engine.core.events import Lost
from rules_engine.core.options import Duration
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.acid.armour import eat_armour
from rules_engine.rulesets.gurps.acid.eyes import EYES, GLASSES, MEMBRANE
from rules_engine.rulesets.gurps.acid.hazards import Splash, Total
from rules_engine.rulesets.gurps.arctic.glare import EYEWEAR
from rules_engine.rulesets.gurps.basic.ruleset import BASIC
from rules_engine.rulesets.gurps.burns.places import RANDOM, listed, struck
from rules_engine.rulesets.gurps.common.body import dr
from rules_engine.rulesets.gurps.common.clothing import sealed
from rules_engine.rulesets.gurps.common.crippling import Crippled
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.ruleset import GurpsHazard
from rules_engine.rulesets.gurps.common.scores import max_hp
from rules_engine.rulesets.gurps.common.traits import SEALED
from rules_engine.rulesets.gurps.common.wounds import damage
from rules_engine.rulesets.gurps.conditions.infection import FILTH, InfectionRisk
from rules_engine.units import MINUTE, show_duration

RULE = "BASIC-36"
ACID = "acid"
FACE = "head"
SPLASH, IMMERSION, SWALLOWED = "1d6-3", "1d6-1", "3d6"
PER_DR = 5
"""The damage that eats away a point of DR."""

SHUT_EYES = Check(RULE, "Roll to keep it out of the eyes", "HT")
COUNTER = Check(RULE, "Treating swallowed acid", "Physician", "Poisons")


class BasicAcidSplash(Splash, frozen=True):
    total: Total = None

    ruleset = BASIC
    command = "acid splash"

    def begin(self, c: Subject) -> None:
        if c[SEALED]:
            return c.tell("TRAIT-06", "it runs off harmlessly")
        parts = list(struck(c, self.location))
        if EYES in parts and self._reaches_eyes(c):
            return _eat_eyes(c, self.dice)
        if FACE in parts and self._reaches_eyes(c):
            return c.after(0, self.flinch)
        skin = (FACE if part == EYES else part for part in parts)
        return _eat(c, self.dice, min(skin, key=lambda part: dr(c, part, ACID)))

    @tick(SHUT_EYES.title)
    def flinch(self, c: Subject) -> None:
        _eat_face(c, self.dice, SHUT_EYES.roll(c), FACE)

    @property
    def dice(self) -> str:
        return self.total or SPLASH

    def _reaches_eyes(self, c: Subject) -> bool:
        return _has_eyes_to_lose(c) and not c[GLASSES] and c[EYEWEAR] == "none"

    def figures(self, world: World) -> str:
        names = {FACE: "the face", RANDOM: "a random location"}
        places = (names.get(part, f"the {part}") for part in listed(self.location))
        return f"{self.dice} to {' and '.join(places)}"

    def idle_options(self, world: World) -> Iterator[tuple[str, str]]:
        if {FACE, RANDOM}.isdisjoint(listed(self.location)):
            yield "modifier", "only acid on the face calls for a roll"


class BasicAcidBath(GurpsHazard, frozen=True):
    face: Annotated[bool, "Their face goes under too: a roll for the eyes each second"] = False

    ruleset = BASIC
    command = "acid immerse"
    title = "acid"

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield self.every(1, self.dissolve)

    @tick("Burns")
    def dissolve(self, c: Subject) -> None:
        if self.face and _has_eyes_to_lose(c):
            _eat_face(c, IMMERSION, SHUT_EYES.roll(c), "")
        else:
            _eat(c, IMMERSION, "")

    def figures(self, world: World) -> str:
        return IMMERSION + ", over the face" * self.face

    def idle_options(self, world: World) -> Iterator[tuple[str, str]]:
        if not self.face:
            yield "modifier", "only face:True calls for a roll"


def _has_eyes_to_lose(c: Subject) -> bool:
    blinded = c.find(AcidBlinded, EYES)
    return not sealed(c) and not (blinded and blinded.outlook == "permanent")


def _eat(c: Subject, dice: str, part: str) -> None:
    """On one part or all over."""
    rolled = c.dice(RULE, dice)
    _wound(c, rolled, dr(c, part or "torso", ACID), part or "torso")
    if c.alive and (lost := eat_armour(c, rolled // PER_DR, part)):
        c.tell(RULE, "the armour corrodes", f"-{lost} DR")


def _eat_face(c: Subject, dice: str, roll: Rolled, otherwise: str) -> None:
    if roll.success:
        _eat(c, dice, otherwise)
    else:
        c.tell(RULE, "it gets in the eyes")
        _eat_eyes(c, dice, for_good=roll.critical)


def _eat_eyes(c: Subject, dice: str, *, for_good: bool = False) -> None:
    hurt = _wound(c, c.dice(RULE, dice), c[MEMBRANE], EYES)
    if c.alive and (for_good or (hurt and damage(c, part=EYES) > max_hp(c) / 10)):
        c.cancel(c.put(AcidBlinded(EYES, "permanent" if for_good else "")).expire)


def _wound(c: Subject, rolled: int, guard: int, part: str) -> bool:
    """Returns whether any of it got through."""
    stopped = min(guard, rolled)
    if stopped == rolled:
        c.tell(RULE, "unhurt", f"DR stops {stopped}" if stopped else "")
        return False
    if stopped:
        c.tell(RULE, "DR stops some of it", str(stopped))
    injure(c, rolled - stopped, ACID, part)
    if c[FILTH] and c.alive:
        InfectionRisk(ACID, part).begin_on(c)
    return True


class AcidBlinded(Crippled, frozen=True):
    """When the eyes have healed, CORE-32 says whether sight returns."""

    affliction = "blinded"

    def label(self, c: Subject) -> str:
        return super().label(c).replace(f"{EYES} crippled", "blinded")

    def needs(self, c: Subject) -> str:
        return "" if self.outlook else "the eyes to heal"

    def lost(self, c: Subject) -> Lost:
        return Lost(self.key, "can see again")

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        yield Penalty(RULE, "blind")


class AcidDraught(GurpsHazard, frozen=True):
    total: Annotated[Total, "Total damage, if not 3d"] = None
    interval: Annotated[Duration | None, "Time between points of damage, if not 15 min"] = None

    ruleset = BASIC
    command = "acid swallow"
    title = "a drink of acid"
    lasting = False
    rolls = False

    @property
    def period(self) -> int:
        return self.interval or 15 * MINUTE

    def begin(self, c: Subject) -> None:
        if total := c.dice(RULE, self.total or SWALLOWED, "damage in all"):
            c.put(SwallowedAcid(total, self.period, hazard_id=self.hazard_id))

    def figures(self, world: World) -> str:
        return f"{self.total or SWALLOWED} in all"

    def guidance(self) -> Iterator[tuple[str, str]]:
        yield RULE, "A Physician or Poisons roll stops the damage."


class SwallowedAcid(Condition, frozen=True):
    left: int
    """The points that it has yet to do."""
    period: int

    affliction = "swallowed acid"
    ending = "the swallowed acid does no more harm"

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    def detail(self, c: Subject) -> str:
        return f"1 HP every {show_duration(self.period)}, {self.left} to come"

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield Every(self.period, self.eat)

    @tick("Acid eats in")
    def eat(self, c: Subject) -> None:
        injure(c, 1, ACID)
        if self.left > 1:
            c.update(self, left=self.left - 1)
        else:
            c.drop(self)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield TreatSwallowedAcid()


class TreatSwallowedAcid(Treatment, frozen=True):
    rule = RULE
    title = "treat the swallowed acid"
    routine = True
    takes = 5 * MINUTE

    def finish(self, c: Subject) -> None:
        if (doses := c.all(SwallowedAcid)) and COUNTER.roll(c.helper).success:
            for dose in doses:
                c.drop(dose)
