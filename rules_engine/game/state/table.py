"""A table, as it is stored."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, TypeVar

from msgspec import Struct, field

from rules_engine import catalogue
from rules_engine.core import Backdrop, By, Hazard, RollTerms, Ruleset, Treatment
from rules_engine.core.calendar import Calendar
from rules_engine.core.fields import Value
from rules_engine.core.state import Sheet, State, World
from rules_engine.core.ticks import elapse
from rules_engine.units import DAY, HOUR, MINUTE, Units

if TYPE_CHECKING:
    AnyHazard = Hazard
else:
    AnyHazard = catalogue.HAZARD_UNION

B = TypeVar("B", bound=Backdrop)

MAX_CHARACTERS = 200
MAX_HAZARDS = 50


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Pace(StrEnum):
    LIVE = "live"
    POST = "post"
    MANUAL = "manual"


class Patience(Struct, frozen=True, forbid_unknown_fields=True):
    """How long the table waits for people, in wall seconds. None is for ever."""

    nudge: int | None
    absent: int | None
    idle: int | None


PATIENCE = {
    Pace.LIVE: Patience(10 * MINUTE, None, 3 * HOUR),
    Pace.POST: Patience(12 * HOUR, DAY, 7 * DAY),
    Pace.MANUAL: Patience(10 * MINUTE, None, None),
}


class Settings(Stored):
    rules: str
    pace: Pace = Pace.LIVE
    patience: Patience = PATIENCE[Pace.LIVE]
    auto_rolls: bool = False
    units: Units = Units.IMPERIAL
    borrowed: dict[str, str] = {}
    """The ruleset for each family that does not use the table's own."""
    values: dict[str, Value] = {}
    """The rules' own settings."""
    gather: int | None = DAY
    """The wall seconds from one post to the next, in play-by-post. None posts as things happen."""

    @property
    def gathers_for(self) -> int | None:
        return self.gather if self.pace is Pace.POST else None


Origin = tuple[int, int]
"""The table at which something that has since moved began, and its number there."""
Seat = tuple[int, int, str]
"""A person, with the number and name of a character of theirs; or with 0 and no name."""


class Character(Stored):
    id: int
    name: str
    player: int = 0
    """A Discord user, or 0 for an NPC."""
    sheet: Sheet = field(default_factory=Sheet)
    state: State = State()
    at: int = 0
    """The game time from which the state's timers are counted."""
    away: bool = False
    unclaimed: bool = False
    """Restored from an export, and minded by a GM until a player claims them."""
    origin: Origin | None = None
    stand_in: bool = False
    """Made by Join, until their player brings a character of their own."""
    helped: tuple[int, int] | None = None
    """The game time of their last deed for another, and whom it was for."""
    harm_before: dict[str, float] | None = None
    """While a scene lasts, the harm that they came into it with."""

    @property
    def is_npc(self) -> bool:
        return not (self.player or self.unclaimed)

    def state_at(self, now: int) -> State:
        return self.state if self.away else elapse(self.state, now - self.at)


class Party(Stored):
    """What the characters share, and the ticks that belong to none of them."""

    state: State = State()
    at: int = 0

    id: ClassVar[int] = 0
    name: ClassVar[str] = ""
    player: ClassVar[int] = 0
    is_npc: ClassVar[bool] = False
    away: ClassVar[bool] = False
    sheet: ClassVar[Sheet] = Sheet()

    def state_at(self, now: int) -> State:
        return elapse(self.state, now - self.at)


Bearer = Character | Party
"""Whatever has a state, and so has ticks."""


class Phase(StrEnum):
    PICKING = "picking"
    """The GM has yet to say who is in it."""
    LIVE = "live"
    ENDED = "ended"
    """Kept while anything that it caused remains, for its channel and its secrecy."""


class Placed(Stored):
    hazard: AnyHazard
    channel: int
    phase: Phase = Phase.LIVE
    secret: bool = False
    everyone: bool = False
    """Covers later arrivals."""
    duration: int | None = None
    origin: Origin | None = None
    of_the_weather: bool = False
    """The table's weather makes it from each hour's air. It has ended while that is mild."""
    ordinal: int = 1
    """What tells it from others of its name, as in `flames 2`."""

    @property
    def number(self) -> int:
        return self.hazard.hazard_id

    @property
    def is_listed(self) -> bool:
        """Whether it is a GM's to name, change and end as a hazard."""
        return not (self.of_the_weather or isinstance(self.hazard, Backdrop))


class Mode(StrEnum):
    RUNNING = "running"
    PAUSED = "paused"
    IDLE = "idle"
    """Paused for want of players with nothing pending. Anything they do restarts it."""


class Clock(Stored):
    mode: Mode = Mode.PAUSED
    speed: float = 1
    anchor: float = 0
    """The wall time at which the game time was the table's `now`."""
    active: float = 0
    """The wall time of the last thing that a person did."""
    posted: float = 0
    """The wall time of the last post that nobody prompted."""
    skew: float = 0
    """What to add to a wall time before showing it, if the host's clock has ever jumped."""
    faulted: bool = False
    """A rule has failed, and the table has been told."""
    gathered: float = 0
    """The wall time at which a daily post was last due."""
    behind: float = 0
    """The game seconds that have run while rolls were gathering, and have yet to be played."""
    quiet_asks: int = 0
    """Asks with ids up to this wait for the daily post."""


class Ask(Stored, array_like=True):
    """A roll that the clock is waiting for."""

    id: int
    character: int
    owner: str
    tick: str
    roller: int
    """The character who rolls: the same one, or their helper."""
    player: int
    hazard_id: int
    terms: RollTerms


class Hold(Stored):
    """A grave tick that waits, with its dice, for the GM."""

    character: int
    owner: str
    tick: str
    hazard_id: int
    faces: tuple[int, ...] = ()
    deadline: bool = False
    released: bool = False


class Reason(StrEnum):
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    DEAD = "dead"
    STRETCH = "stretch"
    """A long advance has done as much as it may at one go."""
    ARRIVED = "arrived"
    OUT_OF_DAYS = "out of days"
    NO_FOOD = "no food"
    NO_WATER = "no water"
    STALLED = "stalled"


class Stop(Stored):
    """Why the clock will not move on until the GM continues."""

    reason: Reason
    character: int = 0
    hazard_id: int = 0
    id: int = 0
    """What tells it from an earlier one for the same reason."""


class Advance(Stored):
    """A move of the clock while it is under way."""

    until: int
    everyone: bool = False
    """The GM has rolled for everyone to the end of it."""
    players: set[int] = set()
    """Those who have done the same for themselves."""
    undo_step: int = 0
    """Presses that carry it on are part of this undo step, while that is the latest."""
    daily: bool = False
    """It is play-by-post's day, which no GM set off."""
    moves: bool = True
    """If not, it only ties a command to the presses that it has called for."""
    fainted: set[int] = set()
    """The characters for whose faint it has stopped. It does that only once for each."""
    journey: bool = False
    """It is some days of a journey, which the GM has set off."""


class Counters(Stored):
    """Counters that undo never turns back."""

    serial: int = 0
    """The source of every id at the table, so that none is used twice."""
    entries: int = 0
    undo_step: int = 0


class Table(Stored):
    id: int
    guild: int
    channel: int
    gms: list[int]
    settings: Settings
    now: int = 0
    clock: Clock = field(default_factory=Clock)
    characters: list[Character] = []
    party: Party = field(default_factory=Party)
    hazards: list[Placed] = []
    revealed: set[int] = set()
    asks: list[Ask] = []
    holds: list[Hold] = []
    stops: list[Stop] = []
    advance: Advance | None = None
    prompt_id: int = 0
    """Named by Continue and Next turn buttons, and renewed when those go stale."""
    auto: set[int] = set()
    """Players who have chosen to be rolled for."""
    absent: set[int] = set()
    """Players who are rolled for until they next act."""
    using: dict[int, int] = {}
    """The character that each player with several has chosen."""
    counters: Counters = field(default_factory=Counters)
    turns: bool = False
    """A scene is being played by turns, whether or not a quick timer is live just now."""
    no_dms: set[int] = set()
    """The GMs who have not asked for direct messages, or have turned them off."""
    calendar: Calendar = Calendar()

    def new_id(self) -> int:
        self.counters.serial += 1
        return self.counters.serial

    def scratch(self) -> "Table":
        """A copy to try things on. States never change, so it shares them."""
        return deepcopy(self, {id(found.state): found.state for found in self.bearers()})

    def character(self, number: int) -> Character | None:
        return next((found for found in self.characters if found.id == number), None)

    def placed(self, number: int) -> Placed | None:
        return next((found for found in self.hazards if found.number == number), None)

    def running(self) -> list[Placed]:
        """The live hazards, with the backdrops and whatever the weather has started."""
        return [placed for placed in self.hazards if placed.phase is Phase.LIVE]

    def live(self) -> list[Placed]:
        return [placed for placed in self.running() if placed.is_listed]

    def backdrop(self, kind: type[B]) -> B | None:
        hazards = (placed.hazard for placed in self.running())
        return next((hazard for hazard in hazards if isinstance(hazard, kind)), None)

    def known(self) -> list[Placed]:
        """The live hazards that players know of."""
        return [placed for placed in self.live() if not placed.secret]

    def is_secret(self, number: int) -> bool:
        return any(placed.secret and placed.number == number for placed in self.hazards)

    def inside(self, placed: Placed) -> list[Character]:
        return [found for found in self.characters if placed.number in found.state.exposed]

    def touched_by(self, placed: Placed) -> list[Character]:
        """Those who are in a hazard, or carry something that it caused."""
        return [
            found
            for found in self.characters
            if placed.number
            in (*found.state.exposed, *(c.hazard_id for c in found.state.conditions))
        ]

    def rollers(self, asks: list[Ask]) -> list[Character]:
        numbers = {ask.roller for ask in asks}
        return [found for found in self.characters if found.id in numbers]

    def asks_for_rolls(self, player: int) -> bool:
        """Whether a player is asked for their rolls, rather than rolled for."""
        if not player or self.settings.auto_rolls or player in self.auto or player in self.absent:
            return False
        return not (self.advance and (self.advance.everyone or player in self.advance.players))

    def calls(self) -> list[Ask]:
        """The asks that a reminder should show: all of them, unless they are gathering."""
        quiet = self.clock.quiet_asks if self.settings.gathers_for and not self.advance else 0
        return self.asks if any(ask.id > quiet for ask in self.asks) else []

    @property
    def in_daily_advance(self) -> bool:
        return bool(self.advance and self.advance.daily)

    @property
    def in_one_post(self) -> bool:
        """Whether the advance takes one press from each player, on a post that becomes its news."""
        return bool(self.advance and (self.advance.daily or self.advance.journey))

    def deeds(self, of: Iterable[Character] | None = None) -> list[tuple[Character, Treatment]]:
        """Each treatment that some character is giving, with its patient."""
        return [
            (patient, found)
            for patient in (self.characters if of is None else of)
            for found in patient.state.conditions
            if isinstance(found, Treatment) and found.by is not By.GM
        ]

    def on_call(self) -> list[int]:
        """The players who owe a roll, and those whose roll may be queued behind one of theirs.

        A character's ticks run one at a time, so a victim and a rescuer are asked in turn. Calling
        both at the start keeps the instant to one message.
        """
        if self.in_one_post:
            return list(
                dict.fromkeys(c.player for c in self.here() if self.asks_for_rolls(c.player))
            )
        queued = []
        for patient in filter(None, (self.character(ask.character) for ask in self.asks)):
            state = patient.state_at(self.now)
            due = {t.owner for t in state.timers if not t.remaining and not t.is_deadline}
            rules = [*state.conditions, *(placed.hazard for placed in self.hazards)]
            waiting = [
                rule for rule in rules if rule.key in due and not self.is_secret(rule.hazard_id)
            ]
            if len(waiting) > 1:
                helpers = (self.character(r.helper) for r in waiting if isinstance(r, Treatment))
                queued += [found.player for found in (patient, *helpers) if found]
        asked = [ask.player for ask in self.asks]
        return list(dict.fromkeys(asked + [p for p in queued if p and p not in self.auto]))

    def halts(self) -> list[Stop | Hold]:
        """Everything that waits for the GM to continue."""
        return [*self.stops, *self.holds]

    def known_halts(self) -> list[Stop | Hold]:
        """Those whose cause the players may know."""
        return [halt for halt in self.halts() if not self.is_secret(halt.hazard_id)]

    def advance_left(self) -> int:
        """The seconds that an advance has yet to go, or 0."""
        return self.advance.until - self.now if self.advance else 0

    def here(self) -> list[Character]:
        """The characters who are not away."""
        return [found for found in self.characters if not found.away]

    def present(self) -> list[Bearer]:
        """Everyone whose timers are running, and the party."""
        return [*self.here(), self.party]

    def bearers(self) -> list[Bearer]:
        return [self.party, *self.characters]

    def people(self) -> set[int]:
        return {*self.gms, *(found.player for found in self.characters if found.player)}

    def seats(self) -> set[Seat]:
        """Everything here that is tied to a person."""
        played = (found for found in self.characters if found.player and not found.unclaimed)
        bare = {(user, 0, "") for user in (*self.gms, *self.auto)}
        return bare | {(found.player, found.id, found.name) for found in played}

    @property
    def ruleset(self) -> Ruleset:
        """Its own, with all that it borrows."""
        return catalogue.blend(self.settings.rules, *self.settings.borrowed.values())

    @property
    def own_ruleset(self) -> Ruleset:
        return catalogue.RULESETS[self.settings.rules]

    def rulesets(self) -> list[Ruleset]:
        """Its own, then those it borrows."""
        names = dict.fromkeys((self.settings.rules, *self.settings.borrowed.values()))
        return [catalogue.RULESETS[name] for name in names]

    def ruleset_for(self, command: str) -> Ruleset:
        """Borrowing a family leaves the table any of its own hazards that the lender lacks."""
        own, name = self.own_ruleset, self.settings.borrowed.get(catalogue.family(command))
        lender = catalogue.RULESETS[name] if name else own
        having = (r for r in (lender, own) if catalogue.hazards_for(command, r.lineage))
        return next(having, lender)

    def world(self) -> World:
        settings = self.settings
        return World(
            self.ruleset,
            settings.units,
            settings.values,
            catalogue.STANDING,
            {placed.hazard.hazard_id: placed.hazard for placed in self.hazards},
            self.party.state_at,
            frozenset([placed.number for placed in self.hazards if placed.secret]),
            dict(self._lenders()) if settings.borrowed else {},
            self.calendar,
        )

    def _lenders(self) -> Iterator[tuple[int, Ruleset]]:
        settings = self.settings
        for placed in self.hazards:
            name = settings.borrowed.get(catalogue.family(placed.hazard.command))
            if name and placed.hazard.ruleset in catalogue.RULESETS[name].lineage:
                yield (
                    placed.number,
                    catalogue.blend(name, settings.rules, *settings.borrowed.values()),
                )
