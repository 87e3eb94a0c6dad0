"""The buttons that move the clock."""

from functools import partial
from typing import TypeVar

from bot.interactions.exchange import Exchange
from bot.render import board, travel
from bot.render.entries import tell
from bot.render.message import Message, say
from bot.render.status import clock_line
from bot.render.time import advanced
from bot.views import scenes
from bot.views.presses import press
from rules_engine.engine import Outcome
from rules_engine.engine.sharing import consult, share
from rules_engine.game.actions import time
from rules_engine.game.play import Action, Play
from rules_engine.game.state.table import Table
from rules_engine.journey.travel import Journey

T = TypeVar("T")


async def _move_on(ex: Exchange, action: Action[None], *, spent: bool = True) -> None:
    """Post what comes of it. If that is nothing, the GM is still told where the clock stands."""
    outcome = await ex.act_and_post(action, spent=spent)
    if not outcome.has_mail:
        await ex.say(await consult(_where_it_stands, outcome.table), private=True)


def _where_it_stands(table: Table) -> Message:
    paused = board.needs_resuming(table)
    buttons = [board.resume_button(table)] if paused else board.way_on(table).buttons
    return Message([clock_line(table)], buttons)


@press("turn")
async def next_turn(ex: Exchange, prompt_id: int) -> None:
    await _move_on(ex, lambda play: time.turn(play, prompt_id=prompt_id))


@press("skip")
async def skip(ex: Exchange, prompt_id: int | None = None) -> None:
    await _move_on(
        ex, lambda play: time.skip(play, prompt_id=prompt_id), spent=prompt_id is not None
    )


@press("continue")
async def go_on(ex: Exchange, prompt_id: int) -> None:
    await _move_on(ex, lambda play: time.resume(play, prompt_id))


@press("calm")
async def end_turns(ex: Exchange, prompt_id: int) -> None:
    outcome = await ex.act(lambda play: time.end_turns(play, prompt_id))
    over = say(f"Turns are over. {await consult(clock_line, outcome.table)}")
    await scenes.tell(ex, outcome, over + await consult(travel.way_on, outcome.table))


@press("run")
async def resume(ex: Exchange) -> None:
    outcome = await ex.act(time.run)
    await ex.tell(outcome, say(await consult(clock_line, outcome.table)))


@press("advance")
async def advance(ex: Exchange, seconds: int, rest: int = 0, prompt_id: int | None = None) -> None:
    def action(play: Play) -> int:
        time.advance(play, seconds, rest=bool(rest), prompt_id=prompt_id)
        return play.table.now

    outcome = await ex.act(action)
    moved = advanced(outcome.table.now - outcome.value, seconds)
    resting = "" if outcome.table.backdrop(Journey) else ", and everyone rests"
    ended = f"Every hazard ends{resting}. " if rest else ""
    await report(ex, outcome, ended + moved, news=bool(rest))


async def report(ex: Exchange, outcome: Outcome[T], moved: str = "", *, news: bool = False) -> None:
    """Reply to a move by hand. If a reminder says it all, only the GM is told."""
    table = outcome.table
    said_below = await consult(board.controls, table, gm=False, body_map=False)
    state = f"{table.calendar.show(table.now)}." if said_below else await consult(clock_line, table)
    heading = say(f"{moved} {state}".lstrip())
    if table.calls() and not (news or said_below):
        lines = partial(tell, table, outcome.entries, gm=outcome.private)
        if not await share(lines, large=outcome.is_large):
            return await ex.say(heading, private=True)
    return await ex.tell(outcome, heading)
