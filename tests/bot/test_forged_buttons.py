"""A custom id is input: a client can send any, to any server."""

import itertools
import re
import sqlite3
from contextlib import closing

import pytest
from simcord.actors import _component_interaction

from blindpour.bot import routes
from blindpour.bot.privacy import commands as privacy
from blindpour.bot.ui.routing import Route, _handlers
from tests.evening import board, manage, name_samples, reveal, seat, start

ROUTES = [route for route in vars(routes).values() if isinstance(route, Route)]
FOR_HOSTS = ROUTES[ROUTES.index(routes.PANEL) : ROUTES.index(routes.FIGURES)]
for for_anyone in (routes.BRING, routes.ALL_LISTS, routes.GET_LIST, routes.ONE_MORE):
    FOR_HOSTS.remove(for_anyone)
for for_anyone in ROUTES[ROUTES.index(routes.DAYS) : ROUTES.index(routes.BRING)]:
    if for_anyone is not routes.REVEAL_TO_ME:
        FOR_HOSTS.remove(for_anyone)
PRIVACY = [route for route in vars(privacy).values() if isinstance(route, Route)]


def test_every_route_has_a_handler():
    assert [route.name for route in ROUTES if route.name not in _handlers] == []


def stored(sim):
    with closing(sqlite3.connect(sim.bot.db.path)) as db:
        return list(db.iterdump())


def custom_id(route, *arguments):
    """The arguments as far as they go, then ones."""
    kinds = route.__orig_class__.__args__
    return ":".join(
        [route.name, *map(str, itertools.islice(itertools.chain(arguments, itertools.repeat(1)), len(kinds)))]
    )


async def forge(phone, forged_id, values=("1",)):
    anchor = board(phone.simulator, phone.channel)
    message = phone.simulator.env.backend.get_message(phone.channel.id, anchor.id)
    data = {"custom_id": forged_id, "component_type": 3, "values": list(values)}
    answer = await _component_interaction(phone.actor, message, data)
    assert answer.acknowledged, forged_id
    return phone.simulator.see(phone.channel.id, answer.response.id) if answer.response else None


@pytest.fixture(params=["open", "showing", "revealed"])
async def host(sim, request):
    host = await start(sim)
    await name_samples(host)
    await seat(sim)
    if request.param == "showing":
        await manage(host, "Reveal one by one")
    elif request.param == "revealed":
        await reveal(host)
    return host


async def test_ids_from_another_server_reach_nothing(sim, host):
    elsewhere = sim.add_server("Other club")
    await sim.env.settle()
    stranger = await start(sim, host=sim.join("Stranger", manager=True, channel=elsewhere), title="Theirs")
    before = stored(sim)
    for route in ROUTES:
        answer = await forge(stranger, custom_id(route, 1, 0))
        assert answer is None or (answer.private and not re.search("Stout|Friday", answer.text)), route.name
        assert answer is None or answer.buttons == [] or "out of date" in answer.text, route.name
    assert stored(sim) == before


async def test_a_taster_cannot_press_the_hosts_buttons(sim, host):
    taster, before = sim.join("Taster"), stored(sim)
    for route in FOR_HOSTS:
        answer = await forge(taster, custom_id(route, 1))
        assert answer.private and set(answer.buttons) <= {"Score", "My card", "History"}, route.name
    assert stored(sim) == before


async def test_privacy_buttons_act_only_on_whoever_taps_them(sim, host):
    outsider, before = sim.join("Outsider", manager=True), stored(sim)
    for route, argument in itertools.product(PRIVACY, (0, -1, host.actor.id)):
        for forged in (custom_id(route, argument), f"{custom_id(route)}:{argument}"):
            answer = await forge(outsider, forged, [str(host.actor.id)])
            assert answer.private and not answer.files, forged
            assert not [word for word in ("Stout", "Ann", "Host") if word in answer.text], forged
    await forge(outsider, privacy.ERASE(True))
    assert stored(sim) == before

    def others():
        return {
            line
            for line in stored(sim)
            if not re.search('"(meta|sqlite_sequence|erasures)"|Outsider', line)
            and not re.search(r"""INTO "tasters" VALUES\(\d+,\d+,NULL,NULL,''""", line)  # erased
        }

    before = others()
    for route in PRIVACY:
        assert "Stout" not in str((await forge(outsider, custom_id(route))).files), route.name
    assert others() == before and "Outsider" not in str(stored(sim))


async def test_nobody_can_score_as_someone_elses_guest_or_off_the_scale(sim):
    ann, ben = await start(sim), sim.join("Ben")
    await ann.tap("Score", "More", "Add a guest")
    pad = await ann.submit(name="Sam")
    sams_key = next(key["custom_id"] for key in pad.components if key.get("label") == "5")
    before = stored(sim)
    assert "not score on your phone" in (await forge(ben, sams_key)).text
    for forged in ("score:1:0:1:9", "score:1:0:1:nan", "score:1:0:99:3"):
        assert (await forge(ben, forged)).buttons == [], forged
    for unknown in (f"pad:{2**70}", "score:1", "gone:1", "pad:x", ""):
        assert (await forge(ben, unknown)).buttons == ["Score", "History"], unknown
    assert stored(sim) == before


async def test_an_outdated_button_leads_to_what_can_be_done_now(sim):
    host = await start(sim)
    assert (await forge(host, "gone:1")).buttons == ["Score", "Host", "History"]
    ann = (await seat(sim))["Ann"]
    await manage(host, "Close scoring")
    assert (await forge(ann, "gone:1")).buttons == ["History"]
    await reveal(host)
    assert "Glass 3" in (await ann.tap("My card", on=await forge(ann, "gone:1"))).text


@pytest.mark.parametrize("host", ["open", "revealed"], indirect=True)
async def test_odd_arguments_from_the_host_never_break_the_bot(sim, host):
    """The `sim` fixture fails on any logged error."""
    for route, odd in itertools.product(ROUTES, (-1, 99)):
        await forge(host, custom_id(route, 1, 0, odd), [str(odd)])
        await forge(host, custom_id(route, 1, odd), [])


@pytest.mark.parametrize("repeated", ["add:1:4", "swap!:1:2:77", "myswap!:1:0:2:77", "score:1:0:1:3.0"])
async def test_a_repeated_tap_acts_once(sim, repeated):
    host = await start(sim)
    await name_samples(host)
    await host.command("score", sample="1", score="2")
    await forge(host, repeated)
    once = stored(sim)
    await forge(host, repeated)
    assert stored(sim) == once
