"""Results with what can be done next, as a reply or as a post from the outbox."""

from dataclasses import replace

from bot.render import board, daily, scene, travel
from bot.render.entries import report
from bot.render.message import Button, Message, Press, Tone, say
from bot.render.table import stop_button
from bot.render.text import length, mentions, small
from bot.render.travel_chart import travel_chart
from rules_engine.core.events import Changed
from rules_engine.game.mail.posts import Notice, Post
from rules_engine.game.play import BACK_ON_THE_ROAD, JOURNEY_STOPS
from rules_engine.game.sight.audience import is_secret, visible, waits_in_secret
from rules_engine.game.sight.digest import days_of, on_the_road
from rules_engine.game.sight.offers import left_to_choose
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Mode, Reason, Table
from rules_engine.journey.travel import Journey
from rules_engine.units import show_duration

_RAN_OUT = {Reason.NO_FOOD: "food", Reason.NO_WATER: "water"}
_ROOM = 810
"""The characters that a post should keep within, besides its time and its pings."""


def results(
    table: Table,
    entries: list[Entry],
    *,
    gm: bool,
    current: bool = True,
    news: bool = True,
    as_of: int | None = None,
    room: int = _ROOM,
) -> Message:
    """Entries, then the state of the clock if this is the table's latest word on it."""
    in_turns = Onlooker(table, gm=gm).in_turns()
    entries, after = scene.apart(table, entries, gm=gm)
    if table.backdrop(Journey):  # Its plan and its days say what the weather is doing.
        airs = {placed.number for placed in table.hazards if placed.of_the_weather}
        entries = [entry for entry in entries if entry.character or entry.hazard_id not in airs]
    ordered = entries
    days, message = days_of(entries), Message()
    if days or (table.advance and table.advance.journey and not in_turns):
        ran_out = [_RAN_OUT.get(stop.reason, "") for stop in table.stops]
        ordered = on_the_road(entries, ran_out=ran_out)
    if days:
        message = say(*travel.heading(table, days), tone=Tone.CALM)
        message += travel.past_the_day(table, days, visible(table, entries, gm=gm))
        message += travel_chart(days, table.settings.units)
    if current:
        after += board.controls(table, gm=gm, news=news)
        if days or any(BACK_ON_THE_ROAD in entry.events for entry in entries):
            after += travel.way_on(table)
        if days:
            risky = left_to_choose(Onlooker(table, gm=False))
            after += travel.choices(risky)
            after += board.treat_buttons(table, (patient for patient, _ in risky), gm=gm)
    room -= length(message.lines + after.lines)
    as_of = table.now if as_of is None else as_of
    message += report(table, ordered, gm=gm, as_of=as_of, room=room, beside=after.lines) + after
    message += _help(table, entries, gm=gm, everyone=current and in_turns)
    return message if gm else message + _npc_numbers(table, entries)


def unread_secret(table: Table) -> Message:
    message = say("🔒 Secret news is waiting in your /status.")
    return message + board.controls(table, gm=True) if waits_in_secret(table) else message


def _npc_numbers(table: Table, entries: list[Entry]) -> Message:
    """A button by which a GM sees, in private, the harm that the channel is not told."""
    times = [
        entry.at
        for entry in entries
        if entry.npc and not is_secret(table, entry) and Changed in map(type, entry.events)
    ]
    if not times:
        return Message()
    return Message(
        buttons=[Button("NPC numbers", Press("npcs", table.id, (min(times), max(times))))]
    )


def _help(table: Table, entries: list[Entry], *, gm: bool, everyone: bool) -> Message:
    involved = {entry.character for entry in entries if not entry.is_uneventful}
    involved |= {halt.character for halt in table.halts()}
    patients = (found for found in table.characters if everyone or found.id in involved)
    return board.treat_buttons(table, patients, gm=gm)


def post(table: Table, mail: Post) -> Message:
    """One post, in the table's present state. Empty if it has come to nothing."""
    if mail.worded:
        return Message.unpacked(mail.worded)
    if mail.notice is Notice.FAULT:
        return _fault(table)
    if mail.notice is Notice.HOMELESS:
        return say(
            "The channel of one of your tables has been deleted, so its clock is paused. Nothing "
            "is lost: give /table recover in that server, in a channel or thread with no table."
        )
    gm, current = bool(mail.gm), mail.prompt_id == table.prompt_id
    # The channel has the clock's buttons, unless only a GM may know why it has stopped.
    current &= not gm or waits_in_secret(table)
    news = not mail.reprise
    due = board.reminder(table) if mail.reminder else Message()
    room = _ROOM - length(due.lines)
    called = due.lines.pop(0) if due else ""
    told = results(table, mail.entries, gm=gm, current=current, news=news, as_of=mail.at, room=room)
    body = Message(told.lines) + due + replace(told, lines=[])
    body += _notice(table, mail)
    if body and not gm and table.settings.gathers_for and not table.halts():
        body += daily.absent(table)
    if current and not gm and body and mail.at == table.now:
        body += board.way_on(table)
    if not body and not mail.message:
        return body
    moved = table.asks and mail.at == table.now
    body = body or say("See the newer message." if moved else "That roll is no longer needed.")
    if told or due:
        body.tone = max(body.tone, Tone.CALM)
    when = f"{table.calendar.show(mail.at)}."
    if due and table.advance and table.advance.journey:
        when = f"{travel.being_played(table)}."
    elif days_of(mail.entries) and not (due or mail.late):
        return body
    elif not mail.entries and any(stop.reason in JOURNEY_STOPS for stop in table.stops) and not gm:
        when = "" if told else when
    if called:
        when = f"{when.removesuffix('.')} · {called}"
    heading = f"{mentions(due.pings)} {when}".strip()
    if gm:
        heading = f"🔒 For the GM of <#{table.channel}>. {heading}"
        body.buttons.append(stop_button(table))
    if mail.late:
        heading = heading.removesuffix(".") + ". This is late: the bot was offline."
    if len(body.lines) == 1 and not body.tone and not body.lines[0].startswith("-#"):
        heading = f"{heading} {body.lines.pop()}".lstrip()
    return say(heading) + body


def _notice(table: Table, mail: Post) -> Message:
    if mail.notice is Notice.NUDGE and table.calls() and mail.at == table.now and not mail.reminder:
        # In full, since the reminder may have scrolled away or been deleted.
        waiting = board.reminder(table)
        called = waiting.lines.pop(0)
        return say(f"Still waiting for a roll from {mentions(waiting.pings)} · {called}") + waiting
    if mail.notice is Notice.IDLE and table.clock.mode is Mode.PAUSED:
        idle = show_duration(table.settings.patience.idle or 0)
        text = f"Nobody has played for {idle}, so the clock is paused."
        return Message([text], [board.resume_button(table)])
    return Message()


def _fault(table: Table) -> Message:
    """Worded without running any rule."""
    return say(
        f"{mentions(table.gms)} Something failed inside the bot, so this table's clock is paused.",
        small("/undo or /hazard end should clear it; then /time run. The host's log has more."),
    ) + Message(pings=list(table.gms))
