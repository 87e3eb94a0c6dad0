"""A journey's forecast in words and a chart, and the warning on setting out."""

from collections.abc import Iterator, Sequence

from bot.pictures import Line, Plot, Trend
from bot.render import forecast
from bot.render.captions import duration_axis
from bot.render.message import Message, say
from bot.render.text import capital, counted, plain, roughly, small, some
from bot.render.travel import forecast_button
from bot.render.travel_chart import KM_IN_A_MILE, axis_for
from rules_engine.core import Backdrop, Subject
from rules_engine.forecast import Odds, Prospect
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Table
from rules_engine.journey.supplies import Need
from rules_engine.journey.travel import Journey
from rules_engine.journey.weather import Weather
from rules_engine.units import DAY, Units, show_miles
from rules_engine.units.amounts import show_amount

DEADLY = 0.25
"""The chance of a death of which the GM is warned."""
_LIKELY_STALL = 0.25
_MAX_LINES = 10
_MAX_NAMED = 8
"""With these, a forecast is always one message, and so can be edited."""


def report(table: Table, prospect: Prospect, what_ifs: dict[str, str], *, full: bool) -> Message:
    words = say(
        _heading(prospect, full=full) + forecast.supposing(what_ifs),
        *_cut_short(prospect),
        *_arrival(table, prospect),
        *(_supply(table, prospect, need) for need in sorted(prospect.left)),
        *_stall(prospect),
        *_characters(prospect),
        *_without_hp(table),
        small(_assumed(table, prospect)),
        tone=forecast.tone(prospect.odds),
    )
    return words + _chart(table, prospect) if full else words


def more_to_come() -> Message:
    return say("⏳ The full forecast will take its place here.")


def no_more(why: str) -> Message:
    return say(f"⚠️ The full forecast could not be made, so this first look stands. {plain(why)}")


def warning(table: Table, prospect: Prospect) -> Message:
    """Empty unless a death is likely."""
    if prospect.someone_dies < DEADLY:
        return Message()
    worst = forecast.at_risk(prospect.odds)
    who = _some([odds for odds in worst if odds.dead.value >= worst[0].dead.value / 2])
    message = say(f"⚠️ This journey may well kill {who}. **Forecast** has the odds.")
    return message + Message(buttons=[forecast_button(table)])


# The party


def _heading(prospect: Prospect, *, full: bool) -> str:
    by = "" if prospect.reached is None else f" within {roughly(prospect.reached)}"
    odds = f"**All arrive alive{by}: {forecast.percent(prospect.all_arrive)}**"
    return f"🧭 {odds}" if full else f"🧭 First look. {odds}"


def _cut_short(prospect: Prospect) -> Iterator[str]:
    if prospect.reached is not None:
        yield (
            "⚠️ Cut short: too much happens to follow them to the end. "
            f"Every figure covers only the next {roughly(prospect.reached)}."
        )


def _arrival(table: Table, prospect: Prospect) -> Iterator[str]:
    journey, far, units = table.backdrop(Journey), prospect.miles[-1], table.settings.units
    goal = journey.distance if journey else None
    short = goal is not None and far.typical < goal - 0.01
    if day := prospect.day:
        when = _ranged(*(f"{each:,.0f}" for each in (day.low, day.typical, day.high)))
        yield f"{'If they arrive, it is' if short else 'Arrival'} on day {when} of the journey."
    if short or goal is None:
        gone = _ranged(*(show_miles(each, units) for each in (far.low, far.typical, far.high)))
        of = f" of the {show_miles(goal, units)}" if goal else ""
        limit = " in the days allowed" if goal and journey and journey.days else ""
        yield f"They cover {gone}{of}{limit}."


def _supply(table: Table, prospect: Prospect, need: Need) -> str:
    left, out = prospect.left[need], prospect.runs_out[need]
    if not left.high:
        return f"{capital(need)}: " + (f"{out:.0%} that it runs out." if out else "none left.")
    amounts = (left.low, left.typical, left.high)
    shown = _ranged(*(show_amount(each, need, table.settings.units) for each in amounts))
    risk = f" · {out:.0%} that it runs out" if round(out, 2) else ""
    return f"{capital(need)} left: {shown}{risk}."


def _ranged(low: str, typical: str, high: str) -> str:
    """Such as `12 rations (3 to 20)`."""
    return typical if low == high else f"{typical} ({low.split()[0]} to {high.split()[0]})"


def _stall(prospect: Prospect) -> Iterator[str]:
    if prospect.stalls >= _LIKELY_STALL:
        yield f"Stuck for three days or more: {prospect.stalls:.0%}."


def _assumed(table: Table, prospect: Prospect) -> str:
    weather = ", and the weather is as it will be" if table.backdrop(Weather) else ""
    return (
        f"Nobody intervenes, only safe treatments are given in camp{weather}. "
        f"From {counted(prospect.futures, 'future')}. ± is in points; 8 in 10 fall within a range."
    ) + " Unconscious includes dead." * bool(forecast.at_risk(prospect.odds))


# Each character


def _characters(prospect: Prospect) -> Iterator[str]:
    worst = forecast.at_risk(prospect.odds)
    for odds in worst[:_MAX_LINES]:
        *others, dead = ((name, chance.value) for name, chance, _ in forecast.fates(odds))
        others = [
            (name, value) for name, value in others if name != "unconscious" or value > dead[1]
        ]
        told = (f"{name} {value:.0%}" for name, value in (dead, *others) if round(value, 2))
        yield f"{_some([odds])}: {' · '.join(told)}."
    if rest := worst[_MAX_LINES:]:
        yield f"{_some(rest)}: at risk, but no likelier to die."
    if safe := [odds for odds in prospect.odds if odds not in worst]:
        yield f"{_some(safe)}: no risk found."


def _some(group: Sequence[Odds]) -> str:
    return some([name for odds in group for name in odds.names], _MAX_NAMED)


def _without_hp(table: Table) -> Iterator[str]:
    onlooker = Onlooker(table, gm=True)
    if names := [found.name for found in table.here() if _needs_hp(table, onlooker.look(found))]:
        who = some(names, _MAX_NAMED)
        yield f"No HP on the sheet for {who}, so death by damage is not counted."


def _needs_hp(table: Table, c: Subject) -> bool:
    """Whether they have none, and are in more than the weather, or carry what came of that."""
    if not c.alive or all(pool.shown(c) for pool in c.ruleset.pools.values() if pool.name == "HP"):
        return False
    numbers = {*c.exposed, *(found.hazard_id for found in c.conditions.values())}
    hazards = (placed.hazard for placed in table.hazards if placed.number in numbers)
    return any(not (hazard.ambient or isinstance(hazard, Backdrop)) for hazard in hazards)


# The chart


def _chart(table: Table, prospect: Prospect) -> Message:
    if len(prospect.miles) < 2:
        return Message()
    metric = table.settings.units == Units.METRIC
    scale, end = KM_IN_A_MILE if metric else 1, (len(prospect.miles) - 1) * DAY
    steps = tuple((days * DAY, far.typical * scale) for days, far in enumerate(prospect.miles))
    band = tuple((far.low * scale, far.high * scale) for far in prospect.miles)
    trend = Trend("", Line.MAIN, steps, f"{steps[-1][1]:,.0f}", band)
    across, up = duration_axis(max(end, prospect.reached or 0)), axis_for([(0, 0), *band])
    gone = Plot("Kilometres" if metric else "Miles", (trend,), across, up)
    title = "The way ahead" + ", and each one's risk" * bool(forecast.at_risk(prospect.odds))
    return forecast.chart(title, prospect.odds, across, gone)
