"""What becomes of a table's posts as they are delivered, put off or refused.

Posts for one destination go in order, and a destination that is waiting holds up no other.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from rules_engine.game.mail import last_map
from rules_engine.game.mail.posts import Barrier, Notice, Post, Sorter
from rules_engine.game.state.actor import Actor
from rules_engine.game.state.journal import Entry
from rules_engine.game.state.table import Mode, Table
from rules_engine.units import MINUTE

FIRST_WAIT = 2
LONGEST_WAIT = 10 * MINUTE


class Remedy(Enum):
    NONE = auto()
    RETRIED = auto()
    MOVED = auto()
    """From a thread to the table's own channel."""


@dataclass(frozen=True, slots=True)
class Stoppage:
    """A channel that refused a post, and what a command has been able to do about it."""

    channel: int
    barrier: Barrier
    remedy: Remedy


# What to send


def next_post(mail: list[Post], wall: float) -> Post | None:
    """The next post to send. The channel's come before direct messages."""
    ready = (post for post in _heads(mail) if post.retry_at <= wall)
    return min(ready, key=lambda post: bool(post.person), default=None)


def edit_owed(mail: list[Post], message: int) -> Post | None:
    """The post that a message shows, if it shows an old version."""
    return next((post for post in mail if post.message == message and post.is_owed), None)


def send_at(mail: list[Post], wall: float) -> float | None:
    return min((max(post.retry_at, wall) for post in _heads(mail)), default=None)


def _heads(mail: list[Post]) -> list[Post]:
    heads: dict[int, Post] = {}
    for post in mail:
        if post.is_owed:
            heads.setdefault(post.person or post.channel, post)
    return list(heads.values())


# What came of sending


def mark_delivered(
    table: Table,
    mail: list[Post],
    sent: Post,
    message: int,
    wall: float,
    *,
    stale: bool = False,
    attached: str = "",
    body_map: str = "",
) -> None:
    """Note that one version of a post has arrived, and forget the post if that was its last.

    Args:
        stale: The message shows some earlier version, since the nonce found it already there.
        attached: The mark of its pictures, if it has no other files.
        body_map: The mark of the body map that it shows.
    """
    if sent.channel:
        last_map.note(table, mail, body_map, sent.channel, message)
    if (post := _find(mail, sent)) is None:
        return
    missed_a_call = not post.sent and post.recalls > (0 if stale else sent.recalls)
    post.sent, post.message, post.tries, post.retry_at = sent.version, message, 0, 0
    post.delivered = post.delivered or wall
    post.version += stale
    post.attached = attached
    if not (post.reminder or post.ledger) and post.sent == post.version:
        mail.remove(post)
    # The rest of the post arrives as an edit, which pings nobody.
    if missed_a_call and post.channel and (table.calls() or table.halts()):
        Sorter(table, mail).announce(Notice.NUDGE, post.channel)


def postpone(mail: list[Post], failed: Post, wall: float, at_least: float = 0) -> None:
    """Wait twice as long as the last time."""
    if post := _find(mail, failed):
        wait = min(FIRST_WAIT << min(post.tries, 20), LONGEST_WAIT)
        post.tries, post.retry_at = post.tries + 1, wall + max(wait, at_least)
        # An edit may have got through, for all that is known.
        post.attached = ""


def repost(table: Table, mail: list[Post], lost: Post, wall: float) -> None:
    """A post's message has been deleted, or cannot be edited. It starts again as a new one."""
    last_map.forget(mail, lost.message)
    if post := _find(mail, lost):
        if post.tries:
            postpone(mail, post, wall)
        else:
            post.tries = 1
        _renew(table, post)


def refuse(table: Table, mail: list[Post], refused: Post, barrier: Barrier) -> None:
    """Stop trying a destination. If it is a channel, the table pauses until it has been mended."""
    for post in mail:
        if (post.person, post.channel) != (refused.person, refused.channel):
            continue
        post.delivered = 0
        if post.is_owed:
            post.parked = True
            if post.sent:
                _renew(table, post)
            if post.channel:
                post.barrier, table.clock.mode = barrier, Mode.PAUSED
    if barrier is Barrier.GONE and refused.channel == table.channel:
        # No command can reach the table now, so its GMs have to be told directly.
        willing = (gm for gm in table.gms if gm not in table.no_dms)
        mail += [Post(table.new_id(), gm=gm, notice=Notice.HOMELESS) for gm in willing]


def abandon(table: Table, mail: list[Post], unspeakable: Post) -> None:
    """Drop a post that a faulty rule keeps from being worded. The log has its news."""
    mail[:] = [post for post in mail if post.id != unspeakable.id]
    pause_for_fault(table, mail)


def _renew(table: Table, post: Post) -> None:
    post.first_id = post.identity
    post.id, post.sent, post.message, post.recalls = table.new_id(), 0, 0, 0
    post.attached = ""


def _find(mail: list[Post], like: Post) -> Post | None:
    return next((post for post in mail if post.id == like.id), None)


# What a command changes


def reopen(table: Table, mail: list[Post], actor: Actor) -> list[Stoppage]:
    """Try refused posts again, if a command has come from somewhere that can take them."""
    barred = {post.channel: post.barrier for post in mail if post.barrier}
    stoppages = []
    for channel, barrier in barred.items():
        remedy = Remedy.NONE
        if not actor.bot_lacks and actor.channel in (channel, table.channel):
            remedy = Remedy.RETRIED if actor.channel == channel else Remedy.MOVED
            redirect(table, mail, channel, actor.channel)
        stoppages.append(Stoppage(channel, barrier, remedy))
    return stoppages


def redirect(table: Table, mail: list[Post], old: int, new: int) -> None:
    """Send to one channel all that was meant for another, now and from now on."""
    for placed in table.hazards:
        if placed.channel == old:
            placed.channel = new
    for post in [post for post in mail if post.channel == old]:
        if post.barrier is Barrier.REJECTED:
            # It would only be rejected again, and the log has it.
            post.entries, post.worded = [], ""
        if new != old:
            _renew(table, post)
        # An edit finds out whether an open reminder is still there, and restarts the wait for it.
        post.version += post.reminder
        post.channel, post.parked, post.barrier, post.tries = new, False, None, 0


def hurry(mail: list[Post]) -> bool:
    """A command has got through, so Discord may well be back. Returns whether any post waited."""
    waiting = [post for post in mail if post.retry_at]
    for post in waiting:
        post.retry_at = 0
    return bool(waiting)


def has_parked(mail: list[Post], gm: int) -> bool:
    return any(post.parked and post.gm == gm for post in mail)


def collect_parked(mail: list[Post], person: int) -> list[Post]:
    """Take out what could not be sent to someone directly."""
    parked = [post for post in mail if post.parked and post.person == person]
    mail[:] = [post for post in mail if post not in parked]
    return parked


def set_parked(mail: list[Post], gm: int, *, parked: bool) -> None:
    """Keep a GM's undelivered letters for `/status`, or let them go after all."""
    mail[:] = [post for post in mail if post.gm != gm or post.sent < post.version]
    for post in mail:
        if post.gm == gm:
            post.parked = parked


def undelivered(mail: list[Post]) -> tuple[Post, ...]:
    """Copies of the posts that have something to tell which nobody has yet read."""
    return tuple(replace(p) for p in mail if p.sent < p.version and (p.entries or p.worded))


def take_back(mail: list[Post], earlier: tuple[Post, ...]) -> None:
    """Leave only the news that was `undelivered` at some earlier time, and still is."""
    was = {post.identity: post for post in earlier}
    for post in [post for post in mail if not post.body_map]:
        if (old := was.get(post.identity)) and post.sent < old.version:
            post.entries, post.notice = old.entries, None
        elif post.ledger or not post.sent:
            mail.remove(post)
        post.reminder = False
        post.version += 1


def hand_over(
    mail: list[Post], heir: Table, heirs_mail: list[Post], retold: Callable[[Entry], Entry]
) -> None:
    """Give what is undelivered to the table that another is merged into."""
    for post in undelivered(mail):
        if not post.gm or post.gm in heir.gms:
            heirs_mail.append(
                Post(
                    heir.new_id(),
                    channel=heir.channel if post.channel else 0,
                    gm=post.gm,
                    entries=list(map(retold, post.entries)),
                    at=heir.now,
                    parked=post.gm in heir.no_dms,
                    worded=post.worded,
                    reader=post.reader,
                )
            )
    mail.clear()


def pause_for_fault(table: Table, mail: list[Post]) -> None:
    """Leave nothing that would run the faulty rule again unbidden, and say so once."""
    table.clock.mode, table.advance = Mode.PAUSED, None
    for post in mail:
        post.delivered = 0
    if not table.clock.faulted:
        table.clock.faulted = True
        mail.append(Post(table.new_id(), table.channel, notice=Notice.FAULT, at=table.now))
