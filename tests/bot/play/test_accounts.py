"""The bot says only what is so, and says what each loss is waiting for."""

import re

import pytest

from tests.bot.play.setting import (
    CONTINUE,
    advance,
    agree,
    dice,
    drown,
    give,
    knock_out,
    party,
    poison_in_secret,
    state,
    status,
)
from tests.bot.trust.setting import POST, fail, mend

ALONE = give("Ben, Cy", "away", "yes")
SEVERE_BURN = f"{give('Ana', 'HT', 12)}\ngm: /burn damage damage:7 who:Ana"
"""Her fluid rolls come at 1 h and 2 h, her shock check at 2 h, and a coma 24 minutes later."""
INTO_SHOCK = dice(4, 16, 4)


def frostbite(total, *faces):
    """Ana fails one cold roll against 10, in the hands."""
    return f"""
        gm: /cold weather temperature:10F who:Ana
        {dice(total)} 5 {" ".join(map(str, faces))}
        {advance("30m")}
    """


def penalties(text):
    return re.search(r"Penalties: ([^.\n]*)", text)[1]


def in_order(text, *phrases):
    places = [text.lower().find(phrase) for phrase in phrases]
    return -1 not in places and places == sorted(places)


# What she needs, and what is coming


async def test_someone_in_a_coma_is_said_to_need_blood_and_not_to_be_drinking(game):
    await game.play(party("gurps3"), SEVERE_BURN, give("Ana", "fluids", "drink"), INTO_SHOCK)
    said = await game.play(advance("144m"))
    shown = await status(game)
    assert "Coma" in shown and "replaced by drink" not in shown
    assert "Fluid loss (needs blood or plasma)" in shown
    assert "needs blood or plasma" in said.public.text
    assert "needs first aid for shock\n" in said.public.text


@pytest.mark.parametrize("pace", ["manual", "live"])
async def test_the_post_about_shock_says_that_a_coma_is_coming(game, pace):
    await game.play(party("gurps3", pace), SEVERE_BURN, INTO_SHOCK)
    said = await game.play(advance("2h") if pace == "manual" else "wait 2h")
    post = said.public[-1].plain
    assert "Shock" in post and re.search(r"coma in 24 min", post)
    assert "first aid for shock" in post


async def test_a_player_who_rolls_into_shock_during_an_advance_is_warned_of_the_coma(game):
    """The advance goes on to her next fluid roll, at 2 h, which is the moment of the coma."""
    await game.play(party("gurps3", rolls="ask"), "gm: /burn damage damage:6 who:Ana")
    await game.play(advance("3h"), dice(4, 16), "ana: click Roll")
    said = await game.play("ana: click Roll")
    assert "Shock" in said.public.text and (await state(game))["conscious"]
    assert "coma" in said.public.text.lower()


async def test_a_long_stay_in_warm_shelter_leaves_nothing_of_a_mild_chill(game):
    await game.play(party(), frostbite(13), "gm: /hazard end", "gm: /camp", advance("60 days"))
    ana = await state(game)
    assert (ana["fp"], ana["afflictions"]) == (10, [])


LOSSES = {
    "cold": ("gurps4-detailed", (frostbite(13), "gm: /hazard end"), "1 FP to cold", "warm shelter"),
    "cold, in a tent": (
        "gurps4-detailed",
        (frostbite(13), "gm: /hazard end", "gm: /camp shelter:tent"),
        "1 FP to cold",
        "warm shelter",
    ),
    "a wound": ("gurps3", ("gm: /adjust who:Ana field:HP change:-3",), "3 HP to injury", "rest"),
    "heat": (
        "gurps4-detailed",
        ("gm: /heat weather temperature:85F who:Ana", dice(14), advance("30m")),
        "2 FP to heat",
        "water",
    ),
    "fluid": (
        "gurps3",
        (knock_out(), "gm: /burn damage damage:2 who:Ana", dice(16), advance("1h")),
        "1 HP to dehydration",
        "blood or plasma",
    ),
    "levels": (
        "levels",
        ("gm: /adjust who:Ana field:levels change:3", "gm: /camp"),
        "3 levels to other harm",
        "the GM's word",
    ),
}


@pytest.mark.parametrize(("rules", "lines", "loss", "wait"), LOSSES.values(), ids=LOSSES)
async def test_status_says_what_a_loss_is_waiting_for(game, rules, lines, loss, wait):
    await game.play(party(rules), *lines)
    assert re.search(f"{loss}, waiting for [^;\n]*{wait}", await status(game))


async def test_a_loss_that_is_mending_waits_for_nothing_and_has_its_next_roll_shown(game):
    await game.play(party(), "gm: /adjust who:Ana field:HP change:-3", "gm: /camp")
    shown = await status(game)
    assert "Lost: 3 HP to injury.\n" in shown and "healing roll in 1 day" in shown


async def rewarmed(game, damage_die):
    """Moderate frostbite at HT 13 is numb for 17 days. Then the party moves on."""
    await game.play(party(), give("Ben", "First Aid", 15), give("Ana", "antibiotics", "yes"))
    await game.play(frostbite(15, damage_die), give("Ana", "HT", 13))
    await game.play("gm: /hazard end", "gm: /camp shelter:tent")
    await agree(game, "ben: /treat patient:Ana treatment:rewarm the hands")
    return await game.play(dice(9), advance("30m"), "gm: /march")


async def test_a_part_that_is_promised_to_be_sound_in_17_days_is_so(game):
    assert "sound again in 17 days" in (await rewarmed(game, 1)).public.text
    await game.play(advance("16 days 23h"))
    assert re.search(r"Penalties.*Next:.* in 1 h", await status(game), re.DOTALL)
    said = await game.play(advance("1h"))
    assert "Penalties" not in await status(game) and "sound again" in said.public.text


async def test_a_damaged_part_is_not_promised_to_be_sound_without_rest(game):
    said = await rewarmed(game, 6)
    assert "sound again" not in said.public.text
    assert "17 days" in said.public.text and "rest" in said.public.text
    await game.play(advance("17 days"))
    shown = await status(game)
    assert "-2 DX" in penalties(shown)
    assert "2 HP to frostbite (hands), waiting for rest" in shown
    assert "(rewarmed, needs healing)" in shown


async def test_frostbite_that_goes_back_into_the_cold_says_that_its_mending_is_undone(game):
    await rewarmed(game, 1)
    said = await game.play(frostbite(15))
    assert "undone" in said.public.text and "needs 8 h in warm shelter" in await status(game)


# One account


@pytest.mark.parametrize("rules", ["gurps3", "gurps4-detailed"])
async def test_a_digest_and_status_give_the_same_bounded_penalties(game, rules):
    await game.play(f"gm: /table start rules:{rules} pace:manual rolls:auto")
    await game.play("ana: /character create name:Ana hp:200 fp:200")
    await game.play(give("Ana", "most exposed", "hands"), "gm: /cold weather temperature:-60F")
    digest, shown = (await game.play(advance("6h"))).public.text, await status(game)
    assert re.findall(r"-\d+ DX", digest) == re.findall(r"-\d+ DX", shown) == ["-10 DX"]
    assert penalties(digest) == penalties(shown) and "-10 DX (the limit)" in shown


async def test_a_digest_gives_no_penalty_that_comes_of_a_secret(game):
    await game.play(party(), poison_in_secret(damage=8))
    said = await game.play(frostbite(13))
    assert "-2 DX" in said.public.text and "Move" not in said.public.text
    assert penalties(said.public.text) == penalties(await status(game))


async def test_an_npcs_penalties_and_needs_are_not_told_to_players(game):
    await game.play(party(), "gm: /character create name:Thug npc:true")
    said = await game.play(frostbite(13).replace("Ana", "Thug"), "ana: /status who:Thug")
    seen = said.seen_by("ana").text
    assert "frostbite" in seen and not re.search("DX|Penalties|eeds 8 h|waiting for", seen)
    assert "-2 DX" in said.to("gm").text


@pytest.mark.parametrize("rules", ["gurps3", "gurps4-detailed"])
async def test_wounds_and_fatigue_together_halve_move_once(game, rules):
    await game.play(party(rules), *(f"gm: /adjust who:Ana field:{f} value:2" for f in ("HP", "FP")))
    assert (await status(game)).count("half Move") == 1


async def test_someone_who_is_unconscious_for_two_reasons_is_said_to_be_so_once(game):
    await game.play(
        party("gurps3"), *(f"gm: /adjust who:Ana field:{f} value:1" for f in ("HP", "FP"))
    )
    said = await game.play(frostbite(15, 6, 6, 6, 4))
    assert (await state(game))["hp"] == -1 and (await state(game))["fp"] == 0
    (news,) = (line for line in said.public.text.splitlines() if "FP 1 → 0" in line)
    assert news.lower().count("unconscious") == (await status(game)).count("- Unconscious") == 1


async def test_a_digest_of_a_past_sickness_keeps_its_order_and_leaves_its_figures_to_the_log(game):
    """RAD-21: she loses 1 HP, 1 DX, 6 IQ and 1 FP, and has it all back within the month."""
    await game.play(party(), give("Ana", "HT", 16), dice(12))
    await game.play("gm: /radiation dose rads:160 who:Ana", "gm: /camp", "dice 1 1 6 1")
    text = (await game.play(dice(*[9] * 9), advance("30 days"))).public.text
    assert (await state(game))["iq"] == 10
    assert "Ana is fine" in text and "IQ" not in text
    assert "radiation burns, hematopoietic syndrome and nausea for a time" in text
    log = (await game.play("ana: /log")).text
    assert in_order(log, "nausea (", "loss of 6 iq", "back all the iq", "no more hematopoietic")


async def test_the_weather_card_gives_no_other_rolls_target_as_its_own(game):
    await game.play(party(), ALONE, "gm: /cold weather temperature:-60F")
    await game.play(f"{dice(9)} 5 1", advance("30m"), "gm: /camp")
    card = (await game.play("gm: /cold weather temperature:-60F")).text
    assert "infection roll" in await status(game)
    assert "needs" not in card and "Ana: out of the weather" in card


@pytest.mark.parametrize("rules", ["gurps4", "gurps4-detailed", "levels", "d10"])
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("camp", "resting in warm shelter"),
        ("camp shelter:tent", "resting in a tent"),
        ("march", "active in the open"),
    ],
)
async def test_status_gives_activity_and_shelter(game, rules, command, words):
    await game.play(party(rules), f"gm: /{command}")
    assert words in await status(game)


# Camp and march


@pytest.mark.parametrize(("command", "words"), [("march", "on the move"), ("camp", "resting")])
async def test_only_those_who_can_are_said_to_march_or_to_rest(game, command, words):
    await game.play(party(), "dee: /character create name:Dee", knock_out("Ben"))
    await game.play("gm: /adjust who:Ana field:alive value:no", drown("Dee"))
    text = (await game.play(f"gm: /{command}")).public.text
    (line,) = (line for line in text.splitlines() if words in line)
    assert re.findall("Ana|Ben|Cy|Dee", line) == ["Cy"]
    assert "Ana" not in text and "Ben (unconscious)" in text and "Dee is still in the water" in text


async def test_someone_struck_down_in_secret_is_said_to_march_with_the_rest(game):
    await game.play(party(), poison_in_secret(damage=100))
    assert not (await state(game))["alive"]
    assert "Ana, Ben and Cy: on the move" in (await game.play("gm: /march")).public.text


@pytest.mark.parametrize(
    ("command", "buttons", "words"),
    [("camp", ("March", "Camp"), "resting"), ("march", ("Camp", "March"), "on the move")],
)
async def test_the_camp_and_march_buttons_are_for_whom_the_command_named(
    game, command, buttons, words
):
    await game.play(party(), f"gm: /{command} who:Ana, Cy")
    said = await game.play("restart", *(f"gm: click {button}" for button in buttons))
    assert "Ben" not in said.text and f"Ana and Cy: {words}" in said.text


# Fire


@pytest.mark.parametrize("in_the_flames", [True, False])
async def test_someone_doused_is_said_to_take_no_more_damage_only_once_clear(game, in_the_flames):
    await game.play(party(), give("Ana", "Unfazeable", "yes"), "gm: /fire flames who:Ana")
    await game.play("dice 6", "gm: /time turn", "" if in_the_flames else "ana: click Leave flames")
    await game.play("ben: /treat patient:Ana treatment:douse with a bucket")
    text = (await game.play(f"{dice(9)} 6", "gm: /time turn")).public.text
    assert ("takes no more damage" in text.lower()) is not in_the_flames
    assert ("3 flame damage" in text) is ("must get clear" in text) is in_the_flames
    assert in_order(text, "put out, but", "left leg on fire ·") is in_the_flames


# Dice, and the order of telling


@pytest.mark.parametrize(
    ("expression", "faces", "words"),
    [("2d20kh1+3", "20 19", "23 (rolled 20, 19)"), ("4dF", "0 0 1 -1", "0 (rolled 0, 0, 1, -1)")],
)
async def test_the_log_does_not_give_faces_as_a_sum_that_they_are_not(
    game, expression, faces, words
):
    await game.play(party(), f"dice {faces}", f"ana: /dice expression:{expression}")
    assert (await game.play("ana: /log")).text.endswith(f"{expression}: {words}.")


async def test_one_message_says_once_that_an_npc_is_hurt(game):
    await game.play(party(), "gm: /character create name:T npc:true")
    fail(game, POST, 503)
    await game.play(*["gm: /adjust who:T field:HP change:-1"] * 2)
    mend(game)
    (post,) = (await game.play("wait 10m")).public
    assert post.plain == "Day 1, 08:00.\n⚠️ T: hurt"


async def test_a_death_is_told_after_the_rolls_that_brought_it(game):
    await game.play(party(), "gm: /adjust who:Ana field:HP value:-9")
    said = await game.play(frostbite(15, 6, 6, 6, 6))
    assert in_order(said.public.text, "💀 ana", "cold roll:", "death check", "2 damage", "is dead")


async def test_a_helpers_roll_is_told_before_what_it_did(game):
    await game.play(party(), give("Ana", "Unfazeable", "yes"), "gm: /fire ignite who:Ana, Cy")
    await game.play("ben: /treat patient:Ana treatment:douse with a bucket")
    said = await game.play(f"{dice(9)} 1", "gm: /time turn")
    assert in_order(said.public.text, "ben made it", "rolled 9", "no longer on fire")


async def test_a_threat_that_has_come_due_is_not_said_to_come_in_no_time(game):
    await game.play(party(pace="live"), "gm: /adjust who:Ana field:FP value:1")
    await game.play("gm: /cold weather temperature:10F who:Ana", f"{dice(12)} 1", "wait 30m")
    await game.play("gm: /adjust who:Ana field:HP value:-5", "gm: /table settings pace:post")
    said = await game.play(dice(4, 18), CONTINUE, "wait 2h")
    assert "could kill Ana" in said.public.text and " in 0 s" not in said.public.text
