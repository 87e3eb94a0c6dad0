"""Posts read at a glance: most are short, and none for a party of five is long."""

import re
from pathlib import Path
from statistics import median

import pytest

MEDIAN, LONGEST = 350, 900
SCRIPTS = sorted(Path(__file__).parent.glob("*.replay"))
FIVE = ("Ana", "Ben", "Cy", "Di", "Ed")


def party(rules, score, settings="pace:manual rolls:auto"):
    joins = (
        f"{name.lower()}: /character create name:{name} {score}:{value}"
        for name, value in zip(FIVE, (12, 11, 10, 13, 9), strict=True)
    )
    return [f"gm: /table start rules:{rules} {settings}", *joins]


ARCTIC_GEAR = "gm: /character set who:all field:clothing value:arctic gear"
PARTIES = {
    "blizzard": [
        *party("gurps3", "ht"),
        "gm: /cold weather temperature:-30F wind:35mph",
        *["gm: /time advance duration:30m"] * 2,
        *["gm: /time advance duration:3h"] * 6,
    ],
    "burning house": [
        *party("gurps3", "ht"),
        "gm: /fire flames who:all",
        *["gm: /time advance duration:1s"] * 10,
    ],
    "5E journey": [
        *party("dnd5", "con"),
        'gm: /travel start terrain:snow distance:150mi climate:tundra month:January food:"9 days"',
        *["gm: /travel go days:1"] * 4,
        *["gm: /travel go"] * 2,
    ],
    "wasteland": [
        *party("gurps4", "ht"),
        'gm: /radiation field rate:"1 per day"',
        'gm: /travel start terrain:desert days:90 climate:steppe month:August food:"50 days" '
        "water:plenty forage:true",
        "gm: /supplies ration food:half",
        *["gm: /travel go"] * 2,
    ],
    "taiga": [
        *party("gurps4", "ht"),
        ARCTIC_GEAR,
        'gm: /travel start terrain:forest days:8 climate:taiga month:February food:"9 days"',
        *["gm: /travel go days:1"] * 2,
        "gm: /travel go",
    ],
}
SCENES = ("blizzard", "burning house")
"""Nearly every post of these harms all five, so only the longest is held to a length."""


def public(game):
    """Every post, and every edit of one."""
    return [message.text for message in game.messages if message.to is None]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
async def test_a_scenario_s_median_post_is_short(game, script):
    game.player.folder = script.parent
    await game.play(script.read_text(encoding="utf-8-sig"))
    assert median(map(len, public(game))) < MEDIAN


@pytest.mark.parametrize("name", PARTIES)
async def test_no_post_for_a_party_of_five_is_long(game, name):
    await game.play(*PARTIES[name])
    posts = public(game)
    assert len(game.rolls) >= len(FIVE)
    assert name in SCENES or median(map(len, posts)) < MEDIAN
    assert [post for post in posts if len(post) > LONGEST] == []
    for post in posts:
        marked = re.findall(r"^(?:✅|❌|⚠️) \*\*(\w+)\*\*", post, re.MULTILINE)
        assert len(marked) == len(set(marked)), post
