"""Poison, disease and radiation (LVL-21 to LVL-30). The climate borrows their course."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from rules_engine.core import Condition, Every, Subject, Treatment, tick
from rules_engine.core.options import Called, Delay, Duration, Name, Suggest, between
from rules_engine.core.state import World
from rules_engine.core.treatment import CureByName
from rules_engine.errors import Refusal
from rules_engine.names import fold, listing
from rules_engine.rulesets.levels.ruleset import LEVELS, LevelsHazard, physique_outcome
from rules_engine.rulesets.levels.track import STANDARD, Band, read, track_of
from rules_engine.rulesets.levels.wounds import counted, hurt, is_full, levels_from
from rules_engine.units import DAY, HOUR, MINUTE, show_duration

Severity = Annotated[
    int, between(1, 9), "Levels of harm each time: 1-5, or up to 9 if supernatural"
]
Onset = Annotated[Delay, "Time until the first damage, such as 10m, or 0"]
Toxicity = Annotated[
    Name,
    Suggest(tuple(band.name for band in read(STANDARD).bands)),
    "The worst wound that it can cause, such as Serious",
]

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "strychnine": {"severity": 5, "onset": 10 * MINUTE, "toxicity": "Mortal"},  # LVL-28
    "common cold": {"severity": 1, "onset": DAY, "toxicity": "Light"},  # LVL-29
    "tranquilliser": {"severity": 3, "onset": MINUTE, "toxicity": "Serious"},  # LVL-30
}
_SPELLINGS = {"cold": "common cold", "tranquilizer": "tranquilliser"}


class Ailment(Condition, frozen=True):
    """One exposure running its course."""

    name: str
    severity: int
    onset: int
    outcome: int
    gap: int
    toxicity: str
    has_struck: bool = False

    affliction = "poison"
    ending = "recovered from {}"

    @property
    def slot(self) -> str:
        return str(self.hazard_id)

    def label(self, c: Subject) -> str:
        return self.name

    def detail(self, c: Subject) -> str:
        repeats = f"every {show_duration(self.gap)}"
        if self.onset and not self.has_struck:
            repeats = f"after {show_duration(self.onset)}, then {repeats}"
        return f"{counted(self.severity)} {repeats}"

    def needs(self, c: Subject) -> str:
        return "a cure, on the GM's word"

    def room(self, c: Subject) -> int:
        """LVL-25."""
        return ceiling(c.world, self.toxicity).high - levels_from(c, self.hazard_id)

    def clocks(self, c: Subject) -> Iterator[Every]:
        """LVL-23, LVL-24, LVL-26. Ruling: a capped schedule does not keep the table in turns."""
        if not self.has_struck:
            yield Every(self.gap, self.strike, first=self.onset)
        elif self.gap >= MINUTE or (self.room(c) > 0 and not is_full(c)):
            yield Every(self.gap, self.strike)

    @tick("Damage")
    def strike(self, c: Subject) -> None:
        c.update(self, has_struck=True)
        hurt(c, min(self.severity, self.room(c)), self.name)

    def treatments(self, c: Subject) -> Iterator[Treatment]:
        yield CureAilment(self.name)


class RadiationAilment(Ailment, frozen=True):
    affliction = "radiation"


def ceiling(world: World, toxicity: str) -> Band:
    """The band that a Toxicity names. One that has since left the track caps nothing."""
    track = track_of(world)
    try:
        return track.band(toxicity)
    except Refusal:
        return track.bands[-1]


class CureAilment(CureByName, frozen=True):
    rule = "LVL-27"

    def finish(self, c: Subject) -> None:
        for ailment in c.all(Ailment):
            if ailment.name == self.name:
                c.drop(ailment)


class Noxious(LevelsHazard, frozen=True, kw_only=True):
    """Anything with a Severity, an Onset Time and a Toxicity (LVL-21)."""

    onset: Onset = HOUR
    toxicity: Toxicity = "Mortal"
    interval: Annotated[Duration | None, "Time between repeats, if not the rule's"] = None

    def vet(self, world: World) -> None:
        track_of(world).band(self.toxicity)

    def afflict(self, c: Subject, kind: type[Ailment], severity: int) -> None:
        outcome = max(physique_outcome(c, "LVL-22", self.name(c.world)), 1)
        gap = self.gap(outcome)
        c.put(kind(self.name(c.world), severity, self.onset, outcome, gap, self.toxicity))

    def gap(self, outcome: int) -> int:
        """LVL-24."""
        return self.interval or (self.onset or LEVELS.turn) * 2 * outcome

    def course(self, world: World, severity: int) -> str:
        onset = show_duration(self.onset) if self.onset else "immediate"
        return f"Severity {severity}, onset {onset}, Toxicity {ceiling(world, self.toxicity).name}"


class LevelsPoison(Noxious, frozen=True):
    substance: Annotated[
        Name, Called("name"), Suggest(tuple(PRESETS)), "A preset, or any name for your own"
    ]
    severity: Severity = 1

    command = "poison apply"
    title = "poison"
    lasting = False

    @classmethod
    def build(cls, options: Mapping[str, Any]) -> Self:
        name = fold(options["substance"])
        return cls(**{**PRESETS.get(_SPELLINGS.get(name, name), {}), **options})

    def name(self, world: World) -> str:
        return self.substance

    def begin(self, c: Subject) -> None:
        self.afflict(c, Ailment, self.severity)

    def figures(self, world: World) -> str:
        return self.course(world, self.severity)

    def guidance(self) -> Iterator[tuple[str, str]]:
        plain = LevelsPoison(self.substance)
        if (self.severity, self.onset) == (plain.severity, plain.onset):
            yield "LVL-21", f"Set your own severity: and onset:, or name {listing(PRESETS, 'or')}."


class LevelsRadiation(Noxious, frozen=True):
    severity: Severity = 1

    command = "radiation dose"
    title = "radiation"
    lasting = False

    def begin(self, c: Subject) -> None:
        self.afflict(c, RadiationAilment, self.severity)

    def figures(self, world: World) -> str:
        return self.course(world, self.severity)
