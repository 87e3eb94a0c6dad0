"""Events as the log has them: in order, with every die and every roll's working."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot.render import travel, weather
from bot.render.text import capital, effects, plain, with_notes
from bot.render.working import goal, is_damage, tally, title, to_copy, working
from rules_engine.catalogue import STYLES
from rules_engine.core import Rolled, RollStyle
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
)
from rules_engine.game.state.table import Table
from rules_engine.names import listing
from rules_engine.units import show_number


def longhand(table: Table, events: Iterable[Event]) -> str:
    """Sentences to follow a name."""
    sentences: list[str] = []
    every = list(_merged(events))
    taken = to_copy(every)
    style = next((STYLES[e.terms.style] for e in every if isinstance(e, Rolled)), RollStyle())
    for event in (event for event in every if not isinstance(event, Taken)):
        if taken and isinstance(event, Thrown) and is_damage(event):
            event = replace(event, purpose="roll for damage")  # So that only one figure is copied.
        if text := _sentence(event, style, table, first=not sentences):
            sentences.append(f"{capital(text) if sentences else text}.")
    text = plain(" ".join(sentences))
    if not taken:
        return text
    return f"{text} Takes {listing(taken)}." if text else f"takes {listing(taken)}."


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


def _sentence(event: Event, style: RollStyle, table: Table, *, first: bool) -> str:
    match event:
        case Rolled():
            return _roll(event, first=first)
        case Thrown():
            return with_notes(f"{event.purpose} {event.expression}: {event.total}", _faces(event))
        case Changed() if event.before != event.after:
            return f"{event.pool} {show_number(event.before)} → {show_number(event.after)}"
        case Gained():
            skull = "💀 " * (event.gravity is Gravity.DEAD)
            at = "" if event.at is None else f" on {table.calendar.show(event.at)}"
            caused = effects(event.penalties)
            return skull + with_notes(event.label, event.detail, *caused) + at
        case Lost():
            return event.text
        case Told():
            return with_notes(event.text, event.detail)
        case Outlook():
            return weather.today(event, table.settings.units)
        case Marched():
            return travel.day(table, event)
        case NextRoll():
            return style.next_goal(event.target)
        case Tally():
            return tally(event)
        case Verdict():
            return f"{'made' if event.success else 'failed'} the {title(event.title)}"
    return ""


def _faces(thrown: Thrown) -> str:
    """They are not joined as a sum, since some may have been dropped, or be negative."""
    plain_to_see = not thrown.faces or thrown.faces == (thrown.total,)
    return "" if plain_to_see else f"rolled {', '.join(map(str, thrown.faces))}"


def _roll(roll: Rolled, *, first: bool) -> str:
    terms = roll.terms
    style = STYLES[terms.style]
    dice = with_notes(str(roll.total), style.sum_of(roll))
    if called := style.call(terms):
        verdict = f": {style.verdict(roll)}" if terms.pass_or_fail else ""
        return f"rolled {dice} on the {called}, at {working(terms)}{verdict} ({terms.rule})"
    if not terms.pass_or_fail:
        outcome = f"rolled an outcome of {dice}"
        return f"{outcome} ({working(terms)}; {terms.rule})"
    needed = f"needed {goal(terms)}" + (f": {working(terms)}" if terms.basis else "")
    needed += f"; {terms.rule}"
    if first:
        return f"rolled {dice}: {style.verdict(roll)} ({title(terms.title)}, {needed})"
    return f"{terms.title} {dice}: {style.verdict(roll)} ({needed})"
