"""Setting out on a journey, and playing its days."""

from collections.abc import Mapping

from rules_engine.core.fields import Locale
from rules_engine.core.options import options_of
from rules_engine.errors import Refusal
from rules_engine.game import gathering
from rules_engine.game.play import Play
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Advance, Table
from rules_engine.journey.progress import day_end
from rules_engine.journey.travel import Journey, progress_of
from rules_engine.journey.way import MAX_DAYS


def under_way(table: Table) -> Journey:
    if journey := table.backdrop(Journey):
        return journey
    raise Refusal("There is no journey under way. The GM sets out with /travel start.")


def start(play: Play, typed: Mapping[str, object]) -> None:
    play.require_gm("start a journey")
    known, locale = options_of(Journey), Locale(play.table.settings.units)
    plan = {n: known[n].parse(str(text), locale) for n, text in typed.items() if text is not None}
    play.stage.raise_backdrop(Journey(**plan), play.actor.channel)
    play.did("set out")


def go(play: Play, days: int | None = None) -> None:
    """Play that many days, for one press from each player. To the end, all rolls are made."""
    play.require_gm("move the journey on")
    table = play.table
    journey = under_way(table)
    progress = progress_of(Onlooker(table, gm=True).look(table.party))
    until = progress.ends
    for _ in range(min(days or MAX_DAYS, (journey.days or MAX_DAYS) - progress.day + 1) - 1):
        until = day_end(journey, table.calendar, until)
    play.did("moved the journey on")
    play.release()
    table.clock.behind, table.turns, table.advance = 0, False, None
    spared = gathering.spared(table, until) if days else set()
    table.advance = Advance(until, not days, spared, table.counters.undo_step, journey=True)
