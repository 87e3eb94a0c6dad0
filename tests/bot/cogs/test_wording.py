"""Messages read at a glance, and none is posted or offered without need."""

import pytest

from bot.render.message import Message
from bot.render.text import roughly, small
from bot.transport import payload

TABLE = """
    gm: /table start rules:gurps3 pace:manual
    ana: /character create name:Ana ht:12
"""
BEN = "ben: /character create name:Ben"
AUTO = "gm: /table settings rolls:auto"
NO_WATER = "ana: /character set field:quarts short value:1"
COLD = "gm: /cold weather temperature:-20F"


async def test_an_ending_has_its_own_words(game):
    await game.play(TABLE, AUTO, "dice 5 5 4 1 1 1", "gm: /call check:Fright Check who:Ana")
    assert (await game.play("gm: /time turn count:30")).text.endswith("Ana: no longer frightened")
    await game.play("gm: /adjust who:Ana field:conscious value:no")
    said = await game.play("gm: /adjust who:Ana field:conscious value:yes")
    assert said.text.splitlines()[0].endswith("Ana: wakes")


async def test_nobody_is_said_to_wake_while_something_else_keeps_them_down(game):
    await game.play(TABLE, AUTO, "gm: /adjust who:Ana field:conscious value:no")
    await game.play("gm: /air suffocate who:Ana", "gm: /time advance duration:2m")
    said = await game.play("gm: /adjust who:Ana field:unconscious")
    assert said.text.splitlines()[0] == "✏️ The GM adjusts Ana: still unconscious"


async def test_a_death_is_said_once_and_leaves_out_what_no_longer_matters(game):
    await game.play(TABLE, AUTO)
    said = await game.play("gm: /burn damage damage:200 who:Ana")
    assert "\n💀 Ana: HP 12 → -188\nAna is dead (burns).\n" in said.text
    assert said.text.count("dead") == 1
    await game.play("gm: click Continue")
    assert (await game.play("ana: /status")).text.splitlines()[1:] == ["Ana: 💀 dead (burns)"]


async def test_a_digest_leads_with_where_each_character_stands(game):
    await game.play(TABLE, AUTO, COLD, "dice" + " 1 2 3" * 4 + " 5 4 4 5")
    said = await game.play("gm: /time advance duration:150m")
    assert said.text.splitlines()[1:] == [
        "⚠️ Ana: mild frostbite of the hands · FP 10 → 9 (cold) · "
        "needs 8 h in warm shelter, or rewarming",
        "5 rolls, 1 failed · Penalties: -2 DX; hands crippled",
    ]


async def test_a_passed_roll_offers_no_treatment_but_a_way_on(game):
    await game.play(TABLE, COLD, "gm: click Skip to roll", "dice 5 4 4 5", "ana: click Roll")
    await game.play("gm: click Skip to roll")
    (result,) = await game.play("dice 1 2 3", "ana: click Roll")
    assert "made it" in result.plain and result.buttons == ["Skip to roll"]


async def test_status_gives_losses_by_cause_on_one_line(game):
    burn = "gm: /burn damage damage:1 location:left arm who:Ana"
    await game.play(TABLE, burn, burn, "gm: /adjust who:Ana field:HP change:-3")
    lines = (await game.play("ana: /status")).text.splitlines()
    assert lines[4] == (
        "Lost: 2 HP to burn (left arm), waiting for rest; 3 HP to injury, waiting for rest."
    )
    assert not any("damage" in line for line in lines)


async def test_an_adjustment_is_one_line_and_is_logged_before_its_effect(game):
    await game.play(TABLE)
    said = await game.play("gm: /adjust who:Ana field:HP change:-3")
    assert said.text == "✏️ The GM adjusts Ana: HP 12 → 9"
    log = (await game.play("gm: /log")).text
    assert log.index("Adjusted Ana") < log.index("HP 12 → 9")


async def test_setting_a_field_mentions_a_hazard_only_if_it_matters_there(game):
    await game.play(TABLE, COLD)
    said = await game.play("ana: /character set field:First Aid value:12")
    assert said.text == "Ana: First Aid is now 12."
    said = await game.play("ana: /character set field:clothing value:arctic gear")
    assert said.text.splitlines()[1:] == ["Freezing weather: Ana needs 14, in arctic gear."]


async def test_the_card_of_a_hazard_that_has_struck_leaves_the_stage_to_its_roll(game):
    await game.play(TABLE)
    card, reminder = await game.play("gm: /water immerse temperature:35F who:Ana")
    assert not {"Join", "Skip to roll"} & set(card.buttons)
    assert reminder.plain.endswith("Thermal shock roll\nAna needs 12 (HT)")


async def test_an_advance_that_only_brings_a_reminder_posts_only_the_reminder(game):
    await game.play(TABLE, COLD)
    said = await game.play("gm: /time advance duration:2h")
    assert [message.pinged for message in said.public] == [["ana"]]
    assert "waiting for Ana" in said.to("gm").text


async def test_npcs_numbers_are_one_direct_message_a_day_and_a_secret_gets_its_own(game):
    def letters(said):
        return [message.edited for message in said if message.channel == "DM"]

    fails = ("dice 5 4 4 5", "gm: /time advance duration:30m")
    await game.play(
        "gm: /table start rules:gurps3 pace:manual",
        "gm: /character create name:Thug npc:true ht:12",
        "gm: /cold weather temperature:-20F who:Thug",
    )
    assert letters(await game.play(*fails)) == [False]
    said = await game.play("restart", "dice 3 3 3 5", "gm: /time advance duration:30m")
    assert letters(said) == [True] and said.to("gm").text.count("rolled ") == 2
    await game.play("gm: /undo")
    said = await game.play("dice 3 3 3 5", "gm: /time advance duration:30m")
    assert letters(said) == [False] and said.to("gm").text.count("rolled ") == 1
    await game.play("gm: /hazard end", "gm: /poison apply name:weak venom who:Thug secret:true")
    assert letters(await game.play("dice 1 2 3", "gm: /time advance duration:5m")) == [False]
    assert letters(await game.play("gm: /injure damage:1 who:Thug")) == [False]
    assert letters(await game.play("gm: /injure damage:1 who:Thug")) == [True]
    await game.play("gm: /character set who:Thug field:away value:yes")
    await game.play("gm: /time advance duration:1410m")
    await game.play("gm: /character set who:Thug field:away value:no")
    assert letters(await game.play("gm: /injure damage:1 who:Thug")) == [False]


async def test_the_gms_menu_says_who_will_help(game):
    await game.play(TABLE, BEN, "ben: /character set field:Physician value:14")
    await game.play(NO_WATER, "gm: /burn damage damage:4 who:Ana")
    assert "Ana: give blood or plasma (Ben, no roll" in repr(await game.play("gm: click Treat"))


async def test_a_deed_and_its_effect_on_the_doer_share_a_line(game):
    await game.play(TABLE, NO_WATER, "gm: /burn damage damage:2 who:Ana")
    said = await game.play("ana: /treat patient:Ana treatment:keep drinking")
    assert said.text == "Ana: keep drinking. Lost fluid will be made good (1 HP each hour)"


@pytest.mark.parametrize(
    ("seconds", "words"), [(9, "9 s"), (303, "5 min"), (5400, "1 h 30 min"), (50_000, "14 h")]
)
def test_an_estimate_is_rounded(seconds, words):
    assert roughly(seconds) == words


def test_small_type_stays_small_inside_an_embed():
    page = payload.single(Message([small("x" * 1500), small("y" * 1500)]))
    assert page["content"].startswith("-# x") and page["embeds"][0].description == small("y" * 1500)


async def test_an_option_that_some_rules_lack_says_whose_it_is(game):
    weather = game.bot.tree.get_command("cold").get_command("weather")
    described = {option.name: option.description for option in weather.parameters}
    assert described["temperature"].startswith("Air temperature")
    assert described["wind"].startswith("GURPS and 5E: ")
    assert described["altitude"].startswith("GURPS, not gurps4: ")
    assert described["severity"].startswith("Wound levels: ")
