"""`hazardbot demo`: the real bot in a Discord-like page, with a journey about to begin."""

import asyncio
import time
from contextlib import AsyncExitStack
from pathlib import Path

from simcord import SetupError

from bot.offline.guide import as_text, guide_for
from bot.offline.opening import MEMBERS, opening
from bot.offline.page import Page, page_of
from bot.offline.player import Player
from bot.offline.script import parse
from bot.offline.server import Server
from rules_engine import catalogue
from rules_engine.errors import Refusal

WELCOME = """\
The demo is at {url}

{guide}

Nothing is kept. Press Ctrl-C to stop."""


async def demo(port: int, rules: str) -> None:
    ruleset = catalogue.RULESETS.get(rules.lower())
    if ruleset is None:
        raise Refusal(f'There is no ruleset "{rules}". Try {", ".join(catalogue.RULESETS)}.')
    guide = guide_for(ruleset)
    async with AsyncExitStack() as stack:
        player = await stack.enter_async_context(Player.running(Path.cwd(), time.time_ns()))
        server = player.server
        server.recorder.catch_up()
        for line in parse(opening(ruleset)):
            await player.play(line)
        page = page_of(server, player.channel, MEMBERS, port, guide)
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            raise Refusal(f"Cannot serve the demo ({error}). Try another --port.") from None
        print(WELCOME.format(url=page.url, guide=as_text(guide)))
        await _keep_time(server, page)


async def _keep_time(server: Server, page: Page) -> None:
    """Move the simulated clock with the real one, and show the news, until the page is closed."""
    closed = asyncio.create_task(page.wait_closed())
    shown = len(server.recorder.seen)
    while not closed.done():
        await asyncio.wait([closed], timeout=0.25)
        server.recorder.catch_up()
        if await server.tick() or shown != len(server.recorder.seen):
            shown = len(server.recorder.seen)
            page.show_news()
