"""Sending a message in plainer and plainer forms, until Discord takes one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

import discord

from bot.pictures import marks
from bot.render.message import Message, Tone
from bot.render.trouble import Objection
from bot.transport import payload, trouble


@dataclass(frozen=True, slots=True)
class Sent:
    """What a message came to, in the form that Discord took."""

    attached: str = ""
    """The mark of its pictures, if it has no other files."""
    body_map: str = ""
    """The mark of its body map."""
    embeds_refused: bool = False


class EmbedsDropped(Exception):
    """Discord took the message without its embeds, as it may for want of Embed Links."""


def embeds_of(shown: discord.Message) -> list[discord.Embed]:
    """The bot's own, and not the previews of links."""
    return [embed for embed in shown.embeds if embed.type == "rich"]


def require_embeds(form: payload.Payload, shown: discord.Message) -> None:
    if form["embeds"] and not embeds_of(shown):
        raise EmbedsDropped


async def send_whole(
    message: Message,
    send: Callable[[payload.Payload], Awaitable[object]],
    *,
    embeds: bool = True,
    held: str = "",
) -> Sent:
    """Give up the pictures, the embeds or the files, and then all of them, but never the message.

    Args:
        embeds: Whether those are worth trying.
        held: For an edit, what was `attached` the last time.
    """
    if not embeds:
        message = replace(message, tone=Tone.NONE)
    ways = payload.forms(message)
    objection, refused = Objection.PERMISSION, False
    for means in ways:
        form = payload.single(message, means, objection, held)
        if form["embeds"] and not embeds:
            continue
        try:
            await send(form)
        except EmbedsDropped:
            embeds, refused, held = False, True, ""
        except discord.HTTPException as error:
            if (found := trouble.objection(error)) is None or means == ways[-1]:
                raise
            objection = found
            if form["embeds"] and not form["files"] and found is Objection.PERMISSION:
                embeds, refused = False, True
        else:
            break
    pictures = payload.pictures_in(message, means)
    has_others = len(form["files"] or ()) > len(pictures)
    return Sent("" if has_others else marks.mark(pictures), marks.of_body_map(pictures), refused)
