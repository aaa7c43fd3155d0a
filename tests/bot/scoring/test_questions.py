"""Questions of the host's own, from asking them to the running table."""

import json
from unittest.mock import patch

import pytest

from blindpour.refusal import Refusal
from blindpour.storage import questions
from blindpour.storage.scoring import guess_points
from tests.bot.history.club import bring_in, exported, other_server
from tests.evening import board, manage, name_samples, open_pad, results, reveal, score, start


@pytest.mark.parametrize(
    ("line", "guess", "answer", "points"),
    [
        ("Age within 10", 12, 12, 10),
        ("Age ±10", 15, 12, 7),
        ("Age +-10", 40, 12, 0),
        ("Strength: within 2,5%", 5, 5.5, 8),
        ("price", 11, 10, 9),
        ("Price", 5, 10, 0),
        ("Price within 20", 5, 10, 8),
        ("Cask: Oak, Steel", "Oak", "oak", 10),
        ("Cask: Oak, Steel", "Oak", "Steel", 0),
    ],
)
def test_closeness_earns_points(line, guess, answer, points):
    (question,) = questions.parse(line)
    assert question.points(guess, answer) == points and questions.parse(str(question)) == (question,)


@pytest.mark.parametrize(
    "text", ["Age", "Age within 0", "Cask: Oak, oak", ": a, b", "Price\nprice", "A: b, c\n" * 6]
)
def test_unclear_questions_are_refused(text):
    with pytest.raises(Refusal):
        questions.parse(text)


async def guess(phone, age, region=None):
    await open_pad(phone)
    await phone.tap("Guess", "Type Age and Strength")
    answer = await phone.submit(q_age=age)
    return await phone.pick(region) if region else answer


async def answers(host, **typed):
    await manage(host, "Options", "Answers")
    return await host.submit(**typed)


async def test_a_whisky_game_runs_through_the_flights_with_a_table_of_those_revealed(sim):
    host = await start(sim, 2)
    await manage(host, "Options")
    assert "1 less for each 1 off" in (await host.pick("Whisky: Age, Strength, Region")).text
    await manage(host, "Glasses", "Split them")
    await host.submit(flights="Monday: 1\nTuesday: 1")
    await name_samples(host, ["Ardbeg", "Glenlivet"])
    ann, ben = sim.join("Ann"), sim.join("Ben")
    await score(ann, [4])
    await score(ben, [3])
    assert "does not fit Age" in (await guess(ann, "old")).text
    assert "Age\u00a0**12** · Region\u00a0**Islay**" in (await guess(ann, "12 years", "Islay")).text
    await guess(ben, "10")
    assert "one of Campbeltown" in (await answers(host, q_region="1: Mars")).text
    await answers(host, q_age="10\n18", q_region="islay\nSpeyside")

    # Corrected spellings lose no guess, and nobody else is shown the answers.
    await manage(host, "Options")
    await host.pick("Edit the questions")
    await host.submit(
        questions=host.prefilled["questions"].replace("Region", "Regoin").replace("Islay", "Isaly")
    )
    manager = sim.join("Manager", manager=True)
    await manage(manager, "Options", "Answers")
    assert manager.prefilled["q_age"] == "1: (hidden)\n2: (hidden)" and "so far" not in board(sim).text

    monday = await reveal(host)
    assert "Best guesser: Ann, 18 of 20 points\n-# Then Ben\u00a010" in monday.text
    assert "Age: you guessed 12, and it was 10 · +8" in (await ann.tap("My card", on=monday)).text
    await manage(host, "Open Tuesday")
    with patch.object(guess_points, "load_game", wraps=guess_points.load_game) as reading:
        await score(ben, [5])
        await guess(ben, "18", "Speyside")
    assert "Ben · 1/1" in board(sim).text and not reading.called  # a refresh reads no guesses
    assert "points so far**\nAnn\u00a018 · Ben\u00a010" in board(sim).text
    shown = (await ann.tap("Guesses", on=monday)).text
    assert "Regoin\u00a0Isaly" in shown and "Speyside" not in shown and "Ben\u00a030" not in shown
    await reveal(host)
    assert "points so far**\nBen\u00a030 · Ann\u00a018" in board(sim).text

    assert "marked revision" in (await answers(host, q_age="12\n18")).text
    assert "New answers change the guessing points" in results(sim)[-1].text
    assert "points so far**\nBen\u00a028 · Ann\u00a020" in board(sim).text
    await ann.command("privacy")
    (copy,) = (await ann.tap("Get a copy")).files.values()
    assert json.loads(copy)["tastings"][0]["entries"][0]["other_guesses"] == {"Age": 12, "Regoin": "Isaly"}


async def test_guesses_are_exported_and_come_back_with_their_points(sim):
    host, ann, ben = await start(sim, 2), sim.join("Ann"), sim.join("Ben")
    await name_samples(host, ["Ardbeg", "Glenlivet"])
    await manage(host, "Options")
    await host.pick("Write your own questions")
    await host.submit(questions="Bottle\nAge within 10\nStrength within 5")
    await answers(host, q_age="10\n18")
    await score(ann, [4, 2])
    for phone, age in ((ann, "12"), (ben, "10.5"), (host, "10")):  # Ben only guesses, and the host knows
        await guess(phone, age, "Ardbeg")
    await manage(host, "Reveal", "Reveal anyway")
    points = "Best guesser: Ben, 20 of 40 points\n-# Then Ann\u00a018\n"
    assert points in results(sim)[-1].text

    manager, stranger = sim.join("Manager", manager=True), await other_server(sim)
    rows = await exported(manager)
    assert list(rows[0])[-4:] == ["questions", "answers", "guesses", "uncounted_guesses"]
    assert (rows[0]["answers"], rows[0]["guesses"]) == ("Bottle: Ardbeg\nAge: 10", "Bottle: Ardbeg\nAge: 12")
    assert [row["taster"] for row in rows if row["uncounted_guesses"]] == ["Host"]
    await bring_in(
        stranger, (await manager.command("export", format="workbook")).files["tastings.xlsx"], "t.xlsx"
    )
    assert await exported(stranger) == rows
    await stranger.command("history")
    assert points in (await stranger.tap("Open")).text


async def test_a_dram_without_an_age_and_a_region_in_the_singular_are_answers(sim, no_model):
    host, ann, ben = await start(sim, 3), sim.join("Ann"), sim.join("Ben")
    await manage(host, "Options")
    await host.pick("Whisky: Age, Strength, Region")
    await guess(ann, "nas")
    await guess(ben, "12")
    refusal = await answers(host, q_age="NAS\n12\n?", q_region="Highland\nIceland\nIslay")
    assert "“Iceland” does not fit Region" in refusal.text
    await host.tap("Back to the form")
    receipt = await host.submit(q_region=host.prefilled["q_region"].replace("Iceland", "island"))
    assert "`#1` n/a · – · Highlands\n`#2` 12 · – · Islands\n`#3` – · – · Islay" in receipt.text
    await score(ann, [4, 3, 2])
    assert "Best guesser: Ann, 10 of 50 points\n-# Then Ben\u00a00" in (await reveal(host)).text

    manager, stranger = sim.join("Manager", manager=True), await other_server(sim)
    await bring_in(
        stranger, (await manager.command("export", format="workbook")).files["tastings.xlsx"], "t.xlsx"
    )
    assert await exported(stranger) == await exported(manager)


async def test_guess_keeps_up_with_the_scores_whatever_was_left_blank(sim):
    host, ann = await start(sim, 4), sim.join("Ann")
    await manage(host, "Options")
    await host.pick("Whisky: Age, Strength, Region")
    await guess(ann, "12", "Islay")  # and no strength
    assert "What is in glass 2?" in (await ann.tap("Back to scores", "4", "Guess")).text
    assert "Region\u00a0**Islay**\nGlass 2 · Region\u00a0**Japan**" in (await ann.pick("Japan")).text
    assert "What is in glass 3?" in (await ann.tap("Back to scores", "3", "2", "Guess")).text
    assert "What is in glass 3?" in (await ann.tap("Back to scores", "Guess")).text
    await ann.pick("Glass 4")
    await ann.pick("USA")
    await ann.tap("Back to scores", "1", "Guess")
    await ann.pick("Ireland")
    summary = await ann.tap("Back to scores", "Guess")
    assert "Blanks are left at glasses 1–4" in summary.text and "Islay" not in summary.options


async def test_a_lone_dram_waits_for_its_answers_and_then_gives_each_once(sim, no_model):
    host, ann = await start(sim, 1), sim.join("Ann")
    await manage(host, "Options")
    await host.pick("Whisky: Age, Strength, Region")
    await guess(ann, "11")
    await score(ann, [4])
    assert "Best guesser: still open, until the host enters the answers" in (await reveal(host)).text
    await answers(host, q_age="12")
    (result,) = results(sim)
    assert result.text.count("Age\u00a012") == 1 and "Best guesser: Ann, 9 of 10" in result.text

    await name_samples(host, ["Ardbeg"])
    assert "check Options, **Answers** too" in (await name_samples(host, ["Bowmore"])).text
