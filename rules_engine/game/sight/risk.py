"""The odds that a choice does harm, from the very ticks that it would run.

Each tick is run once for every answer to every throw. Harm ends a branch, and branches that reach
the same state are merged, so a chain of rolls costs little more than its links.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from rules_engine import catalogue
from rules_engine.core import (
    DEAD,
    DYING,
    HELPLESS,
    PERMANENT,
    UNCONSCIOUS,
    Condition,
    Hazard,
    Rule,
    Subject,
    Treatment,
)
from rules_engine.core.context import Context, Steered, Strike
from rules_engine.core.state import State
from rules_engine.core.throws import Answers, Asking, Throw
from rules_engine.core.ticks import NoDice, elapse, fire, owner, settle
from rules_engine.dice import Expression, Roll, SeededDice, chances
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Ask, Character
from rules_engine.units import MINUTE

FIRST_MOMENTS = MINUTE
"""How far ahead the risk of stepping into a hazard is reckoned."""

_MAX_TICKS = 100
_MAX_RUNS = 1000
"""Whatever is still undecided after this many counts as harm, which errs on the safe side."""
_NEGLIGIBLE = 1e-5
_SAMPLES = 12
_HARMS = (HELPLESS, UNCONSCIOUS, DYING, DEAD, PERMANENT)

States = tuple[State, ...]
"""The patient's, and their helper's if that is someone else."""


def of_treatment(onlooker: Onlooker, c: Subject, treatment: Treatment) -> float:
    """For one attempt by `c.helper`, to either of them. `c` is spent afterwards."""
    branches = _Branches(onlooker, c)
    c.context.hazard_id = treatment.hazard_id
    c.after(0, c.put(treatment).start)
    # A swimmer's rescue spends a turn on going in.
    return branches.harm(lambda rule: rule.key == treatment.key, max(treatment.duration(c), 1))


def of_entering(onlooker: Onlooker, character: Character, hazard: Hazard) -> float:
    c = onlooker.look(character)
    branches = _Branches(onlooker, c)
    c.context.hazard_id = hazard.hazard_id
    c.enter(hazard)
    return branches.harm(lambda rule: rule.hazard_id == hazard.hazard_id, FIRST_MOMENTS)


def at_worst(onlooker: Onlooker, ask: Ask) -> set[str]:
    """Which of dead, dying and harmed for good the worst dice for their own roll would bring."""
    if ask.roller != ask.character or not (character := onlooker.table.character(ask.character)):
        return set()
    c, worst = (
        onlooker.look(character),
        max if catalogue.STYLES[ask.terms.style].low_is_good else min,
    )
    dying, maimed = _bearing(c, DYING, DEAD), _lasting(c)
    c.context = Steered(NoDice(), c.now, total_of=lambda expression: worst(_totals(expression)))
    for timer in [timer for timer in c.timers if timer.key == (ask.owner, ask.tick)]:
        fire(c, timer)
    fatal = {mark for _, mark in _bearing(c, DYING, DEAD) - dying}
    return fatal | ({PERMANENT} if any(found not in maimed for found in _lasting(c)) else set())


def _lasting(c: Subject) -> list[Condition]:
    return [found for found in c.conditions.values() if found.bears(PERMANENT)]


class _Fork(Exception):
    """Abandons a run at a throw that it has no answer for."""

    def __init__(self, throw: Throw) -> None:
        starts = (0, *throw.bounds)
        parts = (end - start for start, end in pairwise(starts))
        self.odds = list(zip(throw.answers, parts, strict=True))


class _Asking(Asking, kw_only=True):
    """It takes far fewer samples than a forecast does, as each is a run of its own."""

    def throw(self, expression: Expression) -> Roll:
        if chances(expression):
            return super().throw(expression)
        return Roll(self.answer(Throw(_totals(expression))), (0,))


class _Branches:
    """Make it before the choice is put on its subject, so that it knows how things stood."""

    def __init__(self, onlooker: Onlooker, c: Subject) -> None:
        self._cast = [c] if c.helper is c else [c, c.helper]
        self._pools = onlooker.every_pool
        self._before = [(self._health(each), _bearing(each, *_HARMS)) for each in self._cast]
        self._helper_was_in = set(c.helper.exposed)
        self._runs = 0

    def harm(self, follows: Callable[[Rule], bool], horizon: int) -> float:
        """The chance of harm from the ticks of the rules that it follows, within a time."""
        level: Mapping[tuple[States, int], float] = {(tuple(map(settle, self._cast)), horizon): 1}
        harm = 0.0
        for _ in range(_MAX_TICKS):
            following: defaultdict[tuple[States, int], float] = defaultdict(float)
            for (states, left), chance in level.items():
                c = self._subjects(states, Context(NoDice()))[0]
                timer = next((t for t in c.timers if follows(owner(c, t))), None)
                if timer is None or timer.remaining > left or chance < _NEGLIGIBLE:
                    drawn_in = len(states) > 1 and not set(states[1].exposed) <= self._helper_was_in
                    harm += chance * drawn_in
                    continue
                due = tuple(elapse(state, timer.remaining) for state in states)
                for after, part in self._outcomes(due, c.timers.index(timer)):
                    if after is None:
                        harm += chance * part
                    else:
                        following[after, left - timer.remaining] += chance * part
            level = following
        return harm

    def _outcomes(self, states: States, timer: int) -> Iterator[tuple[States | None, float]]:
        """What one of the patient's timers leads to, with its chance. None is harm."""
        waiting: list[tuple[Answers, float]] = [((), 1)]
        while waiting:
            answers, chance = waiting.pop()
            self._runs += 1
            if self._runs > _MAX_RUNS:
                yield None, chance
                continue
            cast = self._subjects(states, _led_by(answers, self._cast[0].now))
            after = fork = None
            try:
                after = (fire(cast[0], cast[0].timers[timer]), *map(settle, cast[1:]))
            except _Fork as raised:
                fork = raised.odds
            if self._is_harmed(cast):
                yield None, chance
            elif fork:
                waiting += [((*answers, answer), chance * part) for answer, part in fork]
            else:
                yield after, chance

    def _subjects(self, states: States, context: Context) -> list[Subject]:
        pairs = zip(self._cast, states, strict=True)
        cast = [
            type(like)(like.sheet, state, like.world, context, is_npc=like.is_npc)
            for like, state in pairs
        ]
        cast[0].helper = cast[-1]
        return cast

    def _is_harmed(self, cast: list[Subject]) -> bool:
        for c, (health, harms) in zip(cast, self._before, strict=True):
            if any(isinstance(order, Strike) for order in c.orders):
                return True
            worse = any(now < health.get(name, now) for name, now in self._health(c).items())
            if worse or not _bearing(c, *_HARMS) <= harms:
                return True
        return False

    def _health(self, c: Subject) -> dict[str, float]:
        return {pool.name: pool.current(c) * (-1 if pool.rising else 1) for pool in self._pools(c)}


def _led_by(answers: Answers, now: int) -> Context:
    lead = list(reversed(answers))

    def answer(throw: Throw) -> object:
        if not lead:
            raise _Fork(throw)
        return lead.pop()

    return _Asking(NoDice(), now, answer=answer)


def _totals(expression: Expression) -> Mapping[int, float]:
    """Dice that have no exact table are sampled."""
    if exact := chances(expression):
        return exact
    dice = SeededDice(0)
    rolled = Counter(expression.roll(dice).total for _ in range(_SAMPLES))
    return {total: count / _SAMPLES for total, count in rolled.items()}


def _bearing(c: Subject, *marks: str) -> set[tuple[str, str]]:
    return {
        (key, mark) for key, found in c.conditions.items() for mark in marks if found.bears(mark)
    }
