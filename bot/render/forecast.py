"""A forecast in words, and the one-line warning when a hazard starts."""

from collections.abc import Iterable

from bot.pictures import Axis, Chart, Line, Picture, Plot, Trend
from bot.render.account import doing
from bot.render.captions import captioned, duration_axis
from bot.render.message import Message, Tone, say
from bot.render.text import bold, plain, roughly, small
from rules_engine.forecast import Chance, Forecast, Odds
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster
from rules_engine.game.state.table import Table
from rules_engine.journey.travel import Journey
from rules_engine.names import listing
from rules_engine.units import DAY, show_duration

LIKELY = 0.5
_TO_BLAME = 0.3
_PERCENTS = ((0, "0"), (0.5, "50%"), (1, "100%"))


def report(table: Table, forecast: Forecast, what_ifs: dict[str, str]) -> Message:
    words = say(
        f"**The next {_span(forecast.horizon)}, if nobody is treated**" + supposing(what_ifs),
        *(_line(odds, forecast.horizon) for odds in forecast.odds),
        small(_assumed(table, forecast)),
        small("Unconscious includes dead. ± is the margin of error, in points."),
        tone=tone(forecast.odds),
    )
    return words + _chart(forecast)


def _span(seconds: int) -> str:
    """To follow `the next`."""
    return "24 h" if seconds == DAY else show_duration(seconds)


def tone(everyone: Iterable[Odds]) -> Tone:
    worst = at_risk(everyone)
    if any(odds.dropped.value >= LIKELY for odds in worst):
        return Tone.GRAVE
    return Tone.WARY if worst else Tone.GOOD


def supposing(what_ifs: dict[str, str]) -> str:
    """What follows a heading."""
    listed = ", ".join(f"{name} {value}" for name, value in what_ifs.items())
    return listed and f", supposing {plain(listed)}"


def _assumed(table: Table, forecast: Forecast) -> str:
    if table.backdrop(Journey):
        return "It assumes that the journey goes on as planned, and that they camp at its end."
    onlooker, alike = Onlooker(table, gm=True), dict[str, list[str]]()
    for name in (name for odds in forecast.odds for name in odds.names):
        alike.setdefault(doing(onlooker.look(roster.one(table, name))), []).append(plain(name))
    if len(alike) == 1:
        return f"It assumes that nothing changes: {next(iter(alike))}."
    each = "; ".join(f"{listing(names)} {how}" for how, names in alike.items())
    return f"It assumes that nothing changes: {each}."


def fates(odds: Odds) -> tuple[tuple[str, Chance, Line], ...]:
    """Dying is named only where it says more than unconscious does."""
    return (
        ("unconscious", odds.down, Line.MAIN),
        ("lasting harm", odds.maimed, Line.LESSER),
        *([("dying", odds.dying, Line.GRAVE)] if odds.dropped is odds.dying else []),
        ("dead", odds.dead, Line.GRAVE),
    )


def _line(odds: Odds, horizon: int) -> str:
    text = f"{_names(odds)}: {_chances(odds)}."
    if round(odds.dropped.value, 2) and (typical := odds.dropped.typical) is not None:
        text += f" Collapse typically {_after(typical)}."
    if odds.reached < horizon:
        text += f" This covers only the first {show_duration(odds.reached)}: too much happens."
    return text


def _chances(odds: Odds) -> str:
    return " · ".join(f"{name} {percent(chance)}" for name, chance, _ in fates(odds))


def _chart(forecast: Forecast) -> Message:
    title = f"Odds over the next {_span(forecast.horizon)}"
    return chart(title, forecast.odds, duration_axis(forecast.horizon))


def at_risk(everyone: Iterable[Odds]) -> list[Odds]:
    """Those in most danger come first, and those in none are left out."""
    found = (odds for odds in everyone if _trends(odds, 0))
    return sorted(found, key=lambda o: (-o.dead.value, -o.dropped.value, -o.maimed.value))


def chart(title: str, everyone: Iterable[Odds], across: Axis, *leading: Plot) -> Message:
    """A plot for each character who is at risk, after any others."""
    worst = at_risk(everyone)
    if not (worst or leading):
        return Message()
    captions, note = captioned([odds.names for odds in worst], Chart.ROOM - len(leading))
    shown, end = list(zip(captions, worst, strict=False)), across[-1][0]
    plots = (Plot(caption, _trends(odds, end), across, _PERCENTS) for caption, odds in shown)
    told = (f"{listing(odds.names)}: {_chances(odds)}." for _, odds in shown)
    alt = " ".join([f"Chart. {title}.", *told])
    picture = Picture("forecast.png", alt, Chart(title, (*leading, *plots)), note)
    return Message(pictures=[picture])


def _trends(odds: Odds, end: float) -> tuple[Trend, ...]:
    """A line for each fate that rounds to 1% or more."""
    end = min(end, odds.reached)
    return tuple(
        Trend(name, line, ((0, 0), *chance.curve, (end, chance.value)), f"{chance.value:.0%}")
        for name, chance, line in fates(odds)
        if round(chance.value, 2)
    )


def percent(chance: Chance) -> str:
    return f"{chance.value:.0%} (±{max(round(chance.margin * 100), 1)})"


def warning(forecast: Forecast, otherwise: Forecast | None = None) -> Message:
    """Empty unless someone is likely to drop, and much likelier or sooner than `otherwise`."""
    anyway = {n: odds.dropped for odds in (otherwise.odds if otherwise else ()) for n in odds.names}
    likely = ((n, o.dropped) for o in forecast.odds for n in o.names if o.dropped.value >= LIKELY)
    moments = {name: _when_it_tells(chance, anyway.get(name)) for name, chance in likely}
    dropping = {name: moment for name, moment in moments.items() if moment is not None}
    if not dropping:
        return Message()
    who, first = listing(map(bold, dropping)), ", the first" * (len(dropping) > 1)
    return say(
        f"⚠️ Untreated, this is likely to drop {who}{first} {_after(min(dropping.values()))}. "
        "/forecast has the odds."
    )


def _when_it_tells(chance: Chance, anyway: Chance | None) -> int | None:
    """When the hazard has made half the difference that it makes, if that is enough to blame it."""
    gaps = [(at, by_then - (anyway.by(at) if anyway else 0)) for at, by_then in chance.curve]
    widest = max(gap for _, gap in gaps)
    return next(at for at, gap in gaps if gap >= widest / 2) if widest >= _TO_BLAME else None


def _names(odds: Odds) -> str:
    return ", ".join(map(bold, odds.names))


def _after(seconds: int) -> str:
    return f"after about {roughly(seconds)}" if seconds else "at once"
