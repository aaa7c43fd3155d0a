"""The panel's page for house rules."""

from blindpour.bot import routes
from blindpour.bot.hosting.panel import confirm, rule_saved, show_page
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.guesses import point_rules, question_names
from blindpour.bot.ui.screen import Button, Part, button, field, form, menus, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, formats
from blindpour.storage import limits
from blindpour.storage.hosting import repairs, rules
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.questions import BOTTLE, PRICE, READY_SETS, Question
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option

Offer = tuple[str | None, Button]  # a line that explains the button or says what holds now


def options_page(view: HostView) -> list[Part]:
    """All that there is to read comes first and the buttons share rows, so that it fits one screen."""
    flight = view.table.flight
    category = _("Category: {category}.", category=plain(flight.category)) if flight.category else None
    offers: list[Offer] = [(category, button(_("Title, category"), routes.ASK_TITLE(flight.id)))]
    if flight.state == "open" and not flight.opens_at:
        closing = _("Closes {date}.", date=f"<t:{flight.closes_at}:f>") if flight.closes_at else None
        offers.append((closing, button(_("Closing time"), routes.ASK_DEADLINE(flight.id))))
    if flight.state in ("planned", "open") and not view.any_scored:
        offers += _before_the_first_score(flight)
        if not flight.is_upcoming and flight.allows(Option.LATER_DATE):
            offers.append((None, button(_("A later date"), routes.ASK_DATE(flight.id))))
    return [
        lines("### " + _("Options"), *(text for text, _action in offers)),
        rows(*(action for _text, action in offers), width=2),
        *_game(flight, routes.PANEL(flight.id)),
    ]


def game_page(view: HostView) -> list[Part]:
    """The game that was just chosen, with what its questions earn."""
    flight = view.table.flight
    return [
        lines("### " + _("Guessing"), point_rules(flight.game)),
        *_game(flight, routes.OPTIONS_PAGE(flight.id)),
    ]


def game_offers() -> dict[str, tuple[str, tuple[Question, ...]]]:
    """Each game's label and questions, by its value in the menu."""
    offers: dict[str, tuple[str, tuple[Question, ...]]] = {
        "none": (_("No guessing"), ()),
        "lineup": (_("Guess the glasses"), (BOTTLE,)),
        "price": (_("Guess the prices"), (PRICE,)),
    }
    for drink, asked in READY_SETS.items():
        offers[drink] = formats.labelled(_(drink), ", ".join(question.label for question in asked)), asked
    return offers


def _game(flight: Flight, back: str) -> list[Part]:
    """The end of a page: the game, the ways to change and answer it, and the way back."""
    parts: list[Part] = []
    if flight.game:
        parts.append("🔮 " + _("Tasters guess: {questions}.", questions=question_names(flight.game)))
    is_early = flight.state in ("planned", "open") and not flight.revision
    if is_early and (flight.game or flight.allows(Option.GUESSING)):
        options = [(value, label) for value, (label, asked) in game_offers().items() if asked != flight.game]
        options.append(("own", _("Edit the questions") if flight.game else _("Write your own questions")))
        prompt = _("Change the game") if flight.game else _("Add a guessing game")
        if not flight.game:
            parts.append("-# " + _("To guess the glasses, tasters are shown the line-up."))
        parts.append(menus(routes.GUESSING(flight.id), prompt, options))
    has_answers = any(question.is_typed for question in flight.game) and flight.state != "cancelled"
    answers = button(_("Answers"), routes.ASK_ANSWERS(flight.id)) if has_answers else None
    return [*parts, rows(answers, button(_("Back"), back))]


def _before_the_first_score(flight: Flight) -> list[Offer]:
    scoresheet = f"{plain(flight.scoresheet.describe(), 150)}."
    offers: list[Offer] = [(scoresheet, button(_("Scoresheet"), routes.SCORESHEET_PAGE(flight.id)))]
    if flight.allows(Option.PLAIN_MEAN):
        text, label = "-# " + _("**Plain mean** is for when a prize is at stake."), _("Plain mean")
        if flight.basis == "mean":
            text, label = _("Ranked by the plain mean."), _("Use the model")
        offers.append((text, button(label, routes.RANK_BY_MEAN(flight.id, flight.basis != "mean"))))
    if flight.anonymous or flight.allows(Option.ANONYMOUS):
        text, label = "-# " + _("**Anonymous** hides who gave which score."), _("Anonymous")
        if flight.anonymous:
            text, label = _("Tasters get pseudonyms."), _("Show names")
        offers.append((text, button(label, routes.ANONYMOUS(flight.id, not flight.anonymous))))
    if flight.allows(Option.REVEAL_TO_ME):
        text = "-# " + _("**Reveal to me** shows a glass to whoever locks their score.")
        label = _("Reveal to me")
        if flight.reveal_to_me:
            text, label = _("Who locks a score sees that glass at once."), _("Everyone waits")
        offers.append((text, button(label, routes.REVEAL_TO_ME(flight.id, not flight.reveal_to_me))))
    return offers


@routes.OPTIONS_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    await show_page(ctx, flight_id, options_page)


@routes.RANK_BY_MEAN.handler
async def _rank_by_mean(ctx: Context, flight_id: int, by_mean: bool) -> None:
    await ctx.db.write(rules.set_basis, ctx.member, flight_id, "mean" if by_mean else "adjusted")
    await confirm(ctx, flight_id, rule_saved(), options_page)


@routes.ANONYMOUS.handler
async def _anonymous(ctx: Context, flight_id: int, anonymous: bool) -> None:
    await ctx.db.write(rules.set_anonymous, ctx.member, flight_id, anonymous)
    warning = _("Once revealed, an anonymous tasting cannot be reopened.") if anonymous else None
    await confirm(ctx, flight_id, lines(rule_saved(), warning), options_page)


@routes.REVEAL_TO_ME.handler
async def _reveal_to_me(ctx: Context, flight_id: int, is_on: bool) -> None:
    await ctx.db.write(rules.set_reveal_to_me, ctx.member, flight_id, is_on)
    await confirm(ctx, flight_id, rule_saved(), options_page)


@routes.ASK_TITLE.handler
async def _ask_title(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    hint = _("Such as beer, wine or coffee. Each has its own all-time ranking.")
    title = field("title", _("Title"), flight.title, limit=limits.TITLE, required=True)
    category = field("category", _("Category"), flight.category, limit=limits.DETAIL, hint=hint)
    shown = prefilled.remember(flight.title, flight.category)
    await ctx.ask(form(routes.RETITLE(flight_id, shown), _("Title and category"), title, category))


@routes.RETITLE.handler
async def _retitle(ctx: Context, flight_id: int, shown: str) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    if edited := prefilled.edited(ctx, shown):
        title, category = edited.get("title", flight.title), edited.get("category", flight.category or "")
        await ctx.db.write(repairs.retitle, ctx.member, flight_id, title, category)
    await confirm(ctx, flight_id, _("Saved.") if edited else _("Nothing was changed."), options_page)
