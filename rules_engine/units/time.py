"""Durations and the game clock, in whole seconds."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules_engine.errors import Refusal
from rules_engine.units.numbers import COUNTS, NUMBER, tidy, unreadable, value_of

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY

MAX_YEARS = 100
MAX_TURNS = 100_000

_SECONDS = {
    name: size
    for names, size in {
        "s sec secs second seconds": 1,
        "m mn min mins minute minutes": MINUTE,
        "h hr hrs hour hours": HOUR,
        "d day days": DAY,
        "w wk wks week weeks": WEEK,
        "fortnight fortnights": 2 * WEEK,
        "mo mos mth mths month months": MONTH,
        "y yr yrs year years": YEAR,
    }.items()
    for name in names.split()
}
# What a last number with no unit counts, after each unit: 1h30, 2m15.
_IMPLIED = {HOUR: MINUTE, MINUTE: 1}
# Applied in order, these leave only figures and units.
_WORDS = [
    (re.compile(rf"\b{words}\b"), figures)
    for words, figures in [
        *COUNTS.items(),
        (r"([0-9]+) and a half", r"\1.5"),
        (r"([a-z]+) and a half$", r"\1 0.5 \1"),
        (r"(?:a )?half(?: an?)?", "0.5"),
        (r"(?:a )?quarter(?: of)?(?: an?)?", "0.25"),
        (r"an?", "1"),
    ]
]
_PART = re.compile(rf"({NUMBER})[ -]?(?:([a-z]+)\.?,? ?(?:and |\+ ?)?|$)")
_CLOCK = re.compile(r"([0-9]+):([0-5][0-9])(?::([0-5][0-9]))?")
_TURNS = re.compile(rf"({NUMBER})[ -]?(?:turns?|rounds?|rds?)\.?")
_DICE = re.compile(
    r"""(?<![a-z0-9.,])(?:
          [0-9]*\ ?d[0-9]+\ (?:[a-z]{2}|[a-z]$)                  # 1d6 minutes
        | [0-9]*\ ?d[0-9]*\ ?[-+x×*]\ ?[0-9]                     # 1d+2 minutes
        | [0-9]+d\ (?!and\b|an?\b|half\b)[a-z]+$                 # 2d minutes
        | (?:[0-9]|10)?\ ?d(?:[23468]|10|12|20|100)[a-z]*\.?$    # 1d6h, but not 14d12h or 1d7h
    )""",
    re.VERBOSE,
)
_DAYS_AND_MORE = re.compile(r"([0-9]+)d\+?([0-9]+) ?([hms])[a-z]*")
_TIME_OF_DAY = re.compile(
    r"([0-9]{1,2})(?:[:.h ]?([0-5][0-9]))? ?(?:([ap])\.? ?m?\.?|h|hrs|hours)?"
)
_NAMED_TIMES = {"noon": 12, "midday": 12, "12 noon": 12, "midnight": 0, "12 midnight": 0}


@dataclass(frozen=True, slots=True)
class Span:
    """A time as it was typed: seconds, or else turns, whose length depends on the rules."""

    count: int
    in_turns: bool = False

    def seconds(self, turn: int) -> int:
        return self.count * turn if self.in_turns else self.count

    def __bool__(self) -> bool:
        return bool(self.count)

    def __str__(self) -> str:
        if self.in_turns:
            return f"{self.count} {'turn' if self.count == 1 else 'turns'}"
        return show_duration(self.count)


def parse_duration(text: str, turn: int | None = None) -> int:
    """Seconds, from `90m`, `1h30`, `1.5 hours`, `2 days` or `half an hour`.

    Args:
        turn: The seconds in a turn. With it, `10 turns` and `10 rounds` are read too.
    """
    span = parse_span(text)
    if span.in_turns and not turn:
        raise Refusal(
            f'"{text.strip()}" is not a duration here, where a turn has no length. '
            "Write it like 30s or 10m."
        )
    return span.seconds(turn or 0)


def parse_span(text: str) -> Span:
    """As `parse_duration`, for a time that is kept until the length of a turn is known."""
    rest = tidy(text).removeprefix("+").lstrip()
    if rest.startswith("-"):
        raise Refusal("A duration cannot be negative. Leave out the minus sign.")
    if _DICE.search(rest):
        raise _not_rolled(text, rest)
    for words, figures in _WORDS:
        rest = words.sub(figures, rest)
    if turns := _TURNS.fullmatch(rest):
        count = value_of(turns[1])
        if count.denominator != 1 or count > MAX_TURNS:
            raise Refusal(
                f'Give a whole number of turns, up to {MAX_TURNS:,}, not "{text.strip()}".'
            )
        return Span(int(count), in_turns=True)
    seconds = _read(text, rest)
    if seconds > MAX_YEARS * YEAR:
        raise Refusal(f'"{text.strip()}" is too long. The limit is {MAX_YEARS} years.')
    if 0 < seconds < 1:
        raise Refusal(f'"{text.strip()}" is too short. Game time moves in whole seconds.')
    return Span(int(seconds + Fraction(1, 2)))


def _not_rolled(text: str, tidied: str) -> Refusal:
    days = _DAYS_AND_MORE.fullmatch(tidied)
    return Refusal(
        f'"{text.strip()}" reads as dice, and the bot does not roll a time. Roll it with /dice and '
        "give the result."
        + (days.expand(r" If the d is for days, write \1d \2\3.") if days else "")
    )


def _read(text: str, rest: str) -> Fraction:
    """The seconds in `rest`, which is `text` with only figures and units left in it."""
    if clock := _CLOCK.fullmatch(rest):
        first, second, third = clock.groups()
        if third is None:
            raise Refusal(
                f"{rest} could be hours and minutes, or minutes and seconds. "
                f"Write {first}h{second} or {first}m{second}."
            )
        return Fraction(int(first) * HOUR + int(second) * MINUTE + int(third))

    seconds = Fraction(0)
    size = 0
    while part := _PART.match(rest):
        digits, unit = part.groups()
        value = value_of(digits)
        if unit is None and value and not (size in _IMPLIED and digits.isdigit()):
            raise Refusal(
                f"{digits} is ambiguous without a unit. "
                f"Write {digits} seconds, {digits} minutes, {digits} hours or {digits} days."
            )
        size = _IMPLIED.get(size, 1) if unit is None else _SECONDS.get(unit, 0)
        if not size:
            break
        seconds += value * size
        rest = rest[part.end() :]
        if not rest:
            return seconds
    raise unreadable(text, "a duration", "30s, 90m, 1h30, 1.5 hours or 2 days")


def show_duration(seconds: int) -> str:
    """Exactly, leaving out the parts that are zero: `1 h 30 min`, `2 days 4 h`."""
    parts = []
    rest = abs(seconds)
    for size, one, many in (
        (YEAR, "year", "years"),
        (DAY, "day", "days"),
        (HOUR, "h", "h"),
        (MINUTE, "min", "min"),
        (1, "s", "s"),
    ):
        count, rest = divmod(rest, size)
        if count:
            parts.append(f"{count} {one if count == 1 else many}")
    return ("-" if seconds < 0 else "") + (" ".join(parts) or "0 s")


def show_clock(seconds: int) -> str:
    """`Day 1, 00:30`, with the seconds only when there are some."""
    day, rest = divmod(seconds, DAY)
    hour, rest = divmod(rest, HOUR)
    minute, second = divmod(rest, MINUTE)
    return f"Day {day + 1}, {hour:02}:{minute:02}" + (f":{second:02}" if second else "")


def parse_time_of_day(text: str) -> int:
    """Seconds since midnight, from `06:30`, `0630`, `6am`, `6.30pm`, `noon` or `midnight`."""
    words = tidy(text).removesuffix(" o'clock")
    if words in _NAMED_TIMES:
        return _NAMED_TIMES[words] * HOUR
    if found := _TIME_OF_DAY.fullmatch(words):
        hour, minutes, half = int(found[1]), int(found[2] or 0) * MINUTE, found[3]
        on_a_dial = 1 <= hour <= 12
        if half and on_a_dial:
            return (hour % 12 + 12 * (half == "p")) * HOUR + minutes
        if on_a_dial and not found[2]:
            raise Refusal(f'"{text.strip()}" could be {hour}am or {hour}pm. Say which.')
        if not half and hour * HOUR + minutes <= DAY:
            return hour % 24 * HOUR + minutes
    raise unreadable(text, "a time of day", "06:30, 6am, 6.30pm, dawn, noon, dusk or midnight")


def show_time_of_day(seconds: int) -> str:
    """`06:30`."""
    return f"{seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"
