"""Choosing or writing the questions of a guessing game."""

from blindpour.bot import routes
from blindpour.bot.hosting.options import game_offers, game_page, options_page
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.guesses import question_names
from blindpour.bot.ui.screen import TEXT_LIMIT, field, form
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _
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
    text = questions.typed(flight.game)
    label = _("Up to {number} questions, one a line", number=limits.QUESTIONS)
    hint = _("Such as “Bottle”, “Price”, “Age within 10” (0 points at 10 off) or “Cask: Bourbon, Sherry”.")
    box = field("questions", label, text, limit=TEXT_LIMIT, hint=hint)
    save = routes.QUESTIONS(flight_id, prefilled.remember(questions.write(flight.game)))
    await ctx.ask(form(save, _("What to guess"), box))


@routes.QUESTIONS.handler
async def _type_questions(ctx: Context, flight_id: int, shown: str) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    prefilled.require_current(shown, questions.write(flight.game))
    await _ask(ctx, flight_id, questions.read(ctx.typed("questions"), flight.game))


async def _ask(ctx: Context, flight_id: int, asked: tuple[Question, ...]) -> None:
    flight = await ctx.db.read(flights.hosted, ctx.member, flight_id)
    left = await ctx.db.write(games.ask, ctx.member, flight_id, asked)
    kept = {question.id for question in (await ctx.db.read(flights.hosted, ctx.member, flight_id)).game}
    dropped = question_names(question for question in flight.game if question.id not in kept)
    without = listed([plain(other.name or "", 40) for other in left])
    notice = [_("Guessing is on.") if asked else _("Guessing is off.")]
    if any(one.kind == "price" for one in asked):
        notice.append(_("Enter the real prices under Glasses, Details."))
    if set(asked) - {BOTTLE}:
        # A day that is closed by hand is no longer revealed by itself.
        notice.append(
            _("Enter the answers at any time. If you guess too, wait until after each day's reveal.")
            if flight.is_calendar
            else _("Enter the answers at any time. If you guess too, wait until after **Close scoring**.")
        )
    if without:
        notice.append(
            _(
                "No line-up in {flights}: it needs every glass named, and two different drinks.",
                flights=without,
            )
        )
    if dropped:
        notice.append(
            _("Any guesses at {questions} are set aside, until you ask that again.", questions=dropped)
        )
    await confirm(ctx, flight_id, lines(*notice), game_page if asked else options_page)
