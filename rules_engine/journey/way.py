"""A journey's plan, which is all that a character's rules know of it."""

import re
from typing import Annotated, Literal, NamedTuple

from rules_engine.core import Backdrop, Condition, Subject
from rules_engine.core.fields import Locale, Quantity
from rules_engine.core.options import Distance, between
from rules_engine.errors import Refusal
from rules_engine.units import (
    DAY,
    HOUR,
    parse_duration,
    parse_miles,
    parse_whole,
    show_duration,
    show_miles,
)

MAX_DAYS = 3650
MAX_MILES = 1e6

Pace = Literal["slow", "normal", "fast"]
TerrainName = Literal[
    "road", "plains", "hills", "desert", "forest", "jungle", "snow", "swamp", "mountains"
]


class Terrain(NamedTuple):
    going: float
    """What it multiplies a walk by."""
    fastest: Pace
    difficult: bool
    forage_dc: int


TERRAINS: dict[TerrainName, Terrain] = {
    "road": Terrain(1, "fast", False, 15),
    "plains": Terrain(1.25, "fast", False, 15),
    "hills": Terrain(1, "normal", False, 15),
    "desert": Terrain(1, "normal", False, 20),
    "forest": Terrain(0.5, "normal", True, 10),
    "jungle": Terrain(0.2, "normal", True, 10),
    "snow": Terrain(0.2, "normal", True, 20),
    "swamp": Terrain(0.2, "slow", True, 10),
    "mountains": Terrain(0.2, "slow", True, 20),
}

OTHER_NAMES: dict[str, TerrainName] = {
    **dict.fromkeys(("trail", "track", "highway"), "road"),
    **dict.fromkeys(("grassland", "steppe", "prairie"), "plains"),
    **dict.fromkeys(("woods", "woodland", "taiga"), "forest"),
    **dict.fromkeys(("arctic", "tundra", "ice", "glacier"), "snow"),
    **dict.fromkeys(("marsh", "bog", "fen"), "swamp"),
}

_A_DAY = re.compile(r" ?(?:/ ?|per |a |each )(?:day|d)$")


def _whole(unit: int, called: str) -> Quantity:
    """A bare count, or a duration that comes to a whole number of them."""

    def parse(text: str, _: Locale) -> int:
        if not any(map(str.isalpha, text)):
            return parse_whole(text)
        count, rest = divmod(parse_duration(text), unit)
        if rest:
            raise Refusal(f'Give a whole number of {called}, not "{text}".')
        return count

    return Quantity(parse, lambda count, _: show_duration(count * unit))


_MILES = Quantity(
    lambda text, at: parse_miles(_A_DAY.sub("", text.strip().lower()), at.units), show_miles
)
Miles = Annotated[float, between(0.1, MAX_MILES), _MILES]
Days = Annotated[int, between(1, MAX_DAYS), _whole(DAY, "days")]
Hours = Annotated[int, between(0, 24), _whole(HOUR, "hours")]
Shelter = Literal["none", "windbreak", "tent", "snow cave", "cold-weather tent", "warm"]

Phase = Literal["march", "halt", "camp", "layover"]
"""A halt is a wait on the road for someone who is trapped. A layover is a whole day in camp."""


class Travelling(Backdrop, frozen=True):
    terrain: Annotated[TerrainName, "The ground that they cross"]
    distance: Annotated[Miles | None, "How far, such as 150mi or 240km"] = None
    days: Annotated[Days | None, "How many days, in place of a distance or as a limit"] = None
    pace: Annotated[Pace, "5E: slow, normal or fast"] = "normal"
    hours: Annotated[Hours, "Hours on the march each day; 8 if left out"] = 8
    speed: Annotated[Miles | None, "How far a day, for mounts, sleds and ships"] = None
    camp: Annotated[Shelter | None, "What they camp in, if not a tent fit for the climate"] = None
    forage: Annotated[bool, "Everyone looks for food on the way"] = False
    caution: Annotated[
        Literal["careful", "push"], "careful camps early for anyone who is worn out; push does not"
    ] = "careful"
    night: Annotated[bool, "March from dusk, and not from dawn"] = False
    altitude: Annotated[Distance | None, "Height above sea level, such as 12000ft"] = None

    phase: Phase = "camp"
    tonight: Shelter | None = None
    """The GM's shelter for this camp alone."""

    title = "the journey"

    @property
    def ground(self) -> Terrain:
        return TERRAINS[self.terrain]

    @property
    def is_camped(self) -> bool:
        return self.phase in ("camp", "layover")

    @property
    def on_foot(self) -> bool:
        """Whether they are walking just now."""
        return self.phase == "march" and self.speed is None


def way_of(c: Subject) -> Travelling | None:
    ways = c.within(Travelling)
    return ways[0] if ways else None


class OnTheWay(Condition, frozen=True):
    """A conclusion that a journey draws about someone. A secret may be what has led to it."""

    def review(self, c: Subject) -> None:
        if not way_of(c):
            c.drop(self)
