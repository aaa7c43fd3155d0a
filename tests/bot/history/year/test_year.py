"""People's rankings, the year in review and what to try."""

import csv
import io
import json
import random

from tests.bot.history.club import HEADER, bring_in, link, night, other_server, tap_nth
from tests.bot.history.test_faithful import export_file
from tests.bot.history.test_flights_and_parts import dinner
from tests.bot.history.test_private_channels import channel_for, hold
from tests.bot.scoring.test_guessing import LINEUP, match, turn_on
from tests.bot.scoring.test_ranking import rank
from tests.evening import NAMES, manage, name_samples, play, reveal, score, seat, start

TASTERS = ("Ann", "Ben", "Cleo", "Dev", "Eve")
# Each drink's true score, its price and who brought it. Eve misses March.
NIGHTS = {
    ("January", "2024-01-12"): {
        "Orval": (4.8, 6, "Ann"),
        "Jever": (2, 2, "Ben"),
        "Duvel": (3.8, 5, "Ann"),
        "Carling": (1.5, 1, "Ben"),
    },
    ("February", "2024-02-09"): {
        "Rothaus": (4.2, 2, "Ann"),
        "Rauchbier": (3, 4, "Dev"),
        "Leffe": (2.5, 4, "Ben"),
        "Stella": (2, 3, ""),
    },
    ("March", "2024-03-08"): {
        "Chimay": (4, 7, "Cleo"),
        "Kwak": (4, 6, "Ann"),
        "Bud": (1.5, 2, ""),
    },
    ("Next year", "2025-01-10"): {"Guinness": (3, 3, ""), "Harp": (2, 3, "")},
}


def club_sheet():
    noise, text = random.Random(1), io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(["tasting", "date", "taster", "sample", "score", "price", "brought_by"])
    for (title, date), drinks in NIGHTS.items():
        for number, taster in enumerate(TASTERS[:-1] if title == "March" else TASTERS):
            for drink, (level, price, bringer) in drinks.items():
                given = level if title == "March" else min(5, round(2 * noise.gauss(level, 0.2)) / 2)
                if drink == "Rauchbier":
                    given = (1, 5)[number % 2]
                sheet.writerow([title, date, taster, drink, given, price, bringer])
    return text.getvalue()


async def club(sim, manager):
    await bring_in(manager, club_sheet(), category="beer")
    phones = {name: sim.join(name) for name in ("Ann", "Ben", "Cleo", "Eve")}
    for name, phone in phones.items():
        await link(manager, name, phone)
    return phones


async def test_a_clubs_year_and_its_people(sim, manager):
    ann, ben, _, eve = (await club(sim, manager)).values()
    board = await ann.command("leaderboard", year=2024)
    review = await ann.tap("Year in review", on=board)
    for fact in (
        "Drink of the year**: Orval",
        "Best value**: Rothaus",
        "Most divisive**: Rauchbier. Scored from 1 to 5 out of 5",
        "Closest finish**: March. Chimay and Kwak tied for first",
        "3 tastings · 11 drinks · 5 tasters · 52 scores",
    ):
        assert fact in review.text
    assert review.files and review.options == ["2025"]
    await ann.tap("Share in this channel")
    shared = sim.messages()[-1]
    assert shared.text == review.text and not any(name in shared.text for name in TASTERS)

    own = await ben.tap("My year", on=shared)
    assert "Ben's year" in own.text and "soft spot**: Rauchbier" in own.text and own.files
    assert "best bottle**: Leffe" in own.text and "3 tastings · 11 scores · 3 bottles" in own.text
    assert "no scores or rankings" in (await manager.tap("My year", on=shared)).text
    assert sim.messages()[-1].text == shared.text, "nobody's own year reaches the channel"

    people = (await eve.tap("People", on=board)).text
    assert people.index("1\\. Ann") < people.index("2\\. Cleo") < people.index("3\\. Ben")
    assert "4 bottles, the best Orval" in people and "Dev" not in people, "he is no member"
    await ann.command("privacy")
    await ann.tap("Leave me out", "Get a copy")
    assert json.loads(*ann.screen.files.values())["stays_out_of_rankings"]
    people = (await eve.tap("People", on=board)).text
    assert "Ann" not in people and "Orval" not in people and "Too close to call" in people


async def test_a_thin_year_claims_little_and_tips_are_the_good_drinks_that_were_missed(
    sim, manager, no_model
):
    ann, _, _, eve = (await club(sim, manager)).values()
    review = await ann.tap("Year in review", on=await ann.command("leaderboard"))
    assert "2025" in review.text and "Guinness" in review.text and "simple average" in review.text
    assert not any(claim in review.text for claim in ("value", "divisive", "finish", "clear winner"))

    await eve.command("palate")
    tips = await eve.tap("What should I try?")
    assert "of 3 drinks that you missed" in tips.text and sorted(tips.options) == ["Chimay", "Kwak"]
    assert "Eve's palate" in (await eve.tap("Back")).text
    await ann.command("palate")
    assert "You have had every drink" in (await ann.tap("What should I try?")).text


async def test_guesses_add_up_once_revealed_and_never_when_anonymous(sim, no_model):
    host, ann, ben = sim.join("Host"), sim.join("Ann"), sim.join("Ben")

    async def guessing_game(*options):
        await start(sim, host=host)
        await name_samples(host)
        await turn_on(host, LINEUP)
        await manage(host, "Options", *options)
        for phone, guesses in ((ann, NAMES), (ben, NAMES[::-1])):
            await match(phone, guesses)
            await score(phone, [2, 3, 5])

    for options in ([], ["Anonymous"], []):
        await guessing_game(*options)
        await reveal(host)
    await guessing_game()
    board = await ann.command("leaderboard")
    people = (await ann.tap("People", on=board)).text
    assert "1\\. Ann · 60 points**\n-# 100% of 60, in 2 games\n**2\\. Ben · 20 points" in people
    await ben.tap("Year in review", on=board)
    assert "Your guesses**: 20 points" in (await ben.tap("My year")).text
    assert "2 tastings · 6 scores" in ben.screen.text

    await ben.command("privacy")
    await ben.tap("Leave me out")
    assert "Ben" not in (await ann.tap("People", on=board)).text
    await ben.tap("Count me in")
    assert "Ben" in (await ann.tap("People", on=board)).text

    await reveal(host)
    await start(sim, host=host, scale="ranking")
    await name_samples(host, ["Gose", "Mild", NAMES[0]])
    for phone in (ben, sim.join("Cleo")):
        await rank(phone, 1, 2)
    await reveal(host)
    review = await ben.tap("Year in review", on=board)
    assert "5 tastings · 5 drinks · 3 tasters · 24 scores" in review.text, "a place is no score"
    assert "4 tastings · 9 scores" in (await ben.tap("My year")).text


async def test_a_club_that_only_ranks_has_its_winners_its_guessers_and_its_year(sim, manager, no_model):
    host, ann, ben = await start(sim, scale="ranking", category="wine"), sim.join("Ann"), sim.join("Ben")
    await name_samples(host)
    await turn_on(host, LINEUP)
    for phone, guesses, order in ((ann, NAMES, (3, 2)), (ben, NAMES[::-1], (3, 1))):
        await match(phone, guesses)
        await rank(phone, *order)
    await reveal(host)
    board = await ann.command("leaderboard")
    assert "🥇 **Midnight Stout**\n-# Friday beers" in board.text and not board.private
    assert "1\\. Ann · 30 points" in (await ben.tap("People", on=board)).text
    review = (await ben.tap("Year in review", on=board)).text
    assert "Midnight Stout. First of 3 at Friday beers, with a mean place of 1.00" in review
    assert review.endswith("1 tasting · 3 drinks · 2 tasters")
    own = (await ben.tap("My year")).text
    assert "first choice**: Midnight Stout" in own and "Your guesses**: 10 points" in own

    await bring_in(manager, club_sheet(), category="beer")
    assert "Beer, all time" in (await ann.command("leaderboard")).text, "scores come first"
    assert "Midnight Stout" in (await ann.pick("wine")).text


async def test_a_private_channels_tasting_is_only_in_the_own_year_of_those_who_see_it(sim, no_model):
    ann = sim.join("Ann", roles=[role := sim.server.create_role("Board")])
    await hold(ann, await channel_for(sim, role))
    await hold(ann, sim.channel, "Open night", NAMES)
    await ann.command("leaderboard")
    review = await ann.tap("Year in review", on=sim.messages()[-1])
    assert "1 tasting ·" in review.text and "Secret Stout" not in review.text
    assert "Secret Stout" in (await ann.tap("My year")).text


async def test_a_year_has_at_least_the_tasters_of_its_anonymous_tasting(sim, no_model):
    host = await start(sim)
    await score(host, [1, 2, 3])
    await reveal(host)
    await start(sim, host=host)
    await manage(host, "Options", "Anonymous")
    await seat(sim)
    await reveal(host)
    await host.command("leaderboard")
    assert "4 tasters · 15 scores" in (await host.tap("Year in review", on=sim.messages()[-1])).text


async def open_review(phone):
    return await phone.tap("Year in review", on=await phone.command("leaderboard"))


async def test_only_disagreement_at_one_table_is_divisive(manager):
    others = {"Jever": 2.5, "Duvel": 3.5, "Leffe": 3, "Kwak": 4}
    sheet = HEADER + night("May", "2024-05-03", {"Orval": 4.5, **others}).replace(
        "Cleo,Orval,5", "Cleo,Orval,4"
    )
    await bring_in(manager, sheet + night("June", "2024-06-07", {"Orval": 1.5, **others}))
    assert "Drink of the year" in (await open_review(manager)).text and "divisive" not in manager.screen.text

    split = {"Ann": 1, "Ben": 5, "Cleo": 1, "Dev": 5}
    for title, date in (("July", "2024-07-05"), ("August", "2024-08-02")):
        await bring_in(manager, HEADER + night(title, date, others) + night(title, date, {"Gose": 0}, split))
    assert "Most divisive**: Gose. Scored from 1 to 5" in (await open_review(manager)).text


async def test_a_dinner_that_ended_in_a_tie_is_the_closest_finish(sim, manager):
    host, phones = await dinner(sim)
    for course in range(2):
        for phone in phones.values():
            await score(phone, [5, 2])
        await reveal(host)
        if not course:
            await host.tap("Open Reds")
    assert "Closest finish**: Dinner. Chablis and Barolo tied for first." in (await open_review(manager)).text
    stranger = await other_server(sim)
    await bring_in(stranger, await export_file(manager))
    assert (
        "Dinner. Chablis and Barolo tied for first. That is on plain averages."
        in (await open_review(stranger)).text
    )


async def test_a_tie_in_a_ranking_is_a_close_finish_too(sim, manager, no_model):
    host, phones = await play(sim)
    await start(sim, title="Ranked", host=host, scale="ranking")
    await name_samples(host)
    await rank(phones["Ann"], 1, 2)
    await rank(phones["Ben"], 2, 1)
    await reveal(host)
    assert "Ranked. Zwickel Pils and Amber Ale tied for first." in (await open_review(manager)).text


async def test_a_merged_drink_is_listed_once_under_the_name_that_was_kept(sim, manager, no_model):
    ann = sim.join("Ann")
    for name in ("Westmalle Tripel", "Westmale Tripel"):
        for scale in ("1-5/1", "ranking"):
            await start(sim, host=manager, scale=scale)
            await name_samples(manager, [name, "Bud", "Jever"])
            await (rank(ann, 1, 2) if scale == "ranking" else score(ann, [5, 1, 2]))
            await reveal(manager)
    await manager.command("history")
    await manager.tap("Near matches")
    await tap_nth(manager, "Keep this name")
    await open_review(ann)
    own = (await ann.tap("My year")).text
    assert "top score**: Westmalle Tripel." in own and "first choice**: Westmalle Tripel." in own
    assert "Westmale" not in own
