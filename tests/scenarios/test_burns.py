"""The chains that follow a burn, a shock and a splash of acid."""

from itertools import groupby

from rules_engine.units import DAY, HOUR, MINUTE
from tests.support.scenarios import script


async def play(game, name):
    said = await game.play(script(name))
    return said, (await game.facts())["characters"]


def firsts(game):
    """The time and target of each rule's first roll."""
    return {roll["rule"]: (roll["at_s"], roll["target"]) for roll in reversed(game.rolls)}


async def test_a_severe_burn_runs_from_shock_to_scars(game):
    said, characters = await play(game, "severe-burn")
    first = firsts(game)
    assert first["BURN-10"] == (HOUR, 8)
    assert first["CORE-41"] == (100 * MINUTE, 9)
    assert first["BURN-08"] == (3 * HOUR, 10)
    assert first["CORE-46"] == (DAY, 8)
    assert first["CORE-47"] == (2 * DAY, 8 + 3)
    assert first["CORE-47"][0] < first["CORE-33"][0] < first["CORE-32"][0]
    for stage in ("coma", "infected left hand", "scarred left hand", "now average"):
        assert stage in said.public.text.lower()
    assert characters["Ana"]["hp"] == 10
    assert {"scar", "disfigured"} <= set(characters["Ana"]["afflictions"])


async def test_a_shock_stops_the_heart_and_leaves_its_burns(game):
    said, characters = await play(game, "electric-shock")
    assert [(roll["rule"], roll["at_s"], roll["target"]) for roll in game.rolls] == [
        ("ELEC-16", 0, 11),
        ("ELEC-13", 0, 10),
        ("ELEC-13", 1, 10),
        *[("CORE-45", 1 + attempt * MINUTE, 10) for attempt in (1, 2, 3)],
        ("CORE-40", 1 + 3 * MINUTE, 12),
    ]
    assert [name for name, _ in groupby(said.pinged)] == ["ana", "gm", "ana", "ben", "ana"]
    failures = [message for message in said if "still no pulse" in message.plain]
    assert failures and all("Resuscitate" in message.buttons for message in failures)
    ana = characters["Ana"]
    assert (ana["alive"], ana["hp"]) == (True, 14 - 16)
    assert "burn" in ana["afflictions"] and "cardiac arrest" not in ana["afflictions"]


async def test_acid_burns_until_it_is_flushed_or_spent(game):
    said, characters = await play(game, "acid-splash")
    assert firsts(game) == {"CHEM-13": (30, 9), "CHEM-16": (2 * MINUTE, 11)}
    assert "right eye: blind in the right eye" in said.public.text
    assert (characters["Ana"]["hp"], characters["Ben"]["hp"]) == (12 - 1 - 2, 10 - 3)
