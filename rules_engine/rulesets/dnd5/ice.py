"""Slippery ice and thin ice (DND-20)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from rules_engine.core import Every, RollTerms, Subject, overridable
from rules_engine.core.options import Temperature, between
from rules_engine.core.state import World
from rules_engine.rulesets.dnd5.rolls import check, roll, save
from rules_engine.rulesets.dnd5.ruleset import DND_2014, SaveHazard
from rules_engine.rulesets.dnd5.sheet import DEX
from rules_engine.rulesets.dnd5.water import Immersion

DC = 10


@overridable
def footing(c: Subject) -> RollTerms:
    return save(c, "DND-20", DEX, DC, against="slipping")


class SlipperyIce(SaveHazard, frozen=True):
    command = "arctic ice"
    title = "slippery ice"
    lasting = False

    def begin(self, c: Subject) -> None:
        if not c.able:
            c.tell("DND-20", "is not on their feet")
        elif roll(c, footing(c)).failed:
            c.tell("DND-20", "falls prone")


class ThinIce(Immersion, frozen=True, kw_only=True):
    """It is tried once. If it breaks, it goes on as the water under it."""

    load: Annotated[int, between(1, 1_000_000), "Pounds on one 10ft square, gear included"]
    temperature: Annotated[Temperature, "Temperature of the water under it, if not 32F"] = 32
    broken: bool = False

    command = "arctic thin"
    title = "thin ice"

    def party_begin(self, party: Subject) -> None:
        limit = party.dice("DND-20", "3d10", "tens of pounds that the ice bears") * 10
        if self.load > limit:
            party.tell("DND-20", f"it bears {limit} lb, and breaks under {self.load:,} lb")
            party.revise(replace(self, broken=True))
        else:
            party.tell("DND-20", f"it bears {limit} lb, and holds under {self.load:,} lb")
            party.after(0, self.expire)

    def bears(self, mark: str) -> bool:
        return self.broken and super().bears(mark)

    def begin(self, c: Subject) -> None:
        if self.broken:
            c.tell("DND-20", "falls through the ice")
            super().begin(c)

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.broken:
            yield from super().clocks(c)

    def idle_options(self, world: World) -> Iterator[tuple[str, str]]:
        yield from super().idle_options(world)
        if self.broken:
            yield "load", "the ice has broken already"

    def name(self, world: World) -> str:
        return "water under the ice" if self.broken else self.title

    def figures(self, world: World) -> str:
        return super().figures(world) if self.broken else ""

    def guidance(self) -> Iterator[tuple[str, str]]:
        if self.broken:
            yield from super().guidance()


@DND_2014.overrides(footing)
def _footing(c: Subject) -> RollTerms:
    return check(c, "DND-20", "Acrobatics", DC)
