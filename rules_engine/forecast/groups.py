"""The futures in which a character, or the party, stands the same, filed by their next tick."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.core import Hazard, Priority, Subject
from rules_engine.core.state import State
from rules_engine.forecast.branching import Futures
from rules_engine.forecast.trial import NEVER
from rules_engine.game.state.table import Character, Phase

Turn = tuple[int, Priority, int]
"""Due time, priority, and who goes first among equals."""
LAST: Turn = (NEVER, Priority.DEADLINE, 0)


class Scene(Struct, frozen=True, cache_hash=True):
    """How the table's hazards stand."""

    hazards: tuple[Hazard, ...] = ()
    phases: tuple[Phase, ...] = ()


class Group(Character):
    """It can be put on a stage as a character. The party's has the id 0."""

    futures: Futures = 0
    scene: Scene = Scene()
    heard: dict[int, object] = {}
    """What it last told the backdrops that listen."""
    kept: tuple[State, Subject] | None = None
    """Its last run, whose figures the next can use."""


class Agenda:
    def __init__(self) -> None:
        self._due: dict[Turn, dict[tuple[int, Scene, State], Group]] = {}

    def __iter__(self) -> Iterator[Group]:
        return (group for groups in self._due.values() for group in groups.values())

    def next(self) -> Turn:
        return min(self._due, default=LAST)

    def file(self, group: Group) -> None:
        """Wind it on to its next tick, and join it to any group that will be the same then."""
        turn, state = LAST, group.state
        if state.timers:
            group.state, group.at = wound_on(state), group.at + state.timers[0].remaining
            turn = turn_of(group.id, group.state, group.at)
        groups = self._due.setdefault(turn, {})
        groups.setdefault((group.id, group.scene, group.state), group).futures |= group.futures

    def pop(self, turn: Turn) -> list[Group]:
        return list(self._due.pop(turn).values())

    def take(self, futures: Futures, unless: Callable[[Group], bool] | None = None) -> list[Group]:
        """Take out whatever part of each group is among these."""
        taken = []
        for turn, groups in list(self._due.items()):
            for key, group in [pair for pair in groups.items() if pair[1].futures & futures]:
                if unless and unless(group):
                    continue
                if rest := group.futures & ~futures:
                    taken.append(replace(group, futures=group.futures ^ rest))
                    group.futures = rest
                else:
                    taken.append(groups.pop(key))
            if not groups:
                del self._due[turn]
        return taken


def turn_of(number: int, state: State, due: int) -> Turn:
    """The party's recurring timers are older than any character's, and its others newer."""
    timer = state.timers[0]
    return due, timer.priority, number or (0 if timer.recurring else NEVER)


def wound_on(state: State) -> State:
    """As its next timer comes due. Start orders become ranks, so that more states are equal."""
    timers = state.timers
    wait, ranks = timers[0].remaining, sorted({timer.order for timer in timers})
    wound = [replace(t, remaining=t.remaining - wait, order=ranks.index(t.order)) for t in timers]
    return replace(state, timers=tuple(wound))
