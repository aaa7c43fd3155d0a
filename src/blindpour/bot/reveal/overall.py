"""The overall ranking of a tasting's flights: working it out, and its screens."""

from collections.abc import Callable
from functools import partial

from discord import ui

from blindpour.bot import routes, sentences
from blindpour.bot.reveal import podiums
from blindpour.bot.reveal.feedback import OWN
from blindpour.bot.reveal.kinds.scores import ScoreFigures
from blindpour.bot.ui.charts import attach, try_draw
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import glass_and_name
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.screen import Attachment, Button, Screen, button, primary, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.fairness import FairQueue
from blindpour.inference.jobs import Draw, Fit, Labels
from blindpour.inference.result import ItemResult, Result
from blindpour.languages import _, ngettext, pgettext
from blindpour.languages.formats import listed
from blindpour.refusal import Refusal
from blindpour.storage.reveal import overall
from blindpour.storage.reveal.overall import Obstacle, Overall
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight

PAGE = 12  # places
_ROOM = 3800  # of Discord's 4,000 characters: a calendar's spoiler adds a heading


class FirstOpenings(FairQueue):
    """Imported tastings wait here before their scores are read for a first fit, which bounds the memory."""


async def compute(client: Client, flight: Flight, retry: bool = False) -> bool:
    """Give a finished tasting a new overall ranking if one is due, and return whether one was."""
    if not (wanted := await client.db.read(overall.due, flight.tasting_id, retry)):
        return False
    sources, scores = wanted
    outcome: Result | Obstacle
    if isinstance(scores, Obstacle):
        outcome = scores
    else:
        job = Fit(scores, client.model, flight.basis)
        outcome = await client.worker.fit_or_fall_back(job, flight.tasting_id)
    await client.db.write(overall.store, flight.tasting_id, sources, outcome)
    return True


async def fit_overall(ctx: Context, flight_id: int) -> None:
    """Give an imported tasting its overall ranking, unless it has one."""
    async with ctx.service(FirstOpenings).turn():
        await compute(ctx.client, await ctx.db.read(flights.get, ctx.server_id, flight_id))


def overall_title(title: str) -> str:
    # TRANSLATORS: heads the ranking over all of a tasting's flights
    return _("{title} · overall", title=title)


def labels(whole: Overall) -> Labels:
    return Labels(whole.first.title, {item: whole.name(item) for item in whole.stored.sources.pours}, {})


async def draw(client: Client, whole: Overall) -> Attachment | None:
    if not whole.stored.result:
        return None
    png = await try_draw(client.worker, Draw("ranking", whole.stored.result, labels(whole), leading=PAGE))
    return attach("ranking", png) if png else None


def _flight_names(whole: Overall, flight_ids: list[int], most: int = 5) -> str:
    return listed([plain(whole.flights[flight_id].name or "", 30) for flight_id in flight_ids], most)


def _revised(whole: Overall) -> str | None:
    """Say why this overall ranking replaces an earlier one, if it does."""
    if not whole.former:
        return None
    before, now = whole.former.sources.revisions, whole.stored.sources.revisions
    why = _("The names changed which glasses are the same drink.")
    if whole.former.sources == whole.stored.sources:
        why = _("The model ran this time.")
    elif changed := [flight_id for flight_id in now if now[flight_id] != before.get(flight_id)]:
        why = _("There is a new result for {flights}.", flights=_flight_names(whole, changed))
    return "🔁 " + _("**Revised:** {why} This replaces the earlier overall ranking.", why=why)


def _place(whole: Overall, result: Result, item: ItemResult) -> str:
    glasses = whole.stored.sources.pours[item.id]
    return ScoreFigures(result).place(item, glass_and_name(glasses, whole.samples[glasses[0]].name, 70))


def bringers(whole: Overall, glasses: list[int]) -> list[str]:
    people: dict[int, str] = {}
    for glass in glasses:
        people |= whole.brought.get(glass, {})
    return list(people.values())


def winning_bringers(whole: Overall, result: Result) -> list[str]:
    """Whoever brought what came first in the overall ranking, or in a final."""
    pours = whole.stored.sources.pours
    winners = [item.id for item in result.items if item.rank == 1]
    return bringers(whole, [glass for item in winners for glass in pours.get(item, [item])])


def _brought_the_winner(whole: Overall, result: Result) -> str | None:
    people = [plain(name, 40) for name in winning_bringers(whole, result)]
    return "🍾 " + _("Brought the winner: {names}", names=listed(people)) if people else None


def why_no_ranking(whole: Overall) -> str:
    obstacle = whole.stored.obstacle
    assert obstacle
    apart, names = len(obstacle.flights), _flight_names(whole, obstacle.flights)
    match obstacle.kind:
        case "places":
            why = ngettext(
                "{flights} had no scores, and a place or a pick says nothing about another flight's glasses.",
                "{flights} had no scores, and a place or a pick says nothing about another flight's glasses.",
                apart,
                flights=names,
            )
        case "scoresheets":
            why = ngettext(
                "{flights} used another scoresheet than the rest.",
                "{flights} used another scoresheet than the rest.",
                apart,
                flights=names,
            )
        case "pseudonyms":
            why = _("It was imported with pseudonyms, which do not say who is who in another flight.")
        case "tasters":
            why = _(
                "Nobody scored both {flights} and the rest, so better drinks cannot be told from kinder "
                "tasters.",
                flights=names,
            )
        case _:
            why = _("None of them has a score that counts.")
    return _("The flights cannot be compared. {why} Each flight's result stands.", why=why)


def overall_screen(whole: Overall, chart: Attachment | None, start: int | None = None) -> Screen:
    """The channel's message, or with `start` a private page of it."""
    if whole.final:
        return _closing_screen(whole, whole.final)
    result = whole.stored.result
    heading = lines(f"## 🏆 {overall_title(plain(whole.first.title, 150))}", _revised(whole))
    if not result:
        return Screen(heading, podiums.of_flights(whole, 2400), why_no_ranking(whole), rows(_feedback(whole)))
    return _ranking_screen(whole, result, heading, chart, start)


def _feedback(whole: Overall, style: Callable[[str, str], Button] = button) -> Button | None:
    return style(_("My feedback"), routes.FEEDBACK(whole.first.id, OWN, 0)) if whole.has_entrants else None


def _closing_screen(whole: Overall, final: Flight) -> Screen:
    """The end of a tasting that a final has decided."""
    return Screen(
        lines(
            f"-# {overall_title(plain(whole.first.title, 150))}",
            podiums.best_of_show(whole, final),
            _brought_the_winner(whole, whole.podiums[final.id]),
            _revised(whole),
        ),
        podiums.of_final(whole, final),
        lines(podiums.lot(whole), podiums.voided_in_heats(whole)),
        rows(_feedback(whole, primary), button(pgettext("verb", "Share"), routes.SHARE(final.id))),
    )


def _legend(whole: Overall, result: Result) -> str:
    if whole.first.is_calendar:
        covered = _("All {number} days together.", number=len(whole.flights))
    else:
        covered = _("All {number} flights together.", number=len(whole.flights))
    legend = f"-# {covered} {ScoreFigures(result).ranked_by()}"
    if result.basis == "adjusted":
        legend += " " + _("Scores can differ a little from the separate results.")
    return legend


def _ranking_screen(
    whole: Overall, result: Result, heading: str, chart: Attachment | None, start: int | None
) -> Screen:
    first = whole.first
    page, total = partial(routes.OVERALL, first.id), len(result.items)
    if start is None:
        start, buttons = 0, [button(_("Lower places"), page(PAGE)) if total > PAGE else None]
    else:
        start = clamp(start, PAGE, total)
        buttons = page_buttons(page, start, PAGE, total, (_("Higher"), _("Lower")))
    places = [_place(whole, result, item) for item in result.items[start : start + PAGE]]
    caveats = [f"ℹ️ {note}" for note in sentences.notes(result, lambda item: plain(whole.name(item), 40))]
    top = podiums.of_flights(whole, 1300) if not start else ""
    heading = lines(heading, sentences.headline(result, lambda item: f"**{plain(whole.name(item), 70)}**"))
    legend, closing = _legend(whole, result), lines(_brought_the_winner(whole, result), within(caveats, 400))
    return Screen(
        top,
        heading,
        chart,
        lines(within(places, _ROOM - len(lines(top, heading, legend, closing))), legend),
        closing,
        rows(
            *buttons,
            button(_("Figures"), routes.OVERALL_FIGURES(first.id, start)),
            None if first.is_calendar else _feedback(whole),
            button(_("Catch up"), routes.DAYS(first.id)) if first.is_calendar else None,
            button(pgettext("verb", "Share"), routes.SHARE_OVERALL(first.id)),
            button(_("Try the model again"), routes.RETRY_OVERALL(first.id))
            if result.model is None
            else None,
        ),
    )


@routes.OVERALL.handler
async def _open(ctx: Context, flight_id: int, start: int) -> None:
    """Show a page of the overall ranking. An imported tasting gets one when it is first asked for."""
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    await ctx.defer()
    if flight.channel_id is None:
        await fit_overall(ctx, flight_id)
    whole = await ctx.db.read(overall.revealed, flight.tasting_id)
    await ctx.show(overall_screen(whole, None if start else await draw(ctx.client, whole), start))


@routes.OVERALL_FIGURES.handler
async def _show_figures(ctx: Context, flight_id: int, start: int) -> None:
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    whole = await ctx.db.read(overall.revealed, flight.tasting_id)
    if not (result := whole.stored.result):
        raise Refusal(_("This tasting no longer has an overall ranking."))
    total = len(result.items)
    start = clamp(start, PAGE, total)
    places = [
        lines(_place(whole, result, item), ScoreFigures(result).others(item) if item.n else None)
        for item in result.items[start : start + PAGE]
    ]
    turns = page_buttons(
        partial(routes.OVERALL_FIGURES, flight_id), start, PAGE, total, (_("Higher"), _("Lower"))
    )
    back = button(_("The ranking"), routes.OVERALL(flight_id, 0)) if ctx.on_private_screen else None
    heading = f"### {overall_title(plain(whole.first.title, 150))}"
    await ctx.show(
        Screen(
            lines(heading, within(places, 3000)),
            ui.Separator(),
            ScoreFigures(result).glossary(),
            rows(*turns, back),
        )
    )
