"""Effects A to E, from onset to recovery or death (RAD-19 to RAD-29).

Each letter up to D is the one before it and one more part: burns, then the marrow, then the gut,
which under D never mends. A part is one condition, latent until its onset, so a character's
letter is that of the worst part they carry (RAD-29). E stands alone.
"""

from collections.abc import Iterator
from typing import ClassVar

from rules_engine.core import DYING, Condition, Every, Mod, Penalty, Subject, die, tick
from rules_engine.rulesets.gurps.common.fatigue import Fatigue, fatigue, refresh, tire
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.common.scores import Drain, drain, ht, max_hp
from rules_engine.rulesets.gurps.common.traits import TENDER
from rules_engine.rulesets.gurps.common.wounds import Wound
from rules_engine.rulesets.gurps.radiation.aftermath import on_recovery
from rules_engine.rulesets.gurps.radiation.bands import band
from rules_engine.rulesets.gurps.radiation.settings import called
from rules_engine.units import DAY, HOUR, WEEK

MARROW_ROLL = Check("RAD-22", "Recovery roll", "HT")
GUT_ROLL = Check("RAD-24", "Wasting roll", "HT")
BRAIN_ROLL = Check("RAD-27", "Roll against brain death", "HT", tags={"death"})

SAPPED = "the dose"
"""The cause of the DX, IQ and FP that sickness takes. Renaming the hazard leaves it alone."""
QUEASY = "queasy"
"""A mark: nausea lasts as long as this does."""


class DoseNausea(Condition, frozen=True):
    affliction = "nausea"

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        yield Penalty("RAD-28", "to attribute and skill rolls", -2)
        yield Penalty("RAD-28", "to active defences", -1)

    def expire(self, c: Subject) -> None:
        """`review` ends it, unless something else keeps it going."""

    def review(self, c: Subject) -> None:
        if not c.timer(self.expire) and not c.marked(QUEASY):
            c.drop(self)


def _nauseate(c: Subject, lasts: int = 0) -> None:
    nausea = c.claim(DoseNausea) or c.put(DoseNausea())
    timer = c.timer(nausea.expire)
    if lasts > (timer.remaining if timer else 0):
        c.after(lasts, nausea.expire)


def _sap(c: Subject, dx: int, iq: int, fp: int) -> None:
    drain(c, "DX", dx, SAPPED, permanent=False)
    drain(c, "IQ", iq, SAPPED, permanent=False)
    if fp > 0:
        tire(c, fp, SAPPED)
    else:
        refresh(c, -fp, SAPPED)


def _sap_by_dice(c: Subject, rule: str) -> None:
    _sap(c, *(c.dice(rule, "1d6", f"{score} lost") for score in ("DX", "IQ", "FP")))


class Syndrome(Condition, frozen=True):
    latent: bool = True

    grade: ClassVar[str]
    signs: ClassVar[frozenset[str]] = frozenset()
    """The marks that it bears from its onset."""

    @property
    def letter(self) -> str:
        return self.grade

    def title(self, c: Subject) -> str:
        return self.affliction

    def label(self, c: Subject) -> str:
        return f"latent {self.title(c)}" if self.latent else self.title(c)

    def bears(self, mark: str) -> bool:
        return not self.latent and mark in self.signs

    def incubate(self, c: Subject, delay: int) -> None:
        c.after(delay, c.put(self).onset)

    @tick("Sickness sets in")
    def onset(self, c: Subject) -> None:
        c.update(self, latent=False)
        self.strike(c)

    def strike(self, c: Subject) -> None:
        raise NotImplementedError

    def modifiers(self, c: Subject, tags: frozenset[str]) -> Iterator[Mod]:
        if "disease" in tags and self.bears(QUEASY):  # RAD-24, RAD-26
            yield Mod("RAD-24", self.title(c), -3)


class DoseBurns(Syndrome, frozen=True):
    """A (RAD-19)."""

    affliction = "radiation burns"
    grade = "A"
    signs = frozenset({TENDER})

    def title(self, c: Subject) -> str:
        return f"{called(c.world)} burns"

    def strike(self, c: Subject) -> None:
        c.after(WEEK, self.recover)
        injure(c, c.dice("RAD-19", "1d6"), called(c.world))

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if not self.latent:
            yield Penalty("RAD-19", "lowered pain threshold")

    @tick("Rolls for lasting harm")
    def recover(self, c: Subject) -> None:
        on_recovery(c)
        c.drop(self)


class MarrowSickness(Syndrome, frozen=True):
    """What B adds (RAD-21, RAD-22)."""

    affliction = "hematopoietic syndrome"
    grade = "B"

    def strike(self, c: Subject) -> None:
        if (hours := 40 - ht(c)) > 0:
            _nauseate(c, hours * HOUR)
        _sap_by_dice(c, "RAD-21")

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not self.latent:
            yield Every(DAY, self.rally)

    @tick("Recovery roll", asks=False)
    def rally(self, c: Subject) -> None:
        roll = MARROW_ROLL.roll(c, band(c).mod)
        if roll.success:
            _sap(c, *[-2 if roll.critical else -1] * 3)
        elif roll.critical:
            _sap(c, 1, 1, 1)
            _nauseate(c, DAY)

    def review(self, c: Subject) -> None:
        drained = any(loss.cause == SAPPED for loss in c.all(Drain))
        if not (self.latent or drained or fatigue(c, SAPPED)):
            c.drop(self)

    def blocks(self, c: Subject, loss: Condition) -> str:
        own = isinstance(loss, Fatigue) and loss.cause == SAPPED
        return "the daily recovery rolls" if own else ""

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if not self.latent:
            yield Penalty("RAD-21", "Hemophilia")


class GutSickness(Syndrome, frozen=True):
    """What C adds (RAD-23, RAD-24), and D (RAD-25)."""

    terminal: bool = False
    wasted: int = 0
    """The HP lost this way, counted until the teeth loosen."""

    affliction = "gastrointestinal syndrome"
    signs = frozenset({QUEASY})

    @property
    def letter(self) -> str:
        return "D" if self.terminal else "C"

    def title(self, c: Subject) -> str:
        return f"terminal {called(c.world)} sickness" if self.terminal else self.affliction

    def strike(self, c: Subject) -> None:
        c.tell("RAD-23", "body hair falls out")
        _nauseate(c)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not self.latent:
            yield Every(DAY, self.waste)

    @tick("Wasting roll")
    def waste(self, c: Subject) -> None:
        roll = GUT_ROLL.roll(c, band(c).mod)
        if roll.critical_success:
            if not self.terminal:
                c.drop(self)
            return
        points = c.dice("RAD-24", "1d6") if roll.critical else 1 if roll.success else 2
        if self.wasted <= (limit := max_hp(c) * 2 // 3):
            c.update(self, wasted=min(self.wasted + points, limit + 1))
            if self.wasted + points > limit:
                c.tell("RAD-24", "teeth and nails loosen")
        injure(c, points, called(c.world))

    def blocks(self, c: Subject, loss: Condition) -> str:
        return "the sickness to end" if not self.latent and isinstance(loss, Wound) else ""

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if not self.latent:
            yield Penalty("RAD-24", "against disease", -3)


class BrainSickness(Syndrome, frozen=True):
    """E (RAD-26, RAD-27)."""

    affliction = "cerebrovascular syndrome"
    grade = "E"
    signs = frozenset({DYING, QUEASY, TENDER})

    def strike(self, c: Subject) -> None:
        injure(c, c.dice("RAD-26", "1d6"), called(c.world))
        if c.alive:
            _sap_by_dice(c, "RAD-26")
            _nauseate(c)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not self.latent:
            yield Every(HOUR, self.fade)

    @tick("Roll against brain death")
    def fade(self, c: Subject) -> None:
        roll = BRAIN_ROLL.roll(c, band(c).mod)
        if roll.critical_failure:
            die(c, self.affliction)
        elif not roll.critical:
            points = 1 if roll.success else 2
            injure(c, points, called(c.world))
            if c.alive:
                _sap(c, points, points, points)

    def blocks(self, c: Subject, loss: Condition) -> str:
        own = isinstance(loss, Wound) or (isinstance(loss, Fatigue) and loss.cause == SAPPED)
        return "the sickness to end" if own else ""

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if not self.latent:
            yield Penalty("RAD-26", "Hemophilia")
            yield Penalty("RAD-26", "lowered pain threshold")
            yield Penalty("RAD-26", "against disease", -3)


def _worst(parts: list[Syndrome]) -> str:
    return max((part.letter for part in parts), default="")


def sicken(c: Subject, letter: str) -> None:
    """Start what a result of the effects table adds to what they have (RAD-29)."""
    if letter <= _worst(c.all(Syndrome)):
        if letter <= _worst(c.own(Syndrome)):
            c.tell("RAD-29", "no worse than they already are", recap="")
        for part in c.all(Syndrome):
            if part.letter <= letter:
                c.claim(type(part), part.slot)
        return
    if letter == "E":
        for part in c.all(Syndrome):
            c.drop(part)
        BrainSickness().incubate(c, HOUR)
        return
    if not c.claim(DoseBurns):
        DoseBurns().incubate(c, ht(c) * HOUR)
    if letter >= "B" and not c.claim(MarrowSickness):
        MarrowSickness().incubate(c, ht(c) * HOUR)
    if letter == "C":
        GutSickness().incubate(c, c.dice("RAD-23", "1d6", "half-weeks to onset") * WEEK // 2)
    elif letter == "D" and (gut := c.find(GutSickness)) and not gut.latent:
        c.update(gut, terminal=True)
    elif letter == "D":
        GutSickness(terminal=True).incubate(c, c.dice("RAD-25", "1d6+7", "days to onset") * DAY)
