import re

import pytest

from bot.offline.script import parse
from tests.support.discord import Game
from tests.support.scenarios import script

PLAYERS = {"ana", "ben", "cy", "di"}


def rolled(game):
    return [(roll["at_s"], roll["character"], roll["rule"], roll["target"]) for roll in game.rolls]


def in_order(text, *phrases):
    rest = text.lower()
    for phrase in phrases:
        _, found, rest = rest.partition(phrase)
        assert found, phrase


@pytest.mark.parametrize("rules", ["gurps3", "gurps4-detailed"])
async def test_four_seconds_in_the_flames_lead_to_a_coma_and_a_scar(game, rules):
    lines = script("flames-to-scars").replace("gurps3", rules).replace("ht:12", "ht:12 hp:12")
    said = await game.play(lines)
    assert rolled(game)[:7] == [
        (5, "Ana", "CORE-48", 10),
        (10, "Ana", "EXT-01", 10),
        (11, "Ana", "EXT-01", 10),
        (11, "Ben", "FIRE-57", 10),
        (4 + 3600, "Ana", "BURN-10", 12 - 2 - 1),
        (4 + 7200, "Ana", "BURN-10", 12 - 2 - 1),
        (5 + 7200, "Ana", "CORE-41", 12 - 2),
    ]
    in_order(
        said.public.text,
        *("protection has run out", "left foot on fire", "third-degree burn of the left foot"),
        *("frightened", "left leg and left foot on fire", "smoulders", "coma"),
        *("infected left foot", "scarred left foot"),
    )
    assert "CORE-32" in [roll["rule"] for roll in game.rolls]
    ana = (await game.facts())["characters"]["Ana"]
    assert (ana["hp"], ana["conscious"], "scar" in ana["afflictions"]) == (12, True, True)


async def test_a_flashover_leaves_lasting_harm_to_the_lungs(game):
    said = await game.play(script("flashover"))
    assert [roll[::2] for roll in rolled(game)[:6]] == [
        *[(0, "CORE-34"), (0, "FIRE-25"), (0, "FIRE-26")],
        *[(1800, "BURN-19"), (3600, "BURN-10"), (3600, "BURN-19")],
    ]
    in_order(said.public.text, "hp 20 → 12", "burnt lungs", "flash blindness", "hp 12 → 4")
    (last,) = [roll for roll in game.rolls if roll["rule"] == "BURN-21"]
    margin = last["total"] - (12 - 8)
    ana = (await game.facts())["characters"]["Ana"]
    assert margin > 0
    assert (ana["fp"], ana["ht"]) == (14 - margin, 12 - margin // 3)
    assert f"permanent loss of {margin} FP" in said.public.text
    assert f"FP {14 - margin}/{14 - margin}" in said.text


def owing(game):
    """Who the newest message asks to roll."""
    text = game.messages.public[-1].plain
    asked = " ".join(re.findall(r"^(?:⚠️ )?([\w, ]+) needs? \d", text, re.M))
    return [name for name in sorted(PLAYERS) if name.title() in asked]


async def play_turn(game):
    """The GM's one press, and then each roll that a player is asked for."""
    said = await game.play("gm: click Next turn")
    while players := owing(game):
        said += await game.play(f"{players[0]}: click Roll")
    return said


@pytest.mark.parametrize("seed", range(4))
async def test_a_burning_house_fight_takes_one_press_and_one_message_a_turn(tmp_path, seed):
    setup = script("burning-house")
    assert sum(line.text.startswith("gm:") for line in parse(setup)) == 4
    async with Game.running(tmp_path, seed=seed) as game:
        await game.play(setup)
        assert len((await game.facts())["characters"]) == 4 + 6
        turn = 0
        while "End turns" not in game.messages.public[-1].buttons:
            assert turn < 100, "the fight goes on for ever"
            said, turn = await play_turn(game), turn + 1
            assert (await game.facts())["clock_s"] == turn
            # An edit pings nobody, so a collapse on a player's roll calls the GM in a new message.
            _, *more = said.posts
            assert all(post.pinged == ["gm"] and "⏸️" in post.plain for post in more)
        assert turn >= 5
        for found in (await game.facts())["characters"].values():
            assert not found["alive"] or "on fire" not in found["afflictions"]


async def test_a_turn_tells_each_character_once_and_names_the_thugs_in_brief(game):
    await game.play(
        "gm: /table start rules:gurps3",
        "ana: /character create name:Ana",
        "gm: /character create name:Thug npc:true count:3",
        "gm: /fire flames who:all",
        "gm: /fire ignite who:Ana",
    )
    said = await game.play("dice 1 4 4 1 2", "gm: click Next turn")
    (post,) = said.posts
    assert post.plain.splitlines()[1:] == [
        "Ana: no harm this turn",
        "No damage (1d6-3, twice)",
        "⚠️ Thug 1 and Thug 2: first-degree burn of the left leg. Left leg on fire · hurt",
        "Flames: everyone · Left leg on fire: Thug 1, 2 · Torso on fire: Ana"
        " · Play goes by turns of 1 s.",
        "More… ▾ NPC numbers",
    ]
    said = await game.play("ana: click Leave flames")
    assert "Flames: Thug 1, 2, 3 ·" in said.text
    assert "Enter flames" in said.buttons


async def test_a_burning_building_is_left_and_not_camped_in(game):
    said = await game.play("gm: /table start rules:gurps3", "gm: /fire building")
    assert ("Leave" in said.buttons, "Camp" in said.buttons) == (True, False)


async def test_a_victim_and_a_rescuer_roll_in_the_same_message(game):
    await game.play(
        "gm: /table start rules:gurps3",
        "ana: /character create name:Ana",
        "ana: /character set field:Unfazeable value:yes",
        "ben: /character create name:Ben",
        "gm: /fire ignite who:Ana",
        'ana: /treat patient:Ana treatment:"roll on the ground"',
        'ben: /treat patient:Ana treatment:"douse with a bucket"',
        "dice 4 4 4 3 3 3",
    )
    (post,) = (await play_turn(game)).posts
    assert sorted(post.pinged) == ["ana", "ben"]
    assert [roll["rule"] for roll in game.rolls] == ["EXT-01", "FIRE-56"]
