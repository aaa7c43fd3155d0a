"""What a result says of the guesses: in the channel, on a card, and on a screen of their own."""

from sqlite3 import Connection

from msgspec import structs

from blindpour.bot import routes
from blindpour.bot.reveal.figures import back_to_result
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import glass_and_name
from blindpour.bot.ui.guesses import point_rules, points_line, show_answer, show_points
from blindpour.bot.ui.screen import Screen, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.languages import _, ngettext
from blindpour.languages.formats import listed
from blindpour.storage.reveal import reveals
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.scoring import guess_points
from blindpour.storage.scoring.guess_points import Guess, Tally
from blindpour.storage.tasting import flights

_ROOM = 3900  # characters


def _points(reveal: Reveal, tallies: list[Tally], room: int) -> str:
    """List the guessers' points, with their names unless the tasting is anonymous.

    Even pseudonyms would tell: the one left out would be whoever knew the answers.
    """
    if reveal.flight.anonymous:
        return within((show_points(tally.points) for tally in tallies), room, " · ")
    return points_line(tallies, room)


def best_guesser(reveal: Reveal) -> str | None:
    """The award's line, and under it everyone else's points."""
    if reveal.game.guesses and not reveal.game.possible and reveal.flight.channel_id:
        return "🔮 " + _("Best guesser: still open, until the host enters the answers")
    if not (tallies := reveal.game.tallies()):
        return None
    if not (top := tallies[0].points):
        return "🔮 " + _("Best guesser: nobody, since no guess earned a point")
    best = [plain(tally.name, 40) for tally in tallies if tally.points == top]
    points, possible = show_points(top), reveal.game.possible
    if reveal.flight.anonymous:
        award = ngettext(
            "Best guesser: someone, {points} of {possible} points",
            "Best guesser: {count} tasters, {points} of {possible} points",
            len(best),
            points=points,
            possible=possible,
        )
    else:
        award = _(
            "Best guesser: {names}, {points} of {possible} points",
            names=listed(best, 3),
            points=points,
            possible=possible,
        )
    rest = _points(reveal, tallies[len(best) :], 300)
    # TRANSLATORS: the runners-up among the guessers: "Then Ann 3 · Ben 2"
    return lines(f"🔮 {award}", rest and "-# " + _("Then {others}", others=rest))


def standings(reveal: Reveal, room: int) -> str:
    if not (possible := reveal.game.possible):
        return _("The host has yet to enter the answers.")
    points = _points(reveal, reveal.game.tallies(), room)
    heading = _("Points, out of {possible}", possible=possible)
    return lines(f"**{heading}**", points or _("No guess counted."))


def own_total(reveal: Reveal, taster_id: int) -> str | None:
    for tally in reveal.game.tallies():
        if tally.taster_id == taster_id:
            return "🔮 " + _(
                "Your guesses earned {points} of {possible} points.",
                points=show_points(tally.points),
                possible=tally.possible,
            )
    return None


def _verdict(guess: Guess) -> str:
    question, value = plain(guess.question.label, 40), show_answer(guess.question, guess.value)
    if guess.answer is None or guess.value == guess.answer:
        said = _("{question}: you guessed {guess}", question=question, guess=value)
    else:
        said = _(
            "{question}: you guessed {guess}, and it was {answer}",
            question=question,
            guess=value,
            answer=show_answer(guess.question, guess.answer),
        )
    if guess.answer is None:
        return f"-# {said}. " + _("No answer was entered.")
    earned = f"+{show_points(guess.points)}" if guess.counts else _("not blind, so no points")
    return f"-# {said} · {earned}"


def own_guesses(reveal: Reveal, seat_id: int, glass: int) -> str:
    return lines(
        *(_verdict(one) for one in reveal.game.guesses if (one.seat_id, one.glass) == (seat_id, glass))
    )


def _answer_line(reveal: Reveal, glass: int) -> str | None:
    facts = []
    for question in reveal.flight.game:
        if question.kind != "bottle" and (answer := reveal.samples[glass].answer_to(question)) is not None:
            facts.append(f"{plain(question.label, 40)}\u00a0{show_answer(question, answer)}")
    return f"-# {' · '.join(facts)}" if facts else None


def answer_lines(reveal: Reveal) -> list[str]:
    found = []
    for glass, sample in reveal.samples.items():
        if not sample.voided and (answers := _answer_line(reveal, glass)):
            found.append(lines(glass_and_name([glass], sample.name, 60), answers))
    return found


def _load(db: Connection, server_id: int, flight_id: int) -> tuple[Reveal, str, list[Tally]]:
    """The result, words on everyone's points in this flight, and their points in its whole tasting."""
    reveal = reveals.for_buttons(db, server_id, flight_id)
    flight = reveal.flight
    running = guess_points.totals(db, flights.of_tasting(db, flight.tasting_id)) if flight.name else []
    return reveal, standings(structs.replace(reveal, game=guess_points.load_game(db, flight)), 800), running


@routes.GUESS_POINTS.handler
async def _show(ctx: Context, flight_id: int) -> None:
    await ctx.defer()
    reveal, points, running = await ctx.db.read_bulk(_load, ctx.server_id, flight_id)
    flight = reveal.flight
    so_far = _("The whole tasting so far")
    opening = [
        "### " + _("Guesses: {title}", title=plain(flight.full_title, 150)),
        points,
        f"**{so_far}**\n{points_line(running, 800)}" if running else None,
    ]
    rules = point_rules(flight.game)
    answers = within(answer_lines(reveal), min(1500, _ROOM - len(lines(*opening, rules))))
    await ctx.show(Screen(*opening, answers, rules, rows(back_to_result(ctx, reveal))))
