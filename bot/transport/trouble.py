"""What Discord's errors mean for the bot."""

import aiohttp
import discord

from bot.render.trouble import Objection
from rules_engine.game.mail.posts import Barrier

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Everything that a request raises when Discord or the network is at fault."""

UNKNOWN_MESSAGE = 10008
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
MISSING_PERMISSION = 50013
ARCHIVED = 50083

_PASSING = {
    20016,  # slow mode
    20022,  # too many edits of an announcement
    20028,  # too many writes in the channel
    20029,  # or in the server
    30046,  # too many edits of old messages
    40003,  # direct messages opened too fast
    40004,  # sending is switched off for now
    40006,  # or some other feature is
    40043,  # a reply failed to send
    40062,  # a service is rate limited
    40333,  # Cloudflare is in the way
    110001,  # the application is not available yet
    130000,  # overloaded
    160006,  # too many active threads to unarchive one
    160007,  # likewise, in an announcement channel
}
"""These mend themselves, though they may come with the status of a lasting refusal."""
_OBJECTIONS = {
    20009: Objection.FILTERED,
    40005: Objection.TOO_LARGE,
    MISSING_PERMISSION: Objection.PERMISSION,
    50006: Objection.PERMISSION,  # empty, once its embeds had been dropped
    50045: Objection.TOO_LARGE,
    400001: Objection.LIMITED,
}
_BARRIERS = {
    10003: Barrier.GONE,
    10004: Barrier.GONE,
    MISSING_ACCESS: Barrier.HIDDEN,
    MISSING_PERMISSION: Barrier.MUTED,
    # Sending unarchives a thread, unless it is locked.
    ARCHIVED: Barrier.LOCKED,
    160005: Barrier.LOCKED,
    200000: Barrier.REJECTED,
    240000: Barrier.REJECTED,
}
_BARRIERS_BY_STATUS = {
    400: Barrier.REJECTED,
    403: Barrier.MUTED,
    404: Barrier.GONE,
    413: Barrier.REJECTED,
}


def has_code(error: Exception, *codes: int) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in codes


def barrier(error: Exception) -> Barrier | None:
    """Why sending the same again would be no use. None if it may well work later."""
    if not isinstance(error, discord.HTTPException) or error.code in _PASSING:
        return None
    return _BARRIERS.get(error.code) or _BARRIERS_BY_STATUS.get(error.status)


def objection(error: Exception) -> Objection | None:
    """What was wrong, if it may have been only what was attached or embedded."""
    if not isinstance(error, discord.HTTPException):
        return None
    return Objection.TOO_LARGE if error.status == 413 else _OBJECTIONS.get(error.code)


def ends_interaction(error: Exception) -> bool:
    """Whether a reply failed for some reason other than what it said."""
    return barrier(error) is not Barrier.REJECTED


def describe(error: Exception) -> str:
    """For the log. A network error's own text may quote a URL that holds a reply's token."""
    return str(error) if isinstance(error, discord.DiscordException) else type(error).__name__


async def is_deleted(client: discord.Client, channel: int) -> bool:
    """Only Discord can tell a deleted thread from an archived one."""
    try:
        client.get_channel(channel) or await client.fetch_channel(channel)
    except discord.HTTPException as error:
        if barrier(error) is None:
            raise
        return barrier(error) is Barrier.GONE
    return False


def lacking(interaction: discord.Interaction) -> tuple[str, ...]:
    """The permissions without which the bot can reply in a channel, but cannot post there."""
    if not interaction.guild_id:
        return ()
    allowed, channel = interaction.app_permissions, interaction.channel
    needs = {"View Channel": allowed.view_channel}
    if isinstance(channel, discord.Thread):
        needs["Send Messages in Threads"] = allowed.send_messages_in_threads
        needs["Manage Threads"] = allowed.manage_threads or not channel.locked
    else:
        needs["Send Messages"] = allowed.send_messages
    return tuple(name for name, granted in needs.items() if not granted)
