"""Setting out on a journey, changing it, and playing its days."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules_engine import catalogue
from rules_engine.core import Hazard
from rules_engine.core.fields import Locale
from rules_engine.core.options import options_of
from rules_engine.errors import Refusal
from rules_engine.game import gathering
from rules_engine.game.actions import calendar, hazards, supplies, time, weather
from rules_engine.game.actions.camping import revise_journey
from rules_engine.game.play import JOURNEY_STOPS, Play
from rules_engine.game.sight import journey as sight
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Advance, Table
from rules_engine.game.ticking.timeline import has_quick_timer
from rules_engine.journey import traveller
from rules_engine.journey.progress import day_end
from rules_engine.journey.supplies import NEEDS, Provisions
from rules_engine.journey.travel import Journey
from rules_engine.journey.way import MAX_DAYS, MAX_MILES, OTHER_NAMES
from rules_engine.journey.weather import Weather
from rules_engine.names import fold

_THIN_AIR = "air thin"
_REMOVABLE = ("distance", "days", "speed")
_TOO_LONG = "A journey lasts at most 10 years"


class Offer(NamedTuple):
    """What a button knew when it was posted."""

    journey: int
    day: int
    prompt_id: int


def under_way(table: Table) -> Journey:
    if journey := table.backdrop(Journey):
        return journey
    raise Refusal("There is no journey under way. The GM sets out with /travel start.")


def start(play: Play, typed: Mapping[str, object]) -> None:
    play.require_gm("start a journey")
    table, given = play.table, _given(typed)
    if table.backdrop(Journey):
        raise Refusal(
            "A journey is already under way. Alter it with /travel change, or stop it with "
            "/travel end."
        )
    if not sight.travellers(table):
        raise Refusal("Nobody is here to set out. /character create makes a character.")
    play.actor.require_posts("start the journey")
    journey = Journey(**_parsed(table, given))
    _set_the_scene(play, journey, given)
    _forget_stops(table)
    play.stage.raise_backdrop(journey, play.actor.channel)
    _vet(table, under_way(table), given)
    play.did("set out")


def change(play: Play, typed: Mapping[str, object]) -> None:
    """From now on. A distance or a number of days is what is left."""
    play.require_gm("change the journey")
    table, given = play.table, _given(typed)
    old, before = under_way(table), sight.progress(table)
    if not given:
        raise Refusal("Say what to change, such as hours:6, terrain:forest or food:5 days.")
    plan = _parsed(table, given)
    if plan.get("distance"):
        plan["distance"] += before.miles(table.now)
    if plan.get("days"):
        plan["days"] += before.day - 1
    if "camp" in plan:
        plan["tonight"] = None
    journey = replace(old, **plan)
    _set_the_scene(play, journey, given)
    _vet(table, journey, given)
    after = before
    if (journey.hours, journey.night) != (old.hours, old.night):
        after = before.planned(journey, table.calendar)
    if after.starts != before.starts or (journey.caution, old.caution) == ("push", "careful"):
        after = replace(after, camped=None)
    if table.advance and table.advance.journey and table.advance.until == before.ends:
        table.advance.until = max(after.ends, table.now)
    revise_journey(play, journey, after)
    play.did("changed the journey")


def end(play: Play) -> None:
    """They make camp first, so that nobody is left standing in the weather."""
    play.require_gm("end the journey")
    table, stage = play.table, play.stage
    journey, stopped = under_way(table), replace(sight.progress(table), speed=0)
    revise_journey(play, replace(journey, phase="camp"), stopped)
    stage.end(stage.record_of(journey))
    if table.advance and table.advance.journey:
        table.advance = None
    _forget_stops(table)
    play.did("ended the journey")


def go(play: Play, days: int | None = None, offer: Offer | None = None) -> None:
    """Play that many days, for one press from each player. To the end, all rolls are made."""
    play.require_gm("move the journey on")
    table = play.table
    journey, progress = under_way(table), sight.progress(table)
    if days is not None and not 1 <= days <= MAX_DAYS:
        raise Refusal(f"days must be from 1 to {MAX_DAYS:,}. Leave it out to go to the end.")
    if offer and (offer.journey, offer.day) != (journey.hazard_id, progress.day):
        raise Refusal("The journey has moved on since that button. Use the latest, or /travel go.")
    if table.in_one_post and table.asks and (days or offer):
        raise Refusal("The day's rolls are still open. Wait for them, or press Roll the rest.")
    time.require_fresh(play, None)
    if offer and table.halts():
        time.require_fresh(play, offer.prompt_id)
    _require_everyone_safe(table)
    until = progress.ends
    for _ in range(min(days or MAX_DAYS, (journey.days or MAX_DAYS) - progress.day + 1) - 1):
        until = day_end(journey, table.calendar, until)
    play.did("moved the journey on")
    play.release()
    table.clock.behind, table.turns, table.advance = 0, False, None
    spared = gathering.spared(table, until) if days else set()
    table.advance = Advance(until, not days, spared, table.counters.undo_step, journey=True)


def _require_everyone_safe(table: Table) -> None:
    """A day is too long a step for someone who is burning, dying by turns or in the water."""
    onlooker = Onlooker(table, gm=True)
    for character in (found for found in table.here() if found.player):
        c = onlooker.look(character)
        traps = [hazard.the(c.world) for hazard in c.within(Hazard) if hazard.confines]
        if c.alive and (traps or has_quick_timer(character)):
            where = f"is still in {traps[0]}" if traps else "is in the middle of a scene"
            raise Refusal(
                f"{character.name} {where}, and a whole day would give nobody time to help. "
                "Go on with /time turn or /time advance, or settle it with /hazard end or /treat."
            )


def _given(typed: Mapping[str, object]) -> dict[str, str]:
    texts = {name: str(text).strip() for name, text in typed.items() if text is not None}
    if (terrain := fold(texts.get("terrain", ""))) in OTHER_NAMES:
        texts["terrain"] = OTHER_NAMES[terrain]
    return {name: text for name, text in texts.items() if text}


def _parsed(table: Table, given: Mapping[str, str]) -> dict[str, Any]:
    known, locale = options_of(Journey), Locale(table.settings.units)
    return {
        name: None
        if name in _REMOVABLE and fold(text) == "none"
        else known[name].parse(text, locale)
        for name, text in given.items()
        if name in known
    }


def _set_the_scene(play: Play, journey: Journey, given: Mapping[str, str]) -> None:
    """The weather goes by the month, and a day's water by the weather."""
    if "month" in given:
        calendar.set_month(play, given["month"])
    if "climate" in given:
        weather.begin(play, weather.pattern_from(play, given["climate"], altitude=journey.altitude))
    elif "altitude" in given:
        _climb(play, journey.altitude, given["altitude"])
    for need in NEEDS:
        if need in given:
            supplies.stock_up(play, need, given[need])


def _climb(play: Play, altitude: float | None, typed: str) -> None:
    table = play.table
    if running := table.backdrop(Weather):
        weather.amend(play, pattern=replace(running.pattern, altitude=altitude))
    elif _THIN_AIR in catalogue.commands(table.ruleset_for(_THIN_AIR)):
        step = table.counters.undo_step
        hazards.start(play, _THIN_AIR, {"altitude": typed})
        table.counters.undo_step = step  # It is part of the journey's.


def _vet(table: Table, journey: Journey, given: Mapping[str, str]) -> None:
    rules = table.settings.rules
    if journey.distance is None and journey.days is None:
        raise Refusal("Say how far or how long: distance:150mi, or days:7.")
    if "pace" in given and journey.pace != "normal" and not traveller.has_paces(table.ruleset):
        raise Refusal(f"The {rules} rules have no travel paces. Use hours: or speed: instead.")
    if "forage" in given and journey.forage:
        if not traveller.can_forage(table.ruleset):
            raise Refusal(
                f"The {rules} rules have no foraging. Use /supplies add for what is found."
            )
        counted = table.backdrop(Provisions)
        if not counted or all(counted.supply(need).has_any is None for need in NEEDS):
            raise Refusal("forage: would do nothing while no supplies are counted. Give food: too.")
    if not journey.hours and journey.days is None and not sight.progress(table).gone:
        raise Refusal("With hours:0 they would never arrive. Give days: for a stay in camp.")
    if not journey.hours and journey.speed and "speed" in given:
        raise Refusal("speed: would do nothing with hours:0.")
    if (journey.days or 0) > MAX_DAYS or (journey.distance or 0) > MAX_MILES:
        raise Refusal(f"{_TOO_LONG}, counting what has gone. Give less.")
    needed = sight.days_needed(table, journey) or 0
    if journey.days is None and needed > MAX_DAYS:
        raise Refusal(f"{_TOO_LONG}, and at the party's speed that would take {needed:,} days.")


def _forget_stops(table: Table) -> None:
    table.stops = [stop for stop in table.stops if stop.reason not in JOURNEY_STOPS]
