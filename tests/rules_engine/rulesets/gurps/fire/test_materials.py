"""What catches, and how fast fire travels."""

import pytest

from rules_engine.game.turns import in_turns
from tests.support.tabletop import Tabletop


@pytest.mark.parametrize(
    ("rule", "material", "options", "faces", "outcome"),
    [
        ("FIRE-01", "gunpowder", {"damage": 1}, (), "explodes"),
        ("FIRE-01", "gunpowder", {"damage": 0}, (), "does not catch"),
        ("FIRE-01", "gunpowder", {"flame": "explosion"}, (), "explodes"),
        ("FIRE-02", "paper", {"damage": 0}, (), "catches fire"),
        ("FIRE-02", "paper", {"flame": "explosion"}, (3,), "catches fire"),
        ("FIRE-02", "paper", {"flame": "explosion"}, (4,), "does not catch"),
        ("FIRE-02", "paper", {"flame": "held"}, (), "catches fire after 2 s"),
        ("FIRE-03", "wood", {"damage": 2}, (), "does not catch"),
        ("FIRE-03", "wood", {"damage": 3}, (), "catches fire, and burns slowly"),
        ("FIRE-03", "wood", {"flame": "sticky"}, (), "catches fire, and burns slowly"),
        ("FIRE-03", "wood", {"flame": "explosion"}, (1,), "catches fire, and burns slowly"),
        ("FIRE-03", "wood", {"flame": "explosion"}, (2,), "does not catch"),
        ("FIRE-03", "wood", {"flame": "held"}, (), "catches fire, and burns slowly after 15 s"),
        ("FIRE-05", "stone", {"damage": 99}, (), "never burns"),
    ],
)
def test_a_material_catches_by_its_class(rule, material, options, faces, outcome):
    t = Tabletop()
    t.dice(*faces)
    t.start("fire kindle", None, material=material, **options)
    assert (t.told(rule), t.table.live()) == ([outcome], [])


def test_fire_crosses_a_hex_of_wood_a_minute():
    """FIRE-06."""
    t = Tabletop()
    t.start("fire spread", None)
    t.advance(179)
    assert t.told("FIRE-06")[-1] == "has crossed 2 of 10 hexes"


def test_fire_crosses_three_hexes_of_grass_a_turn_until_there_are_no_more():
    """FIRE-06."""
    t = Tabletop()
    t.start("fire spread", None, over="grass", hexes=7)
    t.turn(3)
    assert t.told("FIRE-06") == [f"has crossed {hexes} of 7 hexes" for hexes in (3, 6, 7)]
    assert not in_turns(t.table)
