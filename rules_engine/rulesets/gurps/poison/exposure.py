"""Being given a poison or exposed to a disease, once or day after day (TOX-01 to TOX-04)."""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Annotated, Any, Literal, Self

from msgspec.structs import asdict, replace

from rules_engine.core import Every, Hazard, Mod, Subject, tick
from rules_engine.core.options import (
    Called,
    Delay,
    DiceText,
    Duration,
    Modifier,
    Name,
    Suggest,
    between,
)
from rules_engine.core.state import World
from rules_engine.errors import Refusal
from rules_engine.names import fold, listing
from rules_engine.rulesets.gurps.common.ruleset import GurpsHazard
from rules_engine.rulesets.gurps.poison.agents import DISEASES, PRESETS, Agent, Route
from rules_engine.rulesets.gurps.poison.course import Diseased, Poisoned
from rules_engine.units import DAY, HOUR

Contact = Literal[
    "none",
    "same building",
    "close talk",
    "brief touch",
    "shared bedding",
    "raw infected meat",
    "long contact",
    "intimate contact",
]
CONTACT: dict[Contact, int] = {  # TOX-04
    "none": +4,
    "same building": +3,
    "close talk": +2,
    "brief touch": +1,
    "shared bedding": 0,
    "raw infected meat": -1,
    "long contact": -2,
    "intimate contact": -3,
}
_AGENT_FIELDS = attrgetter(*Agent.__struct_fields__)


class AgentHazard(GurpsHazard, frozen=True):
    """Its fields are those of an `Agent`, with the defaults of TOX-01."""

    called: Annotated[
        Name, Called("name"), Suggest(tuple(PRESETS)), "A preset, or any name with your own figures"
    ]
    disease: Annotated[bool, "It is a disease, not a poison"] = False
    route: Annotated[Route, "How it gets into the body"] = "injected"
    delay: Annotated[Delay, "Time before it first acts, such as 30m"] = 0
    resistance: Annotated[Modifier, "Added to the HT roll to resist it, such as -3"] = 0
    resistible: Annotated[bool, "False if it allows no roll"] = True
    damage: Annotated[DiceText, "Damage each time that it acts, such as 1d6+1"] = "1d6"
    period: Annotated[Duration, Called("interval"), "Time between cycles, such as 1h"] = HOUR
    cycles: Annotated[
        int, between(1, 1000), "The most times that it does damage, one interval apart"
    ] = 1
    fever: Annotated[bool, "It brings a fever, which worsens heat rolls"] = False

    @classmethod
    def build(cls, options: Mapping[str, Any]) -> Self:
        return cls(**cls._over_preset(options))

    def amended(self, options: Mapping[str, Any]) -> Self:
        return replace(self, **self._over_preset(options))

    @classmethod
    def _over_preset(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        preset = PRESETS.get(fold(options.get("called", "")))
        return {**asdict(preset), **options, "called": preset.called} if preset else options

    @property
    def agent(self) -> Agent:
        return Agent(*_AGENT_FIELDS(self))

    def name(self, world: World) -> str:
        return self.called

    def figures(self, world: World) -> str:
        return self.agent.figures()

    def guidance(self) -> Iterator[tuple[str, str]]:
        if self.agent == type(self)(self.called).agent:
            yield "TOX-01", f"These figures are the defaults. The presets are {listing(PRESETS)}."

    def illness(self, c: Subject) -> Diseased | None:
        """This disease, if they have it already."""
        for found in c.all(Diseased):
            if fold(found.agent.called) == fold(self.called):
                return found
        return None

    def expose(self, c: Subject, *mods: Mod) -> None:
        """TOX-03."""
        if not self.resistible or self.agent.roll(c, *mods).failed:
            c.put(Diseased(self.agent, modifier=self.modifier))

    def idle_options(self, world: World) -> Iterator[tuple[str, str]]:
        if not self.resistible:
            yield "modifier", "it allows no roll"
        if self.cycles == 1:
            yield "interval", "it acts only once unless you give cycles:"


class Poisoning(AgentHazard, frozen=True):
    command = "poison apply"
    title = "a poison or disease"
    lasting = False

    @tick()
    def begin(self, c: Subject) -> None:
        if not self.agent.reaches(c):
            c.tell("TRAIT-03", "unaffected")
        elif not self.disease:
            c.put(Poisoned(self.agent, modifier=self.modifier))
        elif illness := self.illness(c):
            c.concerns(illness)
            c.tell("TOX-03", f"already has {self.called}")
        else:
            self.expose(c)


class Contagion(AgentHazard, frozen=True):
    """TOX-04."""

    called: Annotated[
        Name, Called("name"), Suggest(DISEASES), "A preset disease, or any name with your figures"
    ]
    disease: bool = True
    route: Annotated[Route, "How it gets into the body"] = "inhaled"
    contact: Annotated[Contact, "Their closest contact with the sick"] = "shared bedding"
    exposure: Annotated[Duration, "Time between rolls to catch it, if not a day"] = DAY

    command = "poison contagion"
    title = "living among the sick"
    ambient = True
    campable = False

    @classmethod
    def _over_preset(cls, options: Mapping[str, Any]) -> Mapping[str, Any]:
        filled = super()._over_preset(options)
        if not filled.get("disease", True):
            raise Refusal(
                f"{filled['called'].capitalize()} is a poison, which is not catching. Use "
                f"/poison apply, or name a disease such as {listing(DISEASES, 'or')}."
            )
        return filled

    def clocks(self, c: Subject) -> Iterator[Every]:
        if self.agent.reaches(c) and not self.illness(c):
            yield Every(self.exposure, self.mingle)

    @tick("Exposure roll")
    def mingle(self, c: Subject) -> None:
        self.expose(c, Mod("TOX-04", f"contact: {self.contact}", CONTACT[self.contact]))

    def displaces(self, other: Hazard) -> bool:
        return isinstance(other, Contagion) and fold(other.called) == fold(self.called)

    def name(self, world: World) -> str:
        return f"outbreak of {self.called}"

    def figures(self, world: World) -> str:
        return f"contact: {self.contact}; {self.agent.figures()}"
