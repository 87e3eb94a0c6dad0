"""What strikes while the table waits for a roll is played first, and by turns."""

import pytest

from tests.bot.play.setting import advance, clock, dice, give, knock_out, party, state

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


ROAD = "gm: /travel start terrain:road distance:100mi"
FRAIL = (party("dnd5", rolls="ask"), give("Ana", "HP", 10))
POISON = "gm: /poison apply name:Nightshade damage:12 who:Ana"


@pytest.mark.parametrize("button", ["Next day", "To the end"])
async def test_dying_on_the_road_drops_the_day_into_turns(game, button):
    await game.play(*FRAIL, ROAD, f"{POISON} delay:3h")
    said = await game.play(f"gm: click {button}")
    assert {"Next turn", "Stabilise"} <= set(said.buttons) and "Continue" not in said.buttons
    asked = await game.play("gm: click Next turn")
    assert "Roll" in asked.buttons and "Roll my day" not in asked.buttons
    await game.play("dice 3", "ana: click Roll")
    assert await clock(game) == 3 * 3600 + 6


@pytest.mark.parametrize("going", [(ROAD, "gm: click To the end"), (advance("9h"),)])
async def test_dying_in_secret_gives_the_gm_turns_and_the_players_nothing(game, going):
    await game.play(*FRAIL, f"{POISON} delay:3h secret:true")
    said = await game.play(*going)
    assert {"Next turn", "Reveal"} <= set(said.buttons)
    assert not {"Continue", "End scene"} & set(said.buttons) and "dying" not in said.public.text
    assert "Reveal" in (await game.play("dice 3", "gm: click Next turn")).buttons
    assert "Nightshade: revealed" in (await game.play("gm: click Reveal")).public.text


@pytest.mark.parametrize(
    ("peril", "why"),
    [
        ("gm: /injure damage:12 who:Ana", "Ana is in the middle of a scene"),
        ("gm: /fire ignite who:Ana", "Ana is in the middle of a scene"),
        ("gm: /water immerse temperature:35F who:Ana", "Ana is still in the"),
    ],
)
async def test_a_journey_does_not_go_on_past_someone_in_peril(game, peril, why):
    await game.play(*FRAIL, ROAD, peril)
    said = await game.play("gm: /travel go")
    assert why in said.to("gm").text and await clock(game) == 0


async def test_a_secret_fire_calls_off_an_advance_without_a_word_to_the_players(game):
    await game.play(*WAITING)
    said = await game.play("gm: /fire flames who:Ben secret:true")
    assert "called off" in said.to("gm").text and "called off" not in said.public.text
    await game.play(dice(5), "ana: click Roll")
    assert (await clock(game), (await state(game, "Ben"))["hp"]) == (1800, 10)


async def test_whoever_is_dying_in_secret_dies_in_secret_though_an_open_wound_ends_it(game):
    await game.play(*FRAIL, f"{POISON} secret:true")
    said = await game.play(*["ana: /adjust field:HP change:-1"] * 3)
    assert not (await state(game))["alive"] and "dead" in said.to("gm").text
    assert "dea" not in said.public.text + (await game.play("ana: /status")).text


async def test_dnd_09_a_helper_has_one_try_a_turn(game):
    await game.play(*FRAIL, "gm: /injure damage:12 who:Ana")
    attempt = "ben: /treat patient:Ana treatment:stabilise with Medicine"
    await game.play("dice 2", attempt)
    assert "has acted this turn" in (await game.play(attempt)).text
    await game.play("gm: click Next turn", "dice 10", "ana: click Roll", "dice 10", attempt)
    assert "dying" not in (await state(game))["afflictions"]


async def test_one_rescue_drags_someone_out_of_two_fires(game):
    await game.play(party("simple"), "gm: /fire flames location:head who:Ana")
    await game.play("gm: /fire flames location:chest who:Ana", knock_out())
    assert "dragged clear" in (await game.play("ben: click Rescue")).public.text
    assert "In:" not in (await game.play("ana: /status")).text
