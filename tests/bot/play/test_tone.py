"""A post's colour follows the gravest thing that its audience can see."""

import pytest

from bot.render.message import Tone
from bot.transport.payload import COLOURS
from tests.bot.play.setting import advance, dice, party, poison_in_secret, state

TONES = {f"#{colour:06x}": tone for tone, colour in COLOURS.items()}
COLD = "gm: /cold weather temperature:10F who:Ana, Ben"
HALF_AN_HOUR = advance("30m")


def tones(messages):
    return [TONES.get(message.colour) for message in messages]


FORTUNES = {
    "a roll made": ("", dice(5), Tone.GOOD),
    "a roll failed": ("", f"{dice(11)} 5", Tone.WARY),
    "a collapse": (
        "gm: /adjust who:{} field:HP value:1",
        f"{dice(15)} 5 6\n{dice(16)}",
        Tone.GRAVE,
    ),
    "a death": ("gm: /adjust who:{} field:HP value:-9", f"{dice(15)} 5 6\n{dice(18)}", Tone.FATAL),
}


@pytest.mark.parametrize("who", ["Ana", "Ben"])
@pytest.mark.parametrize(("before", "rolls", "tone"), FORTUNES.values(), ids=FORTUNES)
async def test_whoever_fares_worst_sets_the_tone(game, who, before, rolls, tone):
    await game.play(party(), before.format(who), COLD)
    script = (rolls, dice(5)) if who == "Ana" else (dice(5), rolls)
    said = await game.play(*script, HALF_AN_HOUR)
    assert "✅" in said.public.text and tones(said.public) == [tone]


@pytest.mark.parametrize(("damage", "tone"), [(1, Tone.WARY), (100, Tone.FATAL)])
async def test_a_secret_colours_only_what_the_gm_reads(game, damage, tone):
    await game.play(party(), COLD, poison_in_secret("Cy", damage, delay="30m"))
    said = await game.play(dice(5, 5), HALF_AN_HOUR)
    assert (await state(game, "Cy"))["hp"] == 10 - damage
    assert tones(said.public) == [Tone.GOOD]
    assert tones(message for message in said if "Cy" in message.plain) == [tone]


async def test_a_secret_death_does_not_colour_a_players_status(game):
    await game.play(party())
    before = tones(await game.play("ana: /status"))
    await game.play(poison_in_secret(damage=100))
    assert not (await state(game))["alive"]
    assert tones(await game.play("ana: /status")) == before
