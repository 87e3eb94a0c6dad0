"""`/status`: how characters stand, and what comes next."""

from collections import Counter

from bot.render import board, body, daily, scene, travel
from bot.render.account import described, doing, penalties
from bot.render.entries import call, goal, tell, title
from bot.render.message import Message, Tone, say
from bot.render.text import (
    NOBODY_YET,
    bold,
    capital,
    code,
    counted,
    names,
    padlock,
    plain,
    small,
    when,
    with_notes,
)
from rules_engine.core import Backdrop, Hazard, Pool, Subject
from rules_engine.core.common import IMMERSED
from rules_engine.core.condition import Share
from rules_engine.core.events import Gravity
from rules_engine.game.mail.posts import Post
from rules_engine.game.play import NO_GM
from rules_engine.game.sight.account import Account, Affliction
from rules_engine.game.sight.audience import waits_in_secret
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import naming
from rules_engine.game.state.table import Character, Mode, Pace, Table

_MAX_COMING = 4
_BAR = 10


def status(table: Table, characters: list[Character], *, gm: bool) -> Message:
    onlooker = Onlooker(table, gm=gm)
    message = (
        say(clock_line(table), tone=Tone.CALM)
        + travel.standing(table)
        + standings(onlooker, characters)
    )
    if not characters:
        message += say(NOBODY_YET)
    if not table.gms:
        message += say(NO_GM)
    if table.asks:
        message.buttons += board.roll_buttons(table).buttons
    message += board.controls(table, gm=gm, body_map=False, news=False)
    message += travel.way_on(table) if gm else Message()
    message += body.body_map(onlooker, characters)
    message += board.treat_buttons(table, characters, gm=gm, rulings=gm)
    return message


def standings(onlooker: Onlooker, characters: list[Character]) -> Message:
    message = Message()
    for index, character in enumerate(characters):
        account = Account(onlooker, character)
        # Without a blank line, Markdown takes a name for more of the last list.
        message.lines += [""] * bool(index) + _character(account)
        message.tone = max(message.tone, _tone(account))
    return message


def _tone(account: Account) -> Tone:
    """An NPC's fate does not colour the party's card."""
    if not account.character.player or not account.carried:
        return Tone.CALM
    if worst := account.worst:
        return Tone.FATAL if worst.gravity is Gravity.DEAD else Tone.GRAVE
    return Tone.WARY


def undelivered(table: Table, letters: list[Post]) -> Message:
    closed = letters[0].person not in table.no_dms
    why = "Your direct messages are closed" if closed else "You get no direct messages from here"
    heading = f"🔒 {why}, so this has been waiting for you:"
    news, harm = scene.apart(
        table, [entry for letter in letters for entry in letter.entries], gm=True
    )
    replies = (Message.unpacked(letter.worded) for letter in letters if letter.worded)
    return sum(replies, say(heading, *tell(table, news, gm=True)) + harm)


def clock_line(table: Table) -> str:
    """Fit for anyone: a clock that a secret has stopped reads as one that the GM has."""
    if coming := daily.next_post(table):
        return f"{table.calendar.show(table.now)}. The clock is running. {coming}"
    if table.calls():
        state = f"is waiting for {names(table.rollers(table.asks))} to roll"
    elif table.known_halts() and not board.is_only_news(table):
        state = "is waiting for the GM"
    elif Onlooker(table, gm=False).in_turns():
        state = "moves by turns"
    elif table.clock.mode is Mode.PAUSED or waits_in_secret(table):
        state = "moves only by hand" if table.settings.pace is Pace.MANUAL else "is paused"
    else:
        speed = table.clock.speed
        state = "is running" + ("" if speed == 1 else f" at {speed:,.4g}×")
    return f"{table.calendar.show(table.now)}. The clock {state}."


def _character(account: Account) -> list[str]:
    character, c, table = account.character, account.c, account.onlooker.table
    name = with_notes(
        bold(character.name), "" if character.player else "NPC", "away" * character.away
    )
    if not c.alive:
        return [f"{name}: 💀 {plain(described(account.afflictions[0]))}"]

    def secret(hazard_id: int) -> str:
        return padlock(hazard_id in c.world.secrets)

    gauges = [(_bar(c, pool), plain(pool.reading(c))) for pool in account.pools]
    where = [] if c.marked(IMMERSED) else [doing(c)]
    lines = [" · ".join([name, *where, *(reading for bar, reading in gauges if not bar)])]
    lines += [f"{bar} {reading}" for bar, reading in gauges if bar]
    if losses := [loss for loss in account.losses if not _to_copy(c, loss)]:
        lines.append(small(f"Lost: {plain(_losses(losses))}."))
    if taken := _taken(account):
        lines.append(f"- Taken so far: {taken}")
    lines += [f"- {padlock(a.secret)}{plain(capital(described(a)))}" for a in account.afflictions]
    if net := penalties(account):
        lines.append(f"- {plain(net)}")
    hazards = (h for h in c.within(Hazard) if not isinstance(h, Backdrop))
    if around := [secret(h.hazard_id) + plain(naming.label(table, h, c)) for h in hazards]:
        lines.append(f"- In: {', '.join(dict.fromkeys(around))}")
    if under_way := [secret(t.hazard_id) + plain(t.label(c)) for t in account.under_way]:
        lines.append(f"- Under way: {', '.join(under_way)}")
    if account.numbers and (coming := _coming(table, account)):
        lines.append(small(f"Next: {'; '.join(coming)}."))
    return lines


def _to_copy(c: Subject, loss: Affliction) -> str:
    words = (ruleset.share_to_copy(c, loss.share) for ruleset in c.ruleset.lineage if loss.share)
    return next(filter(None, words), "")


def _taken(account: Account) -> str:
    """The totals of what their player keeps in another bot."""
    totals: Counter[tuple[bool, str, str]] = Counter()
    for loss in account.losses:
        if loss.share and (what := _to_copy(account.c, loss)):
            totals[loss.secret, what, loss.needs] += loss.share.points
    return ", ".join(
        with_notes(
            padlock(secret) + code(f"{points} {what}"),
            needs and f"healing waits for {plain(needs)}",
        )
        for (secret, what, needs), points in totals.items()
    )


def _losses(losses: list[Affliction]) -> str:
    """Such as `3 HP to burn (head, torso), waiting for rest; 2 FP to cold`."""
    alike: dict[tuple[bool, str, str, str], list[Share]] = {}
    for loss in losses:
        if share := loss.share:
            alike.setdefault((loss.secret, share.unit, share.cause, loss.needs), []).append(share)
    told = []
    for (secret, unit, cause, needs), group in alike.items():
        points = sum(share.points for share in group)
        amount = f"{points} {unit}" if unit.isupper() else counted(points, unit)
        parts = dict.fromkeys(share.part for share in group)
        text = with_notes(f"{padlock(secret)}{amount} to {cause}", *parts)
        told.append(f"{text}, waiting for {needs}" if needs else text)
    return "; ".join(told)


def _bar(c: Subject, pool: Pool) -> str:
    """It looks full or empty only when it is. A pool with no maximum has none."""
    current, full = pool.current(c), pool.maximum(c)
    if not full:
        return ""
    cells = min(_BAR, full) if pool.rising else _BAR
    filled = min(max(round(cells * current / full), current > 0), cells - (current < full))
    return "▰" * filled + "▱" * (cells - filled)


def _coming(table: Table, account: Account) -> list[str]:
    shown = []
    coming = [each for each in account.coming if not isinstance(each.rule, Backdrop)]
    for each in coming[:_MAX_COMING]:
        terms = account.terms(each)
        about = "" if each.about in each.title.lower() else each.about
        name = terms.title if terms and each.title.lower().endswith("roll") else each.title
        text = with_notes(title(name), about, f"needs {goal(terms)}" if terms else "")
        if terms and (called := call(terms)):
            purpose = "" if name.lower() in called.lower() else title(name)
            text = with_notes(called, purpose, about)
        shown.append(f"{plain(text)} {when(table, each.timer.remaining)}")
    if more := len(coming[_MAX_COMING:]):
        shown.append(f"and {more} more")
    return shown
