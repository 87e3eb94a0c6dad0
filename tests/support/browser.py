"""Drives the demo's page in real Chromium. A test that uses it is skipped where there is none."""

import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from bot.offline.page import page_of
from bot.offline.script import parse

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


class Screen:
    """One browser tab.

        async with Screen.of(game, "gm", "ana") as screen:
            await screen.command("/cold weather temperature:-20F")
            await game.play("wait 30m")
            await screen.view_as("ana")
            await screen.click("Roll")
            await screen.shows("Ana rolled")
            await screen.screenshot("roll.png")

    After `game.play`, the page catches up on `view_as` or `refresh`. `page` is Playwright's.
    """

    def __init__(self, page):
        self.page = page
        self.timeline = page.locator("#channel-message-list")
        self.pictures = self.timeline.locator(".media-lightbox-trigger img")
        self.box = page.locator("#channel-composer-input")

    @classmethod
    @asynccontextmanager
    async def at(cls, url, width=1200, height=900):
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        if chromium is None:
            pytest.skip("There is no chromium on PATH.")
        async with async_playwright() as playwright:
            # The test run's network guard cannot reach into Chromium, so it resolves no names.
            offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            browser = await playwright.chromium.launch(
                executable_path=chromium, args=[offline, "--no-proxy-server"]
            )
            page = await browser.new_page(viewport={"width": width, "height": height})
            page.set_default_timeout(PATIENCE_MS)
            await page.goto(url)
            screen = cls(page)
            await screen._settled()
            yield screen
            await browser.close()

    @classmethod
    @asynccontextmanager
    async def of(cls, game, *members, **size):
        """The current channel of a `game`, as the first of these members sees it."""
        async with (
            page_of(game.server, game.player.channel, members) as preview,
            cls.at(preview.url, **size) as screen,
        ):
            yield screen

    async def view_as(self, member):
        await self._go(member)

    async def open_dms(self):
        await self._go("DMs")

    async def _go(self, label):
        button = self.page.locator(".demo-bar button", has_text=re.compile(f"^{label}"))
        await button.click()
        await expect(button).to_have_attribute("aria-pressed", "true")
        await self._settled()

    async def refresh(self):
        await self.page.locator("#refresh").dispatch_event("click")
        await self._settled()

    async def type(self, text):
        """Type a line key by key, and press Enter."""
        await self.box.press_sequentially(text)
        await self.box.press("Enter")
        await self._settled()

    async def command(self, text):
        """Send a slash command, written as in a replay script, through the command picker."""
        command = parse(f"member: {text}")[0].step.deed
        await self.box.fill(f"/{command.name}")
        title = self.page.get_by_text(f"/{command.name}", exact=True)
        await self.page.locator(".command-entry").filter(has=title).click()
        for name, value in command.options.items():
            await self._fill_option(name, value)
        await self._settled()
        await self.page.locator("#send-message").click()
        await expect(self.page.locator(".command-chip")).to_be_hidden()
        await self._settled()

    async def _fill_option(self, name, value):
        field = self.page.locator(f'input[data-option="{name}"]')
        suggestions = self.page.locator(".command-suggestion")
        if not await field.count():
            await self.page.locator(".command-ghost").click()
            await suggestions.and_(self.page.locator(f'[data-value="{name}"]')).click()
        if await field.get_attribute("type") == "file":
            await field.set_input_files(value)
            return
        await field.fill(value)
        # A choice, a boolean or a member must be picked from the list; free text need not be.
        exact = self.page.get_by_text(re.compile(f"^{re.escape(value)}$", re.IGNORECASE))
        by_value = suggestions.and_(self.page.locator(f'[data-value="{value}" i]'))
        match = suggestions.filter(has=exact).or_(by_value)
        members = self.page.locator(".command-popup").get_by_text("MEMBERS", exact=True)
        if await members.count() or await match.count():
            await match.first.click()

    async def click(self, label):
        """Press the newest button with this label, waiting for one to appear."""
        await self.timeline.get_by_role("button", name=label, exact=True).last.click()
        await self._settled()

    async def shows(self, text):
        """Wait until the channel shows this text or pattern."""
        await expect(self.timeline).to_contain_text(text)

    async def screenshot(self, path):
        await self._settled()
        await self.page.screenshot(path=path)

    async def _settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")
