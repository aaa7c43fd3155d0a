"""Choosing or writing the questions of a guessing game."""

from blindpour.bot import routes
from blindpour.bot.hosting.options import game_offers, game_page, options_page
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.guesses import question_names
from blindpour.bot.ui.screen import TEXT_LIMIT, field, form
from blindpour.bot.ui.text import lines, plain
from blindpour.languages.formats import listed
from blindpour.storage import limits, questions
from blindpour.storage.hosting import games
from blindpour.storage.questions import BOTTLE, Question
from blindpour.storage.tasting import flights


@routes.GUESSING.handler
async def _pick(ctx: Context, flight_id: int) -> None:
    if offer := game_offers().get(ctx.choice):
        return await _ask(ctx, flight_id, offer[1])
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id, "planned", "open")
    text, label = questions.write(flight.game), f"Up to {limits.QUESTIONS} questions, one a line"
    hint = "Such as “Bottle”, “Price”, “Age within 10” (0 points at 10 off) or “Cask: Bourbon, Sherry”."
    box = field("questions", label, text, limit=TEXT_LIMIT, hint=hint)
    await ctx.ask(form(routes.QUESTIONS(flight_id, prefilled.remember(text)), "What to guess", box))


@routes.QUESTIONS.handler
async def _type_questions(ctx: Context, flight_id: int, shown: str) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    prefilled.require_current(shown, questions.write(flight.game))
    await _ask(ctx, flight_id, questions.parse(ctx.typed("questions")))


async def _ask(ctx: Context, flight_id: int, asked: tuple[Question, ...]) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    before = flight.game
    # A day that is closed by hand is no longer revealed by itself.
    too_late_to_guess = "each day's reveal" if flight.is_calendar else "**Close scoring**"
    left = await ctx.db.write(games.ask, ctx.member, flight_id, asked)
    kept = {question.id for question in (await ctx.db.read(flights.hosted, ctx.member, flight_id)).game}
    dropped = [question for question in before if question.id not in kept]
    without = listed([plain(flight.name or "", 40) for flight in left])
    notice = [f"Guessing is {'on' if asked else 'off'}."]
    if any(one.kind == "price" for one in asked):
        notice.append("Enter the real prices under Glasses, Details.")
    if set(asked) - {BOTTLE}:
        notice.append(
            f"Enter the answers at any time. If you guess too, wait until after {too_late_to_guess}."
        )
    if without:
        notice.append(f"No line-up in {without}: it needs every glass named, and two different drinks.")
    if dropped:
        notice.append(f"Any guesses at {question_names(dropped)} are set aside, until you ask that again.")
    await confirm(ctx, flight_id, lines(*notice), game_page if asked else options_page)
