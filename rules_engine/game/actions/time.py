"""Moving the clock by hand, and starting and stopping it."""

from rules_engine.core.state import Timer
from rules_engine.errors import Refusal
from rules_engine.game import clock, turns
from rules_engine.game.actions.calendar import next_named
from rules_engine.game.actions.camping import rest_everyone
from rules_engine.game.mail import outbox
from rules_engine.game.play import Play
from rules_engine.game.sight import lull
from rules_engine.game.sight.audience import waits_in_secret
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.table import Advance, Mode
from rules_engine.journey.travel import Journey
from rules_engine.names import fold
from rules_engine.units import (
    MINUTE,
    YEAR,
    parse_duration,
    parse_number,
    show_duration,
)

MAX_ADVANCE = 100 * YEAR
MAX_TURNS = 3600


def advance(play: Play, seconds: int, *, rest: bool = False, prompt_id: int | None = None) -> None:
    """Move the clock on. While rolls are awaited the time is added to what is still to come.

    Args:
        rest: First end every hazard, and make camp unless a journey sees to that.
        prompt_id: The table's prompt as a pressed button knew it.
    """
    play.require_gm("move the clock")
    require_fresh(play, prompt_id)
    table = play.table
    if seconds <= 0:
        raise Refusal("Give a time longer than nothing, such as 30m or 2 days.")
    until = (table.advance.until if table.advance and table.asks else table.now) + seconds
    if until - table.now > MAX_ADVANCE:
        raise Refusal("The clock can be moved at most 100 years at a time.")
    play.did(f"advanced the clock {show_duration(seconds)}")
    if rest:
        play.stage.end(*table.live())
        if table.here() and not table.backdrop(Journey):
            rest_everyone(play)
    play.release()
    table.clock.behind = 0
    table.advance = Advance(until, undo_step=table.counters.undo_step)


def advance_until(play: Play, typed: str) -> None:
    """Go to the next such time of day, in place of any advance under way."""
    play.require_gm("move the clock")
    table = play.table
    seconds = next_named(table.calendar, typed, table.now) - table.now
    table.advance = None
    advance(play, seconds)


def turn(play: Play, count: int = 1, *, prompt_id: int | None = None) -> None:
    play.require_gm("move the clock")
    if not 1 <= count <= MAX_TURNS:
        raise Refusal(f"count must be from 1 to {MAX_TURNS:,}. For longer, use /time advance.")
    advance(play, count * turns.turn_length(play.table), prompt_id=prompt_id)
    play.table.turns = play.table.turns or not waits_in_secret(play.table)


def end_turns(play: Play, prompt_id: int) -> None:
    """Hand the time back to the clock, though something of the scene is left."""
    play.require_gm("end the turns")
    require_fresh(play, prompt_id)
    play.table.turns = False
    play.shows_npc_harm = True
    play.did("ended the turns")
    play.release()


def skip(play: Play, *, prompt_id: int | None = None) -> None:
    """Go straight to the next thing that would be posted, or else to the next tick."""
    play.require_gm("move the clock")
    require_fresh(play, prompt_id)
    table = play.table
    if table.asks and not table.calls():
        table.clock.quiet_asks = 0
        return play.log("called for the rolls that had gathered")
    if table.asks:
        raise Refusal("The clock is already at a roll. Make it, or press Roll the rest.")
    if table.holds:
        return resume(play, table.prompt_id)
    if (due := clock.next_due(table)) is None:
        raise Refusal("Nothing is pending, so there is nothing to skip to.")
    onlooker = Onlooker(table, gm=True)
    waits = [
        _wait_for(coming.timer) + lull.until_the_roll(onlooker, found, coming)
        for found in table.present()
        for coming in onlooker.upcoming(onlooker.look(found))
        if not coming.spec.quiet
    ]
    return advance(play, min(waits, default=due - table.now))


def _wait_for(timer: Timer) -> int:
    """A skip towards certain death leaves a last minute in which to try a cure."""
    return timer.remaining - MINUTE * (timer.is_deadline and timer.remaining > MINUTE)


def resume(play: Play, prompt_id: int) -> None:
    """The Continue button."""
    play.require_gm("let the clock go on")
    require_fresh(play, prompt_id)
    carry_on(play, "let the clock go on", _secret_halt(play))
    play.release()


def run(play: Play, speed: str | None = None) -> None:
    play.require_gm("start the clock")
    require_fresh(play, None)
    table = play.table
    if speed is not None:
        table.clock.speed = _speed(speed)
    table.clock.mode, table.clock.anchor, table.turns = Mode.RUNNING, play.wall, False
    play.did("started the clock")
    play.release()


def pause(play: Play) -> None:
    """Stop the clock, and give up the rest of any advance."""
    play.require_gm("pause the clock")
    table = play.table
    table.clock.mode, table.advance, table.prompt_id = Mode.PAUSED, None, table.new_id()
    table.clock.behind = 0
    play.did("paused the clock")


def carry_on(play: Play, deed: str, secret: int = 0) -> None:
    """Log a press. One `/undo` takes it back with the command that called for it, if one did."""
    table = play.table
    advance = table.advance
    if advance and advance.undo_step == table.counters.undo_step:
        return play.log(deed, secret)
    play.did(deed, secret)
    if advance:
        advance.undo_step = table.counters.undo_step
    return None


def _secret_halt(play: Play) -> int:
    """The secret hazard that has stopped the clock, or 0."""
    table = play.table
    return next((halt.hazard_id for halt in table.halts() if table.is_secret(halt.hazard_id)), 0)


def require_fresh(play: Play, prompt_id: int | None) -> None:
    """The GM has seen why the clock stands: in the message with their button, or in a letter."""
    if prompt_id is None and _secret_halt(play) and outbox.has_parked(play.mail, play.actor.user):
        raise Refusal("A secret has stopped the clock. Read it in /status before you go on.")
    if prompt_id is not None and prompt_id != play.table.prompt_id:
        raise Refusal("The clock has moved on since that button. Use the latest one, or /time.")


def _speed(text: str) -> float:
    """`60`, `60x`, or game time per real time, as in `1h per day` or `1 hour/day`."""
    game, per, real = fold(text).replace("/", " per ").partition(" per ")
    if per:
        real = real.replace("real", "").strip()
        wall = parse_duration(real if real[:1].isdigit() else f"1 {real}")
        speed = parse_duration(game.replace("game", "")) / wall if wall else 0
    else:
        speed = parse_number(game.strip("x× "))
    if not 1 / YEAR <= speed <= clock.MAX_SPEED:
        raise Refusal(f"The speed must be above 0 and at most {clock.MAX_SPEED:,}×.")
    return speed
