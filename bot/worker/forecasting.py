"""The jobs that the worker process runs. It imports this module, so keep Discord out of it."""

from typing import NamedTuple

from bot.render import forecast as render
from bot.render import prospect as render_journey
from bot.render.message import Message
from rules_engine.forecast import Odds, forecast, prospect
from rules_engine.forecast.journey import FULL, QUICK
from rules_engine.forecast.questions import without
from rules_engine.game.state.table import Character, Placed, Table

WARNING_WORK = 6000


class Answer(NamedTuple):
    message: Message
    odds: tuple[Odds, ...]
    all_arrive: float | None = None


def report(
    table: Table,
    characters: list[Character],
    horizon: int,
    what_ifs: dict[str, str],
    farthest: int = 0,
) -> Answer:
    found = forecast(table, characters, horizon)
    if farthest > horizon and not render.at_risk(found.odds):
        found = forecast(table, characters, farthest)
    return Answer(render.report(table, found, what_ifs), found.odds)


def journey_report(table: Table, what_ifs: dict[str, str], *, full: bool) -> Answer:
    found = prospect(table, FULL if full else QUICK)
    message = render_journey.report(table, found, what_ifs, full=full)
    return Answer(message, found.odds, found.all_arrive.value)


def journey_warning(table: Table) -> Message:
    return render_journey.warning(table, prospect(table, QUICK))


def warning(table: Table, placed: Placed, characters: list[Character], horizon: int) -> Message:
    """Only of what the new hazard is to blame for."""
    likely = forecast(table, characters, horizon, work=WARNING_WORK)
    if not render.warning(likely):
        return Message()
    spared, names = without(table, placed), {character.name for character in characters}
    same = [character for character in spared.characters if character.name in names]
    return render.warning(likely, forecast(spared, same, horizon, work=WARNING_WORK))
