from tests.support.scenarios import script


async def test_poison_and_disease_run_by_preset_and_by_figures(game):
    said = await game.play(script("poison-and-disease"))
    assert [(roll["character"], roll["rule"], roll["target"]) for roll in game.rolls] == [
        ("Ben", "TOX-06", 12),
        *[("Ana", "TOX-02", 10)] * 2,
        *[("Ben", "TOX-02", 8)] * 2,
        *[("Ana", "TOX-03", target) for target in (12, 13, 10)],
    ]
    characters = (await game.facts())["characters"]
    assert (characters["Ana"]["hp"], characters["Ben"]["hp"]) == (5, 6)
    assert characters["Ana"]["afflictions"] == ["disease"]
    seen = said.seen_by("ben").text
    assert "Nightshade" not in seen
    assert "Ben · up and about in the open\n▰▰▰▰▰▰▰▰▰▰ HP 10/10" in seen
