"""A message with a tone is a card, which still pings, fits and falls back on plain words."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render import results
from bot.render.message import Message, Tone, say
from bot.render.trouble import Objection
from bot.transport import fitting, payload
from tests.bot.trust.setting import FAILURE, GAME, POST, deny, fail, posts_in, tries
from tests.bot.trust.test_long_messages import (
    EVERY_FORM,
    left_out,
    messages,
    pinged,
    shown,
    words,
)

CALL = "<@1> Day 1, 08:30"
CARDS = messages().map(lambda message: replace(message, tone=Tone.WARY))


@pytest.fixture
def grave_posts(monkeypatch):
    post = results.post
    monkeypatch.setattr(results, "post", lambda *args: replace(post(*args), tone=Tone.GRAVE))


def test_the_call_goes_above_the_card_and_small_type_stays():
    form = payload.single(Message([CALL, "Ana, of <@2>", "-# HT 12"], pings=[1], tone=Tone.CALM))
    assert shown(form) == [CALL, "Ana, of <@2>\n-# HT 12"] and pinged(form) == [1]
    assert form["embeds"][0].colour.value == payload.COLOURS[Tone.CALM]


def test_an_edit_that_calls_nobody_empties_the_content():
    assert shown(payload.as_edit(payload.single(say(CALL, tone=Tone.GOOD)))) == ["", CALL]


def test_a_card_of_one_line_is_called_by_the_mention_alone():
    form = payload.single(Message(["Ana is dying. <@1>"], pings=[1], tone=Tone.GRAVE))
    assert shown(form) == ["<@1>", "Ana is dying."]


def test_each_tone_has_a_colour_of_its_own():
    assert len({payload.COLOURS[tone] for tone in Tone if tone}) == len(Tone) - 1


@given(CARDS, st.sampled_from(Objection))
def test_every_form_of_a_card_fits_pings_and_loses_nothing(message, objection):
    for means in EVERY_FORM:
        form = payload.single(message, means, objection)
        content, *embeds = texts = shown(form)
        assert len(content) <= 2000 and sum(map(len, embeds)) <= 6000
        assert all(0 < len(text) <= 4096 for text in embeds) and bool(embeds) == means.embeds
        assert pinged(form) == message.pings
        is_whole = words(*texts, left_out(form)) == words(*message.lines)
        assert is_whole or (not means.files and "Cut short" in texts[-1])


@given(CARDS, st.integers(1, 3))
def test_every_page_of_a_card_is_a_card(message, most):
    *earlier, _ = forms = [payload.single(page) for page in fitting.pages(message, most)]
    assert not any(form["files"] for form in earlier)
    assert all(form["embeds"][0].colour for form in forms)
    assert [user for form in forms for user in pinged(form)] == message.pings
    texts = (text for form in forms for text in (*shown(form), left_out(form)))
    assert words(*texts) == words(*message.lines)


async def test_a_reminder_pings_and_its_edit_leaves_no_call_behind(game, grave_posts):
    await game.play(GAME)
    (post,) = await game.play("wait 30m")
    assert (post.pinged, post.colour) == (["ana"], "#e5484d")
    (edit,) = await game.play(FAILURE, "ana: click Roll")
    assert edit.edited and edit.colour and "@ana" not in edit.text


async def test_without_embed_links_a_post_is_plain_at_the_first_try(game, grave_posts):
    await game.play(GAME)
    deny(game.server, "general", embed_links=True)
    (post,) = await game.play("wait 30m")
    (edit,) = await game.play(FAILURE, "ana: click Roll")
    assert post.pinged == ["ana"] and "needs 10" in post.plain
    assert (post.colour, edit.colour) == (None, None)
    assert len(tries(game, posts_in(game.server, "general"))) == 1


async def test_a_refusal_of_embeds_is_remembered_for_a_while(game, grave_posts):
    await game.play(GAME)
    fail(game, POST, 403, 50013, times=1)
    colours = []
    for _ in range(4):
        colours += [post.colour for post in await game.play("wait 30m")]
        await game.play("dice 1 1 1", "ana: click Roll")
    assert colours[:2] == [None, None] and colours[-1]
    assert len(tries(game, posts_in(game.server, "general"))) == len(colours) + 1
