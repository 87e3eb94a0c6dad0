from rules_engine.units import HOUR
from tests.support.scenarios import script

SCRIPT = script("split-party")


async def test_a_party_splits_and_rejoins_and_an_absent_player_costs_one_timeout(game):
    started = game.server.now()
    said = await game.play(SCRIPT)
    facts = await game.facts()
    assert set(facts["characters"]) == {"Ana", "Ben", "Cy"}
    assert [roll["character"] for roll in game.rolls].count("Ben") == 3
    assert [roll["character"] for roll in game.rolls].count("Cy") == 3
    # Ben rolls every 6 h of game time, so his three took 18 h and whatever he spent waiting.
    assert game.server.now() - started == 18 * HOUR + 24 * HOUR
    assert said.posts.pinged.count("cy") == 2, "one reminder and one nudge"
    assert not [message for message in said if "ridge" in message.channel and "Cy" in message.text]
    assert (SCRIPT.count("gm: /"), SCRIPT.count("gm: click"), SCRIPT.count(": click")) == (9, 0, 4)
