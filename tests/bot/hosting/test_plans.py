"""Who tastes what: own orders, shares, and flights that the host gives out."""

import re
from collections import Counter
from itertools import pairwise

from blindpour.inference.planning import next_list
from blindpour.storage.scoring import joining
from blindpour.storage.tasting import flights
from tests.evening import board, manage, open_pad, start


def own_list(phone):
    return [int(glass) for glass in re.findall(r"`#(\d+)`", phone.screen.text)]


async def get_list(phone):
    await open_pad(phone)
    await phone.tap("Get my glasses")
    return own_list(phone)


def handed_out(glasses, people, size):
    lists = []
    for _ in range(people):
        lists.append(next_list(list(range(1, glasses + 1)), lists, size))
    return lists


def test_own_orders_put_each_glass_equally_often_at_each_place_and_after_each_other():
    for glasses, people in ((6, 6), (5, 10)):
        lists = handed_out(glasses, people, glasses)
        places = Counter(place for order in lists for place in enumerate(order))
        pairs = Counter(pair for order in lists for pair in pairwise(order))
        assert (len(places), len(pairs)) == (glasses**2, glasses * (glasses - 1))
        assert set(places.values()) == set(pairs.values()) == {people // glasses}
        assert len({order[0] for order in lists[:glasses]}) == glasses


def test_shares_stay_even_however_many_people_come():
    lists = handed_out(24, 30, 8)
    for people in range(1, 31):
        served = Counter(glass for share in lists[:people] for glass in share)
        assert max(served.values()) - min(served[glass] for glass in range(1, 25)) <= 1
    assert max(Counter(share[0] for share in lists).values()) <= 2
    assert len(set(map(frozenset, lists))) == 30


async def test_shares_follow_latecomers_dropouts_guests_and_changing_glasses(sim):
    host, ann, ben, cleo = await start(sim, 6), sim.join("Ann"), sim.join("Ben"), sim.join("Cleo")
    await open_pad(ann)
    await manage(host, "People", "Who tastes what")
    await host.pick("3 glasses each")
    assert "not on your list" in (await ann.tap("4")).text and "3 of the 6" in ann.screen.text
    await ann.tap("Get my glasses")
    first, second = own_list(ann), await get_list(ben)
    assert sorted(first + second) == [1, 2, 3, 4, 5, 6] and f"Glass {first[0]} (1 of 3)" in ann.screen.text
    assert f"Glass {first[2]} (3 of 3)" in (await ann.tap("4", "3")).text
    assert "All done" in (await ann.tap("2")).text
    await ben.tap("5")
    assert "Ann · 3/3" in board(sim).text and "Ben · 1/3" in board(sim).text
    assert "Not finished: Ben (1/3)." in (await host.command("reveal")).text
    assert "not on your list" in (await ben.command("score", sample=str(first[0]), score="1")).text

    await manage(host, "Who tastes what")
    await host.pick("Ben")
    assert "2 of 2 tasters finished" in board(sim).text
    await ann.tap("One more glass")
    assert own_list(ann)[3] in second[1:]
    third = await get_list(cleo)
    assert set(second[1:]) - set(own_list(ann)) < set(third)
    await manage(host, "Glasses", "Add a glass", "Void a glass")
    await host.pick(f"Void glass {third[0]}")
    assert "voided" in (await cleo.tap("3")).text and own_list(cleo) == third[1:]
    await cleo.tap("More", "Add a guest")
    await cleo.submit(name="Sam")
    await cleo.tap("Get Sam's glasses")
    lists = (await ben.tap("Who gets what", on=board(sim))).text
    assert f"**Ben** · {second[0]}, 7" in lists
    assert f"**Sam** · {', '.join(map(str, own_list(cleo)))}" in lists and "Sam · 0/3" in board(sim).text
    assert "Hand the phone over" in (await cleo.tap("3")).text

    assert "Guess the prices" not in (await manage(host, "Options")).options
    await manage(host, "Who tastes what")
    await host.pick("Every glass, in the same order")
    assert "/6" in board(sim).text and "Who gets what" not in board(sim).buttons


async def test_people_taste_the_flights_that_they_were_given_and_a_latecomer_the_shortest_handed(sim):
    host, ann, ben = await start(sim, 8, format="flights"), sim.join("Ann"), sim.join("Ben")
    await host.tap("Open Flight 2")
    await manage(host, "People", "Who tastes what")
    await host.pick("The flights that I give them")
    await host.pick("Flight 2")
    await host.pick_from(host.screen.menus[1], [ann.actor])
    assert "**Flight 2** goes to Ann." in host.screen.text and "Ann · 0/4" in board(sim).text
    await open_pad(ann)
    assert own_list(ann) == [5, 6, 8, 7]
    assert "given this flight to others" not in (await ann.tap("1", "2", "3", "4", "Next flight")).text
    assert "given this flight to others" in (await ann.pick("Flight 1")).text
    assert await get_list(ben) == [1, 2, 4, 3] and "1 of 2 tasters finished" in board(sim).text

    def on_paper(db):
        query = "INSERT INTO tasters (server_id, name) VALUES (?, 'Pat') RETURNING id"
        (pat,) = db.execute(query, (sim.server.id,)).fetchone()
        return [joining.lists_for(db, flights.at_hand(db, 1), pat) for _ in range(2)]

    assert await sim.bot.db.write(on_paper) == [{1: [2, 3, 1, 4]}] * 2
    await manage(host, "Flights")
    assert "People have their lists" in (await host.submit(flights="One: 3\nTwo: 5")).text
