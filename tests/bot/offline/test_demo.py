"""`hazardbot demo` as a real process, and the bot's page in a real browser."""

import io
import re
import signal
import socket
from datetime import UTC, datetime, timedelta

import discord
import pytest
from PIL import Image
from playwright.async_api import expect

from bot.offline.opening import opening
from rules_engine.catalogue import RULESETS
from tests.support.browser import Screen
from tests.support.process import Process

ADDRESS = r"http://127\.0\.0\.1:\S+"


def picture(side):
    data = io.BytesIO()
    Image.new("RGB", (side, side), "white").save(data, "PNG")
    data.seek(0)
    return discord.File(data, "chart.png")


async def loaded(image):
    await expect(image).not_to_have_js_property("naturalWidth", 0)


async def test_the_welcome_is_on_the_page_and_each_line_of_it_works_key_by_key(tmp_path):
    async with (
        Process.running("bot", "demo", "--rules", "gurps4", folder=tmp_path) as demo,
        Screen.at((await demo.printed(ADDRESS))[0], width=390) as screen,
    ):
        await demo.printed("Ctrl-C to stop")
        commands = re.findall(r"`(/[^`]+)`", demo.output)
        assert len(commands) == 4
        guide = screen.page.locator(".demo-guide")
        await expect(guide.locator("code")).to_have_text(commands)
        await screen.click("Next day")
        await screen.click("Roll my day")
        await screen.click("Roll the rest")
        await screen.click("To the end")
        await loaded(screen.pictures.last)
        for command in commands:
            await screen.type(command)
            await screen.shows(f"gm used {command.split()[0]}")
            await expect(screen.box).to_be_empty()
        await screen.shows(re.compile("weak venom", re.IGNORECASE))
        await screen.click("Next turn")
        await screen.view_as("ana")
        await screen.shows("Flames")
        await expect(screen.timeline).not_to_contain_text("venom")
        await guide.get_by_label("Hide the instructions").click()
        await expect(guide).to_be_hidden()
        assert await demo.stop(signal.SIGTERM) == 0
    assert "Traceback" not in demo.output


async def test_a_pasted_command_runs_by_the_arrow_and_a_wrong_one_is_answered(game):
    await game.play("gm: /table start rules:dnd5 pace:manual")
    async with Screen.of(game, "gm") as screen:

        async def paste(line):
            await screen.box.fill(line)
            await screen.page.locator("#send-message").click()

        for line, answer in {
            "/stauts": "Try /status",
            "/dice": "needs expression:",
            "/status colour:red": "has no option colour:",
            '/character create name:"Ana': "needs a closing quote",
            "/character create name:Ana con:tough": "takes a whole number",
            "/table restore file:table.json": "pick it from the list",
        }.items():
            await paste(line)
            await expect(screen.page.locator(".demo-complaint")).to_contain_text(answer)
            await expect(screen.box).to_have_value(line)
        for line in ('/character create name:"Ana: Ruiz"', "/camp", "/time advance duration:2h"):
            await paste(line)
            await expect(screen.box).to_be_empty()
        await expect(screen.page.locator(".demo-complaint")).to_be_hidden()
        await screen.type("/travel start terrain:snow days:2 food:10 days")
    facts = await game.facts()
    assert (list(facts["characters"]), facts["clock_s"]) == (["Ana: Ruiz"], 7200)
    assert facts["supplies"]["rations"] == 10


async def test_the_gm_alone_reads_their_direct_messages_and_can_press_there(game):
    await game.play("""
        gm: /table start rules:gurps4 pace:manual
        ana: /character create name:Ana
        gm: /poison apply name:weak venom who:Ana secret:true
        gm: /time advance duration:1h
    """)
    async with Screen.of(game, "gm", "ana") as screen:
        await expect(screen.page.locator(".demo-unread")).to_have_text("1")
        await screen.open_dms()
        await screen.shows("#general")
        before = len(game.messages)
        await screen.click("Stop these DMs")
        assert [message.channel for message in game.messages[before:]] == ["DM"]
        await screen.view_as("ana")
        await screen.open_dms()
        await expect(screen.timeline).to_be_empty()
        await screen.view_as("gm")
        await screen.type("/dice expression:3d6")
        assert game.messages[-1].channel == "general"


async def test_a_countdown_keeps_time_with_no_news(game):
    due = round(game.server.now()) + 50
    await game.bot.get_channel(game.player.channel.id).send(f"Next roll <t:{due}:R>")
    async with Screen.of(game, "gm") as screen:
        await screen.page.clock.set_fixed_time(datetime.now(UTC) + timedelta(seconds=10 * 60 + 50))
        await screen.shows("10 minutes ago")


async def test_a_card_has_small_type_and_a_picture_added_by_an_edit_loads(game):
    await game.play("gm: /table start rules:dnd5")
    card = discord.Embed(description="**Ana** failed\n-# rolled 14")
    post = await game.bot.get_channel(game.player.channel.id).send(embed=card)
    async with Screen.of(game, "gm") as screen:
        await expect(screen.timeline.locator("small").last).to_have_text("rolled 14")
        card.set_image(url="attachment://chart.png")
        for side in (40, 60):
            await post.edit(embed=card, attachments=[picture(side)])
            await screen.refresh()
            await expect(screen.pictures).to_have_js_property("naturalWidth", side)


async def test_the_chart_that_an_edit_adds_to_a_digest_loads(game):
    await game.play(opening(RULESETS["dnd5"]), "gm: /travel go days:2")
    async with Screen.of(game, "gm") as screen:
        await screen.click("Roll the rest")
        await loaded(screen.pictures.last)
    assert any(message.edited and message.files for message in game.messages)


async def test_the_picker_suggests_values(game):
    await game.play("gm: /table start rules:dnd5")
    async with Screen.of(game, "gm") as screen:
        await screen.type("/travel sta")
        await screen.page.keyboard.type("sno")
        await screen.page.locator('.command-suggestion[data-value="snow"]').click()
        await expect(screen.page.locator('input[data-option="terrain"]')).to_have_value(
            re.compile("snow", re.IGNORECASE)
        )


async def test_a_menu_below_the_fold_opens_by_mouse(game):
    await game.play("gm: /table start rules:gurps4", "ana: /character create name:Ana")
    for _ in range(3):
        await game.bot.get_channel(game.player.channel.id).send(file=picture(300))
    await game.play("gm: /fire flames")
    async with Screen.of(game, "gm", width=390, height=500) as screen:
        menu = screen.timeline.locator(".select-trigger").last
        await screen.page.mouse.move(200, 200)
        await screen.page.mouse.wheel(0, -5000)
        await expect(menu).not_to_be_in_viewport()
        await screen.page.mouse.wheel(0, 5000)
        await menu.click()
        await screen.page.get_by_role("option", name="Ana").click()
        await screen.click("Apply")
        await screen.shows("Next turn")


async def test_a_press_just_after_news_counts(game):
    await game.play("gm: /table start rules:gurps4", "ana: /character create name:Ana")
    await game.play("gm: /fire flames who:Ana")
    async with Screen.of(game, "gm") as screen:

        async def after_news(route):
            game.env._preview.show_news()
            await route.continue_()

        await screen.page.route("**/api/action", after_news)
        await screen.click("Next turn")
    assert (await game.facts())["clock_s"] == 1


async def test_an_unknown_ruleset_lists_the_real_ones(tmp_path):
    async with Process.running("bot", "demo", "--rules", "chess", folder=tmp_path) as demo:
        assert await demo.status() == 1
    assert demo.output == f'There is no ruleset "chess". Try {", ".join(RULESETS)}.\n'


async def test_weather_reminder_and_roll_work_from_the_page(game):
    async with Screen.of(game, "gm", "ana") as screen:
        await screen.command("/table start rules:gurps3")
        await screen.view_as("ana")
        await screen.command("/character create name:Ana st:10 ht:12")
        await screen.view_as("gm")
        await screen.command("/cold weather temperature:-20F")
        await screen.shows("-20°F (-29°C)")
        await game.play("dice 5 4 4 5", "wait 30m")
        await screen.view_as("ana")
        await screen.shows("Ana needs 10")
        await screen.click("Roll")
        await screen.shows("Ana failed by 3")
        await screen.shows("rolled 13")
        await screen.shows("frostbite")
    assert (await game.facts())["characters"]["Ana"]["fp"] == 9


async def test_the_page_keeps_the_newest_reply_in_sight(game):
    await game.play("gm: /table start rules:gurps3", *["gm: /dice expression:3d6"] * 60)
    async with Screen.of(game, "gm", height=600) as screen:
        for name in ("Ana", "Ben", "Cy"):
            await screen.command(f"/character create name:{name}")
        await expect(screen.timeline.get_by_text("Cy", exact=True)).to_be_in_viewport()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_the_demo_stops_cleanly_and_leaves_nothing_behind(tmp_path, stop):
    async with Process.running("bot", "demo", folder=tmp_path, TMPDIR=str(tmp_path)) as demo:
        await demo.printed("Ctrl-C to stop")
        assert await demo.stop(stop) == 0
    assert demo.output.startswith("The demo is at")
    assert demo.output.endswith("Ctrl-C to stop.\n")
    assert not list(tmp_path.iterdir())


async def test_a_port_in_use_gets_a_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with Process.running("bot", "demo", "--port", port, folder=tmp_path) as demo:
            assert await demo.status() == 1
    assert demo.output.endswith("Try another --port.\n")
    assert "Traceback" not in demo.output
