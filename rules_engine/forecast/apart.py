"""A stage that can play a character without the party, or the party without its characters."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Any, TypeVar

from msgspec.structs import replace

from rules_engine.core import Backdrop, Shared, Subject, Treatment
from rules_engine.core.backdrop import Reporting
from rules_engine.core.context import Blow, Context, End, Halt, Order, Revise, Strike
from rules_engine.core.events import Vigour
from rules_engine.core.state import State, World
from rules_engine.core.ticks import NoDice, fire
from rules_engine.forecast.branching import Branching, Futures
from rules_engine.forecast.groups import Agenda, Group, Scene
from rules_engine.forecast.trial import NeedsOthers, Trial
from rules_engine.game.state.table import Bearer, Party, Placed, Reason, Table
from rules_engine.game.ticking.company import Company
from rules_engine.game.ticking.timeline import Timeline
from rules_engine.journey.weather import Weather
from rules_engine.secrecy.belief import believed

T = TypeVar("T")


class Mode(Enum):
    """Who is on the stage."""

    PEOPLE = auto()
    PARTY = auto()
    SKY = auto()
    EVERYONE = auto()


class _Party(Party):
    is_there: bool = True

    def state_at(self, now: int) -> State:
        if not self.is_there:
            raise NeedsOthers
        return super().state_at(now)


class _Scattered(Company):
    """Characters who stand differently from one future to the next."""

    def __init__(self, stage: "Apart", branching: Branching, people: Agenda) -> None:
        super().__init__(stage)
        self._apart, self._branching, self._people = stage, branching, people
        self._alike: dict[int, list[dict[Any, Futures]]] = {}

    def forget(self) -> None:
        self._alike.clear()

    def reports(self, backdrop: Reporting[T]) -> list[T]:
        """Those of one future. The run goes on for all that have the same."""
        if self._apart.mode is Mode.EVERYONE:
            return super().reports(backdrop)
        if backdrop.hazard_id not in self._alike:
            self._alike[backdrop.hazard_id] = self._sort(backdrop.hazard_id)
        futures, reports = self._branching.futures, []
        for alike in self._alike[backdrop.hazard_id]:
            for report, some in alike.items():
                if some & futures:
                    futures &= some
                    reports.append(report)
                    break
        self._branching.narrow(futures)
        return [report for report in reports if report is not None]

    def _sort(self, number: int) -> list[dict[Any, Futures]]:
        people: dict[int, dict[Any, Futures]] = defaultdict(lambda: defaultdict(int))
        for group in self._people:
            people[group.id][self._apart.report(group, number)] |= group.futures
        return list(people.values())

    def has_perished(self) -> bool:
        """Such futures are set aside before the party can ask."""
        return False

    def vigour(self) -> Vigour:
        return ()

    def hear(self, character: Bearer, c: Subject) -> None:
        pass


class Apart(Trial):
    company: _Scattered

    def __init__(self, table: Table, branching: Branching, people: Agenda, *, sky: bool) -> None:
        """
        Args:
            sky: Whether the weather is kept out of scenes, being the same in all.
        """
        self._party = _Party()
        copy = Table(0, 0, 0, [], table.settings, table.now, party=self._party)
        copy.hazards, copy.calendar = [replace(placed) for placed in table.hazards], table.calendar
        super().__init__(copy, branching.answer)
        self.company = _Scattered(self, branching, people)
        self._skies = [p for p in copy.hazards if sky and _is_weather(p)]
        self._others = [p for p in copy.hazards if not (sky and _is_weather(p))]
        self._listening = [p.number for p in copy.running() if p.hazard.listens]
        self._worlds: dict[Scene, World] = {}
        self._timeline = Timeline(self)
        self.mode = Mode.EVERYONE
        self.orders: list[Order] = []
        """What the last tick of the party's asks of its characters."""
        self.halts: list[Reason] = []
        self.applied = 0
        self.stops_with_the_journey = False
        """If so, the journey is left as it ended, to be read."""

    # Scenes

    def scene(self) -> Scene:
        return _scene(self._others)

    def sky(self) -> Scene:
        return _scene(self._skies)

    def set_sky(self, sky: Scene) -> None:
        _restore(self._skies, sky)
        self._worlds.clear()

    def _world_of(self, scene: Scene) -> World:
        if (world := self._worlds.get(scene)) is None:
            now = self.scene()
            _restore(self._others, scene)
            world = self._worlds[scene] = self.table.world()
            _restore(self._others, now)
        return world

    def _set(self, mode: Mode, scene: Scene, people: Sequence[Group], party: Group | None) -> None:
        self.mode, self.world, self.table.characters = mode, self._world_of(scene), list(people)
        _restore(self._others, scene)
        self._party.is_there = party is not None
        if party:
            self._party.state, self._party.at = party.state, party.at
            if party.kept:
                self._kept[0] = party.kept
        self.orders, self.halts, self.touched = [], [], []

    def _party_now(self, party: Group) -> Group:
        scene = party.scene if self.world is self._worlds.get(party.scene) else self.scene()
        return replace(
            party, state=self._party.state, at=self._party.at, scene=scene, kept=self._kept.get(0)
        )

    # Ticks. One that returns None needs everyone.

    def tick_alone(self, group: Group) -> Group | None:
        self.mode, self._party.is_there = Mode.PEOPLE, False
        self.world = self._world_of(group.scene)
        after, timer = replace(group), group.state.timers[0]
        c = self.subject(after, self.new_context(self.dice))
        if isinstance(c.conditions.get(timer.owner), Treatment):
            return None
        try:
            state = fire(c, timer)
        except NeedsOthers:
            return None
        if c.orders:
            return None
        if self.world.secrets:
            self.keep(after, c, state)
        else:
            after.state, after.kept = state, (state, c)
        return after

    def tick_party(self, party: Group) -> Group | None:
        self._set(Mode.PARTY, party.scene, (), party)
        try:
            self._fire(self._party)
        except NeedsOthers:
            return None
        if any(isinstance(found, Shared) for found in self._party.state.conditions):
            raise NeedsOthers
        return self._party_now(party)

    def tick_sky(self, sky: Group) -> list[Order]:
        """Its orders have yet to be obeyed."""
        self._set(Mode.SKY, self.scene(), (), sky)
        self._fire(self._party)
        sky.state, sky.at = self._party.state, self._party.at
        return self.orders

    def tick_jointly(self, table: Sequence[Group], number: int) -> list[Group]:
        """The party's group comes first."""
        party, *people = map(replace, table)
        self.applied += len(table)
        self._set(Mode.EVERYONE, party.scene, people, party)
        self._fire(people[number - 1] if number else self._party)
        cast, scene = [self._party_now(party), *people], self.scene()
        for group in cast:
            group.scene = scene
        return cast

    def _fire(self, bearer: Bearer) -> None:
        self._timeline.run(bearer, bearer.state_at(self.table.now).timers[0])

    def obey_all(self, groups: list[Group], scene: Scene, orders: Iterable[Order]) -> None:
        self._set(Mode.PEOPLE, scene, groups, None)
        for order in orders:
            super()._obey(order, self._party)
        after = self.scene()
        for group in groups:
            group.scene = after
        if any(isinstance(order, Blow) for order in orders):
            self._worlds.clear()
        self._worlds[after] = self.world

    def is_alert(self, party: Group) -> bool:
        """Whether whatever listens is about to run anyway."""
        due = {timer.owner for timer in party.state.timers if not timer.remaining}
        return party.at == self.table.now and all(f"#{n}" in due for n in self._listening)

    def alert(self, party: Group) -> Group:
        self._set(Mode.PARTY, party.scene, (), party)
        self.company.roll_call()
        return self._party_now(party)

    # Reports

    def hear(self, group: Group) -> dict[int, object]:
        return {number: self._report(group, number) for number in self._listening}

    def report(self, group: Group, number: int) -> object:
        return group.heard[number] if number in group.heard else self._report(group, number)

    def _report(self, group: Group, number: int) -> object:
        world = self._world_of(group.scene)
        if group.kept and group.kept[1].world is world and not world.secrets:
            c = group.kept[1]
        else:
            stand, self.world = self.world, world
            c = believed(self.subject(group, Context(NoDice(), self.table.now)))
            self.world = stand
        backdrop = world.hazards[number]
        if isinstance(backdrop, Backdrop) and c.alive and number in c.exposed:
            return backdrop.report(c)
        return None

    # What a stage does differently when someone is missing

    def subject(self, character: Bearer, context: Context) -> Subject:
        if isinstance(character, Group) and character.kept:
            self._kept[character.id] = character.kept
        return super().subject(character, context)

    def keep(self, character: Bearer, c: Subject, state: State, **how: Any) -> None:
        if isinstance(character, Group):
            character.kept = state, c
        super().keep(character, c, state, **how)

    def apply(self, character: Bearer, change: Callable[[Subject], T], hazard_id: int = 0) -> T:
        if self.mode is Mode.PEOPLE and not character.id:
            return None  # type: ignore[return-value]
        self.applied += 1
        return super().apply(character, change, hazard_id)

    def _obey(self, order: Order, bearer: Bearer) -> None:
        if isinstance(order, Halt):
            self.halts.append(Reason(order.reason))
        elif isinstance(order, End) and self.halts and self.stops_with_the_journey:
            pass
        elif self.mode is Mode.EVERYONE:
            super()._obey(order, bearer)
        elif self.mode is Mode.PEOPLE or not isinstance(order, Revise | Strike | Blow):
            raise NeedsOthers
        else:
            self.orders.append(order)
            if self.mode is Mode.PARTY:
                super()._obey(order, bearer)


def _is_weather(placed: Placed) -> bool:
    return placed.of_the_weather or isinstance(placed.hazard, Weather)


def _scene(records: list[Placed]) -> Scene:
    return Scene(tuple([p.hazard for p in records]), tuple([p.phase for p in records]))


def _restore(records: list[Placed], scene: Scene) -> None:
    for placed, hazard, phase in zip(records, scene.hazards, scene.phases, strict=True):
        placed.hazard, placed.phase = hazard, phase
