"""Forms for what is in the glasses: names, styles, origins and prices."""

from blindpour.bot import routes
from blindpour.bot.hosting.columns import BOX_KEYS, for_all, hidden_hint, in_box, read_back, read_column
from blindpour.bot.hosting.panel import back_to, confirm, in_no_glass, with_revision
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.numbered import numbered
from blindpour.bot.ui.screen import TEXT_LIMIT, Item, Screen, button, field, form, primary, rows
from blindpour.bot.ui.text import lines, within
from blindpour.languages import _, ngettext, pgettext
from blindpour.languages.formats import and_list, spans
from blindpour.storage.hosting import entrants, games, lineups, naming
from blindpour.storage.hosting.naming import Ties
from blindpour.storage.photos import albums
from blindpour.storage.tasting import flights, forms
from blindpour.storage.tasting.bottles import DETAILS, FIELDS, Field
from blindpour.storage.tasting.forms import Columns, Hidden, Value


async def _load(ctx: Context, flight_id: int) -> tuple[Columns, list[int]]:
    """The form's glasses as this host may see them, and those that are voided."""
    contents = await ctx.db.read(forms.contents_seen_by, ctx.member, flight_id)
    return contents, await ctx.db.read(forms.voided_in_form, ctx.member, flight_id)


def _box(
    contents: Columns, voided: list[int], key: Field, label: str, hint: str, is_first_list: bool = False
) -> Item:
    values = {glass: in_box(value) for glass, value in contents[key].items()}
    if Hidden() in contents[key].values():
        hint = hidden_hint()
    text = None if is_first_list else numbered(values, voided)
    return field(BOX_KEYS[key], label, text, limit=TEXT_LIMIT, hint=hint)


@routes.ASK_NAMES.handler
async def _ask_how(ctx: Context, flight_id: int) -> None:
    if not await ctx.db.read(lineups.is_offered, ctx.member, flight_id):
        return await _ask_names(ctx, flight_id)
    await ctx.show(
        Screen(
            lines(
                "### " + _("Name the samples"),
                _(
                    "Pick the bottles that people brought, so that each keeps its bringer. "
                    "Type the names of any others."
                ),
            ),
            rows(
                primary(_("Pick the bottles"), routes.ASK_BOTTLE(flight_id, 0, False)),
                button(_("Type names"), routes.TYPE_NAMES(flight_id)),
            ),
            back_to(routes.PANEL(flight_id)),
        )
    )


@routes.TYPE_NAMES.handler
async def _ask_names(ctx: Context, flight_id: int) -> None:
    contents, voided = await _load(ctx, flight_id)
    glasses = list(contents["name"])
    label = ngettext(
        "One name a line, glass {glasses}",
        "One name a line, glasses {glasses}",
        len(glasses),
        glasses=spans(glasses),
    )
    hint = _("Only you see them until the reveal. Poured twice? Same name.")
    # A first list of names is typed straight down. Numbers help once there is something to find again,
    # or where the form begins with an earlier flight than the one that the host has in mind.
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    first, *_others = await ctx.db.read(forms.in_one_form, flight)
    is_first_list = first.id == flight_id and not voided and not any(contents["name"].values())
    box = _box(contents, voided, "name", label, hint, is_first_list)
    shown = forms.fingerprint({"name": contents["name"]})
    await ctx.ask(form(routes.DESCRIBE(flight_id, shown), _("Name the samples"), box))


@routes.ASK_DETAILS.handler
async def _ask_details(ctx: Context, flight_id: int) -> None:
    contents, voided = await _load(ctx, flight_id)
    all_alike = _("All optional. All the same? Start with a line “{all} Stout”.", all=for_all())
    boxes = [
        _box(contents, voided, "style", _("Styles"), all_alike),
        _box(contents, voided, "origin", _("Origins"), _("A country, a region or a maker.")),
        _box(contents, voided, "price", _("Prices"), _("For the same amount of each, such as 4.50.")),
    ]
    shown = forms.fingerprint({key: contents[key] for key in DETAILS})
    await ctx.ask(form(routes.DESCRIBE(flight_id, shown), _("Styles, origins and prices"), *boxes))


@routes.DESCRIBE.handler
async def _describe(ctx: Context, flight_id: int, shown: str) -> None:
    before, voided = await _load(ctx, flight_id)
    keys = [key for key in FIELDS if BOX_KEYS[key] in ctx.fields]
    own = await ctx.db.read(forms.own_glasses, ctx.member, flight_id)
    typed = {key: read_column(ctx, key, before[key], voided, own) for key in keys}
    photos = await ctx.db.read(albums.keys, ctx.member, flight_id)
    outcome = await ctx.db.write(naming.describe, ctx.member, flight_id, typed, shown)
    after, voided = await _load(ctx, flight_id)
    heading = _("Names saved.") if "name" in keys else _("Details saved.")
    if outcome == "unchanged":
        heading = _("Nothing was changed.")
    heading = with_revision(heading, outcome == "corrected")
    ties = await ctx.db.read(naming.ties, ctx.member, flight_id) if "name" in keys else None
    receipt = lines(heading, _read_back(after, keys, voided, ties), _about_bottles(ties))
    if any(before["name"].values()) and before["name"] != after["name"]:
        receipt = lines(receipt, await _left_in_place(ctx, flight_id, after))
    if photos - await ctx.db.read(albums.keys, ctx.member, flight_id):
        gone = _("A photo has gone with its old name.") + " " + _("Glasses, **Photos** takes another.")
        receipt = lines(receipt, f"📷 {gone}")
    await confirm(ctx, flight_id, receipt)


def tie_lines(ties: Ties) -> str:
    """Say which glasses of one name are one bottle, and which are not."""
    found = [
        "👯 " + _("One bottle, ranked once: glasses {glasses}.", glasses=spans(one)) for one in ties.repeats
    ]
    for one in ties.namesakes:
        found.append(
            "👥 " + _("One name, but ranked as different bottles: glasses {glasses}.", glasses=spans(one))
        )
    return within(found, 300)


def _about_bottles(ties: Ties | None) -> str | None:
    if not ties:
        return None
    advice = _(
        "If you have just named one, pick it under **Name the samples**, or its bringer gets no credit."
    )
    return lines(tie_lines(ties), f"🍾 {in_no_glass(ties.waiting)} {advice}" if ties.waiting else None)


async def _left_in_place(ctx: Context, flight_id: int, contents: Columns) -> str | None:
    """Point to all else that is known about the glasses, as it does not follow a changed name."""
    pages = []
    if any(value for key in DETAILS for value in contents[key].values() if value != Hidden()):
        # TRANSLATORS: the way to a page of the host's panel: a button, and then another
        pages.append(_("Glasses, **Details**"))
    answers = await ctx.db.read(games.answers_seen_by, ctx.member, flight_id)
    if any(answer is not None for by_glass in answers.values() for answer in by_glass.values()):
        pages.append(_("Options, **Answers**"))
    if await ctx.db.read(entrants.any_entered, ctx.member, flight_id):
        pages.append(_("People, **Entrants**"))
    if not pages:
        return None
    return "-# " + _("The rest stays with its glass: check {pages} too.", pages=and_list(pages))


def _read_back(contents: Columns, keys: list[Field], voided: list[int], ties: Ties | None) -> str:
    """What is stored now, since a value on the wrong glass would otherwise show only at the reveal."""
    rows: dict[str, list[Value]] = {}
    mark = pgettext("a glass", "voided")
    for glass in contents["name"]:
        values = [contents[key][glass] for key in keys]
        if Hidden() in values:
            values = [*(value for value in values if value != Hidden()), Hidden()]
        if ties and glass in ties.bringers:
            values.append(_("from {names}", names=", ".join(ties.bringers[glass])))
        rows[f"`#{glass}`" + (f" ({mark})" if glass in voided else "")] = values
    return read_back(rows, empty=_("no name") if "name" in keys else _("no details"))
