"""At 0 HP: death saves and being stabilised (DND-08, DND-09)."""

from collections.abc import Iterator

from rules_engine.core import (
    DYING,
    UNCONSCIOUS,
    By,
    Condition,
    Every,
    Rule,
    Subject,
    Treatment,
    die,
    tick,
)
from rules_engine.core.losses import restore
from rules_engine.rulesets.dnd5 import rolls
from rules_engine.rulesets.dnd5.hit_points import MAX_HP, Damage, damage_taken, has_hp, heal, hp
from rules_engine.rulesets.dnd5.ruleset import DND, TURN
from rules_engine.rulesets.dnd5.sheet import check_bonus
from rules_engine.units import HOUR

NO_STABILISING = "no stabilising"
"""A mark: cannot become stable."""
_ENOUGH = 3


class Down(Condition, frozen=True):
    fatal: bool = False
    """They have died of it, so it is over if they are brought back."""

    affliction = "unconscious"
    marks = frozenset({UNCONSCIOUS})

    def detail(self, c: Subject) -> str:
        return "0 HP"

    def review(self, c: Subject) -> None:
        if hp(c) or not has_hp(c) or self.fatal:
            c.drop(c.find(Dying))
            c.drop(self)
        elif not self._is_waiting(c) and not all(map(c.blocked, c.all(Damage))):
            c.after(0, self.steady)

    def _is_waiting(self, c: Subject) -> bool:
        return bool(c.find(Dying) or c.timer(self.come_round) or c.timer(self.steady))

    @tick("Stable")
    def steady(self, c: Subject) -> None:
        c.after(c.dice("DND-09", "1d4", "hours until 1 HP") * HOUR, self.come_round)

    @tick("Regains 1 HP")
    def come_round(self, c: Subject) -> None:
        _regain_one(c)


class Dying(Condition, frozen=True):
    successes: int = 0
    failures: int = 0

    affliction = "dying"
    ending = "no longer {}"
    marks = frozenset({DYING})

    def detail(self, c: Subject) -> str:
        return f"death saves: {self.successes} made, {self.failures} failed"

    def needs(self, c: Subject) -> str:
        held = filter(None, map(c.blocked, c.all(Damage))) if c.marked(NO_STABILISING) else ()
        return next(iter(held), "stabilising or healing")

    def review(self, c: Subject) -> None:
        if not c.find(Down):
            c.drop(self)

    def clocks(self, c: Subject) -> Iterator[Every]:
        yield Every(TURN, self.death_save)

    @tick("Death save", dire=True)
    def death_save(self, c: Subject) -> None:
        roll = c.roll(rolls.STYLE, rolls.terms(c, "DND-08", "Death save", 10, 0, {rolls.SAVE}))
        face = rolls.natural(roll)
        if face == 20:
            _regain_one(c)
        if hp(c):
            return
        if face == 1:
            c.tell("DND-08", "a natural 1 is two failures")
            self.slip(c, 2)
        elif roll.success or face == 20:
            self._rally(c)
        else:
            self.slip(c, 1)
        if c.alive and (still := c.find(Dying)):
            c.tell("DND-08", still.detail(c))

    def _rally(self, c: Subject) -> None:
        if c.update(self, successes=min(self.successes + 1, _ENOUGH)).successes == _ENOUGH:
            stabilise(c)

    def slip(self, c: Subject, failures: int) -> None:
        if c.update(self, failures=min(self.failures + failures, _ENOUGH)).failures == _ENOUGH:
            if down := c.find(Down):
                c.update(down, fatal=True)
            die(c, "failed death saves")

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if not c.marked(NO_STABILISING):
            yield Stabilise()
            yield UseHealersKit()


class OnTheirFeet(Rule, frozen=True):
    """Only a blow drops anyone. A new maximum, or being woken or revived, leaves at least 1 HP."""

    def review(self, c: Subject) -> None:
        least = 0 if c.find(Down) else 1
        if has_hp(c) and (excess := damage_taken(c) + least - c[MAX_HP]) > 0:
            restore(c, excess, sorted(c.all(Damage), key=c.own(Damage).__contains__))
            c.moved(DND.pools[MAX_HP.key], 0)


DND.always(OnTheirFeet())


def _regain_one(c: Subject) -> None:
    heal(c, 1, list(dict.fromkeys((*c.own(Damage), *c.all(Damage)))))


def collapse(c: Subject) -> Dying:
    """They are at 0 HP, and no longer stable if they were."""
    down = c.claim(Down) or c.put(Down())
    c.cancel(down.steady)
    c.cancel(down.come_round)
    return c.claim(Dying) or c.put(Dying())


def stabilise(c: Subject) -> None:
    if (down := c.find(Down)) and c.find(Dying) and not c.marked(NO_STABILISING):
        c.drop(c.find(Dying))
        c.tell("DND-09", "stable")
        down.steady(c)


class Stabilise(Treatment, frozen=True):
    rule = "DND-09"
    title = "stabilise with Medicine"
    routine = True
    vital = True
    takes_a_turn = True
    by = By.OTHER
    button = "Stabilise"

    def finish(self, c: Subject) -> None:
        bonus = check_bonus(c.helper, "Medicine")
        terms = rolls.terms(c.helper, self.rule, "Medicine check", 10, bonus, {rolls.CHECK})
        if rolls.roll(c.helper, terms).success:
            stabilise(c)


class UseHealersKit(Stabilise, frozen=True):
    title = "stabilise with a healer's kit"
    routine = False

    def finish(self, c: Subject) -> None:
        stabilise(c)
