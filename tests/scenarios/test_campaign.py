"""Whole evenings of play, with what each costs the GM in commands and presses."""

import re

from rules_engine.units import DAY, HOUR, MINUTE
from tests.support.controls import tables
from tests.support.scenarios import script


def gm_effort(text):
    """Commands, and presses of buttons and menus."""
    return tuple(len(re.findall(f"^gm: {kind}", text, re.M)) for kind in ("/", "(click|select)"))


async def test_five_players_cross_a_glacier_for_six_commands_and_seven_presses(game):
    await game.play(script("glacier"))
    facts = await game.facts()
    assert facts["clock_s"] == 2 * DAY
    assert list(facts["characters"]) == ["Ana", "Ben", "Cy", "dee", "eli"]
    marching = [day + half * 30 * MINUTE for day in (0, DAY) for half in range(1, 21)]
    for name, character in facts["characters"].items():
        rolls = [r for r in game.rolls if (r["character"], r["rule"]) == (name, "COLD-01")]
        assert [roll["at_s"] for roll in rolls] == marching, "every half hour, and never in camp"
        assert character["conscious"]
    assert gm_effort(script("glacier")) == (6, 7)


async def test_the_victim_of_a_secret_poison_learns_nothing_until_it_is_revealed(game):
    course, reveal, rest = script("slow-poison").partition("gm: /hazard reveal")
    hidden = await game.play(course)
    assert [(roll["at_s"], roll["rule"]) for roll in game.rolls] == [
        (12 * HOUR + cycle * DAY, "TOX-02") for cycle in range(3)
    ]
    assert (await game.facts())["characters"]["Ana"]["hp"] == 10 - 2 - 3 - 1
    seen = hidden.seen_by("ana").text
    assert not re.search("widowbane|poison|rolled", seen, re.IGNORECASE)
    assert set(re.findall(r"HP (\d+)", seen)) == {"10"}
    assert len(hidden.public) == 2, "the table's start, and Ana's arrival"
    assert hidden.to("gm").text.count("Poison roll") == 3

    revealed = await game.play(reveal + rest)
    assert "Widowbane" in revealed.public.text and "HP 4/10" in revealed.public.text
    assert revealed.to("ana").text.count("TOX-02") == 3
    assert gm_effort(script("slow-poison")) == (3, 0)


async def test_one_undo_takes_back_a_mistaken_day_and_the_death_in_it(game):
    text = script("mistaken-day")
    set_up, mistake, undo = re.split(r"^(?=dice|gm: /undo)", text, flags=re.M)
    await game.play(set_up)
    (before,) = await tables(game)
    await game.play(mistake)
    facts = await game.facts()
    assert (facts["clock_s"], facts["characters"]["Ana"]["alive"]) == (DAY, False)

    await game.play(undo)
    (after,) = await tables(game)
    # Ids are never given out twice, so the counters are all that goes on.
    after.table.counters, after.table.prompt_id = before.table.counters, before.table.prompt_id
    assert after == before
    assert gm_effort(text) == (5, 3)
