"""How one character has fared: what their line in a post is made from."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from bot.render import account as words
from bot.render import travel, weather
from bot.render.message import Tone
from bot.render.moves import Moves
from bot.render.text import bold, capital, plain, with_notes
from bot.render.working import call, damage, each_roll, is_damage, tally, times, title, to_copy
from rules_engine.catalogue import STYLES
from rules_engine.core import Rolled, RollStyle
from rules_engine.core.events import (
    Changed,
    Gained,
    Gravity,
    Lost,
    Marched,
    NextRoll,
    Outlook,
    Taken,
    Tally,
    Thrown,
    Told,
    Verdict,
)
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.audience import is_a_sign_of_harm
from rules_engine.game.sight.digest import HELD_UP, settled
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table
from rules_engine.names import listing
from rules_engine.units import HOUR

E = TypeVar("E")


@dataclass(frozen=True)
class Detail:
    """How much is said. What someone needs, what threatens them and their pools always are."""

    things: int
    dice: bool = True
    notes: bool = True
    each_roll: bool = True
    penalties: bool = True
    small_print: bool = True


DETAILS = (
    Detail(6),
    Detail(4, dice=False),
    Detail(3, dice=False, notes=False),
    Detail(2, dice=False, notes=False, each_roll=False),
    Detail(2, dice=False, notes=False, each_roll=False, penalties=False),
    Detail(2, dice=False, notes=False, each_roll=False, penalties=False, small_print=False),
    Detail(1, dice=False, notes=False, each_roll=False, penalties=False, small_print=False),
)
"""From the fullest to the tersest."""


class Fortune:
    """One entry, as its audience sees it.

    Args:
        account: How they stand, if this is the last that is told of them.
        as_of: The game time that the reader is brought up to.
        since: The game time of the earliest news in the message.
        beside: The message's other lines, which this need not repeat.
    """

    def __init__(
        self,
        table: Table,
        entry: Entry,
        account: Account | None = None,
        as_of: int = -1,
        since: int = 0,
        beside: Sequence[str] = (),
    ) -> None:
        self.table, self.entry, self._account, self._as_of = table, entry, account, as_of
        self.name = entry.name if entry.character else capital(entry.name)
        self._now = account if account and account.character.at <= as_of else None
        self._since = since
        self._beside = [line for line in beside if bold(entry.name) in line]
        self._news, self._passed = settled(entry.events)
        self._gained = [event for event in self._news if isinstance(event, Gained)]
        self._carried = {(a.key, a.label): a for a in self._now.carried} if self._now else {}
        self.gravity = max((event.gravity for event in self._gained), default=Gravity.SLIGHT)
        self._moves = Moves(table, entry, account, as_of)
        told = (event for event in self._news if isinstance(event, Told) and entry.npc)
        self._signs = [event for event in told if is_a_sign_of_harm(table, event)]
        self.rolls = self._all(Rolled)
        self._damage = list(filter(is_damage, self._all(Thrown)))
        counts = self._all(Tally)
        self.count = Tally(sum(t.rolls for t in counts), sum(t.failed for t in counts))
        self._tries = (
            []
            if counts
            else self._all(Verdict)
            + [
                Verdict(roll.terms.title, roll.success)
                for roll in self.rolls
                if roll.terms.pass_or_fail
            ]
        )

    def _all(self, kind: type[E]) -> list[E]:
        return [event for event in self.entry.events if isinstance(event, kind)]

    # How it went

    @cached_property
    def mark(self) -> str:
        """None for news that is neither good nor bad."""
        if self.gravity is Gravity.DEAD:
            return "💀"
        if not self.gravity and not all(each.success for each in self._tries):
            return "❌"
        if self._is_worse_off():
            return "⚠️"
        spared = not self._news and any(not thrown.total for thrown in self._damage)
        spared &= not self.is_still_in_it
        still_down = self._now and self._now.worst
        rid = not still_down and any(isinstance(event, Lost) for event in self._news)
        better = self._moves or rid
        return (
            "✅"
            if self._tries or (not self._gained and (better or self.count.rolls or spared))
            else ""
        )

    @property
    def tone(self) -> Tone:
        if self._grave_things:
            return Tone.FATAL if self.gravity is Gravity.DEAD else Tone.GRAVE
        return {"": Tone.NONE, "✅": Tone.GOOD}.get(self.mark, Tone.WARY)

    def _is_worse_off(self) -> bool:
        return bool(
            any(map(self._weight, self._gained))
            or self._moves.do_harm
            or any(taken.points for taken in self._all(Taken))
            or any(onset.gravity for onset in self._passed)
            or (self._now and self._now.worst and any(thrown.total for thrown in self._damage))
            or HELD_UP in self._news
            or (self.count.failed and any(map(self._is_an_ill, self._gained)))
            or (self._gained and (self.entry.npc or self._threats))
            or self._signs
        )

    def _is_an_ill(self, event: Gained) -> bool:
        found = self._carried.get((event.key, event.label))
        return bool(event.detail or (found and found.name))

    def _weight(self, event: Gained) -> int:
        found = self._carried.get((event.key, event.label))
        needs = bool(found and found.needs)
        return 8 * event.gravity + 4 * event.permanent + 2 * needs + bool(event.penalties)

    @property
    def opens_with_a_roll(self) -> bool:
        """If not, some of what befell them owes nothing to their rolls."""
        return any(isinstance(event, Rolled | Verdict) for event in self.entry.events[:1])

    def verdict(self, *, margin: bool) -> str:
        """To follow their name: `failed by 2`, or `made both rolls`."""
        tries = self._tries
        if not tries:
            return ""
        opens = self.opens_with_a_roll
        if not opens and all(each.success for each in tries) and self._is_worse_off():
            return ""
        if opens and len(tries) == len(self.rolls) == 1:
            roll = self.rolls[0]
            if margin or roll.critical:
                return STYLES[roll.terms.style].outcome(roll)
            return "made it" if roll.success else "failed"
        failed = [each.title for each in tries if not each.success]
        if len(tries) == 1 or (len(failed) == 1 and [t.title for t in tries].count(failed[0]) == 1):
            which = plain(title(failed[0] if failed else tries[0].title))
            return f"{'failed' if failed else 'made'} the {which}"
        if 0 < len(failed) < len(tries):
            return f"failed {len(failed)} of {len(tries)} rolls"
        every = "both" if len(tries) == 2 else f"all {len(tries)}"
        return f"{'failed' if failed else 'made'} {every} rolls"

    @property
    def is_fine(self) -> bool:
        return self._moves.leave_them_fine

    @property
    def has_recovered(self) -> bool:
        """Whether their failures did harm, of which nothing is left."""
        return bool(self.count.failed and self._all(Changed))

    @property
    def is_still_in_it(self) -> bool:
        """Whether the next turn will bring more."""
        return bool(self._now and self._now.c.has_quick_timer)

    # What came of it

    def outcome(self, detail: Detail, shared: Container[str] = ()) -> str:
        """The gravest thing first. Then their pools, what they need and what threatens them.

        Args:
            shared: The needs that are told apart, for all who have them.
        """
        things = list(dict.fromkeys(filter(None, self._things(detail))))
        most = len(things) if not self.entry.character else max(detail.things, self._grave_things)
        if len(things) > most + 1:
            things[most:] = [f"and {len(things) - most} more: /log"]
        told = things[0] if things else ""
        for thing in things[1:]:
            told += f", {thing}" if thing.startswith("and ") else f". {capital(thing)}"
        taken = to_copy(self.entry.events)
        first = [plain(told), f"takes {listing(taken)}" if taken else ""]
        parts = [
            *(first if self._gained else reversed(first)),
            plain(self._moves.text()),
            *(plain(sign.text) for sign in self._signs),
            *(f"needs {plain(what)}" for what in self.needs(detail) if what not in shared),
            *map(plain, self._threats),
        ]
        return " · ".join(filter(None, parts))

    @property
    def _grave_things(self) -> int:
        return len({event.label for event in self._gained if event.gravity or event.permanent})

    def _things(self, detail: Detail) -> Iterator[str]:
        dead = self.gravity is Gravity.DEAD
        gained = sorted(self._gained, key=lambda event: -self._weight(event))
        labels = {event.label: event for event in reversed(gained)}
        gained = [e for e in gained[: 1 if dead else None] if labels[e.label] is e]
        # What has come back follows the report of its ending, which would otherwise undo it.
        ended = {event.key for event in self._all(Lost)}
        back = [event for event in gained if event.key in ended and not self._weight(event)]
        yield from (self._onset(event, detail) for event in gained if event not in back)
        if dead:
            return
        yield from (f"{e.label} for a time" for e in self._passed if e.gravity)
        for told in (event for event in self._news if isinstance(event, Told)):
            if told == HELD_UP:
                yield self._moves.why_held_up()
            elif told not in self._signs and (not told.recap or told.times == 1):
                yield with_notes(told.text, told.detail)
        yield from (self._onset(event, detail) for event in back)
        yield from (
            f"{'rolled' if call(r.terms) else 'outcome'} {r.total}"
            for r in self.rolls
            if not r.terms.pass_or_fail and len(self.entry.events) == 1
        )
        yield from (event.text for event in self._news if isinstance(event, Lost))
        yield from (f"{e.text} {times(e.times)}" for e in self._all(Told) if e.times > 1)
        yield from (weather.today(e, self.table.settings.units) for e in self._all(Outlook)[-1:])
        yield from (travel.day(self.table, event) for event in self._all(Marched))

    def _onset(self, event: Gained, detail: Detail) -> str:
        if event.gravity and any(plain(event.label) in line for line in self._beside):
            return ""
        found = self._carried.get((event.key, event.label))
        note = (found or event).detail if detail.notes or event.gravity >= Gravity.DYING else ""
        return with_notes(event.label, note) + self._when(event)

    def _when(self, event: Gained) -> str:
        if event.at is None or event.at == self._as_of:
            return ""
        date = self.table.calendar.show(event.at)
        return f" at {date.split()[-1]}" if 0 < self._as_of - event.at < HOUR else f" on {date}"

    @cached_property
    def _has_an_outlook(self) -> bool:
        """The line that stops the clock for someone says what they need."""
        kinds = set(map(type, self.entry.events))
        changed = kinds & {Gained, Lost} or (self._moves and self.count.rolls)
        stopped = any(stop.character == self.entry.character for stop in self.table.stops)
        return bool(self._now and self._now.c.alive and changed and not stopped)

    def needs(self, detail: Detail) -> list[str]:
        if not (self._now and self._has_an_outlook):
            return []
        keys = {event.key for event in self._gained}
        new = [found for found in self._now.afflictions if found.key in keys or self.gravity]
        return words.needs(new, named=len(new) > 1 and detail.dice)

    @cached_property
    def _threats(self) -> list[str]:
        """One that was told before is told again only in a digest, or once it is near."""
        account, table = self._account, self.table
        if not account or not account.c.alive:
            return []
        begun = [(u, table.now + u.timer.remaining - u.timer.span) for u in account.threats]
        if not self._now:  # The clock has left this moment, so it goes by the date.
            return [
                f"{title(u.title)} on {table.calendar.show(table.now + u.timer.remaining)}"
                for u, at in begun
                if self._gained and at <= self.entry.at
            ]
        if not self._has_an_outlook:
            return []
        keys, every = {event.key for event in self._gained}, self.count.rolls or self.gravity
        return words.threats(
            u
            for u, at in begun
            if every or at >= self._since or u.rule.key in keys or u.timer.remaining < HOUR
        )

    # The small print

    def working(self, detail: Detail, *, rolls: bool = True) -> list[str]:
        parts = []
        if rolls and (self.count.rolls or (len(self.rolls) > 1 and not detail.each_roll)):
            failed = self.count.failed + sum(roll.failed for roll in self.rolls)
            parts.append(tally(Tally(self.count.rolls + len(self.rolls), failed)))
        elif rolls:
            parts += each_roll(self.rolls, dice=detail.dice)
        throws = self._damage
        named = detail.dice and len({thrown.purpose for thrown in throws}) == 1
        parts += damage(throws, figure=not self._all(Taken), apart=named)
        if self.gravity is Gravity.DEAD:
            return parts
        passed = dict.fromkeys(e.label for e in self._passed if e.penalties and not e.gravity)
        if passed and detail.notes and self.count.rolls:
            parts.append(f"{listing(list(passed)[: detail.things])} for a time")
        changed = self._moves.change_penalties or any(event.penalties for event in self._gained)
        if detail.penalties and changed and self._now and self._now.c.conscious:
            parts.append(words.penalties(self._now))
        style = STYLES[self.rolls[0].terms.style] if self.rolls else RollStyle()
        parts += [style.next_goal(event.target) for event in self._all(NextRoll)[-1:]]
        return list(filter(None, parts))
