import gc
import os
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from bot import collector
from tests.support.network import refuse_other_hosts

MEMORY = "/dev/shm"

sys.addaudithook(refuse_other_hosts)

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is collected lives to the end, so the cycle collector need never look through it."""
    gc.disable()
    try:
        return (yield)
    finally:
        collector.relax()
        gc.enable()


@pytest.fixture(scope="session", autouse=True)
def _passing_files_in_memory(tmp_path_factory):
    """A simulated server's database then never waits for a disk. `tmp_path` stays on one."""
    tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        if os.access(MEMORY, os.W_OK):
            patch.setattr(tempfile, "tempdir", MEMORY)
        yield


@pytest.fixture(autouse=True)
def _only_wanted_warnings(request, monkeypatch):
    """A forecast for every hazard that a test starts would double the suite's time."""
    if "game" in request.fixturenames and not request.node.get_closest_marker("forecasts"):
        monkeypatch.setattr("bot.views.warning.warn", lambda *_: None)


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=6, help="how often the crash test kills the bot")


@pytest.fixture
async def game(tmp_path):
    """The real bot on a simulated server. `tests.support.discord.Game` says how to use it."""
    # Imported here, so that tests of the rules alone never load Discord.
    from tests.support.discord import Game

    async with Game.running(tmp_path) as game:
        yield game


@pytest.fixture
async def backend(tmp_path):
    """The engine on a real database, with no Discord. See `tests.support.backend`."""
    from tests.support.backend import Backend

    async with Backend.running(tmp_path / "hazardbot.db") as backend:
        yield backend


@pytest.fixture
async def standin(tmp_path):
    """Discord on loopback, for real bot processes. See `tests.support.standin.StandIn`."""
    from tests.support.standin import StandIn

    async with StandIn.running(tmp_path) as standin:
        yield standin


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of real processes spend their time waiting."""
    return (os.cpu_count() or 1) + 1
