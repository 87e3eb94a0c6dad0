"""Small pieces of wording, and keeping what users typed from becoming formatting."""

import re
from collections.abc import Iterable, Sequence

from rules_engine.core import Penalty
from rules_engine.game import clock
from rules_engine.game.state.table import Character, Table
from rules_engine.names import listing
from rules_engine.units import DAY, HOUR, MINUTE, show_duration

NOBODY_YET = "Nobody is at this table yet. /character create makes a character."

_MARKUP = re.compile(r"[\\*_~`|<\[]|:(?=//)|@(?=everyone|here)|^[#>]|^-(?=#? )", re.MULTILINE)


def plain(text: str) -> str:
    """Text that Discord shows just as it is."""
    return _MARKUP.sub(r"\\\g<0>", text)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def code(text: str) -> str:
    """Text to copy. Nothing can be escaped in it."""
    return "`" + text.replace("`", "'") + "`"


def names(characters: Iterable[Character]) -> str:
    return listing(bold(character.name) for character in characters)


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def small(text: str) -> str:
    """A line in Discord's small grey type."""
    return f"-# {text}"


def length(lines: Iterable[str]) -> int:
    return sum(len(line) + 1 for line in lines)


def some(who: Sequence[str], most: int) -> str:
    """Names in bold. After so many the rest are counted, unless there is only one more."""
    shown = len(who) if len(who) <= most + 1 else most
    more = [f"{len(who) - shown} more"] if who[shown:] else []
    return listing([*map(bold, who[:shown]), *more])


def padlock(secret: bool) -> str:
    """What goes before anything that players do not know of."""
    return "🔒 " if secret else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def effects(penalties: Iterable[Penalty]) -> list[str]:
    return [f"{p.amount:+} {p.what}" if p.amount else p.what for p in penalties]


def with_notes(text: str, *notes: str) -> str:
    """`text (note, note)`, leaving out empty notes."""
    given = ", ".join(note for note in notes if note)
    return f"{text} ({given})" if given else text


def when(table: Table, seconds: int) -> str:
    """How far off a moment of game time is: a live countdown while the clock runs at 1:1."""
    if seconds <= 0:
        return "now"
    if clock.is_flowing(table) and table.clock.speed == 1 and not table.settings.gathers_for:
        wall = clock.wall_time(table, table.now + seconds)
        if wall <= clock.idle_at(table):
            return f"<t:{round(wall + table.clock.skew)}:R>"
    return f"in {about(seconds)}"


def about(seconds: int) -> str:
    """A wait, to the second only if it is short."""
    step = HOUR if seconds > DAY else MINUTE if seconds > 10 * MINUTE else 1
    return _to_the_nearest(step, seconds)


def roughly(seconds: int) -> str:
    """An estimate, without false precision: `5 min`, `14 h`."""
    step = next((unit for unit in (DAY, HOUR, MINUTE) if seconds >= 2 * unit), 1)
    return _to_the_nearest(step, seconds)


def _to_the_nearest(step: int, seconds: int) -> str:
    return show_duration(round(seconds / step) * step)
