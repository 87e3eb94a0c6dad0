"""A copy of some characters and their surroundings, stepped from one tick to the next.

The less that a situation holds, the more futures it stands for. So a character is played alone and
with no clock, until a rule is found to read the party or the time of day.
"""

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.core import (
    DEAD,
    DYING,
    PERMANENT,
    UNCONSCIOUS,
    Condition,
    Hazard,
    Subject,
    Treatment,
)
from rules_engine.core.context import Context
from rules_engine.core.events import Event
from rules_engine.core.pool import Pool
from rules_engine.core.state import State
from rules_engine.core.ticks import NoDice, fire
from rules_engine.dice import Dice
from rules_engine.game.state.table import Bearer, Character, Phase, Table
from rules_engine.game.ticking.stage import Stage

NEVER = 10**12
"""The wait of a timer that cannot come due within the forecast."""
_LATEST = 10**6
"""The start order of a timer that has just been set."""


# A fate is the sum of what has befallen a character so far. None of it is taken back.
DOWN = 1
"""Has been unconscious, or is dead."""
MAIMED = 2
KILLED = 4
SINKING = 8
"""Has been dying."""
FATE_BITS = 4
"""Several characters' fates are kept in one number, each this many bits above the last."""


class NeedsParty(Exception):
    pass


class NeedsClock(Exception):
    pass


class Situation(Struct, frozen=True, cache_hash=True):
    """All that the future depends on, at the moment that a tick comes due."""

    fate: int
    states: tuple[State, ...] = ()
    """Each character's, and last the party's."""
    hazards: tuple[Hazard, ...] = ()
    now: int = 0


Step = tuple[int, Situation]
"""A situation, after a wait in seconds."""


class _Unreported(Subject):
    """Nobody reads a forecast's events, so no time is spent on them."""

    __slots__ = ()

    def record(self, event: Event, about: object = None) -> None:
        pass

    def moved(self, pool: Pool, before: float, cause: str = "") -> None:
        pass

    def announce(self, old: Condition | None, new: Condition) -> None:
        pass


class _Alone(_Unreported):
    __slots__ = ()

    @property
    def party(self) -> Subject:
        raise NeedsParty


class _Timeless(_Alone):
    __slots__ = ()

    @property
    def time_of_day(self) -> int:
        raise NeedsClock


class _SteeredStage(Stage):
    kind: type[Subject]
    context = Context(NoDice())

    def subject(self, character: Bearer, context: Context) -> Subject:
        return self.kind(
            character.sheet,
            character.state,
            self.world,
            context,
            not character.id,
            None,
            character.is_npc,
        )

    def new_context(self, dice: Dice, hazard_id: int = 0) -> Context:
        order = _LATEST + len(self.touched)
        return replace(
            self.context, now=self.table.now, order=order, hazard_id=hazard_id, company=self.company
        )

    def _stop_for_collapse(
        self, character: Bearer, state: State, hazard_id: int, *, ruled: bool
    ) -> None:
        """A forecast's clock stops for nobody."""


class Sandbox:
    def __init__(
        self, table: Table, characters: list[Character], horizon: int, *, timed: bool, whole: bool
    ) -> None:
        """
        Args:
            timed: Whether to keep the clock.
            whole: Whether these are the whole party, whose rules may then share things.
        """
        self.horizon, self._timed = horizon, timed
        self.characters = [
            Character(number, "", int(not found.is_npc), found.sheet, found.state_at(table.now))
            for number, found in enumerate(characters, 1)
        ]
        copy = Table(0, 0, 0, [], table.settings, characters=self.characters)
        copy.party.state = table.party.state_at(table.now)
        # Secrecy changes who is told, and nothing else.
        copy.hazards = [replace(placed, secret=False) for placed in table.hazards]
        copy.calendar = table.calendar
        self._bearers: list[Bearer] = [*self.characters, copy.party]
        self._stage = _SteeredStage(copy, NoDice())
        self._stage.kind = _Unreported if whole else _Alone if timed else _Timeless
        self._set_clock(table.now if timed else 0)
        self._old_harm = [
            [found for found in each.state.conditions if found.bears(PERMANENT)]
            for each in self.characters
        ]
        self._all_dead = sum(KILLED << FATE_BITS * place for place in range(len(characters)))
        for character in self.characters:
            self._stage.apply(character, _abandon_treatments)
        self.start = self._settled(0)

    def is_like(self, other: "Sandbox") -> bool:
        one, two = self.characters[0], other.characters[0]
        return (one.sheet, one.is_npc, self.start) == (two.sheet, two.is_npc, other.start)

    def step(self, situation: Situation, context: Context) -> Step:
        """Fire the tick that is due, with the context's dice."""
        self._restore(situation)
        stage = self._stage
        due = min([each for each in self._bearers if each.state.timers], key=_turn)
        stage.context = context
        c = stage.subject(due, stage.new_context(context.dice))
        stage.keep(due, c, fire(c, due.state.timers[0]))
        return self._settled(situation.fate)

    def _set_clock(self, now: int) -> None:
        self._stage.table.now = now
        for bearer in self._bearers:
            bearer.at = now

    def _restore(self, situation: Situation) -> None:
        stage = self._stage
        for bearer, state in zip(self._bearers, situation.states, strict=True):
            bearer.state = state
        if self._timed:
            self._set_clock(situation.now)
        stage.touched.clear()
        stage.entries.clear()
        revised, live = False, situation.states[-1].exposed
        for placed, hazard in zip(stage.table.hazards, situation.hazards, strict=True):
            revised |= placed.hazard != hazard
            placed.hazard = hazard
            placed.phase = Phase.LIVE if hazard.hazard_id in live else Phase.ENDED
        if revised:
            stage.world = stage.table.world()

    def _settled(self, fate: int) -> Step:
        """Judge the states that have been reached, and wait for the next tick."""
        table, states = self._stage.table, [bearer.state for bearer in self._bearers]
        for place, old_harm in enumerate(self._old_harm):
            fate |= _fate(states[place], old_harm) << FATE_BITS * place
        wait = min([state.timers[0].remaining for state in states if state.timers], default=NEVER)
        if fate & self._all_dead == self._all_dead or wait > self.horizon:
            return NEVER, Situation(fate)
        hazards = tuple([placed.hazard for placed in table.hazards])
        now = table.now + wait if self._timed else 0
        return wait, Situation(fate, self._after(states, wait), hazards, now)

    def _after(self, states: list[State], wait: int) -> tuple[State, ...]:
        """The states after a wait, without the differences that cannot matter.

        Start orders become ranks. A timer beyond the horizon stays, as rules may look for it, but
        all such are made alike. A hazard's are spared: it may read from one how long it has run.
        """
        horizon = self.horizon
        near = [t for s in states for t in s.timers if t.remaining <= horizon or t.owner[0] == "#"]
        ranks = sorted({t.order for t in near})
        for place, state in enumerate(states):
            if state.timers:
                timers, far = [], []
                for t in state.timers:
                    if t in near:
                        left, rank = t.remaining - wait, ranks.index(t.order)
                        timers.append(replace(t, remaining=left, order=rank))
                    else:
                        far.append(replace(t, remaining=NEVER, order=0, span=NEVER))
                states[place] = replace(state, timers=(*timers, *far))
        return tuple(states)


def _fate(state: State, old_harm: list[Condition]) -> int:
    fate = 0
    for condition in state.conditions:
        if not condition.marks and type(condition).bears is Condition.bears:
            continue
        if condition.bears(UNCONSCIOUS):
            fate |= DOWN | KILLED if condition.bears(DEAD) else DOWN
        if condition.bears(DYING):
            fate |= SINKING
        if condition.bears(PERMANENT) and condition not in old_harm:
            fate |= MAIMED
    return fate


def _abandon_treatments(c: Subject) -> None:
    for treatment in c.all(Treatment):
        c.drop(treatment)


def _turn(bearer: Bearer) -> tuple[int, int, int, int]:
    timer = bearer.state.timers[0]
    return timer.remaining, timer.priority, timer.order, bearer.id
