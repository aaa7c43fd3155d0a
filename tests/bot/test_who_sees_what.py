"""What stays out of sight where two features meet."""

import discord
import pytest

from tests.bot.history.club import exported
from tests.bot.history.test_private_channels import channel_for, hold, sees
from tests.bot.hosting.test_bring import appoint, bring, read_list
from tests.bot.hosting.test_flights import split
from tests.bot.hosting.test_paper import key_in
from tests.bot.hosting.test_who_is_who import contest, pick_entrant
from tests.bot.privacy.test_privacy import copy_of
from tests.evening import NAMES, manage, name_samples, reveal, score, start
from tests.walk.walk import BrokenWorker


@pytest.fixture
def shared_worker():
    return BrokenWorker()


async def test_a_manager_who_is_new_to_the_bot_is_not_shown_the_dealt_bottles(sim):
    host = await start(sim, format="competition")
    await bring(sim.join("Ann"), NAMES)
    await appoint(host, pourer=host)
    roster = await manage(sim.join("Mia", manager=True), "People", "Entrants")
    assert "`#1` (hidden)" in roster.text and not any(name in str(roster.components) for name in NAMES)


async def test_naming_a_repeat_does_not_show_the_price_that_someone_else_typed(sim):
    host, helper = await start(sim), sim.join("Helper", manager=True)
    await name_samples(host, ["Pils"])
    await manage(helper, "Glasses", "Details")
    await helper.submit(price="1: 77")
    assert "One bottle" in (await name_samples(host, ["Pils", "Pils"])).text
    await manage(host, "Glasses", "Details")
    assert host.prefilled["price"].startswith("1: (hidden)\n2: (hidden)")


async def test_scoring_for_an_entrant_opens_none_of_their_other_tastings(sim):
    role = sim.server.create_role("Cellar")
    ann, ben, cellarer = sim.join("Ann"), sim.join("Ben"), sim.join("Cellarer", roles=[role])
    cellarer.channel = await channel_for(sim, role)
    await start(sim, title="Hush", host=cellarer)
    await pick_entrant(cellarer, ann)
    await score(cellarer, [1, 2, 3])
    await reveal(cellarer)

    host = await contest(sim, "2: Ben\n3: Ben")
    await pick_entrant(host, ann)
    await score(ben, [1, 2, 3])
    await ben.tap("More", "Add a guest")
    await ben.submit(name="Annie")
    await ben.tap("5", "2", "2")
    await host.command("reveal")
    await host.tap("Who is who")
    await host.pick("Annie")
    assert "whose own scores are left out: Annie." in (await host.pick("Ann")).text
    assert await sees(ann) and not await sees(ben)


async def test_a_members_copy_holds_no_tasting_to_which_only_others_brought_bottles(sim):
    olga = sim.join("Olga")
    await hold(olga, sim.channel, "Her own")
    host = await contest(sim, "1: Ann\n2: Ann\n3: Ann")
    await score(host, [1, 2, 3])
    await reveal(host)
    assert [tasting["title"] for tasting in (await copy_of(olga))["tastings"]] == ["Her own"]


async def test_half_of_the_secret_is_not_recorded_as_knowing_the_order(sim):
    host, ann, ben = await start(sim), sim.join("Ann"), sim.join("Ben")
    await bring(host, NAMES)
    await appoint(host, pourer=ann, bagger=ben)
    for phone, role in ((ann, "pourer"), (ben, "bagger")):
        assert await read_list(phone)
        assert (await copy_of(phone))["tastings"][0]["roles"] == [role]


async def test_an_anonymous_tastings_export_names_nobody_who_scored_late(sim):
    host, zoe = await start(sim), sim.join("Zoe")
    await manage(host, "Options", "Anonymous", "Reveal to me")
    await score(sim.join("Ann"), [1, 2, 3])
    await reveal(host)
    await zoe.command("score", sample="1", score="5")
    assert (await copy_of(zoe))["tastings"][0]["late_scores"] == {"1": 5}
    rows = await exported(host)
    assert {row["taster"] for row in rows} == {"Taster 1"} and "late_score" not in rows[0]


async def test_the_history_knows_nothing_of_a_flight_that_is_to_come(sim):
    host, ann = await start(sim, 4), sim.join("Ann")
    await split(host, "Whites: 2\nReds: 2")
    await name_samples(host, ["Soave", "Chablis", "Rioja", "Soave"])
    await score(ann, [4, 2])
    await reveal(host)
    assert "Soave" in str(await exported(ann)) and "Rioja" not in str(await exported(ann))
    await ann.command("history", search="Soave")
    page = (await ann.pick("Soave")).text
    assert "poured once" in page and "Reds" not in page
    assert "Friday beers" not in (await ann.command("history", search="Rioja")).text


async def test_a_channel_that_is_missing_from_the_cache_stays_hidden(sim, monkeypatch):
    ann, olga = sim.join("Ann"), sim.join("Olga")
    elsewhere = sim.server.create_text_channel("elsewhere")
    await sim.env.settle()
    await hold(ann, elsewhere)
    assert await sees(olga)
    cached = discord.Guild.get_channel
    monkeypatch.setattr(
        discord.Guild, "get_channel", lambda guild, one: None if one == elsewhere.id else cached(guild, one)
    )
    assert not await sees(olga)


async def test_an_anonymous_taster_cannot_be_left_out_before_they_have_a_pseudonym(sim):
    host = await start(sim)
    await manage(host, "Options", "Anonymous")
    await score(sim.join("Ann"), [1, 2, 3])
    assert "Leave out" not in (await manage(host, "People")).buttons
    await reveal(host)
    assert (await manage(host, "People", "Leave out")).options == ["Leave out Taster 1"]


async def test_a_ballot_in_parts_that_was_tied_by_mistake_leaves_no_way_into_a_private_tasting(sim):
    role = sim.server.create_role("Cellar")
    host, olga = sim.join("Host", roles=[role]), sim.join("Olga")
    host.channel = await channel_for(sim, role)
    await start(sim, 1, "Hush", host, scale="Look 5, Taste 10")
    await key_in(host, "Sam: 1 2\nTess: 3 4")
    await manage(host, "People", "Paper", "Who is who")
    await host.pick("Sam")
    await host.pick_from(host.screen.menus[-1], [olga.actor])
    await manage(host, "People", "Paper", "Who is who")
    await host.pick("Sam")
    await host.tap("Someone of their own")
    await reveal(host)
    assert await sees(host) and not await sees(olga)


async def test_skipping_a_glass_does_not_earn_a_look_at_it(sim):
    host, ann = await start(sim, 2), sim.join("Ann")
    await manage(host, "Options", "Reveal to me")
    await score(ann, [None, 4])
    offer = await ann.tap("More", "Reveal to me")
    assert "glass 2" in offer.text and "Lock and reveal" in offer.buttons and not offer.options
