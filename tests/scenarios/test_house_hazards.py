from rules_engine.units import HOUR
from tests.support.scenarios import FOLDER, script


async def test_thirst_from_a_file_and_a_secret_curse_from_the_form(game):
    game.player.folder = FOLDER
    before, reveal = script("house-hazards").split("gm: /hazard reveal")
    said = await game.play(before)
    thirst = [(roll["at_s"], roll["target"]) for roll in game.rolls[:3]]
    assert thirst == [(8 * HOUR, 12 - 2), (16 * HOUR, 12 - 2), (24 * HOUR, 12 - 2)]
    assert said.pinged == ["ana"] * 3
    assert "parched · FP 10 → 9\n" in said.public.text
    assert "Penalties: -1 DX; -1 IQ" in said.public.text
    assert "curse" not in said.seen_by("ana").text.lower()
    said = await game.play("gm: /hazard reveal" + reveal)
    assert "Cold hands" in said.public.text
    ana = (await game.facts())["characters"]["Ana"]
    assert (ana["hp"], ana["fp"], ana["afflictions"]) == (10 - 2, 12 - 3, ["cold hands"])
