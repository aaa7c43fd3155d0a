"""Buttons, menus and forms keep their whole state in their custom id, so they outlive a restart.

discord.py's own view store is not used: it forgets forms on a restart and hides errors from the handler.
A custom id is input like any other. It holds no secret, and storage checks who sent it.
"""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, Generic, TypeVarTuple, get_type_hints

import msgspec

from blindpour.bot.ui.context import Context
from blindpour.languages import _
from blindpour.refusal import Refusal

Arguments = TypeVarTuple("Arguments")

_SqliteInt = Annotated[int, msgspec.Meta(ge=-(2**63) + 1, le=2**63 - 1)]
_handlers: dict[str, tuple[Callable[..., Awaitable[None]], Any]] = {}


class Outdated(Refusal):
    """An id or a value that no handler takes, such as one that an earlier version posted."""

    def __init__(self) -> None:
        super().__init__(_("That button is out of date."))


class Route(Generic[*Arguments]):
    """Call it to make a custom id; decorate the function that answers with its `handler`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *arguments: *Arguments) -> str:
        custom_id = self.name
        for argument in arguments:
            custom_id += f":{int(argument) if isinstance(argument, bool) else argument}"
        return custom_id

    def handler(
        self, function: Callable[[Context, *Arguments], Awaitable[None]]
    ) -> Callable[[Context, *Arguments], Awaitable[None]]:
        assert self.name not in _handlers, f"Two handlers for {self.name}"
        _context, *hints, _returns = get_type_hints(function).values()
        shape = tuple[*(_SqliteInt if hint is int else hint for hint in hints)]  # type: ignore[misc, valid-type]
        _handlers[self.name] = function, shape
        return function


def parse(text: object, shape: Any = _SqliteInt) -> Any:
    """Turn what a client sent back into typed values; an integer unless told otherwise."""
    try:
        return msgspec.convert(text, shape, strict=False)
    except msgspec.ValidationError:
        raise Outdated from None


async def dispatch(ctx: Context, custom_id: str) -> None:
    # After "#" come a form's language and what makes an id unique, as Discord and phones want it to be.
    name, *arguments = custom_id.partition("#")[0].split(":")
    if name not in _handlers:
        raise Outdated
    function, shape = _handlers[name]
    await function(ctx, *parse(arguments, shape))
