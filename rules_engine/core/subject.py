"""The verbs of a rule.

A `Subject` is a scratch copy of one character for the length of one tick. Each verb leaves an
event. Nothing outside changes, so a tick that is abandoned half-way has cost nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import compress
from operator import indexOf
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from rules_engine.core.backdrop import Reporting
from rules_engine.core.condition import Condition, Exposure
from rules_engine.core.context import Context, End, Order, Revise, Strike
from rules_engine.core.events import (
    Changed,
    Event,
    Gained,
    Mod,
    Penalty,
    Rolled,
    RollTerms,
    Thrown,
    Told,
)
from rules_engine.core.fields import Field, V, Value, require_between
from rules_engine.core.hazard import Hazard
from rules_engine.core.makeup import Makeup, makeup_of
from rules_engine.core.pool import Pool
from rules_engine.core.rolling import RollStyle
from rules_engine.core.rule import (
    DEAD,
    HELPLESS,
    UNCONSCIOUS,
    Rule,
    Tick,
    tick_spec,
)
from rules_engine.core.ruleset import Ruleset
from rules_engine.core.state import Sheet, State, Timer, World
from rules_engine.dice import parse
from rules_engine.units import HOUR

C = TypeVar("C", bound=Condition)
E = TypeVar("E", bound=Exposure)
H = TypeVar("H", bound=Hazard)
T = TypeVar("T")


class Asked(Exception):
    """Abandons a tick at its opening roll, which is a player's to make."""

    def __init__(self, roller: Subject, terms: RollTerms) -> None:
        self.roller = roller
        self.terms = terms


class Subject:
    __slots__ = (
        "_helper",
        "_known",
        "_makeup",
        "_rules",
        "_start",
        "_steady",
        "asked",
        "circumstances",
        "conditions",
        "context",
        "events",
        "exposed",
        "is_npc",
        "is_party",
        "orders",
        "revision",
        "ruleset",
        "sheet",
        "stirred",
        "stored",
        "suspended",
        "timers",
        "values",
        "world",
    )

    def __init__(
        self,
        sheet: Sheet,
        state: State,
        world: World,
        context: Context,
        is_party: bool = False,
        keyed: dict[str, Condition] | None = None,
        is_npc: bool = False,
        like: Subject | None = None,
    ) -> None:
        """
        Args:
            keyed: The state's conditions by key, if the caller has them to hand.
            like: One that ended with this sheet, these settings and, but for its timers, this
                state. What it has worked out is not worked out again.
        """
        self.sheet = sheet
        self.world = world
        self.ruleset = world.ruleset
        self.context = context
        self.is_party = is_party
        """It is the party, which has what characters share and the ticks that are nobody's."""
        self.is_npc = is_npc
        self._start = state
        self.timers = list(state.timers)
        self.suspended = state.suspended
        self.exposed = state.exposed
        self.circumstances = state.circumstances
        self.events: list[tuple[int, Event]] = []
        """Each with the number of the hazard on whose account it is."""
        self.orders: list[Order] = []
        self.asked = False
        """Whether an opening roll is put to their player."""
        self.revision = 0
        """Counts the changes so far, other than to timers."""
        self.stored: list[Condition] = []
        """Every condition that has been put so far."""
        self.stirred: set[str] | None = None
        """The keys of the rules that a tick has disturbed. None if it may be any of them."""
        self._helper: Subject | None = None
        self._rules: list[Rule] | None = None
        self._makeup: Makeup | None = None
        self._known: dict[object, Any] = {}
        """`remembered` figures, until the next change."""
        self._steady: dict[object, Any] = {}
        self.conditions: dict[str, Condition]
        self.values: dict[str, Value]
        # After a `set`, its values are out of the order in which a roll's working lists them.
        if like and like.circumstances is like._start.circumstances:
            self.conditions, self.values = like.conditions.copy(), like.values
            if not (world.lenders or like.world.lenders):
                self._known, self._steady = like._known, like._steady
            if like.world is world:
                self._rules, self._makeup = like._rules, like._makeup
        else:
            self.conditions = keyed.copy() if keyed else {c.key: c for c in state.conditions}
            self.values = {**world.settings, **sheet.values}
            if state.circumstances:
                self.values.update(state.circumstances)

    def copy(self, world: World) -> Subject:
        return type(self)(
            self.sheet,
            self.frozen(),
            world,
            self.context,
            self.is_party,
            self.conditions,
            self.is_npc,
        )

    def frozen(self) -> State:
        conditions = self._start.conditions
        if self.revision or len(conditions) != len(self.conditions):
            conditions = tuple(self.conditions.values())
        return State(
            conditions, tuple(self.timers), self.exposed, self.circumstances, self.suspended
        )

    # Reading

    def __getitem__(self, field: Field[V]) -> V:
        return self.values.get(field.key, field.default)  # type: ignore[return-value]

    @property
    def in_force(self) -> Ruleset:
        """Whose overrides apply. A borrowed hazard does its harm by its lender's rules."""
        return self.world.lenders.get(self.context.hazard_id, self.ruleset)

    def rules_behind(self, rule: Rule) -> Ruleset:
        """As `in_force`, for a rule that is only being read."""
        return self.world.lenders.get(rule.hazard_id, self.ruleset)

    def rules(self) -> list[Rule]:
        """Every rule that bears on the character. The list is not to be changed."""
        if self._rules is None:
            self._rules = [
                *map(self.world.hazards.__getitem__, self.exposed),
                *self.conditions.values(),
                *(() if self.is_party else self.ruleset.standing),
            ]
        return self._rules

    def _line_up(self) -> Makeup:
        self._makeup = makeup_of(tuple(map(type, self.rules())))
        return self._makeup

    def overriding(self, member: str) -> Iterable[Rule]:
        """Those of `rules` that have their own version of a member of `Rule`, such as `review`."""
        mask = (self._makeup or self._line_up()).masks[member]
        return compress(self._rules or self.rules(), mask) if mask else ()

    def roused(self, hook: str) -> Iterable[Rule]:
        """As `overriding`, without the self-contained rules that have not been stirred."""
        masks, rules = (self._makeup or self._line_up()).masks, self._rules or self.rules()
        if self.stirred is None:
            return compress(rules, masks[hook])
        mask = bytearray(masks[hook, "self_contained"].ljust(len(rules), b"\0"))
        for key in self.stirred:
            if found := self.conditions.get(key):
                if found.self_contained:
                    mask[len(self.exposed) + indexOf(self.conditions, key)] = True
            elif key[0] == "#" and (number := int(key[1:])) in self.exposed:
                mask[self.exposed.index(number)] = True
        return compress(rules, mask)

    def find(self, kind: type[C], slot: str = "") -> C | None:
        return self.conditions.get(f"{kind.tag}/{slot}" if slot else kind.tag)  # type: ignore[return-value]

    def all(self, kind: type[C]) -> list[C]:
        """Their conditions of this kind, oldest first."""
        mask = (self._makeup or self._line_up()).masks[kind]
        return [*compress(self._rules or self.rules(), mask)] if mask else []  # type: ignore[list-item]

    def memory(self, kind: type[E]) -> E:
        """What the running hazard remembers of them; a blank if nothing yet."""
        return self.find(kind, str(self.context.hazard_id)) or kind(
            hazard_id=self.context.hazard_id
        )

    def within(self, kind: type[H]) -> list[H]:
        mask = (self._makeup or self._line_up()).masks[kind]
        return [*compress(self._rules or self.rules(), mask)] if mask else []  # type: ignore[list-item]

    def marked(self, mark: str) -> bool:
        makeup = self._makeup or self._line_up()
        if mark in makeup.marks:
            return True
        if mask := makeup.masks["bears"]:
            for rule in compress(self.rules(), mask):
                if rule.bears(mark):
                    return True
        return False

    @property
    def alive(self) -> bool:
        return "Dead" not in self.conditions

    @property
    def conscious(self) -> bool:
        return not self.marked(UNCONSCIOUS)

    @property
    def able(self) -> bool:
        """Whether they can do anything at all."""
        return not (self.marked(UNCONSCIOUS) or self.marked(HELPLESS) or self.marked(DEAD))

    @property
    def helper(self) -> Subject:
        """Whoever is giving the running treatment, which may be the patient."""
        return self._helper or self

    @helper.setter
    def helper(self, helper: Subject) -> None:
        self._helper = helper

    @property
    def now(self) -> int:
        """Game time, for dating a record. To measure time use a timer, which can be frozen."""
        return self.context.now

    @property
    def time_of_day(self) -> int:
        """Seconds since midnight. Read it in a tick: its passing wakes no review or clock."""
        return self.world.calendar.time_of_day(self.context.now)

    @property
    def party(self) -> Subject:
        """The party's `Shared` conditions, to read or change as part of this tick."""
        context = self.context
        if context.party is None and not self.is_party:
            context.party = type(self)(
                Sheet(), self.world.party(context.now), self.world, replace(context), True
            )
        return context.party or self

    def reports(self, backdrop: Reporting[T]) -> list[T]:
        """For a party's tick: the report of each living character who is present."""
        return self.context.company.reports(backdrop) if self.context.company else []

    def modifiers(self, tags: frozenset[str]) -> list[Mod]:
        """What their hazards and conditions add to a roll."""
        mods: list[Mod] = []
        for rule in self.overriding("modifiers"):
            mods += rule.modifiers(self, tags)
        return mods

    def penalties(self) -> list[Penalty]:
        return [
            penalty for rule in self.overriding("penalties") for penalty in rule.penalties(self)
        ]

    def blocked(self, loss: Condition) -> str:
        """What this wound or fatigue waits for, if any rule keeps it from recovering."""
        for rule in self.overriding("blocks"):
            if wait := rule.blocks(self, loss):
                return wait
        return ""

    # Records from different causes. A table may need some kept apart, so rules go by these.

    def own(self, kind: type[C]) -> list[C]:
        """Those of `all` that the running rule may draw on."""
        return self.all(kind)

    def claim(
        self, kind: type[C], slot: str = "", because: Callable[[Subject], bool] = lambda _: True
    ) -> C | None:
        """As `find`, for a condition that the running rule would otherwise start, and why."""
        return self.find(kind, slot)

    def alike(self, one: Rule, other: Rule) -> bool:
        """Whether one may take the place of the other, or carry on from it."""
        return True

    def batches(self, conditions: Iterable[C]) -> Iterable[list[C]]:
        """These in groups, each of which may be summed into one record."""
        return [list(conditions)]

    def besides(self, rule: Rule) -> list[Rule]:
        """The other rules that a report of this one may speak of."""
        return [other for other in self.rules() if other.key != rule.key]

    # Dice

    def roll(self, style: RollStyle, terms: RollTerms) -> Rolled:
        """Roll against a target. The tick's first roll may be a player's to make."""
        context = self.context
        opening, context.opened = not context.opened, True
        if opening and self.asked:
            raise Asked(self, terms)
        if opening and context.entered is not None:
            require_between(f"A {style.dice} result", context.entered, *style.entered)
            rolled = style.judge(terms, (), context.entered)
        else:
            rolled = context.judge(style, terms)
        self.record(rolled)
        return rolled

    def dice(self, rule: str, expression: str, purpose: str = "damage") -> int:
        """Roll dice that have no target. The total is never below 0 (CORE-04)."""
        parsed = parse(expression)
        rolled = self.context.throw(parsed)
        total = max(rolled.total, 0)
        if rolled.faces:
            self.context.opened = True
            self.record(Thrown(rule, purpose, parsed.text, rolled.faces, total))
        return total

    # Changing

    def put(self, condition: C, lasts: int | None = None) -> C:
        """Start a condition, or replace the one in its slot. Returns it as it is kept."""
        # One that has a record for each source, and had none, is not to get a second record.
        fresh = not condition.hazard_id and not (
            condition.key in self.conditions and not condition.is_shared
        )
        if fresh and self.context.hazard_id:
            condition = replace(condition, hazard_id=self.context.hazard_id)
        if (old := self.conditions.get(condition.key)) != condition:
            condition = self._store(old, condition, is_caused=fresh)
        if lasts is not None:
            self.after(lasts, condition.expire)
        return condition

    def _store(self, old: Condition | None, new: C, *, is_caused: bool) -> C:
        """`is_caused` is whether the running rule has brought it about, and not just altered it."""
        self.conditions[new.key] = new
        self.stored.append(new)
        self._touch(new)
        self._changed(same_kinds=type(old) is type(new))
        if new.announced:
            self.announce(old, new)
        return new

    def prolong(self, condition: Condition, seconds: int) -> None:
        """Start a condition for this long, without cutting short a spell of it under way."""
        running = self.timer(condition.expire)
        self.put(condition, lasts=max(seconds, running.remaining if running else 0))

    def update(self, condition: C, **changes: Any) -> C:
        """Change some fields of a condition, as it now stands."""
        current = cast("C", self.conditions.get(condition.key, condition))
        return self.put(replace(current, **changes))

    def drop(self, condition: Condition | None) -> None:
        """End a condition, if they have it, and its timers with it."""
        if condition is None or (key := condition.key) not in self.conditions:
            return
        found = self.conditions[key]
        if found.announced and found.label(self):
            self.record(found.lost(self), found)
        del self.conditions[key]
        self._touch(found)
        self._forget(key)

    def set(self, field: Field[V], value: V) -> None:
        """Change a circumstance."""
        if self[field] == value:
            return
        circumstances, self.values = dict(self.circumstances), self.values.copy()
        if value == field.default:
            del circumstances[field.key], self.values[field.key]
        else:
            circumstances[field.key] = self.values[field.key] = value
        self.circumstances = tuple(sorted(circumstances.items()))
        self.stirred, self._steady = None, {}
        self._changed(same_kinds=True)

    def enter(self, hazard: Hazard) -> None:
        if hazard.hazard_id not in self.exposed:
            self.exposed = (*self.exposed, hazard.hazard_id)
            self.stirred = None
            self._changed()
            if not self.is_party and type(hazard).begin is not Hazard.begin:
                self.after(0, hazard.begin)

    def leave(self, hazard: Hazard) -> None:
        if hazard.hazard_id in self.exposed:
            if not self.is_party and self.alive:
                self.under(hazard, hazard.leave)
            self.exposed = tuple(number for number in self.exposed if number != hazard.hazard_id)
            self.shelve(t for t in self.timers if t.owner == hazard.key and t.recurring)
            self.stirred = None
            self._forget(hazard.key)

    def _touch(self, condition: Condition) -> None:
        if condition.alters_scores:
            self._steady = {}
        if self.stirred:
            self.stirred |= {condition.key, f"#{condition.hazard_id}"}

    def _forget(self, owner: str) -> None:
        self.timers = [timer for timer in self.timers if timer.owner != owner]
        self._changed()

    def _changed(self, *, same_kinds: bool = False) -> None:
        self.revision += 1
        self._rules, self._known = None, {}
        if not same_kinds:
            self._makeup = None

    def reassign(self, key: str, hazard_id: int) -> None:
        """Put a condition down to another hazard, with no report."""
        self.conditions[key] = replace(self.conditions[key], hazard_id=hazard_id)
        self._changed(same_kinds=True)

    # Timers

    def after(self, delay: int, tick: Tick) -> None:
        """Come back once, later. Setting the same tick again starts its wait afresh."""
        rule, name = named(tick)
        self.cancel(tick)
        self._stir(key := rule.key)
        priority = tick_spec(type(rule), name).priority
        self.timers.append(Timer(delay, priority, self.context.order, key, name, delay))

    def at(self, when: int, tick: Tick) -> None:
        """Come back at a game time. However near that is, it does not put the table into turns."""
        self.after(delay := max(when - self.now, 0), tick)
        self.timers[-1] = replace(self.timers[-1], span=max(delay, HOUR))

    def put_first(self, tick: Tick) -> None:
        """If it is set, have it run ahead of whatever else comes due with it (CORE-03)."""
        if timer := self.timer(tick):
            first = min(each.order for each in self.timers if each.remaining == timer.remaining)
            self.timers[self.timers.index(timer)] = replace(timer, order=first - 1)

    def step(self, tick: Tick, *, when: object = True) -> bool:
        """Whether to play this step of a tick now. If it is the next that applies, it is set.

        Each step is a tick of its own, so its roll is asked for and the table sees all before it.
        The steps must be named in order, and each pass through the tick must name them all.
        """
        if tick.__name__ == self.context.tick:
            self.context.may_go_on = True
            return True
        if when and self.context.may_go_on:
            self.context.may_go_on = False
            self.after(0, tick)
        return False

    def cancel(self, tick: Tick) -> None:
        """Stop a timer. A recurring one that still applies starts over."""
        if self.suspended:
            self.unshelve(_key(tick))
        if timer := self.timer(tick):
            self._stop(timer)

    def suspend(self, tick: Tick) -> None:
        """Stop a one-off timer, keeping the time that it has served for `resume`."""
        if timer := self.timer(tick):
            self._stop(timer)
            self.shelve([timer])

    def _stop(self, timer: Timer) -> None:
        self.timers.remove(timer)
        self._stir(timer.owner)

    def _stir(self, owner: str) -> None:
        if self.stirred:
            self.stirred.add(owner)

    def resume(self, tick: Tick) -> bool:
        """Let a suspended one-off timer go on. Returns whether the tick now has a timer."""
        if timer := self.unshelve(_key(tick)):
            self.timers.append(replace(timer, order=self.context.order))
            self._stir(timer.owner)
        return self.timer(tick) is not None

    def shelve(self, timers: Iterable[Timer]) -> None:
        """Keep those of these stopped timers that have served any time worth keeping."""
        served = (t for t in timers if t.remaining < t.span and not t.is_quick)
        self.suspended += tuple(replace(timer, order=0) for timer in served)

    def unshelve(self, key: tuple[str, str]) -> Timer | None:
        for timer in self.suspended:
            if timer.key == key:
                self.suspended = tuple(other for other in self.suspended if other is not timer)
                return timer
        return None

    def postpone(self, timer: Timer, delay: int) -> None:
        """Make a running timer come due after another wait."""
        self.timers[self.timers.index(timer)] = replace(timer, remaining=delay, span=delay)
        self._stir(timer.owner)

    @property
    def has_quick_timer(self) -> bool:
        """Whether something is happening to them turn by turn."""
        return any([timer.is_quick for timer in self.timers])

    def timer(self, tick: Tick) -> Timer | None:
        key, name = _key(tick)
        for timer in self.timers:
            if timer.owner == key and timer.tick == name:
                return timer
        return None

    # The hazard, for everyone in it

    def everyone(self, tick: Tick) -> None:
        """Run one of the hazard's ticks, now, for each character in it."""
        hazard, name = named(tick)
        self.orders.append(Strike(hazard.hazard_id, name))

    def revise(self, hazard: Hazard, *, felt: bool = True) -> None:
        """Change a hazard for everyone, once this tick is over.

        Args:
            felt: Turn this off for a count that no clock or review reads. Nobody is then woken.
        """
        self.orders.append(Revise(hazard, felt))

    def end_hazard(self, *, if_empty: bool = False) -> None:
        """End the running hazard for everyone, after any ticks that are due now.

        With `if_empty`, it goes on if anyone living is still in it.
        """
        self.orders.append(End(self.context.hazard_id, if_empty))

    # Reporting

    def tell(
        self,
        rule: str,
        text: str,
        detail: str = "",
        *,
        aside: bool = False,
        recap: str | None = None,
    ) -> None:
        """Report a fact in a few lower-case words, such as `thrown clear`."""
        self.record(Told(rule, text, detail, aside, recap))

    def announce(self, old: Condition | None, new: Condition) -> None:
        """Report a condition that has begun, or whose label has changed or gone."""
        label = new.label(self)
        if label != (old.label(self) if old else ""):
            self.record(old.lost(self) if old and not label else new.gained(self), new)

    def moved(self, pool: Pool, before: float, cause: str = "") -> None:
        """Report that a pool has moved from `before` to wherever it is now."""
        if (after := pool.current(self)) != before:
            self.record(Changed(pool.label(self), before, after, cause))
            self._regraded(pool, before, after)

    def _regraded(self, pool: Pool, before: float, after: float) -> None:
        if pool.new_grade and (grade := pool.grade(self, after)) != pool.grade(self, before):
            self.record(Gained(pool.name, pool.new_grade.format(grade)))

    def record(self, event: Event, about: Rule | None = None) -> None:
        self.events.append((self.context.hazard_id, event))

    def concerns(self, rule: Rule) -> None:
        """Put the rest of this tick, and whatever it starts, down to that rule's hazard."""
        self.context.hazard_id = rule.hazard_id

    def under(self, rule: Rule, hook: Callable[[Subject], None]) -> None:
        """Run one of another rule's hooks, on that rule's account."""
        hazard_id = self.context.hazard_id
        self.concerns(rule)
        hook(self)
        self.context.hazard_id = hazard_id


def remembered(figure: Callable[[Subject], T]) -> Callable[[Subject], T]:
    """Work a figure out once between changes. It may read fields and conditions, but no timer
    and no hazard.
    """

    def recall(c: Subject) -> T:
        known = c._known
        if figure not in known:
            known[figure] = figure(c)
        return known[figure]  # type: ignore[no-any-return]

    return recall


def steady(figure: Callable[[Subject], T]) -> Callable[[Subject], T]:
    """As `remembered`, for one that reads no condition but those that have `alters_scores`."""

    def recall(c: Subject) -> T:
        known = c._steady
        if figure not in known:
            known[figure] = figure(c)
        return known[figure]  # type: ignore[no-any-return]

    return recall


def named(tick: Tick) -> tuple[Rule, str]:
    """The rule and the method name of a bound tick."""
    return tick.__self__, tick.__name__  # type: ignore[attr-defined]


def _key(tick: Tick) -> tuple[str, str]:
    return tick.__self__.key, tick.__name__  # type: ignore[attr-defined]
