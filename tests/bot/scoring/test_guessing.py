import pytest

from tests.evening import (
    NAMES,
    board,
    manage,
    name_samples,
    open_pad,
    reveal,
    score,
    seat,
    start,
)

LINEUP = "Guess the glasses"


async def turn_on(host, game):
    await manage(host, "Options")
    return await host.pick(game)


async def match(phone, names):
    await open_pad(phone)
    await phone.tap("Guess")
    for name in names:
        await phone.pick(name)


async def test_the_lineup_is_alphabetical_and_the_best_blind_guesser_is_crowned(sim):
    host = await start(sim)
    assert "Name every glass first" in (await turn_on(host, LINEUP)).text
    await name_samples(host)
    await turn_on(host, LINEUP)
    assert "- Amber Ale\n- Midnight Stout\n- Zwickel Pils" in board(sim).text
    phones = await seat(sim)
    await match(host, NAMES)
    await match(phones["Ann"], [NAMES[0], NAMES[1], NAMES[1]])
    await match(phones["Ben"], reversed(NAMES))
    await name_samples(host, ["Zwickl Pils", *NAMES[1:]])
    result = await reveal(host)
    assert "Best guesser: Ann, 20 of 30 points\n-# Then Ben\u00a010" in result.text
    assert (
        "you guessed Amber Ale, and it was Midnight Stout · +0"
        in (await phones["Ann"].tap("My card", on=result)).text
    )


async def test_whoever_only_guessed_has_a_card_and_an_anonymous_tie_is_counted(sim, no_model):
    host = await start(sim)
    await name_samples(host)
    await manage(host, "Options", "Anonymous")
    await turn_on(host, LINEUP)
    ann, zoe = (await seat(sim))["Ann"], sim.join("Zoe")
    for phone in (ann, zoe):
        await match(phone, NAMES)
    result = await reveal(host)
    assert "Best guesser: 2 tasters, 30 of 30 points" in result.text
    assert "Your guesses earned 30 of 30" in (await zoe.tap("My card", on=result)).text


async def test_a_guess_at_a_withdrawn_choice_is_asked_for_again(sim):
    host, ann = await start(sim), sim.join("Ann")
    await turn_on(host, "Write your own questions")
    await host.submit(questions="Cask: Port, Rum")
    await match(ann, ["Rum", "Port", "Rum"])
    assert "All guessed" in ann.screen.text
    await turn_on(host, "Edit the questions")
    await host.submit(questions="Cask: Sherry, Rum")
    await match(ann, [])
    assert "What is in glass 2?" in ann.screen.text and "Port" not in ann.screen.text

    await turn_on(host, "Edit the questions")
    assert "too alike" in (await host.submit(questions="Case: Oak, Ash\nCasks: Sherry, Rum")).text


@pytest.mark.parametrize("detour", ["pick", "prices", "note"])
async def test_a_shared_phone_goes_to_whoever_is_waiting_after_a_guess_or_a_note(sim, detour):
    host, ann = await start(sim), sim.join("Ann")
    await name_samples(host)
    await turn_on(host, "Guess the prices" if detour == "prices" else LINEUP)
    await open_pad(ann)
    await ann.tap("More", "Add a guest")
    await ann.submit(name="Sam")

    async def take_detour():
        await ann.tap("Note" if detour == "note" else "Guess")
        return await (ann.submit() if ann.form else ann.tap("Back to scores"))

    own_turn = await take_detour()
    assert "Sam's turn: glass 1" in own_turn.text and "4" in own_turn.buttons
    await ann.tap("4")
    handed_over = await take_detour()
    assert "Ann's turn: glass 1" in handed_over.text and "4" not in handed_over.buttons
    assert "Ann's turn: glass 2" in (await ann.tap("I'm Ann", "3")).text


async def test_a_glass_added_later_does_not_give_itself_away_in_the_lineup(sim):
    host = await start(sim)
    await name_samples(host)
    await turn_on(host, LINEUP)
    await manage(host, "Glasses", "Add a glass")
    await name_samples(host, [*NAMES, "Late Porter"])
    await turn_on(host, "No guessing")
    await turn_on(host, LINEUP)
    assert "Amber Ale" in board(sim).text and "Porter" not in board(sim).text


async def test_price_guesses_crown_the_closest_and_end_with_the_reveal(sim):
    host = await start(sim)
    await turn_on(host, "Guess the prices")
    phones = await seat(sim)
    for name, prices in {"Ann": "2\n4\n16", "Ben": "2,2\n4.40\n8.8", "Cleo": "2"}.items():
        await phones[name].tap("Guess")
        await phones[name].submit(prices=prices)
    await phones["Dev"].tap("Guess")
    assert "need the real prices" in (await host.command("reveal")).text
    await manage(host, "Glasses", "Details")
    await host.submit(price="2\n4\n8")
    result = await reveal(host)
    assert "Best guesser: Ben, 27 of 30 points\n-# Then Ann\u00a020 · Cleo\u00a010" in result.text
    assert "🥇 **Glass 3**" in result.text
    await manage(host, "Reopen scoring")
    assert "guessing is over" in (await phones["Dev"].submit(prices="2\n4\n8")).text


async def guess(phone, prices):
    await open_pad(phone)
    await phone.tap("Guess")
    return await phone.submit(prices=prices)


async def type_prices(host, prices):
    await manage(host, "Glasses", "Details")
    return await host.submit(price=prices)


async def test_a_host_who_guessed_blind_wins_and_keeps_the_award(sim):
    host = await start(sim)
    await turn_on(host, "Guess the prices")
    phones = await seat(sim)
    await score(host, [2, 3, 4])
    assert "`#1`\u00a02 `#3`\u00a08" in (await guess(host, "1: 2\n3: 8")).text
    await guess(phones["Ann"], "4\n8\n16")
    await guess(phones["Ben"], "2")
    await manage(host, "Close scoring")
    await type_prices(host, "2\n4\n8")
    award = "Best guesser: Host, 20 of 30 points"
    assert award in (await reveal(host)).text

    await name_samples(host)
    await manage(host, "Reopen scoring")
    await open_pad(host)
    await host.tap("More", "Swap two scores")
    await host.pick("Glass 1 · 2")
    await host.pick("Glass 3 · 4")
    assert award in (await reveal(host)).text


async def test_a_blind_guess_counts_and_stays_once_its_maker_types_the_answer(sim):
    host = await start(sim)
    await turn_on(host, "Guess the prices")
    phones = await seat(sim)
    await guess(host, "2\n4\n16")
    await type_prices(host, "2\n4\n8")
    assert "so that guess stays" in (await guess(host, "2\n4\n8")).text
    await guess(phones["Ann"], "3\n8\n16")
    assert "Best guesser: Host, 20 of 30 points" in (await reveal(host)).text


async def test_whoever_typed_the_prices_before_guessing_cannot_win(sim):
    host = await start(sim)
    await turn_on(host, "Guess the prices")
    phones = await seat(sim)
    await type_prices(host, "2\n4\n8")
    assert "No points for glasses 1–3" in (await guess(host, "2\n4\n8")).text
    await guess(phones["Ann"], "3\n8\n16")
    assert "Best guesser: Ann" in (await reveal(host)).text


PILS, ALE, STOUT = NAMES


@pytest.mark.parametrize(
    ("poured", "retyped", "points"),
    [
        (NAMES, [[ALE, PILS, STOUT]], 10),
        (NAMES, [[ALE, ALE, STOUT], [ALE, PILS, STOUT], NAMES], 30),
        (NAMES, [[PILS.upper(), ALE, STOUT], ["Keller Pils", ALE, STOUT]], 30),
        ([PILS, PILS, STOUT], [[ALE, PILS, STOUT]], 20),
    ],
)
async def test_a_guess_stays_the_drink_that_was_picked_as_names_are_retyped(
    sim, no_model, poured, retyped, points
):
    host, ann = await start(sim), sim.join("Ann")
    await name_samples(host, poured)
    await turn_on(host, LINEUP)
    await score(ann, [1, 2, 3])
    await match(ann, poured)
    for names in retyped:
        await name_samples(host, names)
    assert f"Best guesser: Ann, {points} of 30 points" in (await reveal(host)).text
