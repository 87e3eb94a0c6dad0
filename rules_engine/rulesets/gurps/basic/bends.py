"""The bends, by the book (BASIC-30)."""

from collections.abc import Iterator
from typing import Annotated

from rules_engine.core import (
    HELPLESS,
    UNCONSCIOUS,
    By,
    Condition,
    Every,
    Mod,
    Rolled,
    Subject,
    Treatment,
    die,
    tick,
)
from rules_engine.core.options import Delay
from rules_engine.core.state import World
from rules_engine.rulesets.gurps.basic.ruleset import BASIC
from rules_engine.rulesets.gurps.common.injury import injure
from rules_engine.rulesets.gurps.common.rolls import Check
from rules_engine.rulesets.gurps.water.bends import DECOMPRESSION, Surfacing, can_get_bends
from rules_engine.units import HOUR, MINUTE, show_distance, show_duration

SAFE_DEPTH = 33
SHALLOW = 50
NEVER_SAFE = 150

BENDS_ROLL = Check("BASIC-30", "Roll against the bends", "HT", tags={"bends"})
RECOVER = Check("BASIC-30", "Roll to recover from the bends", "HT", tags={"bends"})


class BasicAscent(Surfacing, frozen=True):
    time: Annotated[Delay | None, "How long they were down, such as 30m. Without it: too long"] = (
        None
    )

    ruleset = BASIC
    command = "water bends"

    @property
    def safe_time(self) -> int:
        """How long they may stay, below the depth that is always safe."""
        if self.feet >= NEVER_SAFE:
            return 0
        return (80 if self.feet <= SHALLOW else 22) * MINUTE

    @property
    def is_risky(self) -> bool:
        overstayed = self.time is None or not self.safe_time or self.time > self.safe_time
        return self.feet > SAFE_DEPTH and overstayed

    @tick(BENDS_ROLL.title)
    def begin(self, c: Subject) -> None:
        if not self.is_risky or not can_get_bends(c):
            c.tell("BASIC-30", "comes up safely")
        elif (roll := BENDS_ROLL.roll(c)).failed:
            succumb_to_bends(c, roll)
        elif roll.critical:
            c.tell("BASIC-30", "unharmed")
        elif not c.claim(BasicBends):
            c.put(BasicBends(modifier=self.modifier))

    def figures(self, world: World) -> str:
        depth = show_distance(self.depth, world.units)
        if self.feet <= SAFE_DEPTH:
            return f"{depth}: too shallow for the bends"
        stay = f" for {show_duration(self.time)}" if self.time else ""
        limit = f"up to {show_duration(self.safe_time)}" if self.safe_time else "no time"
        return f"{depth}{stay}, where {limit} is safe"

    def guidance(self) -> Iterator[tuple[str, str]]:
        if self.is_risky:
            yield "BASIC-30", "This is for coming straight up. Decompression stops need no roll."


def succumb_to_bends(c: Subject, roll: Rolled) -> None:
    """What a failed roll against them does."""
    if roll.critical:
        die(c, BasicBends.affliction)
    else:
        c.put(BasicBends(unconscious=True, modifier=c.context.modifier))


class BasicBends(Condition, frozen=True):
    unconscious: bool = False

    affliction = "the bends"
    ending = "recovered from the bends"

    def label(self, c: Subject) -> str:
        return f"{'unconscious' if self.unconscious else 'in agony'} from the bends"

    def detail(self, c: Subject) -> str:
        return "" if self.unconscious else "can do nothing"

    def bears(self, mark: str) -> bool:
        return mark == (UNCONSCIOUS if self.unconscious else HELPLESS)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if not c.find(BasicRecompress):
            yield Every(HOUR, self.recover)

    @tick(RECOVER.title)
    def recover(self, c: Subject) -> None:
        if RECOVER.roll(c).failed:
            if self.unconscious:
                injure(c, c.dice("BASIC-30", "1d6"), DECOMPRESSION)
        elif self.unconscious:
            c.update(self, unconscious=False)
        else:
            c.drop(self)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield BasicRecompress()


class BasicRecompress(Treatment, frozen=True):
    """The GM says whether there is a chamber, as every diver may be past helping the others."""

    rule = "BASIC-30"
    title = "start recompression"
    takes = 5 * MINUTE
    by = By.GM
    button = "Recompress"

    def review(self, c: Subject) -> None:
        if not c.find(BasicBends):
            c.drop(self)

    def finish(self, c: Subject) -> None:
        if RECOVER.roll(c, Mod(self.rule, "recompression", +4)).success:
            c.drop(c.find(BasicBends))
        else:
            self.persist(c)
