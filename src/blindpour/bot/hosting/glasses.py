"""The panel's page for putting glasses right."""

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, show_page
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Part, button, choice, menus
from blindpour.bot.ui.text import lines
from blindpour.languages import _, ngettext
from blindpour.languages.formats import spans
from blindpour.storage import limits
from blindpour.storage.hosting import bringing, naming, repairs, tables
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.tasting import finalists, flights, samples
from blindpour.storage.tasting.options import Option


def _page(view: HostView) -> list[Part]:
    table, flight = view.table, view.table.flight
    new_glass = view.next_glass
    has_room = len(table.glasses) + len(table.voided) < limits.GLASSES and new_glass <= limits.ALL_GLASSES
    is_open = flight.state in ("planned", "open")
    could_be_calendar = flight.allows(Option.CALENDAR) and not (flight.is_calendar or view.any_scored)
    add = choice(
        _("One more to taste, as glass {glass}.", glass=new_glass),
        button(_("Add a glass"), routes.ADD_GLASS(flight.id, new_glass)),
    )
    swap = choice(
        _("Two poured the wrong way round?"), button(_("Swap names"), routes.ASK_SWAP_NAMES(flight.id))
    )
    pourers = choice(
        _("Hand the pouring list to someone else."), button(_("Who pours"), routes.ASK_POURERS(flight.id))
    )
    split = choice(
        _("Several rounds, each with its reveal?"), button(_("Split them"), routes.ASK_FLIGHTS(flight.id))
    )
    calendar = choice(
        _("A glass a day, as in an advent calendar?"), button(_("Calendar"), routes.ASK_CALENDAR(flight.id))
    )
    final = choice(
        _("Pour the leaders again, to decide."), button(_("A final"), routes.FINAL_PAGE(flight.id))
    )
    details = choice(
        _("Style, origin and price, all optional."), button(_("Details"), routes.ASK_DETAILS(flight.id))
    )
    photos = choice(
        _("A picture of each bottle, for the reveal."), button(_("Photos"), routes.PHOTOS(flight.id))
    )
    gathering = choice(
        _(
            "Bottles are gathering. If you pour them yourselves, stop: a late one then becomes the "
            "next glass."
        ),
        button(_("Stop gathering"), routes.GATHER(flight.id, False)),
    )
    if not flight.is_gathering:
        text = _("Bottles have stopped gathering, so a late one becomes the next glass.")
        gathering = choice(text, button(_("Gather again"), routes.GATHER(flight.id, True)))
    corked, label = _("Corked? Its scores are set aside."), _("Void a glass")
    if voided := table.voided:
        corked += " " + ngettext(
            "Voided now: glass {glasses}.",
            "Voided now: glasses {glasses}.",
            len(voided),
            glasses=spans(voided),
        )
        label = _("Void or restore")
    void = choice(corked, button(label, routes.ASK_VOID(flight.id)))
    return [
        "### " + _("Glasses"),
        details,
        photos if len(table.unnamed) < len(table.glasses) else None,
        add if is_open and has_room and flight.allows(Option.ADDING) else None,
        void if flight.allows(Option.VOIDING) else None,
        swap if flight.name or len(table.unnamed) < len(table.glasses) > 1 else None,
        gathering if is_open and table.bringers and view.can_gather else None,
        pourers if is_open and table.pourer else None,
        split if is_open and flight.allows(Option.FLIGHTS) and not (flight.name or flight.revision) else None,
        calendar if is_open and could_be_calendar else None,
        final if view.can_have_final and not is_open else None,
        back_to(routes.PANEL(flight.id)),
    ]


@routes.GLASSES_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    await show_page(ctx, flight_id, _page)


@routes.ADD_GLASS.handler
async def _add(ctx: Context, flight_id: int, glass: int) -> None:
    await ctx.db.write(samples.add, ctx.member, flight_id, glass)
    is_shared_out = (await ctx.db.read(flights.get, ctx.server_id, flight_id)).plan in ("shares", "flights")
    notice = _("Glass {glass} is on everyone's pad. Void it to take it back.", glass=glass)
    if is_shared_out:
        notice = _("Glass {glass} is in the plan. Void it to take it back.", glass=glass)
    await confirm(ctx, flight_id, notice, _page)


@routes.GATHER.handler
async def _gather(ctx: Context, flight_id: int, is_on: bool) -> None:
    await ctx.db.write(bringing.set_gathering, ctx.member, flight_id, is_on)
    notice = _("Say which bottle is in each glass under **Name the samples**, best once scoring is closed.")
    await confirm(ctx, flight_id, _("Bottles are gathering again.") if is_on else notice, _page)


@routes.ASK_VOID.handler
async def _ask_void(ctx: Context, flight_id: int) -> None:
    def page(view: HostView) -> list[Part]:
        options = [(-glass, _("Restore glass {glass}", glass=glass)) for glass in view.table.voided]
        options += [(glass, _("Void glass {glass}", glass=glass)) for glass in view.table.glasses]
        text = lines(
            "### " + _("Void a glass"), _("It leaves the pads and the ranking, until you restore it.")
        )
        return [
            text,
            menus(routes.VOID(flight_id), _("Which glass?"), options),
            back_to(routes.GLASSES_PAGE(flight_id)),
        ]

    await show_page(ctx, flight_id, page)


@routes.VOID.handler
async def _void(ctx: Context, flight_id: int) -> None:
    glass: int = parse(ctx.choice)
    await ctx.db.write(repairs.void, ctx.member, flight_id, abs(glass), voided=glass > 0)
    notice = (
        _("Glass {glass} is voided.", glass=glass) if glass > 0 else _("Glass {glass} is back.", glass=-glass)
    )
    table = await ctx.db.read(tables.load, ctx.server_id, flight_id)
    # This is said of every glass, or it would tell the host which ones are finalists.
    if (final := finalists.final_among(table.flights)) and final.id != flight_id:
        notice += " " + _("If it is a finalist, the same goes for the final.")
    await confirm(ctx, flight_id, notice, _page)


@routes.ASK_SWAP_NAMES.handler
async def _ask_swap(ctx: Context, flight_id: int) -> None:
    """Ask for one glass to swap and, once that is chosen, for the other."""
    first: int | None = parse(ctx.choice) if ctx.chosen else None

    def page(view: HostView) -> list[Part]:
        options = [(glass, _("Glass {glass}", glass=glass)) for glass in view.all_glasses if glass != first]
        if first:
            swap = routes.SWAP_NAMES(flight_id, first, ctx.interaction.id)
            menu = menus(swap, _("Swap glass {glass} with…", glass=first), options)
        else:
            menu = menus(routes.ASK_SWAP_NAMES(flight_id), _("First glass"), options)
        text = lines(
            "### " + _("Swap names"),
            _("The bottles change places, with their details and entrants. The scores stay."),
        )
        return [text, menu, back_to(routes.GLASSES_PAGE(flight_id))]

    await show_page(ctx, flight_id, page)


@routes.SWAP_NAMES.handler
async def _swap(ctx: Context, flight_id: int, glass: int, request: int) -> None:
    other: int = parse(ctx.choice)
    await ctx.db.write(naming.swap, ctx.member, flight_id, glass, other, request)
    await confirm(
        ctx, flight_id, _("Glasses {glass} and {other} have swapped names.", glass=glass, other=other), _page
    )
