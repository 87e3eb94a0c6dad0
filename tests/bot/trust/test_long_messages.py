"""However long a message is, it pings whom it should, floods nothing and loses nothing."""

import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.render.message import Message
from bot.render.text import bold, mentions, plain, small
from bot.render.trouble import Objection
from bot.render.unmarked import unmarked
from bot.transport import fitting, payload
from tests.bot.trust.setting import TABLE, deny

FIRST_USER = 10**18
EVERY_FORM = [payload.Means(*flags) for flags in product((True, False), repeat=3)]


@st.composite
def messages(draw):
    """Lines of numbered words, with the mentions anywhere among them or nowhere."""
    sizes = draw(st.lists(st.sampled_from([1, 5, 40, 190, 240, 900]), min_size=1, max_size=60))
    lines = [" ".join(f"w{n}x{m}" for m in range(size)) for n, size in enumerate(sizes)]
    users = [FIRST_USER + n for n in range(draw(st.sampled_from([0, 1, 3, 69])))]
    for user in users:
        if (at := draw(st.integers(0, len(lines)))) < len(lines):
            lines[at] += f" <@{user}>"
    return Message(lines, pings=users, files=draw(st.sampled_from([{}, {"a.json": b"{}"}])))


def shown(form):
    return [form["content"], *(embed.description for embed in form["embeds"])]


def left_out(form):
    return "".join(f.fp.read().decode() for f in form["files"] if f.filename == payload.THE_REST)


def pinged(form):
    allowed = [user.id for user in form["allowed_mentions"].users]
    assert all(f"<@{user}>" in form["content"] for user in allowed)
    return allowed


def words(*texts):
    return sorted(re.findall(r"w\d+x\d+", "\n".join(texts)))


@given(messages(), st.sampled_from(Objection))
def test_every_form_fits_pings_everyone_and_owns_up_to_what_it_lacks(message, objection):
    for means in EVERY_FORM:
        form = payload.single(message, means, objection)
        content, *embeds = texts = shown(form)
        assert len(content) <= 2000 and sum(map(len, embeds)) <= 6000
        assert all(0 < len(text) <= 4096 for text in embeds) and (means.embeds or not embeds)
        assert pinged(form) == message.pings
        is_whole = words(*texts) == words(*message.lines)
        if means.files:
            assert words(*texts, left_out(form)) == words(*message.lines)
            assert is_whole or payload.THE_REST in texts[-1]
        else:
            assert not form["files"] and (is_whole or "Cut short" in texts[-1])
            assert ("would not take a.json" in texts[-1]) == bool(message.files)


@given(messages(), st.integers(1, 3))
def test_pages_keep_every_word_and_ping_each_user_once(message, most):
    *earlier, _ = forms = [payload.single(page) for page in fitting.pages(message, most)]
    assert len(forms) <= most and not any(form["files"] for form in earlier)
    assert [user for form in forms for user in pinged(form)] == message.pings
    texts = (text for form in forms for text in (*shown(form), left_out(form)))
    assert words(*texts) == words(*message.lines)


@pytest.mark.parametrize("length", [5, 995, 1500, 9000])
@pytest.mark.parametrize("files", [{}, {"a.json": b"{}"}])
def test_the_last_resort_needs_no_permission(length, files):
    message = Message(["x" * length] * 2, files=files)
    form = payload.single(message, payload.forms(message)[-1])
    assert not (form["embeds"] or form["files"])


def test_the_line_that_calls_someone_comes_up_with_its_reason():
    call = f"Ana is dying. <@{FIRST_USER}>"
    form = payload.single(Message(["Day 1.", *["x" * 90] * 500, call], pings=[FIRST_USER]))
    assert form["content"].startswith(f"Day 1.\n{call}\n") and "dying" not in left_out(form)


def test_lines_that_only_name_someone_keep_their_order():
    lines = [line for n in range(8) for line in (f"Sheet {n}, <@{FIRST_USER}>", "x" * 500)]
    assert "\n".join(shown(payload.single(Message(lines)))) == "\n".join(lines)


def test_a_message_that_goes_on_in_a_file_still_shows_how_it_ends():
    form = payload.single(Message([*["x" * 90] * 500, "The clock waits for the GM."]))
    assert shown(form)[-1].endswith("The clock waits for the GM.")


def test_more_users_than_the_content_can_name_are_pinged_as_far_as_it_goes():
    users = [FIRST_USER + n for n in range(200)]
    reached = pinged(payload.single(Message([mentions(users)], pings=users)))
    assert len(reached) >= 69 and reached == users[: len(reached)]


@pytest.mark.parametrize("name", ["**x**", "<@1>", "a_b_ `c`", "[a](https://b.c)", "\\", "<t:1:R>"])
def test_the_file_gives_a_name_as_it_was_typed(name):
    line = small(f"{bold(name)} helps {plain(name)} <t:86400:R>, for <@12> in <#34>.")
    assert unmarked(line) == (
        f"{name} helps {name} at 1970-01-02 00:00 UTC, for (user 12) in (channel 34)."
    )


def test_fitting_reads_each_line_a_fixed_number_of_times():
    class Counted(str):
        looks = 0

        def __len__(self):
            Counted.looks += 1
            return super().__len__()

    for page in fitting.pages(Message([Counted("x" * 90)] * 20_000), 3):
        payload.single(page)
    assert 20_000 <= Counted.looks <= 3 * 20_000


@pytest.mark.parametrize("denied", [(), ("embed_links",), ("embed_links", "attach_files")])
async def test_the_gm_is_pinged_by_a_long_post_that_stops_the_clock(game, denied):
    await game.play(
        f"{TABLE} rolls:auto", *(f"p{n}: /character create name:P{n}" for n in range(6))
    )
    await game.play("gm: /character create name:Guard count:12")
    await game.play("gm: /cold weather temperature:-50F")
    deny(game.server, "general", **dict.fromkeys(denied, True))
    (post,) = (await game.play("down 3h")).public
    assert post.pinged == ["gm"] and "The clock waits for the GM. @gm" in post.plain[:2000]
    assert len(post.text) > 2000 or post.files or "Cut short" in post.plain


async def test_a_secret_that_stops_the_clock_pings_nobody_who_cannot_see_it(game):
    await game.play(f"{TABLE} rolls:auto", "gm: /table gm member:co\nco: click Send me DMs")
    await game.play("ana: /character create name:Ana", "gm: /air suffocate who:Ana secret:true")
    said = await game.play("gm: /time advance duration:1h")
    assert "waits for the GM" in said.to("gm").text
    assert [said.to(gm).pinged for gm in ("gm", "co", None)] == [["gm"], ["co"], []]


async def test_nor_does_a_private_reply(game):
    await game.play(
        TABLE, "gm: /table gm member:co\nco: click Send me DMs", "ana: /character create name:Ana"
    )
    said = await game.play("gm: /fall distance:900ft who:Ana secret:true")
    assert "waits for the GM. @gm @co" in said.to("gm").text and said.pinged == ["co"]


async def test_ending_fifty_fields_for_200_characters_is_one_message_and_a_file(game):
    await game.play(
        f"{TABLE} rolls:auto pace:manual", "gm: /character create name:Sur_vivor count:200"
    )
    for rate in range(1, 51):
        await game.play(f"gm: /radiation field rate:{rate} who:all")
    await game.play("gm: /time advance duration:1m")
    said = await game.play("gm: /hazard end hazard:all")
    (reply,) = said.public
    rest = game.files[payload.THE_REST].decode()
    assert reply.files == [payload.THE_REST] and "more than fits" in reply.plain
    whole = f"{reply.plain}\n{rest}"
    named = set(re.findall(r"Sur_vivor \d+", whole))
    counted = re.findall(r"Sur_vivor \d+ and (\d+) more", whole)
    assert len(named) + sum(map(int, counted)) == 200
    assert not re.search(r"\*\*|\\|<@|^-#", rest, re.MULTILINE)
    private = await game.play("gm: /status who:all")
    assert len(private) <= 3


async def test_a_private_reply_is_three_pages_and_then_a_file(game):
    name = "Sailor of the Long Ship"
    await game.play(f"{TABLE} rolls:auto", f'gm: /character create name:"{name}" count:200')
    await game.play("gm: /cold weather temperature:-30F", "gm: /time advance duration:2h")
    said = await game.play("gm: /status who:all")
    assert [payload.THE_REST in page.files for page in said.to("gm")] == [False, False, True]
    whole = said.text + game.files[payload.THE_REST].decode()
    assert all(re.search(rf"{name} {n}\b", whole) for n in range(1, 201))
