"""Sending each press to its handler."""

import inspect
import re
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.interactions.exchange import DeadButton, Exchange
from bot.transport.controls import PREFIX, is_overflow

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[str, Handler] = {}
_NUMBER = re.compile(r"[0-9]{1,19}")


def press(verb: str) -> Callable[[H], H]:
    """Handle the `Press`es with this verb. Their arguments follow the `Exchange`."""

    def register(handler: H) -> H:
        if HANDLERS.setdefault(verb, handler) is not handler:
            raise ValueError(f"two handlers for {verb}")
        return handler

    return register


async def dispatch(ex: Exchange, custom_id: str) -> None:
    if custom_id.partition(":")[0] != PREFIX:
        return
    async with ex.guarded():
        if is_overflow(custom_id):
            custom_id = ex.take_button()
        prefix, _, rest = custom_id.partition(":")
        verb, _, rest = rest.partition(":")
        table, *texts = rest.split(":")
        args = [int(text) if _NUMBER.fullmatch(text) else text for text in texts]
        if prefix != PREFIX or verb not in HANDLERS or not _takes(HANDLERS[verb], args):
            raise DeadButton
        ex.table_id = number(table) or None
        await HANDLERS[verb](ex, *args)


def number(text: str) -> int:
    """An id that has come back in a press."""
    if not _NUMBER.fullmatch(text):
        raise DeadButton
    return int(text)


def _takes(handler: Handler, args: list[int | str]) -> bool:
    """Whether these are its arguments. A button may be older than the code that it reaches."""
    _, *parameters = inspect.signature(handler, eval_str=True).parameters.values()
    needed = sum(parameter.default is parameter.empty for parameter in parameters)
    fitting = (isinstance(arg, p.annotation) for arg, p in zip(args, parameters, strict=False))
    return needed <= len(args) <= len(parameters) and all(fitting)
