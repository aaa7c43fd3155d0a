"""Rules whose breach no ordinary evening would show."""

import pytest

from blindpour.inference.dirichlet import fallback_result
from blindpour.storage.hosting import naming
from blindpour.storage.reveal import overall
from blindpour.storage.tasting.tasters import Member
from tests.bot.history.test_private_channels import channel_for, sees
from tests.bot.hosting.test_finals import poured_from
from tests.bot.scoring.test_guessing import LINEUP, match, turn_on
from tests.evening import NAMES, manage, name_samples, open_pad, reveal, score, seat, start
from tests.walk.walk import BrokenWorker


@pytest.fixture
def shared_worker():
    return BrokenWorker()


async def pour_final(host):
    page = await manage(host, "Glasses", "A final")
    await host.tap(next(label for label in page.buttons if label.startswith("Pour")))
    return list((await poured_from(host)).values())


async def test_the_finalists_numbers_do_not_give_the_heats_order(sim):
    host = await start(sim, 6)
    await score(sim.join("Ann"), [5, 4.5, 4, 3.5, 1, 1])
    await manage(host, "Close scoring")
    orders = set()
    for _ in range(6):  # that all six are alike has a chance of 1 in 8 million
        orders.add(tuple(await pour_final(host)))
        await manage(host, "Cancel…", "Cancel flight")
    assert len(orders) > 1 and {frozenset(order) for order in orders} == {frozenset({1, 2, 3, 4})}


async def test_a_secret_tie_does_not_enlarge_the_final(sim):
    host = await start(sim, 6)
    await score(sim.join("Ann"), [5, 5, 5, 5, 5, 1])
    await manage(host, "Close scoring")
    assert len(await pour_final(host)) == 4


async def test_a_taster_who_is_left_out_earns_no_guessing_points(sim):
    host = await start(sim)
    await name_samples(host)
    await turn_on(host, LINEUP)
    phones = await seat(sim)
    await match(phones["Ann"], NAMES)
    await match(phones["Ben"], reversed(NAMES))
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Ann")
    assert "Best guesser: Ben, 10 of 30" in (await reveal(host)).text


async def test_a_lineup_guess_earns_nothing_once_a_glass_was_revealed_to_its_maker(sim):
    host, ann, ben = await start(sim), sim.join("Ann"), sim.join("Ben")
    await manage(host, "Options", "Reveal to me")
    await name_samples(host)
    await turn_on(host, LINEUP)
    await match(ben, reversed(NAMES))
    await match(ann, NAMES[:1])
    await score(ann, [4])
    await ann.tap("Reveal glass 1 to me", "Lock and reveal")
    await open_pad(ann)
    await ann.tap("Guess")
    for name in NAMES[1:]:
        await ann.pick(name)
    assert "Ann and Ben, 10 of 30" in (await reveal(host)).text.replace("Ben and Ann", "Ann and Ben")


async def test_an_overall_fit_is_not_kept_if_a_flight_changed_meanwhile(sim, monkeypatch):
    host, ann = await start(sim, 4, format="flights"), sim.join("Ann")
    await manage(host, "Open Flight 2")
    for glass, mark in enumerate("5123", 1):
        await ann.command("score", sample=str(glass), score=mark)
    await reveal(host)

    async def fit_while_two_glasses_become_one(job):
        if len(job.dataset.items) == 4:
            member = Member(sim.server.id, host.actor.id, "Host")
            await sim.bot.db.write(naming.describe, member, 1, {"name": {1: "Fino", 3: "Fino"}})
        return fallback_result(job)

    monkeypatch.setattr(sim.bot.worker, "fit", fit_while_two_glasses_become_one)
    await reveal(host)
    stored = await sim.bot.db.read(overall.all_of, 1)
    assert [list(one.sources.pours) for one in stored] == [[1, 2, 4]]


async def test_a_cohost_keeps_sight_of_a_tasting_whose_channel_they_cannot_view(sim):
    role = sim.server.create_role("Cellar")
    host, cohost, outsider = sim.join("Host", roles=[role]), sim.join("Cleo"), sim.join("Olga")
    host.channel = await channel_for(sim, role)
    await start(sim, title="Hush", host=host)
    await manage(host, "People")
    await host.pick_from(host.screen.menus[0], [cohost.actor])
    await score(host, [1, 2, 3])
    await reveal(host)
    assert await sees(cohost) and not await sees(outsider)
