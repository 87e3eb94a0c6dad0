"""Many futures of a whole party, played side by side on one clock.

Four characters have far more joint states than any one has alone, so each is filed apart, and a
tick is run once for all the futures in which its character stands the same. The party's ticks know
characters only by their reports, and reach them only by orders, so those are filed apart as well.
The weather is the same in every future, and is run once. A tick that does need the others, such
as a treatment, is run on the whole table, once for each way that it stands.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from rules_engine.core import Shared, Treatment
from rules_engine.core.context import Order
from rules_engine.core.state import State
from rules_engine.core.throws import Answers
from rules_engine.dice import SeededDice
from rules_engine.forecast.apart import Apart
from rules_engine.forecast.branching import Branching, Futures
from rules_engine.forecast.fates import FATES, KILLED, fate_of, lasting_harm
from rules_engine.forecast.groups import LAST, Agenda, Group, Scene, turn_of
from rules_engine.game.state.table import Character, Reason, Table
from rules_engine.journey.weather import Weather

_CARRIED = attrgetter("conditions", "circumstances", "exposed")
_JOURNEYS_END = (Reason.ARRIVED, Reason.OUT_OF_DAYS)

_Joint = list[tuple[Futures, Answers]]
"""Futures whose tick has to be run on the whole table, with what it had thrown so far."""


@dataclass
class Record:
    """What befalls a crowd of futures."""

    futures: Futures
    befell: dict[tuple[int, int], list[tuple[int, Futures]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """For each character's place and each fate, whom it befell at each game time."""
    fated: dict[tuple[int, int], Futures] = field(default_factory=lambda: defaultdict(int))
    halted: dict[Reason, Futures] = field(default_factory=lambda: defaultdict(int))
    ended: list[Group] = field(default_factory=list)
    """The party as it stood when its journey was over, or its last member died."""


class Together:
    def __init__(
        self,
        table: Table,
        characters: list[Character],
        size: int,
        seed: int,
        *,
        apart: bool = True,
        to_the_end: bool = True,
    ) -> None:
        """
        Args:
            apart: If not, every tick is run on the whole table. Playing apart raises `NeedsOthers`
                where that cannot be done.
            to_the_end: Whether a future is over when its journey is.
        """
        party = table.party.state_at(table.now)
        self._is_apart = apart and not any(isinstance(found, Shared) for found in party.conditions)
        self._branching = Branching(SeededDice(seed))
        self._people, self._parties = Agenda(), Agenda()
        self._stage = stage = Apart(table, self._branching, self._people, sky=self._is_apart)
        stage.stops_with_the_journey = to_the_end
        self._old_harm = [lasting_harm(found.state) for found in characters]
        self._unheard: Futures = 0
        """The futures whose party has yet to hear of a change in someone."""
        self.left: Futures = (1 << size) - 1
        """The futures that are still going."""
        self.record = Record(self.left)
        self._sky = Group(0, "", at=table.now)
        if self._is_apart and (weather := table.backdrop(Weather)):
            own = tuple(timer for timer in party.timers if timer.owner == weather.key)
            self._sky.state = State(timers=own, exposed=(weather.hazard_id,))
            party = replace(party, timers=tuple(t for t in party.timers if t not in own))
        first = partial(Group, name="", at=table.now, futures=self.left, scene=stage.scene())
        self._parties.file(first(0, state=party))
        for number, found in enumerate(characters, 1):
            state = _renumbered(found.state_at(table.now), characters)
            self._file(first(number, player=int(not found.is_npc), sheet=found.sheet, state=state))
        self._unheard = 0

    @property
    def work(self) -> int:
        """In ticks run, or the like."""
        return self._branching.runs + self._stage.applied

    @property
    def now(self) -> int:
        return self._stage.table.now

    def parties(self) -> Iterator[Group]:
        return iter(self._parties)

    def thin(self, share: float, fewest: int) -> float:
        """Go on with only the first futures, as if there had never been more.

        It keeps as many as fill that share of the groups, which are what work is spent on, and
        returns the share that is left.
        """
        groups = (*self._people, *self._parties)
        firsts = sorted((group.futures & -group.futures).bit_length() for group in groups)
        size = max(firsts[int(len(firsts) * share)] - 1, fewest)
        self.record.futures &= (1 << size) - 1
        if dropped := self.left & ~self.record.futures:
            self.left ^= dropped
            self._people.take(dropped)
            self._parties.take(dropped)
        return bisect_right(firsts, size) / len(firsts)

    def play_until(self, until: int, budget: int) -> bool:
        """Returns whether it got there within that much work in all."""
        while self.left:
            sky, people, parties = self._sky.state, self._people.next(), self._parties.next()
            weather = (
                turn_of(0, sky, self._sky.at + sky.timers[0].remaining) if sky.timers else LAST
            )
            turn = min(weather, people, parties)
            if turn[0] > until:
                break
            if self.work > budget:
                return False
            self._stage.table.now = turn[0]
            self._branching.dealer.shuffle()
            if turn == people:
                self._tick_people(self._people.pop(turn))
            elif turn == weather:
                self._tick_weather()
            else:
                self._tick_parties(self._parties.pop(turn))
            self._catch_up()
        self._stage.table.now = until
        return True

    def _tick_people(self, groups: list[Group]) -> None:
        joint: _Joint = []
        for group in groups:
            for after in self._apart(group, self._stage.tick_alone, self._people, joint):
                self._file(after, was=group.state)
        for futures, lead in joint:
            self._tick_jointly(groups[0].id, futures, lead)

    def _tick_parties(self, groups: list[Group]) -> None:
        stage = self._stage
        joint: _Joint = []
        ordered: dict[tuple[Scene, tuple[Order, ...]], Futures] = defaultdict(int)
        stage.company.forget()
        for group in groups:
            for after in self._apart(group, stage.tick_party, self._parties, joint):
                self._file_party(after)
                if stage.orders:
                    ordered[group.scene, tuple(stage.orders)] |= after.futures
        for (scene, orders), futures in ordered.items():
            self._order(self._people.take(futures), scene, orders)
        for futures, lead in joint:
            self._tick_jointly(0, futures, lead)

    def _apart(
        self, group: Group, tick: Callable[[Group], Group | None], agenda: Agenda, joint: _Joint
    ) -> Iterator[Group]:
        """Each way that a tick comes out. Futures that need everyone are put back, and listed."""
        branching = self._branching
        run = partial(tick if self._is_apart else _never, group)
        for after in branching.each(group.futures, run):
            if after is None:
                joint.append((branching.futures, branching.given))
                agenda.file(replace(group, futures=branching.futures))
            else:
                after.futures = branching.futures
                yield after

    def _tick_weather(self) -> None:
        stage = self._stage
        orders = stage.tick_sky(self._sky)
        if not orders:
            return
        scenes: dict[Scene, list[Group]] = defaultdict(list)
        for group in self._people.take(self.left):
            scenes[group.scene].append(group)
        before = stage.sky()
        for scene, groups in scenes.items():
            stage.set_sky(before)
            self._order(groups, scene, orders)

    def _order(self, groups: list[Group], scene: Scene, orders: Iterable[Order]) -> None:
        states = [group.state for group in groups]
        self._stage.obey_all(groups, scene, orders)
        for group, state in zip(groups, states, strict=True):
            self._file(group, was=state if group.state is state and group.scene == scene else None)

    def _tick_jointly(self, number: int, futures: Futures, lead: Answers) -> None:
        cast: dict[int, list[Group]] = defaultdict(list)
        for group in (*self._parties.take(futures), *self._people.take(futures)):
            cast[group.id].append(group)
        tables: list[tuple[Futures, tuple[Group, ...]]] = [(futures, ())]
        for _, groups in sorted(cast.items()):
            tables = [
                (shared, (*chosen, group))
                for some, chosen in tables
                for group in groups
                if (shared := some & group.futures)
            ]
        for some, table in tables:
            run = partial(self._stage.tick_jointly, table, number)
            for party, *people in self._branching.each(some, run, lead):
                for group in (party, *people):
                    group.futures = self._branching.futures
                self._file_party(party)
                for group, was in zip(people, table[1:], strict=True):
                    self._file(group, was=was.state if group.scene == was.scene else None)

    def _file(self, group: Group, was: State | None = None) -> None:
        """After a tick that has kept its scene, `was` is its old state."""
        state = group.state
        if not was or _CARRIED(was) != _CARRIED(state):
            if fate := fate_of(state, self._old_harm[group.id - 1]):
                self._note(group, fate)
            if (heard := self._stage.hear(group)) != group.heard:
                group.heard, self._unheard = heard, self._unheard | group.futures
        self._people.file(group)

    def _note(self, group: Group, fate: int) -> None:
        record = self.record
        for key in ((group.id - 1, each) for each in FATES if each & fate):
            if new := group.futures & ~record.fated[key]:
                record.fated[key] |= new
                record.befell[key].append((self.now, new))

    def _file_party(self, party: Group) -> None:
        for reason in self._stage.halts:
            self.record.halted[reason] |= party.futures
        self._parties.file(party)

    def _catch_up(self) -> None:
        """Set aside the futures that are over, and let each party hear what it must."""
        record, over = self.record, self.left
        for place in range(len(self._old_harm)):
            over &= record.fated[place, KILLED]
        for reason in _JOURNEYS_END if self._stage.stops_with_the_journey else ():
            over |= record.halted[reason] & self.left
        if over:
            self.left ^= over
            self._people.take(over)
            record.ended += [replace(party, at=self.now) for party in self._parties.take(over)]
        if self._unheard:
            unheard, self._unheard = self._unheard, 0
            for party in self._parties.take(unheard, unless=self._stage.is_alert):
                self._parties.file(self._stage.alert(party))


def _never(group: Group) -> None:
    return None


def _renumbered(state: State, characters: list[Character]) -> State:
    """Each character goes by their place, and so does the helper of a treatment."""
    places = {found.id: place for place, found in enumerate(characters, 1)} | {0: 0}
    conditions = (
        replace(found, helper=places.get(found.helper, -1))
        if isinstance(found, Treatment)
        else found
        for found in state.conditions
    )
    return replace(state, conditions=tuple(conditions))
