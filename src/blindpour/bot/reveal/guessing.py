"""What a result says of the guesses: in the channel, on a card, and on a screen of their own."""

from sqlite3 import Connection

from msgspec import structs

from blindpour.bot import routes
from blindpour.bot.reveal.figures import back_to_result
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import glass_and_name
from blindpour.bot.ui.guesses import point_rules, points_line, show_answer, show_points
from blindpour.bot.ui.screen import Screen, rows
from blindpour.bot.ui.text import count, lines, plain, within
from blindpour.languages.formats import listed
from blindpour.storage.reveal import reveals
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.scoring import guess_points
from blindpour.storage.scoring.guess_points import Guess, Tally
from blindpour.storage.tasting import flights


def _points(reveal: Reveal, tallies: list[Tally], room: int) -> str:
    """List the guessers' points, with their names unless the tasting is anonymous.

    Even pseudonyms would tell: the one left out would be whoever knew the answers.
    """
    if reveal.flight.anonymous:
        return within((show_points(tally.points) for tally in tallies), room, " · ")
    return points_line(tallies, room)


def best_guesser(reveal: Reveal) -> str | None:
    """The award's holder, and under it everyone else's points."""
    if reveal.game.guesses and not reveal.game.possible and reveal.flight.channel_id:
        return "still open, until the host enters the answers"
    if not (tallies := reveal.game.tallies()):
        return None
    if not (top := tallies[0].points):
        return "nobody, since no guess earned a point"
    best = [plain(tally.name, 40) for tally in tallies if tally.points == top]
    rest = _points(reveal, tallies[len(best) :], 300)
    who = listed(best, 3)
    if reveal.flight.anonymous:
        who = "someone" if len(best) == 1 else count(len(best), "taster")
    return lines(f"{who}, {show_points(top)} of {reveal.game.possible} points", rest and f"-# Then {rest}")


def standings(reveal: Reveal, room: int) -> str:
    if not (possible := reveal.game.possible):
        return "The host has yet to enter the answers."
    points = _points(reveal, reveal.game.tallies(), room)
    return lines(f"**Points, out of {possible}**", points or "No guess counted.")


def own_total(reveal: Reveal, taster_id: int) -> str | None:
    for tally in reveal.game.tallies():
        if tally.taster_id == taster_id:
            return f"🔮 Your guesses earned {show_points(tally.points)} of {tally.possible} points."
    return None


def _verdict(guess: Guess) -> str:
    said = f"-# {plain(guess.question.name, 40)}: you guessed {show_answer(guess.value)}"
    if guess.answer is None:
        return f"{said}. No answer was entered."
    truth = "" if guess.value == guess.answer else f", and it was {show_answer(guess.answer)}"
    earned = f"+{show_points(guess.points)}" if guess.counts else "not blind, so no points"
    return f"{said}{truth} · {earned}"


def own_guesses(reveal: Reveal, seat_id: int, glass: int) -> str:
    return lines(
        *(_verdict(one) for one in reveal.game.guesses if (one.seat_id, one.glass) == (seat_id, glass))
    )


def _answer_line(reveal: Reveal, glass: int) -> str | None:
    facts = []
    for question in reveal.flight.game:
        if question.kind != "bottle" and (answer := reveal.samples[glass].answer_to(question)) is not None:
            facts.append(f"{plain(question.name, 40)}\u00a0{show_answer(answer)}")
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
    await ctx.show(
        Screen(
            f"### Guesses: {plain(flight.full_title, 150)}",
            points,
            f"**The whole tasting so far**\n{points_line(running, 800)}" if running else None,
            within(answer_lines(reveal), 1500),
            point_rules(flight.game),
            rows(back_to_result(ctx, reveal)),
        )
    )
