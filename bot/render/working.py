"""Rolls and dice in words: what they are called, and the small print under a result."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.render.text import capital, code, counted
from rules_engine.catalogue import STYLES
from rules_engine.core import Rolled, RollTerms
from rules_engine.core.events import Event, Tally, Thrown, totals_taken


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


def name_of(roll: Rolled) -> str:
    return capital(STYLES[roll.terms.style].name(roll.terms))


def result_of(roll: Rolled, *, dice: bool) -> str:
    return STYLES[roll.terms.style].result(roll, dice=dice)


def each_roll(rolls: Sequence[Rolled], *, dice: bool) -> list[str]:
    """Those of one name share it."""
    results: dict[str, list[str]] = {}
    for roll in rolls:
        results.setdefault(name_of(roll), []).append(result_of(roll, dice=dice))
    return [f"{name}: {'; '.join(each)}" for name, each in results.items()]


def tally(count: Tally) -> str:
    return f"{counted(count.rolls, 'roll')}, {count.failed or 'none'} failed"


def is_damage(thrown: Thrown) -> bool:
    return thrown.purpose.endswith("damage")


def to_copy(events: Iterable[Event]) -> list[str]:
    """The damage taken, with one figure for each kind."""
    return [code(f"{total.points} {total.what}") for total in totals_taken(events)]


def damage(throws: Sequence[Thrown], *, figure: bool, apart: bool) -> list[str]:
    """Such as `7 damage (1d6-1, twice)`. Without the figure where there is another to copy."""
    parts = []
    if not apart:
        throws = [replace(thrown, purpose="damage") for thrown in throws]
    for purpose in dict.fromkeys(thrown.purpose for thrown in throws):
        alike = [thrown for thrown in throws if thrown.purpose == purpose]
        counts = Counter(thrown.expression for thrown in alike)
        dice = "; ".join(f"{die}, {times(n)}" if n > 1 else die for die, n in counts.items())
        total = sum(thrown.total for thrown in alike)
        parts.append(f"{total or 'no'} {purpose} ({dice})" if figure else f"{purpose} dice {dice}")
    return parts


def times(count: int) -> str:
    return "twice" if count == 2 else f"{count:,} times"
