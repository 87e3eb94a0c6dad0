"""Sharing a message's lines out among its content, its embeds and what is left over."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.render.message import Message
from bot.render.text import mentions

MAX_CONTENT = 2000
MAX_EMBED = 4096
MAX_EMBEDS_TOTAL = 6000
MAX_PINGS = 100
MAX_FOOTER = 400
MAX_LINE = MAX_CONTENT - MAX_FOOTER
"""A line of this length fits the content, even with a footer."""
MAX_ENDING = 1000

_MENTION = re.compile(r"(?<!\\)<@(\d+)>")
_AT_THE_EDGES = re.compile(r"^(?:<@\d+> ?)+|(?: <@\d+>)+$")


class Layout(NamedTuple):
    parts: list[str]
    """The content, and then the text of each embed."""
    rest: list[str]


def lay_out(
    lines: list[str],
    *,
    call: str | None = None,
    embeds: bool = True,
    footer: str = "",
    gap: str = "",
) -> Layout:
    """Some `divided` lines and a footer, as one message.

    If they do not fit, `gap` stands for those left out. Embeds have room to keep the last few,
    which say what the table is waiting for.
    """
    whole = _shared(lines, call, embeds, [footer])
    if not (whole.rest and gap):
        return whole
    kept = _fill(whole.rest[:0:-1], 0, MAX_ENDING) if embeds else 0
    split = len(lines) - kept
    return _shared(lines[:split], call, embeds, [gap, *lines[split:], footer])


def _shared(lines: list[str], call: str | None, embeds: bool, closing: list[str]) -> Layout:
    tail = "".join(f"\n{line}" for line in closing if line)
    in_content = MAX_CONTENT - (min(len(tail), MAX_FOOTER) if embeds else len(tail))
    end = _fill(lines, 0, in_content) if call is None else 0
    parts, room = [call or "\n".join(lines[:end])], MAX_EMBEDS_TOTAL
    for _ in range(2 if embeds else 0):
        start, end = end, _fill(lines, end, min(room, MAX_EMBED) - len(tail))
        if (text := "\n".join(lines[start:end])).strip():
            parts.append(text)
            room -= len(text)
    parts[-1] += tail
    return Layout(parts, lines[end:])


def pages(message: Message, most: int) -> list[Message]:
    """A reply as up to so many messages. The first has the pings, and the last all the rest."""
    (call, lines), pings = divided(message), message.pings
    above = call.split("\n") if call else []
    made: list[Message] = []
    while len(made) + 1 < most and (rest := lay_out(lines, call=call).rest):
        made.append(Message(above + lines[: -len(rest)], pings=pings, tone=message.tone))
        above, lines, pings = [], rest, []
    return [*made, replace(message, lines=lines, pings=pings)] if made else [message]


def divided(message: Message, *, embeds: bool = True) -> tuple[str | None, list[str]]:
    """The call that goes above a card, and the card's lines. A plain message has no call.

    The call is the lines that mention someone who is to be pinged. If those are too long, or
    would leave the card empty, it is the mentions alone.
    """
    pings = message.pings
    if not (message.tone and embeds):
        return None, arranged(message.lines, pings)
    lines = [part for line in message.lines for part in _wrapped(line)]
    roll_call = next(_wrapped(mentions(pings)))
    call = "\n".join(line for line in lines if pinged_by(line, pings))
    card = [line for line in lines if not pinged_by(line, pings)]
    if card and len(call) <= MAX_LINE and pinged_by(call, pings) == pings:
        return call, card
    return roll_call, [_without_call(line, roll_call) for line in lines]


def _without_call(line: str, roll_call: str) -> str:
    """The line, less any mentions that open or close it and have just been made above it."""

    def unless_made(found: re.Match[str]) -> str:
        return "" if all(mention in roll_call for mention in found[0].split()) else found[0]

    return _AT_THE_EDGES.sub(unless_made, line)


def arranged(lines: list[str], pings: list[int]) -> list[str]:
    """The lines cut to length, with everyone who is to be pinged mentioned in the content.

    A mention in an embed pings nobody, so the lines that call on someone may come up to follow
    the first. If they are too long for that, the mentions alone open the message.
    """
    lines = [part for line in lines for part in _wrapped(line)]
    roll_call = next(_wrapped(mentions(pings)))
    if _reach(lines, pings) >= _reach([roll_call], pings):
        return lines
    first, *others = lines or [""]
    lifted = [first, *(line for line in others if pinged_by(line, pings))]
    if _reach(lifted, pings) == len(pings):
        return lifted + [line for line in others if not pinged_by(line, pings)]
    return [roll_call, *lines]


def pinged_by(content: str, pings: list[int]) -> list[int]:
    mentioned = set(map(int, _MENTION.findall(content)))
    return [user for user in pings if user in mentioned][:MAX_PINGS]


def _reach(lines: list[str], pings: list[int]) -> int:
    """How many are mentioned in the lines that are sure of a place in the content."""
    return len(pinged_by("\n".join(lines[: _fill(lines, 0, MAX_LINE)]), pings))


def _fill(lines: list[str], start: int, room: int) -> int:
    """The index of the first line from `start` that does not fit."""
    end = start
    while end < len(lines) and len(lines[end]) <= room:
        room -= len(lines[end]) + 1
        end += 1
    return end


def _wrapped(line: str) -> Iterator[str]:
    """Broken between sentences or the items of a list if it can be, so as to keep names whole."""
    start = 0
    while len(line) - start > MAX_LINE:
        end = start + MAX_LINE
        gaps = (line.rfind(gap, start + MAX_LINE // 2, end) for gap in (". ", ", ", " "))
        cut = next((at + 1 for at in gaps if at >= 0), end)
        yield line[start:cut].rstrip()
        start = cut + (line[cut] == " ")
    yield line[start:]
