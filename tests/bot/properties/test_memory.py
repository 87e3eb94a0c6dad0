"""A bot runs for months, so play must leave nothing behind."""

import gc

from rules_engine.game.ticking.stage import Stage


def stages():
    gc.collect()
    return sum(isinstance(found, Stage) for found in gc.get_objects())


async def test_no_command_leaves_its_copy_of_the_table_in_memory(game):
    await game.play(
        "gm: /table start rules:gurps4 pace:manual rolls:auto",
        "ana: /character create name:Ana",
        "gm: /cold weather temperature:20F",
    )
    before = stages()
    await game.play(*["gm: /time advance duration:30m"] * 3)
    assert stages() <= before


async def test_a_table_that_wakes_is_freed_without_the_collector(game):
    await game.play(
        "gm: /table start rules:gurps4 pace:live rolls:auto",
        "ana: /character create name:Ana",
        "gm: /cold weather temperature:20F",
    )
    before = stages()
    gc.disable()
    try:
        await game.play("wait 30m")
        assert sum(isinstance(found, Stage) for found in gc.get_objects()) <= before
    finally:
        gc.enable()
