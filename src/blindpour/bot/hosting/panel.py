"""The host's private panel. Its first page holds the simple evening, and shows only what applies now."""

from collections.abc import Callable, Sequence

from discord import ui

from blindpour.bot import routes
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Button, Part, Row, Screen, button, choice, danger, menus, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import N_, _, ngettext, pgettext
from blindpour.languages.formats import spans
from blindpour.storage import limits
from blindpour.storage.hosting import tables
from blindpour.storage.hosting.tables import HostView, Table
from blindpour.storage.tasting import tastings
from blindpour.storage.tasting.flights import UNFINISHED, Flight
from blindpour.storage.tasting.options import Option

Page = Callable[[HostView], list[Part]] | list[Part]

_STATES = {
    # TRANSLATORS: these six are said of a tasting, a flight and a day alike
    "planned": N_("Not open yet"),
    "open": N_("Open for scores"),
    "closed": N_("Scoring is closed"),
    "showing": N_("Being revealed"),
    "revealed": N_("Revealed"),
    "cancelled": N_("Cancelled"),
}


def rule_saved() -> str:
    return _("Saved. This is fixed once the first score is in.")


def with_revision(receipt: str, is_revised: bool) -> str:
    revised = _("That changes the result, so a marked revision replaces it.")
    return f"{receipt} {revised}" if is_revised else receipt


def back_to(custom_id: str) -> list[Row]:
    return rows(button(_("Back"), custom_id))


def main_page(view: HostView) -> list[Part]:
    table, flight = view.table, view.table.flight
    state = _(_STATES[flight.state])
    if flight.category:
        # TRANSLATORS: a label, as in "Open for scores · filed under beer"
        state += " · " + _("filed under {category}", category=plain(flight.category))
    heading = lines(f"### {plain(flight.full_title)}", f"-# {state}", _summary(table))
    may_take_over = view.is_manager and not view.is_host
    take_over = button(_("Take over as host"), routes.TAKE_OVER(flight.id)) if may_take_over else None
    buttons = [rows(*row) for row in _buttons(view)]
    return [heading, *buttons, offer_final(view), *_other_flights(table), rows(take_over), _way_back(view)]


def offer_final(view: HostView) -> Part:
    """Offer a final where the result is too close, or a plan has spread the pours thin."""
    flight = view.table.flight
    pour = routes.FINAL_PAGE(flight.id)
    if view.too_close:
        return choice(_("Too close to call? Pour the leaders again."), primary(_("A final"), pour))
    if flight.plan and view.can_have_final and view.any_scored:
        text = _("Pour the leaders again, to decide.")
        if flight.state == "open":
            text = _("When all have finished, pour the leaders again.")
        return choice(text, button(_("A final"), pour))
    return None


def _open_label(flight: Flight) -> str:
    # TRANSLATORS: a button that opens a flight for scores, as in "Open Reds"
    return _("Open {flight}", flight=cut(flight.name, 20)) if flight.name else _("Open it now")


def open_next(table: Table) -> Button | None:
    """The button for the first of the other flights that has yet to open. A calendar opens its own."""
    if table.flight.is_calendar or table.flight.is_upcoming:
        return None
    for other in table.flights:
        if other.state == "planned" and other.id != table.flight.id:
            style = primary if table.flight.state in ("showing", "revealed") else button
            return style(_open_label(other), routes.OPEN_FLIGHT(other.id))
    return None


def _other_flights(table: Table) -> list[Part]:
    flight = table.flight
    if not flight.name:
        return []
    planned = sum(other.state == "planned" for other in table.flights)
    options = [
        (other.id, " · ".join([other.name or "", _(_STATES[other.state])]))
        for other in table.flights
        if other.id != flight.id
    ]
    if flight.is_calendar:
        is_running = any(day.opens_at and day.state in UNFINISHED for day in table.flights)
        dates = button(_("Calendar"), routes.ASK_CALENDAR(flight.id)) if is_running else None
        return [
            ui.Separator(),
            rows(dates),
            menus(routes.GO_TO_FLIGHT(flight.id), _("Go to another day"), options),
        ]
    return [
        ui.Separator(),
        rows(
            None if flight.state == "planned" else open_next(table),
            button(_("Open all"), routes.OPEN_ALL(flight.id))
            if planned > 1 and not flight.is_upcoming
            else None,
            button(_("Flights"), routes.ASK_FLIGHTS(flight.id)) if flight.channel_id else None,
        ),
        menus(routes.GO_TO_FLIGHT(flight.id), _("Go to another flight"), options),
    ]


def _way_back(view: HostView) -> Part:
    if not (earlier := view.cancelled_before):
        return None
    text = _("**{title}** was cancelled before this one. Its scores are kept.", title=plain(earlier.title))
    return choice(text, button(_("Bring it back"), routes.REOPEN(earlier.id)))


def _summary(table: Table) -> str | None:
    if table.flight.state == "cancelled" and table.flight.is_upcoming:
        return _("Its date and its bottles are kept, in case you plan it again.")
    if table.flight.state == "cancelled":
        return _(
            "Its scores are kept, and stay secret. Reopening undoes this, even after another has started."
        )
    names = no_name_yet(table.unnamed) if table.unnamed else _("Every glass has a name.")
    if table.flight.hides_its_drinks:
        names = _("Its glasses take their names from the earlier ones, at the reveal.")
    waiting = table.waiting_bottles
    if waiting and not table.unnamed:
        names = lines(names, in_no_glass(waiting))
    gathering = _("Bottles are gathering: {number} so far.", number=waiting)
    if table.flight.is_upcoming:
        return lines(f"📅 <t:{table.flight.held_at}:F>", gathering if waiting else names)
    if table.flight.state not in ("open", "closed"):
        return names
    if waiting and table.flight.is_gathering and table.flight.state == "open":
        if not table.any_scored:
            return gathering + " " + _("When all are in, choose who pours.")
        names = lines(gathering, names)
    if not table.tasters:
        return lines(_("No scores yet."), names)
    progress = ngettext(
        "{finished} of {count} taster finished.",
        "{finished} of {count} tasters finished.",
        len(table.tasters),
        finished=len(table.tasters) - len(table.unfinished),
    )
    return lines(progress, names)


def no_name_yet(glasses: Sequence[int]) -> str:
    return ngettext(
        "No name yet for glass {glasses}.",
        "No name yet for glasses {glasses}.",
        len(glasses),
        glasses=spans(glasses),
    )


def in_no_glass(bottles: int) -> str:
    return ngettext(
        "In no glass yet: {count} brought bottle.", "In no glass yet: {count} brought bottles.", bottles
    )


def _buttons(view: HostView) -> list[list[Button | None]]:
    table, flight = view.table, view.table.flight
    may_deal = table.waiting_bottles and flight.is_gathering and flight.state in ("planned", "open")
    names_style = primary if table.unnamed and not may_deal else button
    names = names_style(_("Name the samples"), routes.ASK_NAMES(flight.id))
    # A cancelled tasting that has to wait for another says so when it is tapped.
    may_reopen = view.can_reopen or flight.state == "cancelled"
    reopen = button(_("Reopen scoring"), routes.REOPEN(flight.id)) if may_reopen else None
    pages: list[Button | None] = [
        button(_("Glasses"), routes.GLASSES_PAGE(flight.id)),
        button(_("People"), routes.PEOPLE_PAGE(flight.id)),
        button(_("Options"), routes.OPTIONS_PAGE(flight.id)),
    ]
    if flight.plan and flight.state in ("planned", "open"):
        pages.append(button(_("Who tastes what"), routes.PLAN_PAGE(flight.id)))
    cancel = danger(_("Cancel tasting"), routes.CANCEL(flight.id)) if view.can_cancel else None
    if cancel and flight.name:
        cancel = danger(_("Cancel…"), routes.ASK_CANCEL(flight.id))
    pour_style = button if flight.is_upcoming else primary  # dealing ends the gathering
    pour = pour_style(_("Choose who pours"), routes.ASK_POURERS(flight.id)) if may_deal else None
    if flight.is_final and view.pours:
        pour = (button if table.any_scored else primary)(_("Pouring list"), routes.POURING_LIST(flight.id))
    match flight.state:
        case "planned":
            begin = primary(_open_label(flight), routes.OPEN_FLIGHT(flight.id))
            if flight.is_upcoming:
                date = button(_("Move the date"), routes.ASK_DATE(flight.id))
                return [
                    [date, button(_("Open it now"), routes.OPEN_NOW(flight.id))],
                    [pour, names],
                    pages,
                    [cancel],
                ]
            if flight.opens_at:
                begin = button(_("Open it early"), routes.OPEN_FLIGHT(flight.id))
            elif flight.is_calendar:
                begin = primary(_("Set the dates"), routes.ASK_CALENDAR(flight.id))
            return [[begin], [pour, names], pages, [cancel]]
        case "cancelled":
            return [[button(_("Plan it again"), routes.REOPEN(flight.id)) if flight.is_upcoming else reopen]]
        case "showing":
            # TRANSLATORS: shows the next place of the ranking, in a reveal from last to first
            carry_on = primary(_("Next place"), routes.NEXT_PLACE(flight.id, flight.shown + 1))
            rest = button(_("Show the rest"), routes.NEXT_PLACE(flight.id, limits.GLASSES + 1) + "#rest")
            return [
                [carry_on, rest] if flight.shown else [],
                [names, button(_("Post again"), routes.POST_AGAIN(flight.id))],
                [reopen],
            ]
        case "revealed":
            retry = (
                primary(_("Try the model again"), routes.RETRY_MODEL(flight.id)) if view.fell_back else None
            )
            repost = button(_("Post again"), routes.POST_AGAIN(flight.id)) if flight.channel_id else None
            return [[retry], [names], pages, [repost, reopen]]
    end = button(_("Close scoring"), routes.CLOSE(flight.id)) if flight.state == "open" else reopen
    return [*_towards_the_reveal(table, names, pour), pages, [end, cancel]]


def _towards_the_reveal(table: Table, names: Button, pour: Button | None) -> list[list[Button | None]]:
    """The first two rows of buttons for a flight that is open or closed."""
    flight = table.flight
    is_open = flight.state == "open"
    entrants = button(_("Entrants"), routes.ENTRANTS_PAGE(flight.id)) if flight.own_scores_out else None
    reveal_style = primary if table.tasters and not table.unnamed and not flight.opens_at else button
    reveal = reveal_style(pgettext("verb", "Reveal"), routes.CHECK_REVEAL(flight.id, False))
    show: Button | None = button(_("Reveal one by one"), routes.CHECK_REVEAL(flight.id, True))
    if flight.scoresheet.deals_cups:
        pour = button(_("Pouring list"), routes.ASK_CUPS(flight.id))
    if not flight.allows(Option.ONE_BY_ONE) or len(table.glasses) == 1:
        show = None
    return [[pour if is_open else None, names, entrants], [reveal, show]]


async def show_page(ctx: Context, flight_id: int, page: Page, notice: str | None = None) -> HostView:
    view = await ctx.db.read(tables.load_for_host, ctx.member, flight_id)
    parts = page(view) if callable(page) else list(page)
    # A phone shows the end of a message. Only the first page is short enough to have its receipt on top.
    parts.insert(0 if page is main_page else -1, notice and f"✅ {notice}")
    await ctx.show(Screen(*parts))
    return view


async def confirm(ctx: Context, flight_id: int, notice: str | None, page: Page = main_page) -> None:
    """Show a page. With the notice of a change, the board and any posted result then catch up."""
    if notice:
        ctx.service(Boards).refresh(ctx.server_id, flight_id)
    view = await show_page(ctx, flight_id, page, notice)
    if notice and any(flight.unposted for flight in view.table.flights):
        await ctx.service(Publisher).publish(ctx.server_id, flight_id)


@routes.PANEL.handler
async def open_panel(ctx: Context, flight_id: int) -> None:
    view = await show_page(ctx, flight_id, main_page)
    ctx.service(Boards).warm_worker(view.table)


@routes.TAKE_OVER.handler
async def _take_over(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(tastings.take_over, ctx.member, flight_id)
    await confirm(ctx, flight_id, _("You are the host now. The former host stays on as a co-host."))
