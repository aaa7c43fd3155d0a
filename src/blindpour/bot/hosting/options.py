"""The panel's page for house rules."""

from functools import partial

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.panel import RULE_SAVED, back_to, confirm, show_page
from blindpour.bot.hosting.scoresheet import scoresheet_choice
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.guesses import point_rules, question_names
from blindpour.bot.ui.screen import Part, button, choice, field, form, menus
from blindpour.bot.ui.text import lines, plain
from blindpour.storage import limits, questions
from blindpour.storage.hosting import repairs, rules
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.questions import BOTTLE, PRICE, READY_SETS, Question
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option


def options_page(view: HostView) -> list[Part]:
    flight = view.table.flight
    category = "No category yet, such as beer or wine."
    if flight.category:
        category = f"Category: {plain(flight.category)}"
    parts: list[Part] = [
        "### Options",
        choice(category, button("Title, category", routes.ASK_TITLE(flight.id))),
    ]
    if flight.state == "open" and not flight.opens_at:
        closing = "For a remote tasting, with one reminder."
        if flight.closes_at:
            closing = f"Closes <t:{flight.closes_at}:f>."
        parts.append(choice(closing, button("Closing time", routes.ASK_DEADLINE(flight.id))))
    if flight.state in ("planned", "open") and not view.any_scored:
        parts += _before_the_first_score(flight)
    if flight.game or flight.allows(Option.GUESSING):
        parts += _game(flight)
    return [*parts, back_to(routes.PANEL(flight.id))]


def game_offers() -> dict[str, tuple[str, tuple[Question, ...]]]:
    """Each game's label and questions, by its value in the menu."""
    offers: dict[str, tuple[str, tuple[Question, ...]]] = {
        "none": ("No guessing", ()),
        "lineup": ("Guess the glasses", (BOTTLE,)),
        "price": ("Guess the prices", (PRICE,)),
    }
    for drink, text in READY_SETS.items():
        asked = questions.parse(text)
        offers[drink] = f"{drink}: {', '.join(question.name.lower() for question in asked)}", asked
    return offers


def _game(flight: Flight) -> list[Part]:
    """The options page's section on guessing."""
    text = "A guessing game? Guessing glasses publishes the line-up."
    if flight.game:
        text = lines(f"🔮 Tasters guess: {question_names(flight.game)}.", point_rules(flight.game))
    can_change = flight.state in ("planned", "open") and not flight.revision
    parts: list[Part] = [ui.Separator(), text] if flight.game or can_change else []
    if any(question.is_typed for question in flight.game) and flight.state != "cancelled":
        parts = [choice(text, button("Answers", routes.ASK_ANSWERS(flight.id)))]
    if can_change:
        options = [(value, label) for value, (label, asked) in game_offers().items() if asked != flight.game]
        options.append(("own", "Edit the questions" if flight.game else "Write your own questions"))
        parts.append(
            menus(routes.GUESSING(flight.id), "Change the game" if flight.game else "No guessing", options)
        )
    return parts


def _before_the_first_score(flight: Flight) -> list[Part]:
    rank_by_mean, anonymous = partial(routes.RANK_BY_MEAN, flight.id), partial(routes.ANONYMOUS, flight.id)
    if flight.basis == "mean":
        basis = choice("Ranked by the plain mean.", button("Use the model", rank_by_mean(False)))
    else:
        basis = choice("A prize at stake? Rank by the plain mean.", button("Plain mean", rank_by_mean(True)))
    if flight.anonymous:
        naming = choice("Tasters get pseudonyms.", button("Show names", anonymous(False)))
    else:
        naming = choice("Hide who gave which score.", button("Anonymous", anonymous(True)))
    return [
        scoresheet_choice(flight),
        basis if flight.allows(Option.PLAIN_MEAN) else None,
        naming if flight.anonymous or flight.allows(Option.ANONYMOUS) else None,
        _reveal_to_me_choice(flight) if flight.allows(Option.REVEAL_TO_ME) else None,
    ]


def _reveal_to_me_choice(flight: Flight) -> Part:
    switch = routes.REVEAL_TO_ME(flight.id, not flight.reveal_to_me)
    if flight.reveal_to_me:
        return choice("Who locks a score sees that glass at once.", button("Everyone waits", switch))
    return choice("Tasting apart? Who locks a score sees that glass.", button("Reveal to me", switch))


@routes.OPTIONS_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    await show_page(ctx, flight_id, options_page)


@routes.RANK_BY_MEAN.handler
async def _rank_by_mean(ctx: Context, flight_id: int, by_mean: bool) -> None:
    await ctx.db.write(rules.set_basis, ctx.member, flight_id, "mean" if by_mean else "adjusted")
    await confirm(ctx, flight_id, RULE_SAVED, options_page)


@routes.ANONYMOUS.handler
async def _anonymous(ctx: Context, flight_id: int, anonymous: bool) -> None:
    await ctx.db.write(rules.set_anonymous, ctx.member, flight_id, anonymous)
    final = " Once revealed, an anonymous tasting cannot be reopened." if anonymous else ""
    await confirm(ctx, flight_id, RULE_SAVED + final, options_page)


@routes.REVEAL_TO_ME.handler
async def _reveal_to_me(ctx: Context, flight_id: int, is_on: bool) -> None:
    await ctx.db.write(rules.set_reveal_to_me, ctx.member, flight_id, is_on)
    await confirm(ctx, flight_id, RULE_SAVED, options_page)


@routes.ASK_TITLE.handler
async def _ask_title(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    hint = "Such as beer, wine or coffee. Each has its own all-time ranking."
    title = field("title", "Title", flight.title, limit=limits.TITLE, required=True)
    category = field("category", "Category", flight.category, limit=limits.DETAIL, hint=hint)
    shown = prefilled.remember(flight.title, flight.category)
    await ctx.ask(form(routes.RETITLE(flight_id, shown), "Title and category", title, category))


@routes.RETITLE.handler
async def _retitle(ctx: Context, flight_id: int, shown: str) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    if edited := prefilled.edited(ctx, shown):
        title, category = edited.get("title", flight.title), edited.get("category", flight.category or "")
        await ctx.db.write(repairs.retitle, ctx.member, flight_id, title, category)
    await confirm(ctx, flight_id, "Saved." if edited else "Nothing was changed.", options_page)
