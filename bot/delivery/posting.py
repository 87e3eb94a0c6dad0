"""Getting one message into a channel, as nearly whole as the bot's permissions there allow."""

from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bot.render.message import Message
from bot.transport import fallback, payload


@dataclass(frozen=True, slots=True)
class Receipt:
    message: int = 0
    """0 if there turned out to be nothing to say."""
    stale: bool = False
    """The nonce had been used, and the message that it found says something else."""
    sent: fallback.Sent = field(default_factory=fallback.Sent)


async def destination(
    client: discord.Client, channel: int, person: int
) -> discord.PartialMessageable:
    """By id alone, since an archived thread is not in the cache."""
    if person:
        channel = (await client.create_dm(discord.Object(person))).id
    return client.get_partial_messageable(channel)


async def put(
    channel: discord.PartialMessageable,
    message: Message,
    *,
    nonce: str,
    over: int = 0,
    embeds: bool = True,
    held: str = "",
) -> Receipt:
    """Send a message, or edit it `over` an earlier one, in the fullest form that Discord takes."""
    receipt = Receipt(over)

    async def attempt(form: payload.Payload) -> None:
        nonlocal receipt
        shown = await show(channel, form, nonce=nonce, over=receipt.message)
        receipt = Receipt(shown.id, stale=not (receipt.message or _shows(shown, form)))
        if not receipt.stale:
            fallback.require_embeds(form, shown)

    sent = await fallback.send_whole(message, attempt, embeds=embeds, held=held)
    return receipt if receipt.stale else replace(receipt, sent=sent)


async def show(
    channel: discord.PartialMessageable, form: payload.Payload, *, nonce: str, over: int = 0
) -> discord.Message:
    if over:
        return await channel.get_partial_message(over).edit(**payload.as_edit(form))
    return await channel.send(**form, nonce=nonce)


def _shows(shown: discord.Message, form: payload.Payload) -> bool:
    """Whether a message is the one just sent, give or take white space and dropped embeds."""
    embeds = fallback.embeds_of(shown)
    said = [shown.content, *(embed.description or "" for embed in embeds)]
    meant = [form["content"], *(embed.description for embed in form["embeds"] if embeds)]
    rows = (row for row in shown.components if isinstance(row, discord.ActionRow))
    offered = [_offer(item) for row in rows for item in row.children]
    return " ".join(said).split() == " ".join(meant).split() and offered == [
        _offer(item) for item in form["view"].children
    ]


def _offer(control: Any) -> list[str]:
    return [control.custom_id, *(option.value for option in getattr(control, "options", ()))]
