"""A poison at work, and the poisoned condition (DND-29 to DND-31)."""

from collections.abc import Iterator

from rules_engine.core import (
    HELPLESS,
    UNCONSCIOUS,
    By,
    Condition,
    Every,
    Mod,
    Penalty,
    Subject,
    Treatment,
    tick,
)
from rules_engine.core.events import Lost
from rules_engine.rulesets.dnd5.damage import Slumber, hurt, is_immune
from rules_engine.rulesets.dnd5.dying import Down, Dying
from rules_engine.rulesets.dnd5.hit_points import Damage
from rules_engine.rulesets.dnd5.poison.ailment import Ailment
from rules_engine.rulesets.dnd5.poison.presets import Poison
from rules_engine.rulesets.dnd5.rolls import CHECK, disadvantage
from rules_engine.units import HOUR

AGAINST_POISON = "against poison"
"""A tag on a save."""
_UTTERLY = 100


class InTheBody(Ailment, frozen=True):
    poison: Poison

    affliction = "poison"

    @property
    def called(self) -> str:
        return self.poison.name

    @property
    def has_saves_to_come(self) -> bool:
        return self.poison.repeat is not None

    def label(self, c: Subject) -> str:
        return self.called

    def review(self, c: Subject) -> None:
        if is_immune(c, "poison"):
            c.drop(self)


class Dose(InTheBody, frozen=True):
    """One that has yet to act."""

    lasting = False

    @property
    def has_saves_to_come(self) -> bool:
        return bool(self.poison.dc)

    def label(self, c: Subject) -> str:
        return f"a dose of {self.called}"

    def detail(self, c: Subject) -> str:
        return "acts at midnight" if self.poison.at_midnight else "yet to act"

    def lost(self, c: Subject) -> Lost:
        return Lost(self.key, f"the dose of {self.called} is spent")

    @tick("Constitution save")
    def act(self, c: Subject) -> None:
        poison = self.poison
        saved = self.resist(c, poison.rule, poison.dc, AGAINST_POISON) if poison.dc else None
        failed_by = poison.dc - saved.total if saved else _UTTERLY
        earlier = next((each for each in c.own(Course) if each.called == self.called), None)
        if earlier:
            c.concerns(earlier)
        if poison.damage and (failed_by > 0 or poison.half):
            points = c.dice(poison.rule, poison.damage, "poison damage")
            hurt(c, points if failed_by > 0 else points // 2, "poison")
        if failed_by > 0 and c.alive and (poison.poisons or poison.repeat):
            self._take_hold(c, earlier.hazard_id if earlier else c.context.hazard_id, failed_by)

    def _take_hold(self, c: Subject, source: int, failed_by: int) -> None:
        """A second dose of the same poison renews the first."""
        poison, lasts = self.poison, self.poison.lasts
        kind = Poisoned if poison.poisons else Course
        course = kind(poison, edges=self.edges, modifier=self.modifier, hazard_id=source)
        if poison.lasts_hours and not lasts:
            lasts = c.dice(poison.rule, poison.lasts_hours, "hours poisoned") * HOUR
        if lasts:
            c.prolong(course, lasts)
        else:
            c.put(course)
        if poison.sleep and failed_by >= poison.sleep.margin:
            c.put(Drugged(poison.sleep.shakeable, hazard_id=source))


class Course(InTheBody, frozen=True):
    """What follows a failed save."""

    successes: int = 0

    def detail(self, c: Subject) -> str:
        repeat = self.poison.repeat
        return f"saves made: {self.successes} of {repeat.successes}" if repeat else ""

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.poison.repeat:
            yield Every(self.poison.repeat.interval, self.fight)

    @tick("Constitution save")
    def fight(self, c: Subject) -> None:
        poison = self.poison
        if not (repeat := poison.repeat):
            return
        if self.resist(c, poison.rule, poison.dc, AGAINST_POISON).failed:
            if repeat.damage:
                hurt(c, c.dice(poison.rule, repeat.damage, "poison damage"), "poison")
        elif self.successes + 1 >= repeat.successes:
            c.drop(self)
        else:
            c.tell(poison.rule, self.called, c.update(self, successes=self.successes + 1).detail(c))

    def review(self, c: Subject) -> None:
        """Someone stable whose 1 HP it has withheld goes on waiting for it (DND-09)."""
        down = self.poison.stops_healing and not c.find(Dying) and c.find(Down)
        if down and not c.timer(down.come_round):
            c.after(HOUR, down.come_round)
        super().review(c)

    def blocks(self, c: Subject, loss: Condition) -> str:
        is_its = isinstance(loss, Damage) and (loss.kind, loss.hazard_id) == (
            "poison",
            self.hazard_id,
        )
        return f"the end of the {self.called}" if is_its and self.poison.stops_healing else ""


class Poisoned(Course, frozen=True):
    affliction = "poisoned"
    ending = "no longer {}"

    def label(self, c: Subject) -> str:
        return f"poisoned by {self.called}"

    def bears(self, mark: str) -> bool:
        return mark == HELPLESS and self.poison.effect in ("incapacitated", "paralysed")

    def modifiers(self, c: Subject, tags: frozenset[str]) -> Iterator[Mod]:
        if CHECK in tags and c.all(Poisoned)[0].key == self.key:
            yield disadvantage("DND-30", "poisoned")

    def penalties(self, c: Subject) -> Iterator[Penalty]:
        yield Penalty("DND-30", "disadvantage on attacks and checks")
        if self.poison.effect:
            yield Penalty("DND-30", self.poison.effect)


class Drugged(Slumber, frozen=True):
    shakeable: bool

    affliction = "unconscious"
    marks = frozenset({UNCONSCIOUS})

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    def detail(self, c: Subject) -> str:
        return f"until hurt{' or shaken' * self.shakeable}"

    def review(self, c: Subject) -> None:
        if not c.find(Poisoned, self.slot):
            c.drop(self)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if self.shakeable:
            yield ShakeAwake()


class ShakeAwake(Treatment, frozen=True):
    rule = "DND-30"
    title = "shake awake"
    routine = True
    by = By.OTHER
    button = "Shake awake"

    def finish(self, c: Subject) -> None:
        for sleep in c.all(Drugged):
            if sleep.shakeable:
                c.drop(sleep)
