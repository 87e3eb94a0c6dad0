"""The demo's journey, and the commands of its guide, under every ruleset."""

import re

import pytest

from bot.offline.guide import as_text, guide_for
from bot.offline.opening import opening
from rules_engine.catalogue import RULESETS
from rules_engine.game.state.actor import Actor
from tests.support.journeys import played_figures
from tests.support.tabletop import GM

SEEDS = 25
ONWARD = ("Roll the rest", "Continue", "Next day")


def commands_in(text):
    return re.findall(r"`(/[^`]+)`", text)


async def table_of(game):
    """A copy that `played_figures` may play as its GM."""
    table = await game.bot.engine.view(Actor(0, "", game.server.guild.id, game.player.channel.id))
    table.gms = [GM.user]
    return table


@pytest.mark.parametrize("rules", RULESETS)
async def test_the_gm_alone_ends_the_journey_and_follows_the_guide(game, rules):
    said = await game.play(opening(RULESETS[rules]))
    assert not said.to("gm")

    befell, _ = played_figures(await table_of(game), SEEDS)
    assert befell == {"arrived": 1, "all arrive": 1}

    for _ in range(30):
        if (await game.facts())["journey"]["arrived"]:
            break
        label = next(label for label in ONWARD if label in said.buttons)
        said = await game.play(f"gm: click {label}")
    facts = await game.facts()
    assert facts["journey"]["arrived"]
    assert all(each["conscious"] for each in facts["characters"].values())

    for command in commands_in(as_text(guide_for(RULESETS[rules]))):
        said = await game.play(f"gm: {command}")
        assert said.seen_by("gm")
        assert "poison" not in said.seen_by("ana").text.lower()
