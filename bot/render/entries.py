"""Telling what happened: one line for each entry."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.render import account as words
from bot.render import travel, weather
from bot.render.text import bold, capital, code, counted, effects, plain, with_notes
from rules_engine.catalogue import STYLES
from rules_engine.core import Rolled, RollStyle, RollTerms
from rules_engine.core.events import (
    Changed,
    Event,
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
    totals_taken,
)
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.audience import visible
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Table
from rules_engine.names import listing
from rules_engine.units import show_number

_MAX_FACES = 24


def tell(table: Table, entries: Iterable[Entry], *, gm: bool, as_of: int = -1) -> list[str]:
    """The entries as their audience may see them. NPCs who fared alike share a line.

    Args:
        as_of: The game time that they bring the reader up to. Whoever has not changed since then
            has how they stand added to their last line.
    """
    seen, onlooker = visible(table, entries, gm=gm), Onlooker(table, gm=gm)
    news: dict[int, list[Event]] = {}
    for entry in seen:
        news.setdefault(entry.character, []).extend(entry.events)
    last = {entry.character: entry for entry in seen}
    stories: dict[object, tuple[list[str], str]] = {}
    for index, entry in enumerate(seen):
        events, standing = entry.events, []
        character = table.character(entry.character) if last[entry.character] is entry else None
        if character and character.at <= as_of:
            account = Account(onlooker, character)
            events = _as_it_stands(events, account, since=entry.at < as_of)
            standing = _standing(account, news[character.id])
        elif character:
            standing = _still_threatening(Account(onlooker, character), entry)
        if text := story(table, events, standing):
            who, _ = stories.setdefault((entry.at, text) if entry.npc else index, ([], text))
            if (name := entry.name if entry.character else capital(entry.name)) not in who:
                who.append(name)
    return [line(who, text) for who, text in stories.values()]


def _as_it_stands(events: tuple[Event, ...], account: Account, *, since: bool) -> tuple[Event, ...]:
    """With its details as they are now. So are a digest's pools, and any if time has passed."""
    details = {(found.key, found.label): found.detail for found in account.carried}
    pools = {pool.label(account.c): pool.current(account.c) for pool in account.pools}

    def current(event: Event) -> Event:
        if isinstance(event, Gained):
            return replace(event, detail=details.get((event.key, event.label), event.detail))
        if isinstance(event, Changed) and not account.onlooker.gm and (since or not event.cause):
            return replace(event, after=pools.get(event.pool, event.after))
        return event

    return tuple(map(current, events))


def _standing(account: Account, events: list[Event]) -> list[str]:
    """The line that stops the clock for someone says what they need."""
    kinds = set(map(type, events))
    if not account.c.alive or not (kinds & {Gained, Lost} or kinds >= {Changed, Tally}):
        return []
    stopped = any(stop.character == account.character.id for stop in account.onlooker.table.stops)
    gained = {event.key: event.gravity for event in events if isinstance(event, Gained)}
    new = [found for found in account.afflictions if found.key in gained or any(gained.values())]
    outlook = [] if stopped else words.outlook(account, new, named=len(new) > 1)
    return [words.penalties(account), *outlook]


def _still_threatening(account: Account, entry: Entry) -> list[str]:
    """For a moment that the clock has left, so by the date."""
    table = account.onlooker.table
    if Gained not in map(type, entry.events):
        return []
    return [
        f"{capital(u.title)} on {table.calendar.show(table.now + u.timer.remaining)}"
        for u in account.threats
        if table.now + u.timer.remaining - u.timer.span <= entry.at
    ]


def line(who: list[str], text: str) -> str:
    subject = ", ".join(bold(name) for name in who if name)
    if not subject:
        return capital(text)
    return f"{subject}{'' if text.startswith('rolled ') else ':'} {text}"


def story(
    table: Table, events: Iterable[Event], then: Iterable[str] = (), *, in_full: bool = False
) -> str:
    """Sentences to follow a name. In full, with every die and every roll's working."""
    sentences: list[str] = []
    every = list(_merged(events if in_full else _up_to_death(list(events))))
    told = [event for event in every if not isinstance(event, Taken)]
    taken = [code(f"{total.points} {total.what}") for total in totals_taken(every)]
    style = next((STYLES[e.terms.style] for e in told if isinstance(e, Rolled)), RollStyle())
    for event in told:
        if taken and isinstance(event, Thrown) and event.purpose.endswith("damage"):
            event = replace(event, purpose="roll for damage")  # So that only one figure is copied.
        if text := _sentence(event, style, table, first=not sentences, in_full=in_full):
            sentences.append(f"{capital(text) if sentences else text}.")
    if sentences:
        end = len(sentences) - isinstance(told[-1], NextRoll)
        sentences[end:end] = [f"{text}." for text in then if text]
    text = plain(" ".join(dict.fromkeys(sentences) if not in_full else sentences))
    if not taken:
        return text
    return f"{text} Takes {listing(taken)}." if text else f"takes {listing(taken)}."


def _up_to_death(events: list[Event]) -> list[Event]:
    """A death is told with only the dice and figures that brought it."""
    deaths = (e for e in events if isinstance(e, Gained) and e.gravity is Gravity.DEAD)
    if death := next(deaths, None):
        return [e for e in events if e is death or not isinstance(e, Gained | Lost | Told)]
    return events


def _merged(events: Iterable[Event]) -> Iterator[Event]:
    """The events with each pool's changes as one, told after what caused them.

    They stay ahead of any roll that they led to, and of a digest's count of rolls.
    """
    pools: dict[str, Changed] = {}
    last: list[Event] = []
    begun: set[str] = set()
    for event in events:
        if isinstance(event, Gained):
            if event.label in begun:  # as when wounds and fatigue both knock someone out
                continue
            begun.add(event.label)
        elif isinstance(event, Lost):
            begun.clear()
        if isinstance(event, Changed):
            pools[event.pool] = replace(event, before=pools.get(event.pool, event).before)
        elif isinstance(event, NextRoll):
            last.append(event)
        else:
            if isinstance(event, Tally | Rolled):
                yield from pools.values()
                pools.clear()
            yield event
    yield from pools.values()
    yield from last


def _sentence(event: Event, style: RollStyle, table: Table, *, first: bool, in_full: bool) -> str:
    match event:
        case Rolled():
            return _roll(event, first=first, in_full=in_full)
        case Thrown() if in_full:
            return with_notes(f"{event.purpose} {event.expression}: {event.total}", _faces(event))
        case Thrown() if event.purpose.endswith("damage"):
            harm = f"{event.purpose} {event.total}" if event.total else f"no {event.purpose}"
            return with_notes(
                harm, event.expression, _faces(event) * (len(event.faces) <= _MAX_FACES)
            )
        case Changed() if event.before != event.after:
            return f"{event.pool} {show_number(event.before)} → {show_number(event.after)}"
        case Gained():
            skull = "💀 " * (event.gravity is Gravity.DEAD)
            at = "" if event.at is None else f" on {table.calendar.show(event.at)}"
            caused = effects(event.penalties) if in_full else []
            return skull + with_notes(event.label, event.detail, *caused) + at
        case Lost():
            return event.text
        case Told() if in_full or not event.aside:
            return with_notes(event.text, event.detail)
        case Outlook():
            return weather.today(event, table.settings.units)
        case Marched():
            return travel.day(table, event)
        case NextRoll():
            return style.next_goal(event.target)
        case Tally():
            return f"{counted(event.rolls, 'roll')}, {event.failed or 'none'} failed"
        case Verdict():
            return f"{'made' if event.success else 'failed'} the {title(event.title)}"
    return ""


def _faces(thrown: Thrown) -> str:
    """They are not joined as a sum, since some may have been dropped, or be negative."""
    plain_to_see = not thrown.faces or thrown.faces == (thrown.total,)
    return "" if plain_to_see else f"rolled {', '.join(map(str, thrown.faces))}"


def _roll(roll: Rolled, *, first: bool, in_full: bool) -> str:
    terms = roll.terms
    style = STYLES[terms.style]
    dice = with_notes(str(roll.total), style.sum_of(roll))
    if called := style.call(terms):
        text = f"rolled {dice} on the {called}"
        text += f" ({working(terms)}; {terms.rule})" if in_full else ""
        return f"{text}: {style.verdict(roll)}" if terms.pass_or_fail else text
    if not terms.pass_or_fail:
        outcome = f"rolled an outcome of {dice}"
        return f"{outcome} ({working(terms)}; {terms.rule})" if in_full else outcome
    needed = f"needed {goal(terms)}" + (f": {working(terms)}" if in_full and terms.basis else "")
    needed += f"; {terms.rule}" if in_full else ""
    if first:
        return f"rolled {dice}: {style.verdict(roll)} ({title(terms.title)}, {needed})"
    return f"{terms.title} {dice}: {style.verdict(roll)} ({needed})"


def title(text: str) -> str:
    """A roll's title in mid-sentence. A name such as `Fright Check` or `HT roll` keeps its case."""
    first, *rest = text.split() or [""]
    is_name = first[1:] != first[1:].lower() or (len(rest) == 1 and rest[0].istitle())
    is_name |= any(text in style.proper_titles for style in STYLES.values())
    return text if is_name else text[:1].lower() + text[1:]


def call(terms: RollTerms) -> str:
    return STYLES[terms.style].call(terms)


def goal(terms: RollTerms) -> str:
    return STYLES[terms.style].goal(terms)


def working(terms: RollTerms) -> str:
    return STYLES[terms.style].working(terms)
