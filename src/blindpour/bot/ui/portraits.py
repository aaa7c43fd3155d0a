"""What a card and a palate both say of a taster: how they lean, and who their taste twin is."""

from collections.abc import Callable, Mapping

from blindpour.bot.ui.screen import Button, Item, button, choice
from blindpour.bot.ui.text import plain
from blindpour.inference.result import Result, TasterResult
from blindpour.languages import _


def lean(result: Result, taster: TasterResult) -> str | None:
    """How far a taster scores from the others, such as "0.4 below", if the whole interval bears that out."""
    assert taster.harshness_interval
    low, high = taster.harshness_interval
    if low <= 0 <= high:
        return None
    return f"{result.scale.format_average(abs(taster.harshness or 0))} {'below' if low > 0 else 'above'}"


def twin_line(label: str, taster: TasterResult, willing: Mapping[int, str], name_room: int) -> str | None:
    """Name the taster's closest twin who is willing.

    `willing` has the names of those who agreed to be named, by their ids in the result.
    """
    if twin := next((willing[other] for other in taster.twins if other in willing), None):
        return f"🤝 {label}: **{plain(twin, name_room)}**"
    return None


def consent_button(consents: bool, route: Callable[[bool], str]) -> Button:
    return button(_("Hide my name") if consents else _("Show my name"), route(not consents))


def consent_choice(consents: bool, route: Callable[[bool], str]) -> list[Item]:
    text = "-# " + _("Does someone score just like you? They can be told that you are their taste twin.")
    if consents:
        text = "-# " + _("Anyone who scores just like you may see you as their taste twin.")
    return choice(text, consent_button(consents, route))
