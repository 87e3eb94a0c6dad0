"""The radiation ledger's chart: how each dose, or RP, heals if no more is taken."""

import math
from collections.abc import Callable

from bot.pictures import Axis, Chart, Line, Picture, Plot, Trend
from bot.render.captions import captioned, lettered
from bot.render.message import Message
from rules_engine.core.calendar import Calendar
from rules_engine.core.extras import Course
from rules_engine.units import DAY, show_number

_SAMPLES = 200


def dose_chart(start: int, calendar: Calendar, courses: list[tuple[str, Course]]) -> Message:
    """There is none unless someone has something still to heal."""
    if not courses:
        return Message()
    captions, note = captioned([[name] for name, _ in courses], Chart.ROOM)
    plots, told = [], []
    for caption, (name, (unit, value, end)) in zip(captions, courses, strict=False):
        steps = _steps(value, start, end, calendar)
        (today, now), (last_day, left) = steps[0], steps[-1]
        trend = Trend("", Line.MAIN, steps, show_number(left))
        heading = f"{caption}: {show_number(now)} {lettered(unit)} now"
        plots.append(Plot(heading, (trend,), _days(today, last_day), _amounts(now, left)))
        told.append(
            f"{name}: {show_number(now)} {unit} now, {show_number(left)} on Day {int(last_day)}."
        )
    chart = Chart("Recovery, with no further dose", tuple(plots))
    alt = f"Chart. {chart.title}. {' '.join(told)}"
    return Message(pictures=[Picture("ledger.png", alt, chart, note)])


def _steps(
    value: Callable[[int], float], start: int, end: int, calendar: Calendar
) -> tuple[tuple[float, float], ...]:
    """By day number. Counting back from the end lands each sample on a day's healing."""
    stride = math.ceil((end - start) / DAY / _SAMPLES) * DAY or DAY
    moments = [start, *reversed(range(end, start, -stride))]
    return tuple(((moment + calendar.offset) / DAY + 1, value(moment)) for moment in moments)


def _days(today: float, last: float) -> Axis:
    middle = round((today + last) / 2)
    between = [(middle, f"Day {middle:,}")] if last - today >= 4 else []
    return ((today, "now"), *between, (last, f"Day {int(last):,}"))


def _amounts(first: float, last: float) -> Axis:
    """From nothing, or from below it, up to the greater."""
    low, high = min(first, last, 0), max(first, last)
    zero = [0] if min(-low, high) > (high - low) / 5 else []
    return tuple(
        (tick, f"{tick:,.0f}" if high >= 100 else f"{tick:.3g}") for tick in (low, *zero, high)
    )
