"""Finding the best helper for someone in camp."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules_engine.game.state.table import Bearer

if TYPE_CHECKING:
    from rules_engine.game.ticking.stage import Stage


def tend(stage: Stage, patient: Bearer) -> None:
    pass
