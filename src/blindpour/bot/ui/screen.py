"""A message, laid out with Discord's components."""

import io
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, ui

from blindpour.bot.ui.text import cut
from blindpour.languages import AVAILABLE, Language, current_language

Item = ui.Item[Any]
Row = ui.ActionRow[Any]

TEXT_LIMIT = 4000
MENU_OPTIONS = 25
_SHOWN_ATTRIBUTES = (
    *("children", "accessory", "items", "options", "media", "url", "spoiler", "content", "description"),
    *("label", "value", "placeholder", "custom_id", "style", "disabled"),
)


@dataclass(slots=True)
class Button:
    label: str
    custom_id: str
    style: ButtonStyle

    def item(self) -> ui.Button[Any]:
        return ui.Button(label=self.label, custom_id=self.custom_id, style=self.style)


@dataclass(frozen=True)
class Attachment:
    """A PNG or a JPEG is shown, and any other file is offered as a download."""

    filename: str
    data: bytes
    alt: str = ""


@dataclass(frozen=True)
class Spoiler:
    """A screen within a screen, blurred until it is tapped."""

    hidden: "Screen"


@dataclass(frozen=True)
class Pictured:
    """A text with a small picture at its side."""

    text: str
    picture: Attachment


Part = str | Item | Attachment | Spoiler | Pictured | Sequence[Item] | None


class Screen:
    """Text, components and files from top to bottom. Empty parts are left out."""

    def __init__(self, *parts: Part) -> None:
        self.parts = [part for part in parts if part]

    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for part in self.parts:
            for item in _items(part):
                view.add_item(item)
        view.stop()  # keeps it out of discord.py's view store: see routing
        return view

    def files(self) -> list[discord.File]:
        found = []
        for part in self.parts:
            if isinstance(part, Attachment):
                found.append(discord.File(io.BytesIO(part.data), part.filename))
            elif isinstance(part, Spoiler):
                found += part.hidden.files()
            elif isinstance(part, Pictured):
                found += Screen(part.picture).files()
        return found

    def with_thumbnail(self, picture: Attachment | None) -> "Screen":
        """This screen with a small picture beside its title, the text with a line that starts `## `."""
        parts = list(self.parts)
        for place, part in enumerate(parts):
            if picture and isinstance(part, str) and "\n## " in f"\n{part}":
                parts[place] = Pictured(part, picture)
                break
        return Screen(*parts)

    def without_files(self) -> "Screen":
        parts: list[Part] = []
        for part in self.parts:
            if isinstance(part, Spoiler):
                parts.append(Spoiler(part.hidden.without_files()))
            elif not isinstance(part, Attachment):
                parts.append(part.text if isinstance(part, Pictured) else part)
        return Screen(*parts)


def describe(component: object) -> dict[str, object]:
    """What a view or one of its parts shows, and the parts that it holds, for comparing messages."""
    return {name: getattr(component, name) for name in _SHOWN_ATTRIBUTES if hasattr(component, name)}


def _items(part: str | Item | Attachment | Spoiler | Pictured | Sequence[Item]) -> Sequence[Item]:
    if isinstance(part, Spoiler):
        return [ui.Container(*(item for inner in part.hidden.parts for item in _items(inner)), spoiler=True)]
    if isinstance(part, str):
        return [ui.TextDisplay(part)]
    if isinstance(part, Pictured):
        picture = ui.Thumbnail[Any](
            f"attachment://{part.picture.filename}", description=cut(part.picture.alt, 256)
        )
        return [ui.Section(part.text, accessory=picture)]
    if isinstance(part, Attachment):
        url = f"attachment://{part.filename}"
        if not part.filename.endswith((".png", ".jpg")):
            return [ui.File(url)]
        # One chart a gallery: several would be cropped.
        return [ui.MediaGallery(discord.MediaGalleryItem(url, description=cut(part.alt, 256)))]
    return [part] if isinstance(part, ui.Item) else part


def button(label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(cut(label, 80), custom_id, style)


def primary(label: str, custom_id: str) -> Button:
    return button(label, custom_id, ButtonStyle.primary)


def danger(label: str, custom_id: str) -> Button:
    return button(label, custom_id, ButtonStyle.danger)


def rows(*buttons: Button | None, width: int = 5) -> list[Row]:
    present = [one.item() for one in buttons if one]
    return [Row(*present[start : start + width]) for start in range(0, len(present), width)]


def choice(text: str, action: Button) -> list[Item]:
    """A button with its explanation."""
    return [ui.Separator(), ui.Section(text, accessory=action.item())]


def menus(custom_id: str, placeholder: str, options: Iterable[tuple[object, str]]) -> list[Row]:
    """One menu of (value, label) pairs, or as many as they need."""
    every = [discord.SelectOption(value=str(value), label=cut(label, 100)) for value, label in options]
    found: list[Row] = []
    for start in range(0, len(every), MENU_OPTIONS):
        some = every[start : start + MENU_OPTIONS]
        span = f" ({start + 1}–{start + len(some)})" if len(every) > MENU_OPTIONS else ""
        prompt = cut(placeholder, 150 - len(span)) + span
        menu = ui.Select[Any](custom_id=f"{custom_id}#{start}", placeholder=prompt, options=some)
        found.append(Row(menu))
    return found


def field(
    key: str,
    label: str,
    value: str | None = None,
    *,
    limit: int,
    hint: str | None = None,
    required: bool = False,
) -> Item:
    """A form's text box. It has several lines if it takes more than a name."""
    style = discord.TextStyle.paragraph if limit > 100 else discord.TextStyle.short
    default = value[:limit] if value else None
    box = ui.TextInput[Any](custom_id=key, style=style, default=default, max_length=limit, required=required)
    return labelled(label, hint, box)


def labelled(label: str, hint: str | None, control: Item) -> Item:
    return ui.Label(text=cut(label, 45), description=hint and cut(hint, 100), component=control)


def form(custom_id: str, title: str, *fields: Item | None) -> ui.Modal:
    # A phone that has seen a form's id before may show the text that it held then.
    custom_id += f"#{secrets.token_hex(4)}@{current_language.get().code}"
    modal = ui.Modal(title=cut(title, 45), custom_id=custom_id)
    for item in filter(None, fields):
        modal.add_item(item)
    modal.stop()
    return modal


def form_language(custom_id: str) -> Language | None:
    """The language in which a form was filled in for the member, and so in which it has to be read."""
    return AVAILABLE.get(custom_id.rpartition("@")[2])
