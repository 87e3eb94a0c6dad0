"""Flames on the body, turn by turn: damage, then ignition, then spread (BF-01 to BF-09)."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.core import By, Condition, Every, Harm, Hazard, Hurt, Subject, Treatment, tick
from rules_engine.core.anatomy import NOWHERE, PARTS, PLACES, parts_named
from rules_engine.core.common import IMMERSED
from rules_engine.core.options import Suggest
from rules_engine.core.state import World
from rules_engine.errors import Refusal
from rules_engine.names import listing
from rules_engine.rulesets.bodyfire.body import ARMOUR, NEIGHBOURS, SOAKED, damage_to
from rules_engine.rulesets.bodyfire.damage import add_damage
from rules_engine.rulesets.bodyfire.ruleset import BODYFIRE

MAX_DICE = 5  # BF-02
CERTAIN = 6  # BF-04

Places = Annotated[str, Suggest(tuple(PLACES))]


class BodyFlames(Hazard, frozen=True):
    location: Annotated[Places, "The parts in the flames, such as right foot, hands"] = "chest"
    accelerant: Annotated[Places, "The parts soaked in alcohol or petrol"] = NOWHERE

    ruleset = BODYFIRE
    command = "fire flames"
    title = "flames"
    circumstances = (ARMOUR,)

    def vet(self, world: World) -> None:
        parts_named(self.accelerant)
        if not parts_named(self.location):
            raise Refusal("location: name at least one part. To stop the flames, use /hazard end.")

    def begin(self, c: Subject) -> None:
        soaked = {*parts_named(self.accelerant), *parts_named(c[SOAKED])}
        c.set(SOAKED, ", ".join(part for part in PARTS if part in soaked) or NOWHERE)

    def changed(self, c: Subject, old: Self) -> None:
        if not c.is_party and self.accelerant != old.accelerant:
            c.set(SOAKED, self.accelerant)

    def review(self, c: Subject) -> None:
        if not c.claim(BodyFire) and not c.marked(IMMERSED):
            c.put(BodyFire())

    def figures(self, world: World) -> str:
        soaked = parts_named(self.accelerant)
        fuel = f", with fuel on the {_listed(soaked)}" if soaked else ""
        return f"on the {_listed(parts_named(self.location))}{fuel}"

    def guidance(self) -> Iterator[tuple[str, str]]:
        yield "BF-16", "Copy each turn's damage into your own game, and judge what it does."


class PartFire(Struct, frozen=True, array_like=True, gc=False):
    """How one part stands. Each count is of turns in a row."""

    alight: bool = False
    dice: int = 0
    """The d4s that it took last turn."""
    in_flame: int = 0
    beside_fire: int = 0


class BodyFire(Condition, frozen=True):
    """A body that is in flames or alight."""

    parts: tuple[PartFire, ...] = (PartFire(),) * len(PARTS)

    affliction = "burning"
    of_the_hazard = True
    announced = False

    @property
    def body_map(self) -> dict[str, PartFire]:
        return dict(zip(PARTS, self.parts, strict=True))

    @property
    def alight(self) -> tuple[str, ...]:
        return tuple(name for name, part in self.body_map.items() if part.alight)

    def label(self, c: Subject) -> str:
        return f"{_listed(self.alight)} on fire" if self.alight else "in the flames"

    def detail(self, c: Subject) -> str:
        return ", ".join(f"{harm.part} {harm.dice}d4" for harm in self.body(c) if harm.dice)

    def body(self, c: Subject) -> Iterator[Harm]:
        """With the dice of the coming turn."""
        exposed = exposed_parts(c)
        for name, part in self.body_map.items():
            dice = _counted(part, exposed=name in exposed, beside=False).dice
            if part.alight:
                yield Harm(name, Hurt.BURNING, "on fire", 1, dice)
            elif name in exposed:
                yield Harm(name, Hurt.BURNING, "in the flames", 0, dice)

    def review(self, c: Subject) -> None:
        if c.marked(IMMERSED):
            self.douse(c)
        elif not self.alight and not c.within(BodyFlames):
            c.drop(self)

    def douse(self, c: Subject) -> None:
        """BF-09. Ruling: the water takes any fuel with it."""
        if self.alight:
            c.tell("BF-09", "the fire is out")
        c.set(SOAKED, NOWHERE)
        c.drop(self)

    def clocks(self, c: Subject) -> Iterator[Every]:
        chosen = [flames.interval for flames in c.within(BodyFlames) if flames.interval]
        yield Every(min(chosen, default=BODYFIRE.turn), self.burn)

    @tick("Fire damage")
    def burn(self, c: Subject) -> None:
        for flames in c.within(BodyFlames):
            c.concerns(flames)
        exposed = exposed_parts(c)
        beside = {neighbour for name in self.alight for neighbour in NEIGHBOURS[name]}
        body = {
            name: _counted(part, exposed=name in exposed, beside=name in beside)
            for name, part in self.body_map.items()
        }
        _damage(c, body)
        for name, part in body.items():
            if _catches(c, "BF-04", name, part.in_flame):
                body[name] = PartFire(alight=True, dice=part.dice)
        for name, part in body.items():
            if _catches(c, "BF-05", name, part.beside_fire):
                body[name] = PartFire(alight=True, dice=part.dice)  # BF-06
        now = c.update(self, parts=tuple(body.values()))
        if caught := tuple(name for name in now.alight if name not in self.alight):
            c.tell("BF-04", f"fire takes hold of the {_listed(caught)}", recap="the fire spreads")

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        if self.alight:
            yield DiveIntoWater()
        yield from (PutOutPart(name) for name in self.alight)


def exposed_parts(c: Subject) -> set[str]:
    return {part for flames in c.within(BodyFlames) for part in parts_named(flames.location)}


def _counted(part: PartFire, *, exposed: bool, beside: bool) -> PartFire:
    """A part with this turn counted. A count that has lost its cause returns to zero (BF-08)."""
    dice = min(part.dice + 1, MAX_DICE) if exposed or part.alight else 0
    if part.alight:
        return replace(part, dice=dice)
    return PartFire(
        dice=dice,
        in_flame=min(part.in_flame + 1, CERTAIN) if exposed else 0,
        beside_fire=min(part.beside_fire + 1, CERTAIN) if beside else 0,
    )


def _damage(c: Subject, body: Mapping[str, PartFire]) -> None:
    """BF-02, BF-03, BF-16."""
    taken = {
        name: damage_to(c, name, c.dice("BF-02", f"{part.dice}d4!", f"damage to the {name}"))
        for name, part in body.items()
        if part.dice
    }
    total = sum(taken.values())
    by_part = ", ".join(f"{name} {points}" for name, points in taken.items())
    if total:
        c.tell("BF-16", "burned this turn", f"{total} damage: {by_part}")
    else:
        c.tell("BF-16", "no damage this turn")
    add_damage(c, total)


def _catches(c: Subject, rule: str, name: str, turns: int) -> bool:
    """BF-04, BF-05, BF-07. The GM's modifier is added to the die, so a bonus protects."""
    if not turns:
        return False
    chance = turns * (2 if name in parts_named(c[SOAKED]) else 1)
    chance -= sum(flames.modifier for flames in c.within(BodyFlames))
    return (
        chance >= CERTAIN or c.dice(rule, "1d6", f"{name} catches on {chance} or less,") <= chance
    )


def _listed(parts: tuple[str, ...]) -> str:
    return "whole body" if parts == PARTS else listing(parts)


class DiveIntoWater(Treatment, frozen=True):
    rule = "BF-09"
    title = "dive into water"
    button = "Dive into water"

    def finish(self, c: Subject) -> None:
        for flames in c.within(BodyFlames):
            c.leave(flames)
        if fire := c.find(BodyFire):
            fire.douse(c)


class PutOutPart(Treatment, frozen=True):
    part: str

    rule = "BF-09"
    by = By.GM
    button = "Put out a part"

    @property
    def slot(self) -> str:
        return self.part

    def label(self, c: Subject) -> str:
        return f"put out the {self.part}"

    def finish(self, c: Subject) -> None:
        if fire := c.find(BodyFire):
            c.update(fire, parts=tuple((fire.body_map | {self.part: PartFire()}).values()))
