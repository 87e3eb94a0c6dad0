"""A press edits its own post, outside the rate limit, and the courier makes good any failure."""

import asyncio
from contextlib import suppress

import pytest

from bot.offline.script import BadLine
from rules_engine.game.actions import characters
from rules_engine.game.state.actor import Actor
from tests.bot.trust.setting import ANA, COLD, EDIT, FAILURE, GAME, POST, TABLE, deny, fail
from tests.bot.trust.test_crashes import UPDATE, kill_at, nothing_is_owed

PLAYERS = "ana", "ben", "cai", "dee"
PARTY = [f"{player}: /character create name:{player.title()} ht:20" for player in PLAYERS]
ORIGINAL = "PATCH", "/webhooks/*/messages/@original"
ALIGHT = f"""
    {TABLE} pace:manual
    ana: /character create name:Ana hp:30 ht:12
    gm: /fire ignite location:"left arm" who:all
    dice 5 1 1 1
    gm: click "Next turn"
"""


async def cost(game, *lines):
    """What the lines say, and the methods of their requests that the rate limit counts."""
    requests = game.server.recorder.http_requests
    requests.clear()
    said = await game.play(*lines)
    return said, [request.method for request in requests if request.path.startswith("/channels/")]


async def remind(standin):
    """A real bot, whose reminder to four players has been posted and marked."""
    bot = await standin.start_bot()
    await standin.play(TABLE, *PARTY, COLD, "gm: /time advance duration:30m")
    await standin.until(lambda: standin.sent(*POST) and nothing_is_owed(standin))
    return bot


def rolls_shown(standin):
    """How many results each edit has had, in the order in which Discord took them."""
    return [message.plain.count(" rolled ") for message in standin.messages if message.edited]


async def test_a_roll_by_four_players_costs_one_request(game):
    await game.play(TABLE, *PARTY, COLD)
    said, requests = await cost(game, "wait 30m", *(f"{each}: click Roll" for each in PLAYERS))
    assert requests == ["POST"]
    assert [message.plain.count(" rolled ") for message in said] == [0, 1, 2, 3, 4]
    assert "Roll" not in said[-1].buttons and not await game.play("restart", "wait 1m")


@pytest.mark.parametrize(
    ("pace", "wait", "press"),
    [
        ("", "30m", "gm: click Roll the rest"),
        ("pace:post", "1d", "ana: click Roll my day"),
        ("pace:post", "1d", "gm: click Roll the rest"),
    ],
)
async def test_the_other_buttons_of_a_reminder_cost_nothing(game, pace, wait, press):
    await game.play(f"{TABLE} {pace}", *PARTY[:2], "gm: /cold weather temperature:30F")
    await game.play(f"wait {wait}")
    (edit,), requests = await cost(game, press)
    assert edit.edited and "Ana" in edit.plain and not requests


async def test_a_press_that_has_a_reply_first_makes_an_edit_that_its_post_is_owed(game):
    await game.play(f"{TABLE} pace:post", *PARTY[:2], "gm: /cold weather temperature:30F")
    await game.play("wait 1d", "ana: click Roll my day", "wait 1d")
    fail(game, EDIT, 503)
    await game.play("ana: /roll")
    (edit, reply), requests = await cost(game, "ben: click Ask me again")
    assert edit.edited and "Ana made it" in edit.plain and not requests
    assert reply.to == "ben" and not reply.edited


async def test_a_press_on_a_nudge_edits_the_reminder_and_not_the_nudge(game):
    await game.play(GAME, "wait 40m")
    *_, reminder, nudge = game.server.recorder.messages[game.player.channel.id].values()
    _, requests = await cost(game, FAILURE, "ana: click Roll")
    assert "rolled" in f"{reminder.content} {reminder.embeds}" and requests == ["PATCH"]
    assert "Still waiting" in nudge.content and "rolled" not in f"{nudge.content} {nudge.embeds}"


async def test_a_press_on_a_private_reply_edits_the_reminder_and_not_the_reply(game):
    await game.play(GAME, "wait 30m")
    assert "Roll" in (await game.play("ana: /status")).to("ana").buttons
    (edit,), requests = await cost(game, FAILURE, "ana: click Roll")
    assert edit.edited and not edit.to and requests == ["PATCH"]


async def test_whoever_is_newly_due_is_pinged_in_a_new_message(game):
    await game.play(TABLE, *PARTY[:2], COLD, "gm: /time advance duration:1h", "ana: click Roll")
    (edit, call), requests = await cost(game, "ben: click Roll")
    assert edit.edited and not call.edited and sorted(call.pinged) == ["ana", "ben"]
    assert requests == ["POST"]


@pytest.mark.parametrize("obstacle", [None, "permission", "uploads limited"])
async def test_the_edit_has_its_picture_where_it_may(game, obstacle):
    await game.play(ALIGHT)
    deny(game.server, "general", attach_files=obstacle == "permission")
    game.server.recorder.uploads_limited = obstacle == "uploads limited"
    (edit,), requests = await cost(game, "ana: click Roll")
    assert edit.edited and "second-degree burn" in edit.plain and not requests
    assert edit.files == ([] if obstacle else ["body-map.png"])


@pytest.mark.parametrize("limited", [False, True])
async def test_an_edit_that_is_too_long_is_cut_to_fit(game, limited):
    await game.play(TABLE, ANA)
    ben = Actor(game.server.member("ben").id, "ben", game.server.guild.id, game.player.channel.id)
    names = [f"Sailor of the Long Ship {number}" for number in range(199)]
    crew = {name: {"ht": 10 + number % 10} for number, name in enumerate(names)}
    await game.bot.engine.act(ben, lambda play: [characters.create(play, *c) for c in crew.items()])
    await game.play(COLD, "wait 30m")
    game.server.recorder.uploads_limited = limited
    (edit,), requests = await cost(game, FAILURE, "ana: click Roll")
    assert edit.edited and "Ana failed: mild frostbite" in edit.plain and not requests
    assert "limited uploads" in edit.plain if limited else edit.files == ["the-rest.txt"]


async def test_a_deferred_press_edits_its_original_response(game, slow_table):
    await game.play(GAME, "wait 30m")
    (edit,), requests = await cost(game, FAILURE, "ana: click Roll")
    assert "rolled 13" in edit.plain and not requests
    assert game.server.recorder.http_requests[-1].path.endswith("/@original")


async def test_simultaneous_presses_never_show_an_older_version(standin):
    await remind(standin)
    await asyncio.gather(*(standin.play(f"{player}: click Roll") for player in PLAYERS))
    await standin.until(lambda: 4 in rolls_shown(standin) and nothing_is_owed(standin))
    assert rolls_shown(standin) == sorted(set(rolls_shown(standin)))


async def test_a_press_waits_for_the_couriers_edit_and_is_deferred_meanwhile(standin):
    await remind(standin)
    slow = standin.inject(*EDIT, 429, retry_after=3)
    await standin.play("ana: /roll")
    await standin.until(lambda: slow.hits)
    await standin.play("ben: click Roll")
    await standin.until(lambda: nothing_is_owed(standin))
    assert rolls_shown(standin) == [1, 2]
    assert len(standin.sent(*EDIT)) == 2 and len(standin.sent(*ORIGINAL)) == 1


async def test_the_courier_edits_when_the_response_fails(standin):
    await remind(standin)
    faults = [(404, 10062, False), (400, 50035, False), (500, 0, True), ("hang", 0, True)]
    for count, (status, code, applied) in enumerate(faults, 1):
        standin.inject(*UPDATE, status, code=code, applied=applied)
        press = asyncio.create_task(standin.play(f"{PLAYERS[count - 1]}: click Roll"))
        await standin.until(lambda count=count: len(standin.sent(*EDIT)) == count)
        await standin.until(lambda: nothing_is_owed(standin))
        press.cancel()
        assert rolls_shown(standin)[-1] == count


@pytest.mark.parametrize("applied", [False, True], ids=["before the edit", "before the mark"])
@pytest.mark.parametrize(("line", "route"), [("ana: click Roll", UPDATE), ("ana: /roll", EDIT)])
async def test_a_crash_in_an_edit_costs_only_another_edit(standin, line, route, applied):
    killing = asyncio.create_task(kill_at(standin, await remind(standin), route, applied=applied))
    with suppress(BadLine):
        await standin.play(line)
    await killing
    await standin.start_bot()
    await standin.until(lambda: nothing_is_owed(standin))
    assert rolls_shown(standin) == [1] * (1 + applied) and len(standin.sent(*POST)) == 1
    assert len({message.plain for message in standin.messages if message.edited}) == 1
