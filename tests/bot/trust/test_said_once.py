"""What several characters have in common is said once, and a mark only ever opens a line."""

from tests.bot.trust.setting import ANA, TABLE

PARTY = f"{TABLE} rolls:auto pace:manual", ANA, "ben: /character create name:Ben"


async def test_those_who_stop_the_clock_for_one_reason_share_a_line(game):
    await game.play(*PARTY)
    said = (await game.play("gm: /fall distance:2000ft who:all")).public.text
    assert "Ana and Ben are dead (fall)." in said and "is dead" not in said


async def test_a_line_that_follows_on_from_its_heading_has_no_mark_inside_it(game):
    await game.play(*PARTY)
    said = await game.play("gm: /adjust who:Ana field:HP change:-3")
    assert said.public.text.startswith("✏️ The GM adjusts Ana: HP 12 → 9")
