"""A copy of one character and their surroundings, stepped from one tick to the next.

The less that a situation holds, the more futures it stands for. So it has no companions and no
clock, and raises `NeedsOthers` if a rule reads the party or the time of day.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.core import Hazard, Subject, Treatment
from rules_engine.core.state import State
from rules_engine.core.throws import Throw
from rules_engine.core.ticks import fire
from rules_engine.forecast.fates import KILLED, fate_of, lasting_harm
from rules_engine.forecast.trial import NEVER, NeedsOthers, Trial, Unreported
from rules_engine.game.state.table import Bearer, Character, Phase, Table


class Situation(Struct, frozen=True, cache_hash=True):
    """All that the future depends on, at the moment that a tick comes due."""

    fate: int
    states: tuple[State, ...] = ()
    """The character's, and the party's."""
    hazards: tuple[Hazard, ...] = ()


Step = tuple[int, Situation]
"""A situation, after a wait in seconds."""


class _Alone(Unreported):
    __slots__ = ()

    @property
    def party(self) -> Subject:
        raise NeedsOthers

    @property
    def time_of_day(self) -> int:
        raise NeedsOthers


class Sandbox:
    def __init__(self, table: Table, character: Character, horizon: int) -> None:
        self.horizon = horizon
        state = character.state_at(table.now)
        self.character = Character(1, "", int(not character.is_npc), character.sheet, state)
        copy = Table(0, 0, 0, [], table.settings, characters=[self.character])
        copy.party.state = table.party.state_at(table.now)
        # Secrecy changes who is told, and nothing else.
        copy.hazards = [replace(placed, secret=False) for placed in table.hazards]
        self._bearers: list[Bearer] = [self.character, copy.party]
        self._stage = Trial(copy, _no_dice)
        self._stage.kind = _Alone
        self._old_harm = lasting_harm(state)
        self._stage.apply(self.character, abandon_treatments)
        self.start = self._settled(0)

    def is_like(self, other: "Sandbox") -> bool:
        one, two = self.character, other.character
        return (one.sheet, one.is_npc, self.start) == (two.sheet, two.is_npc, other.start)

    def step(self, situation: Situation, answer: Callable[[Throw], Any]) -> Step:
        """Fire the tick that is due."""
        self._restore(situation)
        stage = self._stage
        due = min([each for each in self._bearers if each.state.timers], key=_turn)
        stage.answer = answer
        c = stage.subject(due, stage.new_context(stage.dice))
        stage.keep(due, c, fire(c, due.state.timers[0]))
        return self._settled(situation.fate)

    def _restore(self, situation: Situation) -> None:
        stage = self._stage
        for bearer, state in zip(self._bearers, situation.states, strict=True):
            bearer.state = state
        stage.touched.clear()
        revised, live = False, situation.states[-1].exposed
        for placed, hazard in zip(stage.table.hazards, situation.hazards, strict=True):
            revised |= placed.hazard != hazard
            placed.hazard = hazard
            placed.phase = Phase.LIVE if hazard.hazard_id in live else Phase.ENDED
        if revised:
            stage.world = stage.table.world()

    def _settled(self, fate: int) -> Step:
        """Judge the states that have been reached, and wait for the next tick."""
        states = [bearer.state for bearer in self._bearers]
        fate |= fate_of(states[0], self._old_harm)
        wait = min([state.timers[0].remaining for state in states if state.timers], default=NEVER)
        if fate & KILLED or wait > self.horizon:
            return NEVER, Situation(fate)
        hazards = tuple([placed.hazard for placed in self._stage.table.hazards])
        return wait, Situation(fate, self._after(states, wait), hazards)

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


def abandon_treatments(c: Subject) -> None:
    for treatment in c.all(Treatment):
        c.drop(treatment)


def _no_dice(throw: Throw) -> None:
    raise RuntimeError("a review has rolled dice")


def _turn(bearer: Bearer) -> tuple[int, int, int, int]:
    timer = bearer.state.timers[0]
    return timer.remaining, timer.priority, timer.order, bearer.id
