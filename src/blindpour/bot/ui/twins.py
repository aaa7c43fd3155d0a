"""Taste twins: naming one, and asking a member whether they may be named."""

from collections.abc import Callable, Mapping

from blindpour.bot.ui.screen import Button, Item, button, choice
from blindpour.bot.ui.text import plain
from blindpour.inference.result import TasterResult
from blindpour.languages import _
from blindpour.languages.formats import labelled


def twin_line(label: str, taster: TasterResult, willing: Mapping[int, str], name_room: int) -> str | None:
    """Name the taster's closest twin who is willing.

    `willing` has the names of those who agreed to be named, by their ids in the result.
    """
    if twin := next((willing[other] for other in taster.twins if other in willing), None):
        return "🤝 " + labelled(label, f"**{plain(twin, name_room)}**")
    return None


def consent_button(consents: bool, route: Callable[[bool], str]) -> Button:
    return button(_("Hide my name") if consents else _("Show my name"), route(not consents))


def consent_choice(consents: bool, route: Callable[[bool], str]) -> list[Item]:
    text = "-# " + _("Does someone score just like you? They can be told that you are their taste twin.")
    if consents:
        text = "-# " + _("Anyone who scores just like you may see you as their taste twin.")
    return choice(text, consent_button(consents, route))
