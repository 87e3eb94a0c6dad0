"""What a journey's posts say agrees with the rest of the table."""

from tests.bot.play.setting import party

ROAD = "gm: /travel start terrain:road distance:200mi"


async def test_a_shower_does_not_double_the_days_needed(game):
    """At Move 5 they make 50 miles in 12 h, so 33 in a day's 8, or half in rain (BASIC-21)."""
    await game.play(party("gurps4"), "gm: /weather start high:70F low:60F")
    await game.play("gm: /weather set falling:rain duration:1h")
    assert "about 6 days" in (await game.play(ROAD)).public.text


async def test_a_journeys_day_is_told_apart_from_the_calendars(game):
    await game.play(party("dnd5"), "gm: /time set day:12", ROAD)
    assert "Journey day 1 · 24 miles" in (await game.play("gm: click Next day")).public.text


async def test_someone_who_is_pushed_on_is_not_called_fit(game):
    await game.play(party("dnd5"), ROAD, "gm: /adjust who:Ana field:exhaustion value:3")
    said = await game.play("gm: /travel change caution:push")
    assert "pushing on" in said.text and "fit to go on" not in said.text


async def test_arriving_does_not_leave_a_clock_that_moves_by_hand_waiting(game):
    await game.play(party("dnd5"), ROAD, "gm: click To the end")
    assert "The clock moves only by hand" in (await game.play("ana: /status")).text


async def test_whoever_held_the_party_up_and_has_recovered_is_said_to_be_fine(game):
    """Three failed saves stop the march, and three long rests take them off again."""
    await game.play(party("dnd5"), "gm: /weather start high:50F low:40F")
    await game.play("gm: /character set who:Ben, Cy field:clothing value:arctic gear")
    await game.play("gm: /weather set temperature:-20F duration:4h", ROAD, "dice 1 1 1")
    said = await game.play("gm: click To the end")
    assert "Ana: exhaustion 3 (cold), so the party camped. Fine again" in said.public.text


async def test_a_forecast_for_a_given_time_goes_on_past_the_journeys_end(game):
    """With no food they lose 3 FP a day, and fall at -10 (BASIC-14, BASIC-01)."""
    await game.play(party("gurps4"), 'gm: /travel start terrain:road distance:20mi food:"1 day"')
    assert "unconscious 100%" in (await game.play("gm: /forecast duration:12 days")).text


async def test_a_merged_table_leaves_no_button_behind(game):
    await game.play(party("dnd5", "live"), ROAD, "in #general/scouts", "gm: /table split who:Ben")
    await game.play("gm: /travel go")
    said = await game.play("gm: /table merge")
    (reply,) = (message for message in said if "has joined" in message.text)
    assert not reply.buttons
