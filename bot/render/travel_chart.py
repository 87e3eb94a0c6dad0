"""The chart of several days of a journey: the weather, the miles and the vigour of any who flag."""

from collections.abc import Sequence
from math import ceil, floor

from bot.pictures import Axis, Chart, Line, Picture, Plot, Trend
from bot.render.captions import captioned
from bot.render.message import Message
from rules_engine.core.events import Marched
from rules_engine.units import Units

KM_IN_A_MILE = 1.609344
_SHARES: Axis = ((0, "0"), (50, "50"), (100, "100"))

Points = list[tuple[float, float]]


def travel_chart(days: Sequence[Marched], units: Units) -> Message:
    if len(days) < 2:
        return Message()
    first, last, metric = days[0].day, days[-1].day, units == Units.METRIC
    across = ((first - 1, f"Day {first:,}"), (last, f"{last:,}"))
    starts = [first - 1, *(each.day for each in days)]
    spans = list(zip(starts, days, strict=False))

    def trend(points: Points, unit: str = "", line: Line = Line.MAIN, name: str = "") -> Trend:
        final = points[-1][1]
        return Trend(name, line, (*points, (last, final)), f"{round(final):,}{unit}")

    def degrees(fahrenheit: int) -> float:
        return (fahrenheit - 32) / 1.8 if metric else fahrenheit

    plots = []
    if outlooks := [(start, each.weather) for start, each in spans if each.weather]:
        highs: Points = [(start, degrees(each.high)) for start, each in outlooks]
        lows: Points = [(start, degrees(each.low)) for start, each in outlooks]
        trends = (trend(highs, "°"), trend(lows, "°", Line.LESSER, "the day's low"))
        plots.append(
            Plot(f"Weather, °{'C' if metric else 'F'}", trends, across, axis_for(highs + lows))
        )
    totals = (each.so_far * (KM_IN_A_MILE if metric else 1) for each in days)
    gone: Points = list(zip(starts, totals, strict=False))
    plots.append(
        Plot("Kilometres" if metric else "Miles", (trend(gone),), across, axis_for([(0, 0), *gone]))
    )
    vigour: dict[str, Points] = {}
    for start, each in spans:
        for name, share in each.vigour:
            vigour.setdefault(name, []).append((start, 100 * share))
    vigour = {name: points for name, points in vigour.items() if any(v < 100 for _, v in points)}
    captions, note = captioned([[name] for name in vigour], Chart.ROOM - len(plots))
    for caption, points in zip(captions, vigour.values(), strict=False):
        plots.append(Plot(caption, (trend(points, "%"),), across, _SHARES))
    chart = Chart("The journey" + ", and fitness on making camp" * bool(vigour), tuple(plots))
    lowest = (
        f"{name}: {min(v for _, v in points):.0f}% at worst." for name, points in vigour.items()
    )
    alt = " ".join([f"Chart of days {first} to {last}.", *lowest])
    return Message(pictures=[Picture("journey.png", alt, chart, note)])


def axis_for(points: Points) -> Axis:
    values = [value for _, value in points]
    low = floor(min(values) / 10) * 10
    high = max(ceil(max(values) / 10) * 10, low + 10)
    return tuple((tick, f"{tick:,}") for tick in (low, (low + high) // 2, high))
