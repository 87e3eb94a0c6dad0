"""Running ticks: from a state and some dice to the next state and its events."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import filterfalse
from operator import attrgetter

from msgspec.structs import replace

from rules_engine.core.condition import Condition
from rules_engine.core.events import RollTerms
from rules_engine.core.hazard import Hazard
from rules_engine.core.rule import Every, Rule, tick_spec
from rules_engine.core.state import State, Timer
from rules_engine.core.subject import Asked, Subject

_MAX_REVIEWS = 50
_RECURRING = attrgetter("recurring")
_OWNER = attrgetter("owner")
_SOONEST = attrgetter("remaining", "priority", "order")


class DiceNeeded(Exception):
    pass


class NoDice:
    """The dice source for looking at a character without playing."""

    def draw(self, count: int, faces: range) -> list[int]:
        raise DiceNeeded


def elapse(state: State, seconds: int) -> State:
    """The state after a wait in which no timer comes due."""
    if not seconds or not state.timers:
        return state
    timers = [
        Timer(t.remaining - seconds, t.priority, t.order, t.owner, t.tick, t.span, t.recurring)
        for t in state.timers
    ]
    return replace(state, timers=tuple(timers))


def owner(c: Subject, timer: Timer) -> Rule:
    if (key := timer.owner)[0] == "#":
        return c.world.hazards[int(key[1:])]
    return c.conditions.get(key) or c.world.standing[key]


def fire(c: Subject, timer: Timer) -> State:
    """Run one timer's tick with all its consequences. Raises `Asked` if it is a player's roll."""
    others = c.timers.copy()
    others.remove(timer)
    if c.overriding("self_contained"):
        c.stirred = {timer.owner}
    rule = run_tick(c, timer)
    if not timer.recurring or c.revision or c.timers != others:
        return settle(c, fired=timer)
    # Most ticks are a roll that is passed. Nothing has changed for any other rule to react to.
    for every in _clocks(c, rule):
        if every.tick.__name__ == timer.tick and not every.paused:
            again = _again(timer, every)
            if not others or _SOONEST(again) not in map(_SOONEST, others):  # Or `settle` decides.
                c.timers = sorted([*others, again], key=_SOONEST) if others else [again]
                return c.frozen()
    return settle(c, fired=timer)


def preview(c: Subject, timer: Timer) -> RollTerms | None:
    """The roll that a timer would open with if it fired now. `c` is spent afterwards."""
    c.asked = c.helper.asked = True
    c.context = c.helper.context = replace(c.context, dice=NoDice(), opened=False)
    try:
        run_tick(c, timer)
    except Asked as asked:
        return asked.terms
    except DiceNeeded:
        pass
    return None


def run_tick(c: Subject, timer: Timer) -> Rule:
    """Run a timer's tick, and nothing that follows from it."""
    rule = owner(c, timer)
    c.timers.remove(timer)
    c.context.hazard_id, c.context.modifier, c.context.tick = (
        rule.hazard_id,
        rule.modifier,
        timer.tick,
    )
    method: Callable[[Subject], None] = getattr(rule, timer.tick)
    method(c)
    return rule


def settle(c: Subject, fired: Timer | None = None) -> State:
    """Let every rule react to a change, bring the timers into line, and freeze the result."""
    for _ in range(_MAX_REVIEWS):
        revision = c.revision
        if c.alive and not c.is_party:
            _review(c)
        if c.revision == revision:
            wind_clocks(c, fired)
            _sweep(c)
        if c.revision == revision:
            return c.frozen()
    raise RuntimeError(f"reviews never settle: {list(c.conditions)}")


def _review(c: Subject) -> None:
    """Review each rule, except one that an earlier review has just replaced or ended."""
    revision, context = c.revision, c.context
    cause = context.hazard_id
    for rule in c.roused("review"):
        if c.revision == revision or _stands(c, rule):
            c.concerns(rule)
            rule.review(c)
            context.hazard_id = cause


def _stands(c: Subject, rule: Rule) -> bool:
    if isinstance(rule, Condition):
        return c.alive and c.conditions.get(rule.key) is rule
    return c.alive and (not isinstance(rule, Hazard) or rule.hazard_id in c.exposed)


def wind_clocks(c: Subject, fired: Timer | None = None) -> None:
    """Start the recurring ticks that have come to apply, and stop those that no longer do."""
    if not c.alive:
        lingering = (t for t in (*c.suspended, *c.timers) if t.remaining and not t.recurring)
        c.timers, c.suspended = [], tuple(t for t in lingering if t.owner in c.conditions)
        return
    rules = c.rules() if c.is_party else c.roused("clocks")
    awake = None
    if c.stirred and not c.is_party:
        rules = list(rules)
        awake = c.stirred.union([rule.key for rule in rules])
    running: dict[tuple[str, str], Timer] = {}
    timers, asleep, arriving = [], [], []
    for timer in c.timers:
        if awake and timer.owner not in awake:
            asleep.append(timer)
        elif timer.recurring:
            running[timer.owner, timer.tick] = timer
        else:
            timers.append(timer)
            if timer.tick == "begin":
                arriving.append(timer.owner)
    paused = set()
    for rule in rules:
        if arriving and rule.key in arriving:
            continue
        for every in _clocks(c, rule) if c.is_party else rule.clocks(c):
            key = rule.key, every.tick.__name__
            if every.paused:
                paused.add(key)
            else:
                timers.append(
                    running.pop(key) if key in running else _timer_for(c, rule, every, fired)
                )
    timers.sort(key=_SOONEST)
    c.timers = _merged(c, timers, asleep) if asleep else timers
    if running or c.suspended:
        c.shelve(running.values())
        c.suspended = tuple(
            t
            for t in c.suspended
            if t.key in paused or _is_a_hazards(c, t) or (awake and t.owner not in awake)
        )


def _merged(c: Subject, wound: list[Timer], asleep: list[Timer]) -> list[Timer]:
    """Soonest first. In a dead heat one-off timers lead, and the rest follow their rules' order."""
    timers = asleep.copy()
    for timer in wound:
        soonest = _SOONEST(timer)
        place = bisect_left(asleep, soonest, key=_SOONEST)
        if place < len(asleep) and _SOONEST(asleep[place]) == soonest:
            break
        timers.insert(place + len(timers) - len(asleep), timer)
    else:
        return timers
    places = {rule.key: place for place, rule in enumerate(c.rules())}
    recurring = sorted(filter(_RECURRING, wound + asleep), key=lambda t: places.get(t.owner, 0))
    return sorted([*filterfalse(_RECURRING, c.timers), *recurring], key=_SOONEST)


def _is_a_hazards(c: Subject, timer: Timer) -> bool:
    return timer.owner[0] == "#" and int(timer.owner[1:]) in c.world.hazards


def _clocks(c: Subject, rule: Rule) -> Iterable[Every]:
    return rule.party_clocks(c) if c.is_party and isinstance(rule, Hazard) else rule.clocks(c)


def _timer_for(c: Subject, rule: Rule, every: Every, fired: Timer | None) -> Timer:
    """The timer for a recurring tick that has just fired, or has just come to apply."""
    key, name = rule.key, every.tick.__name__
    if fired and fired.tick == name and fired.owner == key:
        return _again(fired, every)
    if (served := c.unshelve((key, name))) and (every.first is None or key[0] != "#"):
        return replace(served, order=c.context.order)
    wait = every.interval if every.first is None else every.first
    return Timer(wait, tick_spec(type(rule), name).priority, c.context.order, key, name, wait, True)


def _again(fired: Timer, every: Every) -> Timer:
    wait = every.interval
    return Timer(wait, fired.priority, fired.order, fired.owner, fired.tick, wait, True)


def _sweep(c: Subject) -> None:
    """Remove the passing rules that have nothing left to wait for."""
    for rule in c.overriding("lasting"):
        if not rule.lasting and rule.key not in map(_OWNER, c.timers):
            if isinstance(rule, Condition):
                c.drop(rule)
            elif isinstance(rule, Hazard) and not c.is_party:
                c.leave(rule)
