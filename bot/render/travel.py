"""A journey in words: its plan, its days, why it has stopped, and the way on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.render import weather
from bot.render.account import sheltered
from bot.render.message import Box, Button, Form, Look, Message, Press, Tone, say
from bot.render.text import bold, capital, counted, plain, small, some, with_notes
from rules_engine.catalogue import STYLES
from rules_engine.core.events import Marched, Outlook, RollTerms
from rules_engine.game.sight import journey as sight
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Character, Reason, Table
from rules_engine.journey import traveller
from rules_engine.journey.supplies import Need
from rules_engine.journey.travel import Journey
from rules_engine.journey.weather import Weather
from rules_engine.names import listing
from rules_engine.units import show_distance, show_miles

DEATH_ZONE = 26_000
_MAX_NAMED = 4
_REAL_RISK = 0.2

# The days


def day(table: Table, marched: Marched) -> str:
    return f"journey day {marched.day}: {show_miles(marched.miles, table.settings.units)}"


def heading(table: Table, days: Sequence[Marched]) -> list[str]:
    """How far they came in a day, or in many, and under it the weather and the stocks."""
    first, last, units = days[0], days[-1], table.settings.units
    miles = sum(each.miles for each in days)
    gone = show_miles(miles, units) if miles else "in camp"
    if last.to_go:
        to_go = show_miles(last.to_go, units)
        gone += f", {to_go.split()[0] if miles else to_go} to go"
    which = f"day {last.day}" if first is last else f"days {first.day} to {last.day:,}"
    parts = []
    if first is last and miles and last.camped is not None:
        parts.append(f"camped early, at {_time(table, last.camped)}")
    if outlooks := [each.weather for each in days if each.weather]:
        parts.append(weather.conditions(_overall(outlooks), units))
    left: dict[Need, float | None] = {"food": last.food, "water": last.water}
    parts.append(_stocks({need: each for need, each in left.items() if each is not None}))
    around = capital(" · ".join(filter(None, parts)))
    return [f"**{_journeys(table, which)}** · {gone}", around and small(around)]


def _journeys(table: Table, which: str) -> str:
    """Such as `Day 3`. If the calendar numbers the days otherwise, `Journey day 3`."""
    progress = sight.progress(table)
    in_step = table.calendar.day(progress.began) == progress.day
    return capital(which if in_step else f"journey {which}")


def past_the_day(table: Table, days: Sequence[Marched], seen: Iterable[Entry]) -> Message:
    """What sets the characters' news apart from the heading, when it runs into the next day."""
    latest = max((entry.at for entry in seen if entry.character), default=0)
    progress = sight.progress(table)
    if progress.day > days[-1].day and latest > progress.starts:
        return say(f"Then on into day {progress.day}. By {_time(table, latest)}:")
    return Message()


def _overall(outlooks: list[Outlook]) -> Outlook:
    if len(outlooks) == 1:
        return outlooks[0]
    wind = round(sum(each.wind for each in outlooks) / len(outlooks))
    return Outlook(min(o.low for o in outlooks), max(o.high for o in outlooks), wind)


def _time(table: Table, at: int) -> str:
    return table.calendar.show(at).rpartition(" ")[2][:5]


def _stocks(left: Mapping[Need, float | None]) -> str:
    def lasting(need: Need, days: float | None) -> str:
        if days is None:
            return f"plenty of {need}"
        if not days:
            return f"no {need}"
        whole = int(days + 0.01)
        return f"{need} for {counted(whole, 'day') if whole else 'less than a day'}"

    return ", ".join(lasting(*each) for each in left.items())


def being_played(table: Table) -> str:
    """What the call for a journey's rolls opens with."""
    progress = sight.progress(table)
    more = table.now + table.advance_left() > progress.ends
    today = _journeys(table, f"day {progress.day}")
    return f"From {today.lower()}" if more else today


# The plan


def plan(table: Table, *, changed: bool = False) -> Message:
    if not (journey := table.backdrop(Journey)):
        return say("The journey is over.")
    stocks, today = _stocks(sight.supplies(table)), _today(table)
    lead = f"🧭 {'Changed. From here: ' * changed}{_route(table, journey)}"
    around = " · ".join(filter(None, (today and f"Today: {today}", stocks)))
    warnings = [f"⚠️ {text}" for text in _warnings(table, journey)]
    lines = (lead, capital(around), *warnings, small(_manner(table, journey)))
    return say(*lines, tone=Tone.WARY if warnings else Tone.CALM) + way_on(table)


def _route(table: Table, journey: Journey) -> str:
    left, allowed = sight.miles_left(table, journey), sight.days_allowed(table, journey)
    if left is None:
        return f"{counted(allowed or 0, 'day')} of {journey.terrain}"
    needed = sight.days_needed(table, journey)
    parts = [f"{show_miles(left, table.settings.units)} of {journey.terrain}"]
    parts += [f"about {counted(needed, 'day')}"] if needed else []
    parts += [f"with {counted(allowed, 'day')} allowed"] if allowed else []
    return ", ".join(parts)


def _manner(table: Table, journey: Journey) -> str:
    units = table.settings.units
    parts = (
        f"{journey.hours} h a {'night' if journey.night else 'day'}"
        if journey.hours
        else "no march",
        journey.speed and f"{show_miles(journey.speed, units)} a day",
        _pace(table, journey),
        journey.altitude and f"at {show_distance(journey.altitude, units)}",
        journey.forage and "foraging",
        journey.camp and f"sleeping {sheltered(journey.camp)}",
        "pushing on regardless" if journey.caution == "push" else "resting when anyone is worn out",
    )
    return capital(" · ".join(part for part in parts if part and isinstance(part, str)))


def _pace(table: Table, journey: Journey) -> str:
    """The slowest that anyone is held to."""
    if journey.speed or not journey.hours:
        return ""
    onlooker = Onlooker(table, gm=False)
    paces = {traveller.pace(onlooker.look(found), journey) for found in sight.travellers(table)}
    kept = next((pace for pace in ("slow", "normal") if pace in paces), journey.pace)
    if kept != journey.pace:
        return f"{kept} pace, since {journey.pace} is not possible"
    return "" if kept == "normal" else f"{kept} pace"


def _today(table: Table) -> str:
    if not (running := table.backdrop(Weather)):
        return ""
    return weather.conditions(running.outlook(table.calendar, table.now), table.settings.units)


def _warnings(table: Table, journey: Journey) -> Iterator[str]:
    needed, allowed = sight.days_needed(table, journey), sight.days_allowed(table, journey)
    if needed and allowed and needed > allowed:
        yield "At this speed the days will run out before they arrive."
    length = min(filter(None, (needed, allowed)), default=0)
    stocks = sight.supplies(table).items()
    if short := [need for need, days in stocks if days is not None and days + 0.01 < length]:
        yield f"The {listing(short)} will not last{' without foraging' * journey.forage}."
    if round(journey.altitude or 0) >= DEATH_ZONE:
        yield "Nobody lives for long at that height without oxygen."
    yield from _exposed(table)


def _exposed(table: Table) -> Iterator[str]:
    """Whom the weather is likely to get the better of, and how they are dressed."""
    onlooker = Onlooker(table, gm=False)
    accounts = [Account(onlooker, found) for found in sight.travellers(table)]
    for hazard in (placed.hazard for placed in table.running() if placed.of_the_weather):
        alike: dict[str, list[Character]] = {}
        for account in accounts:
            if any(_is_risky(account.terms(each)) for each in account.coming_in(hazard)):
                alike.setdefault(hazard.situation(account.c), []).append(account.character)
        if alike:
            who = "; ".join(with_notes(_some(group), plain(how)) for how, group in alike.items())
            yield f"Rolling against {plain(hazard.the(onlooker.world))}: {who}."


def _is_risky(terms: RollTerms | None) -> bool:
    """Harm that needs no roll is, and so is a roll whose odds are hidden."""
    return terms is None or STYLES[terms.style].chance_of_failing(terms) >= _REAL_RISK


def _some(characters: list[Character]) -> str:
    return some([found.name for found in characters], _MAX_NAMED)


def standing(table: Table) -> Message:
    """For `/status`."""
    lines = []
    if journey := table.backdrop(Journey):
        doing = {"march": "on the march", "halt": "halted"}.get(journey.phase, "in camp")
        today = f"Day {sight.progress(table).day} of the journey, {doing}"
        lines.append(f"🧭 {today}. Left: {_route(table, journey)}.")
    around = " · ".join(filter(None, (_today(table), _stocks(sight.supplies(table)))))
    return say(*lines, around and f"Today: {around}.")


def tagging_along(table: Table, newcomers: list[Character]) -> Message:
    if not (table.backdrop(Journey) and any(found.is_npc for found in newcomers)):
        return Message()
    return say(small("NPCs travel and eat with the party until /character remove takes them out."))


def ended(table: Table) -> Message:
    miles = show_miles(sight.progress(table).miles(table.now), table.settings.units)
    return say(f"⛺ The journey ends after {miles}, and the party makes camp.")


def change_form(table: Table, journey: Journey) -> Form:
    boxes = (
        Box("terrain", "Terrain", journey.terrain, 20),
        Box("hours", "Hours on the march each day", str(journey.hours), 20),
        Box("caution", "Caution: careful or push", journey.caution, 20),
        Box("food", "Food that they now have", "10 days", 40),
        Box("water", "Water that they now have", "plenty", 40),
    )
    return Form(
        "Fill in only what changes", Press("replanned", table.id, (journey.hazard_id,)), boxes
    )


# Stops, and the way on


def why_stopped(table: Table, reason: Reason) -> str:
    if reason in (Reason.NO_FOOD, Reason.NO_WATER):
        need = "food" if reason is Reason.NO_FOOD else "water"
        return f"The {need} has run out. `/supplies add` gives them more, or they go on without."
    if reason is Reason.STALLED:
        return " ".join(["Three days with no progress.", *_hindrances(table)])
    progress = sight.progress(table)
    so_far = show_miles(progress.miles(table.now), table.settings.units)
    if not sight.travellers(table):
        return f"Nobody is left to go on, so the journey ends after {so_far}."
    took = f"{so_far} in {counted(progress.day, 'day')}"
    if reason is Reason.ARRIVED:
        return f"The journey is done: {took}. The party is in camp."
    return f"The days have run out short of the goal: {took}. `/travel start` sets out again."


def _hindrances(table: Table) -> Iterator[str]:
    if not (journey := table.backdrop(Journey)):
        return
    onlooker, strides = Onlooker(table, gm=False), sight.strides(table, journey)
    stuck = [pair for pair in strides if pair[1].worn_out or pair[1].trapped or not pair[1].able]
    for character, stride in stuck[:_MAX_NAMED]:
        state = "trapped" if stride.trapped else "worn out" if stride.able else "helpless"
        needs = dict.fromkeys(a.needs for a in Account(onlooker, character).carried if a.needs)
        waits = f", waiting for {plain('; '.join(needs))}" if needs else ""
        yield f"{bold(character.name)} is {state}{waits}."
    if not journey.hours:
        yield "They march for 0 hours a day: `/travel change hours:8` moves on."
    elif journey.caution == "careful" and any(stride.able for _, stride in strides):
        yield "`/travel change caution:push` goes on regardless."


def way_on(table: Table, *, despite_stops: bool = False) -> Message:
    """The journey's buttons, unless the table is waiting for something else."""
    journey = table.backdrop(Journey)
    waiting = table.calls() or table.holds or table.advance_left()
    if not journey or waiting or (table.stops and not despite_stops):
        return Message()
    if Onlooker(table, gm=False).in_turns():
        return Message()
    offer = (journey.hazard_id, sight.progress(table).day, table.prompt_id)
    buttons = [
        Button("Next day", Press("nextday", table.id, offer), Look.MAIN),
        Button("To the end", Press("toend", table.id, offer)),
        forecast_button(table),
    ]
    return Message(buttons=[*buttons, *change_button(table)])


def choices(risky: list[tuple[Character, str]]) -> Message:
    """The treatments that nobody gives unasked, since they can do harm."""
    wanted: dict[str, list[Character]] = {}
    for patient, label in risky:
        wanted.setdefault(label, []).append(patient)
    listed = "; ".join(f"{plain(label)} ({_some(who)})" for label, who in wanted.items())
    return say(listed and small(f"Risky, so yours to choose: {listed}."))


def forecast_button(table: Table) -> Button:
    return Button("Forecast", Press("forecast", table.id))


def change_button(table: Table) -> list[Button]:
    journey = table.backdrop(Journey)
    return [Button("Change", Press("replan", table.id, (journey.hazard_id,)))] if journey else []
