"""Boiling a long run of entries down to one for each character. The log keeps them all."""

import re
from collections.abc import Iterable
from itertools import count
from operator import itemgetter

from msgspec.structs import replace

from rules_engine.core.events import (
    Changed,
    Course,
    Event,
    Gained,
    Lost,
    Marched,
    Outlook,
    Rolled,
    Tally,
    Told,
    totals_taken,
)
from rules_engine.game.state.journal import Entry
from rules_engine.journey.supplies import NEEDS, WornOut, warnings_of

FULL_DETAIL = 4
"""The most entries of one character that a message tells one by one."""
_MAX_TOLD = 8
_MAX_DAYS = 128
HELD_UP = Told("", "had to stop and rest")
_WORN_OUT = WornOut().tag
_PLACE = itemgetter(0)
_FIGURES = re.compile(r"-?\d+")
"""Of reports that differ only in these, the latest stands for all."""


def worth_telling(entries: list[Entry]) -> list[Entry]:
    """The news, and the quiet changes to pools without which its figures would be out of date."""
    return [
        entry
        for entry in entries
        if not entry.quiet or any(isinstance(event, Changed) for event in entry.events)
    ]


def digest(entries: list[Entry]) -> list[Entry]:
    """Entries that are fit to post. Digesting a digest with newer entries is the same thing."""
    outlooks = [entry for entry in entries if _is_an_outlook(entry)]
    if len(outlooks) > 1:
        entries = [e for e in entries if e is outlooks[-1] or not _is_an_outlook(e)]
    if len(entries) <= FULL_DETAIL or entries[0].at == entries[-1].at:
        return entries
    groups: dict[tuple[int, int], list[Entry]] = {}
    for entry in entries:
        groups.setdefault((entry.character, entry.secret), []).append(entry)
    if all(map(_is_brief, groups.values())):
        return entries
    return [_fold(group) for group in groups.values()]


def _is_an_outlook(entry: Entry) -> bool:
    return not entry.character and [*map(type, entry.events)] == [Outlook]


def _is_brief(group: list[Entry]) -> bool:
    """Lines carry no times, so in a long message each character's must be of one moment."""
    return len(group) <= FULL_DETAIL and group[0].at == group[-1].at


def by_character(entries: list[Entry]) -> list[Entry]:
    """One entry for all that befell each character in a turn, with every roll kept.

    The party comes before the NPCs, and a helper's roll before what it did for the patient. News
    of the place stays before or after them all.
    """
    npcs = {entry.character for entry in entries if entry.npc}
    groups: dict[tuple[int, ...], list[Entry]] = {}
    begun = set()
    for index, entry in enumerate(entries):
        if about := entry.patient or entry.character:
            begun.add(entry.at)
            place = 1 + (about in npcs), about, not entry.patient, entry.character
        else:
            place = 3 if entry.at in begun else 0, index, False, 0
        groups.setdefault((entry.at, *place, entry.secret), []).append(entry)
    return [_join(groups[key]) for key in sorted(groups)]


def _join(group: list[Entry]) -> Entry:
    events = [event for entry in group for event in entry.events]
    stages = {event.key: event for event in events if isinstance(event, Gained)}
    kept = (e for e in events if not isinstance(e, Gained) or stages[e.key] is e)
    return replace(group[0], events=tuple(kept))


def _fold(group: list[Entry], *, always: bool = False) -> Entry:
    """What befell them, in order, and then the sum of it."""
    if len(group) == 1 and not always:
        return group[0]
    rolls = failed = 0
    pools: dict[str, Changed] = {}
    story = _Story()
    days: list[Marched] = []
    outlook: list[Outlook] = []
    for entry in group:
        for event in entry.events:
            match event:
                case Rolled() if not entry.quiet:
                    rolls, failed = rolls + 1, failed + event.failed
                case Tally():
                    rolls, failed = rolls + event.rolls, failed + event.failed
                case Changed():
                    earlier = pools.get(event.pool)
                    pools[event.pool] = _run_on(earlier, event, secret=bool(entry.secret))
                case Marched():
                    days.append(event)
                case Outlook():
                    outlook = [event]
                case Gained(at=None) if event.gravity:
                    story.add(replace(event, at=entry.at))
                case Told(aside=False, recap=str(recap)):
                    if recap:
                        story.add(replace(event, text=recap, detail=""))
                case Told(aside=False) if entry.at != group[-1].at:
                    story.add(replace(event, detail=""))  # Its "in 5 min" was long ago.
                case Gained() | Lost() | Told(aside=False):
                    story.add(event)
    tally = [Tally(rolls, failed)] if rolls else []
    taken = totals_taken(event for entry in group for event in entry.events)
    events = (*_thinned(days), *story.events(), *pools.values(), *taken, *tally, *outlook)
    return replace(group[-1], events=events, quiet=False, patient=0)


def _run_on(earlier: Changed | None, later: Changed, *, secret: bool) -> Changed:
    """Two moves of a pool as one."""
    first = earlier or later
    one, other = _course(first, secret=secret), _course(later, secret=secret)
    course = Course(
        min(one.low, other.low),
        max(one.high, other.high),
        tuple(dict.fromkeys(one.lowered_by + other.lowered_by)),
        tuple(dict.fromkeys(one.raised_by + other.raised_by)),
    )
    drift = later.unseen - (first.unseen - first.drift)
    return replace(later, before=first.before, cause="", drift=drift, course=course)


def _course(move: Changed, *, secret: bool) -> Course:
    if move.course:
        return move.course
    believed, cause = move.after + (0 if secret else move.unseen), (move.cause,) * bool(move.cause)
    fell, rose = move.after < move.before, move.after > move.before
    return Course(believed, believed, cause * fell, cause * rose)


def _thinned(days: list[Marched]) -> list[Marched]:
    """Of a long journey, each after the first stands for all the days since the one before."""
    width = 1
    while len(days) > _MAX_DAYS:
        width *= 2
        stretches: dict[int, Marched] = {}
        for day in days[1:]:
            earlier = stretches.get(place := day.day // width)
            stretches[place] = _together(earlier, day) if earlier else day
        days = [days[0], *stretches.values()]
    return days


def _together(earlier: Marched, later: Marched) -> Marched:
    """With the extremes of their weather, and each character at their worst."""
    weather, other, before = later.weather, earlier.weather, dict(earlier.vigour)
    if weather and other:
        low, high = min(weather.low, other.low), max(weather.high, other.high)
        weather = replace(weather, low=low, high=high)
    vigour = tuple((name, min(share, before.get(name, 1))) for name, share in later.vigour)
    return replace(later, miles=earlier.miles + later.miles, weather=weather, vigour=vigour)


def days_of(entries: list[Entry]) -> list[Marched]:
    return _thinned([e for entry in entries for e in entry.events if isinstance(e, Marched)])


def on_the_road(entries: list[Entry], *, ran_out: Iterable[str] = ()) -> list[Entry]:
    """One entry for each character, to go under a journey's heading. The party's come first.

    Args:
        ran_out: The supplies that a stop says have run out, so that this need not.
    """
    groups: dict[tuple[bool, int, int], list[Entry]] = {}
    for entry in entries:
        groups.setdefault((entry.npc, entry.character, entry.secret), []).append(entry)
    days = days_of(entries)
    held_up = any(day.camped is not None for day in days)
    folded = (_fold(groups[key], always=bool(days)) for key in sorted(groups))
    said = {text for need in ran_out for text in warnings_of(need)}
    if len(days) > 1:  # The heading has a later figure.
        said |= {low for _, low in map(warnings_of, NEEDS)}
    return [replace(e, events=_of_the_road(e.events, said, held_up=held_up)) for e in folded]


def _of_the_road(events: tuple[Event, ...], said: set[str], *, held_up: bool) -> tuple[Event, ...]:
    """Without what the heading or a stop says, and with who it was that the party stopped for."""
    kept = [
        event
        for event in events
        if not isinstance(event, Marched | Outlook)
        and not (isinstance(event, Told) and event.text in said)
    ]
    weary = [e for e in kept if isinstance(e, Gained | Lost) and e.key.startswith(_WORN_OUT)]
    if weary and isinstance(weary[0], Gained) and isinstance(weary[-1], Lost):
        return (*[HELD_UP] * held_up, *(event for event in kept if event not in weary))
    return tuple(kept)


def settled(events: Iterable[Event]) -> tuple[list[Gained | Lost | Told], list[Gained]]:
    """Each affliction as it ended up, and each report once. Then what came and went."""
    first: dict[str, Gained | Lost] = {}
    latest: dict[object, Gained | Lost | Told] = {}
    for event in events:
        if isinstance(event, Gained | Lost):
            first.setdefault(event.key, event)
            latest[event.key] = event
        elif isinstance(event, Told) and not event.aside:
            latest[event.text, event.detail] = event
    ended = (first[event.key] for event in latest.values() if isinstance(event, Lost))
    passed = {onset.key: onset for onset in ended if isinstance(onset, Gained)}
    return [event for key, event in latest.items() if key not in passed], list(passed.values())


class _Story:
    """An affliction that stands is told at its latest, and one that has gone as it came."""

    def __init__(self) -> None:
        self._count = count()
        self._latest: dict[str, tuple[int, Gained | Lost]] = {}
        self._onsets: dict[str, tuple[int, Gained]] = {}
        self._told: dict[str, tuple[int, Told]] = {}

    def add(self, event: Gained | Lost | Told) -> None:
        place = next(self._count)
        if isinstance(event, Told):
            alike = _FIGURES.sub("", event.text)
            if event.recap and alike in self._told:
                event = replace(event, times=event.times + self._told[alike][1].times)
            self._told[alike] = place, event
            return
        if isinstance(event, Gained) and event.key not in self._latest:
            self._onsets[event.key] = place, replace(event, detail="")
        self._latest[event.key] = place, event

    def events(self) -> list[Event]:
        gone = (key for key, (_, event) in self._latest.items() if isinstance(event, Lost))
        onsets = [self._onsets[key] for key in gone if key in self._onsets]
        told = sorted(self._told.values(), key=_PLACE)[-_MAX_TOLD:]
        return [event for _, event in sorted([*self._latest.values(), *onsets, *told], key=_PLACE)]
