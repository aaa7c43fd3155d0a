"""Telling `/import` how to read a sheet: answering its questions, and Adjust."""

from functools import partial
from typing import Any

import discord
from discord import ui
from msgspec import structs

from blindpour.bot.history import routes
from blindpour.bot.history.imports import command
from blindpour.bot.history.imports.preview import answer_value
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Part, Screen, button, field, form, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.inference.scale import Scale
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.history import sizes
from blindpour.storage.history.imports import uploads
from blindpour.storage.history.imports.uploads import ImportChoices, Upload
from blindpour.storage.sheets import Answer, role_menus
from blindpour.storage.sheets.choices import Choices
from blindpour.storage.tasting.tastings import tidy_category

# The answer that takes a role's names from a grid's headings instead of from a column.
_FROM_HEADINGS = {"taster_column": "columns", "sample_column": "rows"}


async def _settings(ctx: Context, upload_id: int) -> ImportChoices:
    return (await ctx.db.read(uploads.pending, ctx.member, upload_id)).settings


def _add_answers(settings: ImportChoices, picked: list[str]) -> None:
    """Each of a menu's values is an option and what it is set to: see `answer_value`."""
    given: dict[str, list[str]] = {}
    for value in picked:
        option, _space, rest = value.partition(" ")
        if option == "ignore":
            settings.ignore.append(rest)
        elif option in Choices.__struct_fields__:
            given.setdefault(option, []).extend(rest.split())
    settings.answers.update({option: "\n".join(values) for option, values in given.items()})


@routes.ANSWER.handler
async def _answer(ctx: Context, upload_id: int) -> None:
    settings = await _settings(ctx, upload_id)
    _add_answers(settings, ctx.chosen)
    await ctx.db.write(uploads.adjust, ctx.member, upload_id, settings)
    await command.show_preview(ctx, upload_id)


def _role_heading(role: str) -> str:
    name, hint = {
        "taster_column": (_("Tasters"), None),
        "sample_column": (_("Samples"), _("Several columns make one name.")),
        "tasting_column": (_("Tastings"), _("What splits the file, if anything does.")),
        "score_column": (_("Scores"), _("Several columns add up.")),
    }[role]
    return lines(f"**{name}**", hint and f"-# {hint}")


def _role_menu(upload: Upload, role: str, answers: list[Answer]) -> list[Part]:
    options = [
        discord.SelectOption(
            label=cut(answer.label, 100),
            value=answer_value(answer),
            default=answer.values[0] in upload.settings.answers.get(answer.option, "").splitlines(),
        )
        for answer in answers
    ]
    menu = ui.Select[Any](
        custom_id=routes.SET_ROLE(upload.id, role),
        placeholder=_("As the bot finds them"),
        options=options,
        min_values=0,
        max_values=len(options),
    )
    return [_role_heading(role), ui.ActionRow(menu)]


@routes.ASK_ADJUST.handler
async def _ask_adjust(ctx: Context, upload_id: int) -> None:
    upload = await ctx.db.read(uploads.pending, ctx.member, upload_id)
    settings = upload.settings
    how = settings.ignore, settings.answers.get("encoding"), sizes.WORKBOOK_TEXT
    reading = ctx.client.jobs.run_on_file(
        partial(ctx.client.download, upload.url), role_menus, *how, user_id=ctx.member.user_id
    )
    parts: list[Part] = ["### " + _("How to read {filename}", filename=plain(upload.filename, 100))]
    try:
        for role, answers in (await ctx.with_progress(reading, _("Reading the file…"))).items():
            parts += _role_menu(upload, role, answers)
    except Refusal as refusal:  # the form may still mend it, with another encoding
        parts.append(f"⚠️ {plain(str(refusal), 800)}")
    more = button(_("Scale and more"), routes.ASK_SETTINGS(upload_id))
    afresh = button(_("Start over"), routes.READ_AFRESH(upload_id))
    await ctx.show(Screen(*parts, rows(primary(_("Preview"), routes.PREVIEW(upload_id))), rows(more, afresh)))


@routes.SET_ROLE.handler
async def _set_role(ctx: Context, upload_id: int, role: str) -> None:
    settings = await _settings(ctx, upload_id)
    settings.answers.pop(role, None)
    if settings.answers.get("tasters") == _FROM_HEADINGS.get(role, ""):
        del settings.answers["tasters"]
    _add_answers(settings, ctx.chosen)
    await ctx.db.write(uploads.adjust, ctx.member, upload_id, settings)
    await _ask_adjust(ctx, upload_id)


@routes.READ_AFRESH.handler
async def _read_afresh(ctx: Context, upload_id: int) -> None:
    settings = await _settings(ctx, upload_id)
    afresh = ImportChoices(category=settings.category)
    await ctx.db.write(uploads.adjust, ctx.member, upload_id, afresh)
    await command.show_preview(ctx, upload_id)


@routes.ASK_SETTINGS.handler
async def _ask_settings(ctx: Context, upload_id: int) -> None:
    settings = await _settings(ctx, upload_id)
    ignore, encoding = "\n".join(settings.ignore), settings.answers.get("encoding")
    fields = (
        field(
            "category", _("Category"), settings.category, limit=limits.DETAIL, hint=_("Such as beer or wine")
        ),
        field("scale", _("Scale"), settings.scale, limit=40, hint=_("Such as 1-5/0.5 or 0-100/1")),
        field(
            "ignore", _("Columns, rows or tabs to leave out"), ignore, limit=1000, hint=_("One name a line")
        ),
        field("encoding", _("Encoding"), encoding, limit=20, hint=_("Such as cp1250, if accents look wrong")),
    )
    await ctx.ask(form(routes.ADJUST(upload_id), _("How to read the sheet"), *fields))


@routes.ADJUST.handler
async def _adjust(ctx: Context, upload_id: int) -> None:
    settings = await _settings(ctx, upload_id)
    settings.answers.pop("encoding", None)
    if encoding := ctx.typed("encoding").strip():
        settings.answers["encoding"] = encoding
    scale = ctx.typed("scale").strip()
    settings = structs.replace(
        settings,
        ignore=list(filter(None, map(limits.one_line, ctx.typed("ignore").splitlines()))),
        scale=str(Scale.parse(scale)) if scale else None,
        category=tidy_category(ctx.typed("category")),
    )
    await ctx.db.write(uploads.adjust, ctx.member, upload_id, settings)
    await command.show_preview(ctx, upload_id)
