"""What strikes while the table waits for a roll is played first, and by turns."""

import pytest

from tests.bot.play.setting import advance, clock, dice, give, party, state

WAITING = (party("gurps4", rolls="ask"), "gm: /cold weather temperature:20F who:Ana", advance("3h"))


@pytest.mark.parametrize("who", ["Ana", "Ben", "Thug"])
async def test_a_fire_calls_off_the_rest_of_an_advance(game, who):
    await game.play(*WAITING, "gm: /character create name:Thug npc:true")
    started = await game.play(f"gm: /fire flames who:{who}")
    assert "rest of the advance is called off" in started.public.text
    said = await game.play(dice(5), "ana: click Roll")
    assert (await clock(game), (await state(game, who))["hp"]) == (1800, 10)
    assert "Next turn" in said.buttons


async def test_other_weather_or_a_secret_leaves_the_advance_alone(game):
    await game.play(*WAITING, "gm: /heat weather temperature:85F who:Ben")
    await game.play("gm: /poison apply name:weak venom delay:7d who:Cy secret:true")
    await game.play(dice(5), "ana: click Roll")
    assert await clock(game) == 3600


async def test_a_wound_lands_at_once_though_its_victim_owes_a_roll(game):
    await game.play(*WAITING)
    said = await game.play("gm: /injure damage:3 who:Ana")
    assert "HP 10 → 7" in said.public.text
    rolled = await game.play(dice(5), "ana: click Roll")
    assert "Cold roll: rolled 5" in rolled.text and "HP" not in rolled.text


async def test_a_gm_can_let_the_party_help_someone_whom_a_secret_is_killing(game):
    poison = "gm: /poison apply name:Nightshade damage:12 dc:30 delay:1h who:Ana secret:true"
    await game.play(party("dnd5"), give("Ana", "HP", 10), poison)
    stopped = await game.play(advance("2h"))
    assert "Ana" not in stopped.public.text and "Reveal" not in stopped.public.buttons
    revealed = await game.play("gm: click Reveal")
    assert "Ana is dying" in revealed.public.text and "Stabilise" in revealed.public.buttons
    assert await clock(game) == 3600


async def test_a_wound_lands_ahead_of_a_roll_that_comes_only_once(game):
    await game.play(party("gurps4", rolls="ask"), "gm: /water immerse temperature:75F who:Ana")
    assert "HP 10 → 7" in (await game.play("gm: /injure damage:3 who:Ana")).public.text
