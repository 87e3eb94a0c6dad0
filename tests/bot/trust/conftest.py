import asyncio

import pytest


@pytest.fixture
def slow_table(game, monkeypatch):
    """Every table takes longer to open than an interaction may wait."""
    catch_up = game.bot.engine.catch_up

    async def slowly(*args, **options):
        await asyncio.sleep(0.02)
        return await catch_up(*args, **options)

    game.bot.defer_after = 0.001
    monkeypatch.setattr(game.bot.engine, "catch_up", slowly)
