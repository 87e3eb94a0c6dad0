"""Fitting a `Message` to Discord's limits."""

import io
import textwrap
from typing import Any, NamedTuple

import discord

from bot.pictures import Picture, marks
from bot.render import trouble
from bot.render.message import Message, Tone
from bot.render.trouble import Objection
from bot.render.unmarked import unmarked
from bot.transport import controls, fitting

MAX_ALT = 1024
THE_REST = "the-rest.txt"

COLOURS = {
    Tone.CALM: 0x4A90D9,
    Tone.GOOD: 0x2E9E5B,
    Tone.WARY: 0xC98500,
    Tone.GRAVE: 0xE5484D,
    Tone.FATAL: 0x9D6BDB,
}
"""Each stands out from both the dark theme and the light one."""

Payload = dict[str, Any]
"""Keyword arguments for one of discord.py's ways to send."""


class Means(NamedTuple):
    """What a message may use besides its content."""

    pictures: bool = True
    embeds: bool = True
    files: bool = True


ALL_MEANS = Means()


def single(
    message: Message,
    means: Means = ALL_MEANS,
    objection: Objection = Objection.PERMISSION,
    held: str = "",
) -> Payload:
    """One message, which says so if it is not all there. What does not fit goes in a file.

    Args:
        objection: Why it may have no files, if it may not.
        held: For an edit, the mark of the pictures that are all that the message has attached.
    """
    pictures = pictures_in(message, means)
    notes = [picture.note for picture in pictures if picture.note]
    call, lines = fitting.divided(message + Message(notes), embeds=means.embeds)
    files = message.files if means.files else {}
    footer = "" if means.files else trouble.files_refused(list(message.files), objection)
    gap = trouble.more_in(THE_REST) if means.files else trouble.cut_short(objection)
    (content, *descriptions), rest = fitting.lay_out(
        lines, call=call, embeds=means.embeds, footer=footer, gap=gap
    )
    if rest and means.files:
        files = files | {THE_REST: unmarked("\n".join(rest)).encode()}
    users = [discord.Object(user) for user in fitting.pinged_by(content, message.pings)]
    is_kept = held and not files and held == marks.mark(pictures)
    colour = COLOURS.get(message.tone)
    embeds = [discord.Embed(description=text, colour=colour) for text in descriptions]
    if message.tone and embeds and pictures:
        embeds[-1].set_image(url=f"attachment://{pictures[0].name}")
    return {
        "content": content,
        "embeds": embeds,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=users
        ),
        "view": controls.view(message),
        "files": discord.utils.MISSING if is_kept else _pictures(pictures) + _files(files),
    }


def forms(message: Message) -> list[Means]:
    """The ways to send a message, from the fullest to one that needs no permission."""
    call, lines = fitting.divided(message)
    parts, rest = fitting.lay_out(lines, call=call)
    has_embeds, has_files = len(parts) > 1, bool(rest or message.files)
    has_pictures = bool(_drawn(message))
    wanted = {
        ALL_MEANS: has_pictures,
        Means(pictures=False): True,
        Means(embeds=False): has_pictures and has_embeds,
        Means(pictures=False, embeds=False): has_embeds,
        Means(pictures=False, files=False): has_files,
        Means(pictures=False, embeds=False, files=False): has_embeds or has_files,
    }
    return [means for means, differs in wanted.items() if differs]


def pictures_in(message: Message, means: Means) -> list[Picture]:
    return _drawn(message) if means.pictures else []


def _files(contents: dict[str, bytes]) -> list[discord.File]:
    return [discord.File(io.BytesIO(content), name) for name, content in contents.items()]


def _drawn(message: Message) -> list[Picture]:
    return [picture for picture in message.pictures if picture.png]


def _pictures(pictures: list[Picture]) -> list[discord.File]:
    return [
        discord.File(
            io.BytesIO(picture.png),
            picture.name,
            description=textwrap.shorten(picture.alt, MAX_ALT, placeholder=" …"),
        )
        for picture in pictures
    ]


def as_edit(payload: Payload) -> Payload:
    """Its files take the place of all that the message had, even if there are none.

    If they are `MISSING`, it keeps what it had.
    """
    return {"attachments" if key == "files" else key: value for key, value in payload.items()}
