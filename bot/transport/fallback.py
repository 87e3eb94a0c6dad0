"""Sending a message in plainer and plainer forms, until Discord takes one."""

from collections.abc import Awaitable, Callable

import discord

from bot.render.message import Message
from bot.render.trouble import Objection
from bot.transport import payload, trouble


class EmbedsDropped(Exception):
    """Discord took the message without its embeds, as it may for want of Embed Links."""


def embeds_of(shown: discord.Message) -> list[discord.Embed]:
    """The bot's own, and not the previews of links."""
    return [embed for embed in shown.embeds if embed.type == "rich"]


def require_embeds(form: payload.Payload, shown: discord.Message) -> None:
    if form["embeds"] and not embeds_of(shown):
        raise EmbedsDropped


async def send_whole(
    message: Message, send: Callable[[payload.Payload], Awaitable[object]]
) -> None:
    """Give up the pictures, then the embeds or the files, and then both, but never the message."""
    *richer, plainest = payload.forms(message)
    objection = Objection.PERMISSION
    for form in richer:
        try:
            await send(payload.single(message, form, objection))
        except EmbedsDropped:
            continue
        except discord.HTTPException as error:
            if (found := trouble.objection(error)) is None:
                raise
            objection = found
        else:
            return
    await send(payload.single(message, plainest, objection))
