"""What happened, as facts. The sentences are made in `bot.render`.

Labels and texts hold no numbers from a sheet; those go in `detail`, which players do not see
for an NPC.
"""

from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct

from rules_engine.core.air import Falling


class Mod(Struct, frozen=True, array_like=True, gc=False):
    """One line of a roll's working."""

    rule: str
    label: str
    value: int


class Penalty(Struct, frozen=True, array_like=True, gc=False):
    """A standing effect: `-2 DX`, or with no amount, words such as `half Move`."""

    rule: str
    what: str
    amount: int = 0


def summed(penalties: Iterable[Penalty]) -> list[Penalty]:
    """One penalty for each thing that is penalised."""
    totals: dict[str, int] = {}
    for penalty in penalties:
        totals[penalty.what] = totals.get(penalty.what, 0) + penalty.amount
    return [Penalty("", what, amount) for what, amount in totals.items()]


class Gravity(IntEnum):
    """How far an affliction overshadows other news."""

    SLIGHT = 0
    UNCONSCIOUS = 1
    DYING = 2
    DEAD = 3


class RollTerms(Struct, frozen=True, array_like=True, gc=False):
    """A roll about to be made, with its working."""

    rule: str
    title: str
    style: str
    """The key of its `RollStyle`."""
    target: int
    basis: str = ""
    score: int = 0
    mods: tuple[Mod, ...] = ()
    pass_or_fail: bool = True
    """If not, only its total matters, and it counts as made."""
    dice: str = ""
    """In place of its style's own, as for advantage."""
    against: str = ""
    """What it is to withstand, if its title does not say: `the cold`."""

    @property
    def bonus(self) -> int:
        return self.score + sum(mod.value for mod in self.mods)


class Fact(Struct, frozen=True, tag=True, array_like=True, gc=False):
    pass


class Rolled(Fact, frozen=True):
    """A roll against a target. It has no faces when a player entered the total."""

    terms: RollTerms
    faces: tuple[int, ...]
    total: int
    success: bool
    margin: int
    critical: bool = False

    @property
    def failed(self) -> bool:
        return not self.success

    @property
    def critical_success(self) -> bool:
        return self.critical and self.success

    @property
    def critical_failure(self) -> bool:
        return self.critical and not self.success


class Thrown(Fact, frozen=True):
    """Dice with no target: damage, a location, a delay."""

    rule: str
    purpose: str
    expression: str
    faces: tuple[int, ...]
    total: int


class Course(Struct, frozen=True, array_like=True, gc=False):
    """Where a pool has been during a digest, as its readers believe, and what moved it."""

    low: float
    high: float
    lowered_by: tuple[str, ...] = ()
    raised_by: tuple[str, ...] = ()


class Changed(Fact, frozen=True):
    """A pool such as HP moved. Players believe it stands `unseen` higher, owing to secrets."""

    pool: str
    before: float
    after: float
    cause: str = ""
    unseen: float = 0
    drift: float = 0
    """How much of `unseen` has come about since `before`."""
    course: Course | None = None


class Gained(Fact, frozen=True):
    """An affliction began, or reached another stage."""

    key: str
    label: str
    detail: str = ""
    penalties: tuple[Penalty, ...] = ()
    gravity: Gravity = Gravity.SLIGHT
    at: int | None = None
    """In a digest, the game time of a grave one."""
    permanent: bool = False


class Lost(Fact, frozen=True):
    """An affliction ended."""

    key: str
    text: str
    """Such as `no longer frightened`."""


class Told(Fact, frozen=True):
    """Anything else that a rule reports. An aside is kept for the log and never posted."""

    rule: str
    text: str
    detail: str = ""
    aside: bool = False
    recap: str | None = None
    """What a digest counts it as, in place of its text. If empty, a digest leaves it out."""
    times: int = 1


class Taken(Fact, frozen=True):
    """Harm for the players to enter wherever they keep their sheets: 7 of `fire damage`."""

    points: int
    what: str


class NextRoll(Fact, frozen=True):
    target: int


class Tally(Fact, frozen=True):
    """Many rolls, counted in a digest."""

    rolls: int
    failed: int


class Verdict(Fact, frozen=True):
    """All that players learn of an NPC's roll."""

    title: str
    success: bool


class Outlook(Fact, frozen=True):
    """A day's weather, in °F and miles per hour."""

    low: int
    high: int
    wind: int
    """Its mean."""
    falling: Falling = ""
    falls_from: int = 0
    """The first hour of the day in which anything falls."""


Vigour = tuple[tuple[str, float], ...]
"""Player characters by name, each with how they stand from 0 to 1."""


class Marched(Fact, frozen=True):
    """A day of a journey."""

    day: int
    miles: float
    to_go: float | None
    """None if the journey is only of so many days."""
    weather: Outlook | None = None
    camped: int | None = None
    """The game time at which they made camp, if that was early."""
    food: float | None = None
    """The days that it will last. None if it is not counted, or not being used."""
    water: float | None = None
    vigour: Vigour = ()
    """As they came into camp."""
    so_far: float = 0
    """The miles since setting out."""


Event = (
    Rolled
    | Thrown
    | Changed
    | Gained
    | Lost
    | Told
    | Taken
    | NextRoll
    | Tally
    | Verdict
    | Outlook
    | Marched
)


def totals_taken(events: Iterable[Event]) -> list[Taken]:
    totals: dict[str, int] = {}
    for event in events:
        if isinstance(event, Taken):
            totals[event.what] = totals.get(event.what, 0) + event.points
    return [Taken(points, what) for what, points in totals.items()]
