"""Options that do not go together are not offered together, and an old screen's tap is refused."""

import pytest

from tests.evening import board, manage, start

OWN_ORDERS = "Every glass, in their own order"


async def test_a_receipt_is_the_last_thing_to_read_on_a_page_that_can_be_long(sim):
    host = await start(sim, 4)
    for page, change in (("Options", "Plain mean"), ("Glasses", "Add a glass")):
        assert (await manage(host, page, change)).text.splitlines()[-1].startswith("✅")
    await manage(host, "Options")
    game = await host.pick("Wine: Vintage, Grape, Country, Price")
    assert game.buttons == ["Answers", "Back"] and "Vintage: 10 points" in game.text
    assert "Use the model" in (await host.tap("Back")).buttons


async def test_own_orders_rule_out_anonymity(sim):
    host = await start(sim, 4)
    old = await manage(host, "Options")
    await manage(host, "People", "Who tastes what")
    await host.pick(OWN_ORDERS)
    assert "Anonymous" not in (await manage(host, "Options")).buttons
    refusal = (await host.tap("Anonymous", on=old)).text
    assert "behind each pseudonym" in refusal and "turn the plan off first" in refusal
    assert "anonymous" not in board(sim).text


@pytest.mark.parametrize("plan", [OWN_ORDERS, "The flights that I give them", "2 glasses each"])
async def test_anonymity_rules_out_every_plan(sim, plan):
    host = await start(sim, 8, format="flights")
    old = await manage(host, "People", "Who tastes what")
    await manage(host, "Options", "Anonymous")
    host.screen = old
    assert "behind each pseudonym" in (await host.pick(plan)).text
    assert "Everyone tastes" not in board(sim).text


async def test_guessing_and_shares_are_refused_from_either_side_with_the_way_out(sim):
    host = await start(sim, 6)
    games, plans = await manage(host, "Options"), await manage(host, "People", "Who tastes what")
    await manage(host, "Options")
    await host.pick("Guess the prices")
    assert "3 glasses each" not in (await manage(host, "People", "Who tastes what")).options
    host.screen = plans
    assert "turn guessing off first" in (await host.pick("3 glasses each")).text
    await manage(host, "Options")
    await host.pick("No guessing")
    host.screen = plans
    await host.pick("3 glasses each")
    host.screen = games
    assert "the plan first" in (await host.pick("Guess the prices")).text
