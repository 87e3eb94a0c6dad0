from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.support.backend import Backend


@pytest.fixture
async def backend():
    """Not in `tmp_path`, where a walk would spend half its time waiting for the disk."""
    with TemporaryDirectory(prefix="hazardbot-") as folder:
        async with Backend.running(Path(folder, "hazardbot.db")) as backend:
            yield backend
