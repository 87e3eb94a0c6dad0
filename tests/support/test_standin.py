"""The stand-in keeps the promises that crash tests rest on."""

import asyncio
import re

import aiohttp
import pytest
from aiohttp import web

from tests.support.standin import IDENTIFY, TOKEN

POST = "POST", "/channels/*/messages"


@pytest.fixture
async def post(standin):
    url = f"http://127.0.0.1:{standin.port}/api/v10/channels/{{}}/messages"
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def post(nonce, **more):
            body = {"content": "Roll", "nonce": nonce, "enforce_nonce": True} | more
            async with session.post(url.format(standin.here.id), json=body) as response:
                return response.status, await response.json()

        yield post


async def test_a_repeated_nonce_gives_the_first_message(standin, post):
    ids = [(await post(nonce))[1]["id"] for nonce in "aab"]
    assert ids[0] == ids[1] != ids[2]
    assert (len(standin.sent(*POST)), len(standin.messages)) == (3, 2)


async def test_an_injected_status_posts_nothing_and_then_ends(standin, post):
    standin.inject(*POST, 403, code=50013)
    status, body = await post("a")
    assert (status, body["code"], standin.messages) == (403, 50013, [])
    assert (await post("a"))[0] == 200


async def test_a_ping_from_an_embed_is_a_breach(standin, post):
    ana = standin.member("ana")
    await post("a", embeds=[{"description": ana.mention}], allowed_mentions={"users": [ana.id]})
    assert not standin.messages.pinged
    assert standin.recorder.take_breaches() == ["A message meant to ping ana, and would not have."]


async def test_a_private_thread_takes_posts_once_the_bot_is_mentioned(standin, post):
    await standin.play("in private #general/plot")
    status, body = await post("a")
    assert (status, body["code"]) == (403, 50001)
    await standin.play("ana: mention bot")
    assert (await post("a"))[0] == 200


async def test_a_connection_can_drop_after_the_post_is_made(standin, post):
    standin.inject(*POST, "drop", applied=True)
    with pytest.raises(aiohttp.ClientError):
        await post("a")
    assert standin.messages.text == "Roll"


async def test_the_gateway_closes_behind_what_it_has_to_send(standin, monkeypatch):
    send = web.WebSocketResponse.send_str

    async def slowly(socket, frame):
        await asyncio.sleep(0.05)
        await send(socket, frame)

    monkeypatch.setattr(web.WebSocketResponse, "send_str", slowly)
    async with aiohttp.ClientSession() as http, http.ws_connect(standin._gateway_url) as socket:
        await socket.send_json({"op": IDENTIFY})
        await standin.until(lambda: standin.sessions)
        closing = asyncio.create_task(standin.close_gateway())
        events = [frame.json()["t"] async for frame in socket]
        await closing
    assert (events, socket.close_code) == ([None, "READY", "GUILD_CREATE"], 4000)


async def test_the_gateways_close_code_reaches_a_bot_that_is_slow_to_read_it(standin):
    async with aiohttp.ClientSession() as http, http.ws_connect(standin._gateway_url) as socket:
        await socket.send_json({"op": IDENTIFY})
        await standin.until(lambda: standin.sessions)
        closing = asyncio.create_task(standin.close_gateway(4004))
        await asyncio.sleep(0.1)
        events = [frame.json()["t"] async for frame in socket]
        await closing
    assert (events, socket.close_code) == ([None, "READY", "GUILD_CREATE"], 4004)


async def test_a_bot_started_ahead_posts_its_reminder_and_takes_the_press(standin):
    bot = await standin.start_bot()
    await standin.play("""
        gm: /table start rules:gurps3
        ana: /character create name:Ana
        gm: /cold weather temperature:-20F
    """)
    await bot.kill()
    await standin.start_bot(ahead=1800)
    await standin.until(lambda: "Roll" in standin.messages.buttons)
    await standin.play("ana: click Roll")
    await standin.until(
        lambda: re.search(r"Ana (made it|failed).*\n.*rolled \d", standin.messages.text)
    )
    assert len(standin.sent(*POST)) == 1
