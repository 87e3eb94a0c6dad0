"""Exhaustion: one track, with each level's cause (DND-03 to DND-05)."""

from collections.abc import Iterator

from rules_engine.core import Mod, Penalty, Pool, Rule, Subject, die, overridable
from rules_engine.core.condition import Share
from rules_engine.core.losses import Loss, incur, restore
from rules_engine.rulesets.dnd5.rolls import CHECK, SAVE, disadvantage
from rules_engine.rulesets.dnd5.ruleset import DND, DND_2014

FATAL = 6
NO_LEVEL_FROM_REST = "no level from rest"
"""A mark."""
_UNEXPLAINED = "other causes"


class Exhaustion(Loss, frozen=True):
    cause: str

    affliction = "exhaustion"

    @property
    def slot(self) -> str:
        return f"{self.cause}/{self.hazard_id}"

    def label(self, c: Subject) -> str:
        return f"exhaustion from {self.cause}"

    def share(self) -> Share:
        return Share("level", self.points, self.cause)

    def needs(self, c: Subject) -> str:
        rest = f"a long rest with {lack}" if (lack := rest_lacks(c)) else "a long rest"
        return c.blocked(self) or ("a cure" if c.marked(NO_LEVEL_FROM_REST) else rest)


@overridable
def rest_lacks(c: Subject) -> str:
    """What a long rest would need in order to remove a level, and they do not have."""
    return ""


def level(c: Subject) -> int:
    return sum([found.points for found in c.all(Exhaustion)])


def exhaust(c: Subject, levels: int, cause: str) -> None:
    before = level(c)
    if c.alive and (gained := min(levels, FATAL - before)) > 0:
        incur(c, Exhaustion(cause, points=gained))
        c.moved(EXHAUSTION, before, cause)
    if levels > 0 and level(c) >= FATAL:
        die(c, _cause_of_death(c))


def _cause_of_death(c: Subject) -> str:
    """Such as `exhaustion from cold and thirst`. It names only what everyone knows of."""
    known = (found.cause for found in c.all(Exhaustion) if c.alike(found, WEARINESS))
    causes = sorted(dict.fromkeys(known), key=_UNEXPLAINED.__eq__)
    if causes in ([], [_UNEXPLAINED]):
        return "exhaustion"
    return "exhaustion from " + " and ".join(filter(None, (", ".join(causes[:-1]), causes[-1])))


def relieve(c: Subject, levels: int, among: list[Exhaustion], cause: str = "") -> None:
    """Remove levels from these records, in their order."""
    before = level(c)
    restore(c, levels, among)
    c.moved(EXHAUSTION, before, cause)


def _adjust(c: Subject, change: int) -> None:
    """DND-12."""
    if change > 0:
        exhaust(c, change, _UNEXPLAINED)
    else:
        relieve(c, -change, [found for found in c.own(Exhaustion) if not c.blocked(found)])


EXHAUSTION = DND.pool(Pool("exhaustion", level, lambda _: FATAL, _adjust, rising=True))


@overridable
def on_rolls(c: Subject, levels: int, tags: frozenset[str]) -> Iterator[Mod]:
    yield Mod("DND-04", "exhaustion", -2 * levels)


@overridable
def effects(c: Subject, levels: int) -> Iterator[Penalty]:
    yield Penalty("DND-04", "to d20 rolls", -2 * levels)
    yield Penalty("DND-04", "ft of speed", -5 * levels)


class Weariness(Rule, frozen=True):
    def review(self, c: Subject) -> None:
        """Whoever is brought back from dying of it has one level fewer."""
        if level(c) >= FATAL:
            last = c.all(Exhaustion)[-1]
            c.concerns(last)
            relieve(c, 1, [last])

    def modifiers(self, c: Subject, tags: frozenset[str]) -> Iterator[Mod]:
        if levels := level(c):
            yield from on_rolls(c, levels, tags)

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        if levels := level(c):
            yield from effects(c, levels)


WEARINESS = Weariness()
DND.always(WEARINESS)


@DND_2014.overrides(on_rolls)
def _on_rolls(c: Subject, levels: int, tags: frozenset[str]) -> Iterator[Mod]:
    if CHECK in tags or (SAVE in tags and levels >= 3):
        yield disadvantage("DND-05", "exhaustion")


@DND_2014.overrides(effects)
def _effects(c: Subject, levels: int) -> Iterator[Penalty]:
    yield Penalty(
        "DND-05", f"disadvantage on {'checks, attacks and saves' if levels >= 3 else 'checks'}"
    )
    if levels >= 2:
        yield Penalty("DND-05", "speed 0" if levels >= 5 else "half speed")
    if levels >= 4:
        yield Penalty("DND-05", "half maximum HP")
