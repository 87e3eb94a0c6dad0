"""A post puts first what matters most, and no mark or colour says more than is so."""

import re

import pytest

from bot.render.message import Tone
from tests.bot.play.setting import advance, give, party
from tests.bot.play.test_tone import tones


async def test_lasting_harm_comes_first_and_in_red(game):
    await game.play(party("d10"), "gm: /cold weather temperature:-10F who:Ana", "dice 1 1 1 1")
    said = await game.play(advance("270m"))
    assert "Ana: nerve damage. Stage 5 frostbite" in said.public.text
    assert tones(said.public) == [Tone.GRAVE]


async def test_an_affliction_that_a_digest_brings_is_marked_though_it_has_no_figures(game):
    await game.play(party("d10"), "gm: /cold weather temperature:-10F who:Ana", "dice 1 1 1 9 9")
    assert "⚠️ Ana: stage 4 frostbite" in (await game.play(advance("330m"))).public.text


async def test_a_turn_that_spares_someone_in_the_flames_is_not_good_news(game):
    await game.play(party("gurps4"), "gm: /fire flames who:Ana", "dice 1")
    said = await game.play("gm: click Next turn")
    assert "Ana: no harm this turn" in said.text and "✅" not in said.text
    assert Tone.GOOD not in tones(said.public)


async def test_end_it_anyway_takes_the_place_of_end_scene(game):
    await game.play(party("gurps4"), "gm: /fire flames who:Ana", "dice 5", "gm: click Next turn")
    said = await game.play("gm: click End scene")
    (reply,) = (message for message in said.public if not message.edited)
    assert "End it anyway" in reply.buttons and "End scene" not in reply.text + str(reply.buttons)


async def test_first_aid_is_offered_only_once_the_flames_are_out(game):
    await game.play(party("gurps4"), "gm: /fire flames who:Ana", "dice 5", "gm: click Next turn")
    assert "Treat" not in (await game.play("gm: click End scene")).public[-1].buttons
    assert "Treat" in (await game.play("gm: click End it anyway")).public[-1].buttons


async def test_the_unconscious_are_not_told_their_penalties(game):
    await game.play(party("gurps4"), "gm: /cold weather temperature:-100F who:Ana")
    said = await game.play(advance("20h"))
    assert "unconscious" in said.public.text and "Penalties" not in said.public.text


async def test_a_spreading_fire_is_told_once_in_a_digest(game):
    await game.play(party("simple"), "gm: /fire flames who:Ana")
    said = await game.play("gm: /time turn count:20")
    assert re.search(r"the fire spreads \d+ times", said.text, re.I)
    assert "takes hold" not in said.text


async def test_a_hold_names_what_is_coming(game):
    await game.play(party("dnd5", "live"), "gm: /adjust who:Ana field:exhaustion value:5")
    await game.play("gm: /cold weather temperature:-10F who:Ana", "dice 1")
    said = await game.play("wait 1h")
    assert "What comes next (Constitution save) could kill Ana" in said.text


async def test_each_death_save_gives_the_count(game):
    await game.play(party("dnd5"), give("Ana", "HP", 10), "gm: /injure damage:10 who:Ana")
    first = await game.play("dice 9", "gm: /time turn")
    second = await game.play("dice 10", "gm: /time turn")
    assert "death saves: 0 made, 1 failed" in first.text
    assert "death saves: 1 made, 1 failed" in second.text


async def test_a_bar_has_a_cell_for_each_level_of_exhaustion(game):
    await game.play(party("dnd5"), "gm: /adjust who:Ana field:exhaustion value:2")
    assert "▰▰▱▱▱▱ exhaustion 2/6" in (await game.play("ana: /status")).text


@pytest.mark.parametrize("rules", ["levels", "d10", "gurps4"])
async def test_a_forecast_with_no_duration_looks_far_enough_to_see_the_danger(game, rules):
    """Under each of these, a day at -10°F drops or maims, and its first hour does neither."""
    await game.play(party(rules, rolls="ask"), "gm: /cold weather temperature:-10F")
    said = await game.play("gm: /forecast")
    assert max(map(int, re.findall(r"(\d+)% \(", said.text))) > 25


async def test_a_duration_that_the_gm_gives_is_kept(game):
    await game.play(party("gurps4"), "gm: /cold weather temperature:-10F")
    assert "The next 1 h," in (await game.play("gm: /forecast duration:1h")).text
