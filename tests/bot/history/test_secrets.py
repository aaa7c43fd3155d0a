"""Only what is revealed counts, nothing crosses servers, and a pseudonym stays one."""

import itertools

import pytest
from simcord.actors import _component_interaction

from blindpour.bot.history import routes
from blindpour.bot.ui.routing import Route
from tests.bot.history.club import (
    HEADER,
    TWO_NIGHTS,
    bring_in,
    dump,
    exported,
    night,
    other_server,
    upload,
)
from tests.evening import SCORES, manage, name_samples, reveal, score, start

ROUTES = [route for route in vars(routes).values() if isinstance(route, Route)]


async def everything(phone, *searches):
    """All that the history's commands show or suggest."""
    seen = [await phone.command(name) for name in ("history", "leaderboard", "palate", "export")]
    seen += [await phone.command("history", search=typed) for typed in ("drink#6", "tasting#3", "drink#7")]
    suggested = [await phone.suggestions("history", "search", typed) for typed in ("", *searches)]
    return repr([(one.text, one.options, one.files) for one in seen] + suggested)


async def forge(phone, route, number):
    anchor = phone.simulator.env.backend.get_message(phone.channel.id, phone.screen.id)
    arguments = itertools.islice(itertools.count(number), len(route.__orig_class__.__args__))
    data = {"custom_id": route(*arguments), "component_type": 3, "values": [str(number + 1)]}
    answer = await _component_interaction(phone.actor, anchor, data)
    assert answer.acknowledged, route.name
    messages = filter(None, [answer.response, *answer.followups])
    return "".join(repr(phone.simulator.see(one.channel_id, one.id).components) for one in messages)


@pytest.mark.parametrize("state", ["open", "showing", "reopened"])
async def test_an_unfinished_tasting_changes_nothing_that_anyone_sees(sim, manager, no_model, state):
    await bring_in(manager, TWO_NIGHTS)
    before = await everything(manager, "stout", "friday", "orval")
    host = await start(sim, host=manager)
    await name_samples(host, ["Orval", "Secret Stout", "Secret Stouts"])
    await score(manager, [1, 2, 3])
    if state == "showing":
        await manage(host, "Reveal one by one")
    elif state == "reopened":
        await reveal(host)
        assert "Secret Stout" in await everything(manager, "stout", "friday", "orval")
        await manage(host, "Reopen scoring")
    assert await everything(manager, "stout", "friday", "orval") == before
    await manager.command("history")
    assert "No two drinks" in (await manager.tap("Near matches")).text


async def test_no_button_reaches_another_servers_history(sim, manager, no_model):
    await upload(manager, HEADER + night("Pending", "2020-01-03", {"Orval": 3}))
    await bring_in(manager, TWO_NIGHTS)
    stranger, before = await other_server(sim), dump(sim)
    answers = await everything(stranger, "orval", "march")
    for route, number in itertools.product(ROUTES, (1, 2)):
        answers += await forge(stranger, route, number) if route is not routes.TWIN_CONSENT else ""
    assert not any(word in answers for word in ("Orval", "Jever", "March", "Ann", "club.csv"))
    assert dump(sim) == before


async def test_a_plain_member_cannot_change_the_history(sim, manager, no_model):
    await upload(manager, HEADER + night("Pending", "2020-01-03", {"Orval": 3}))
    await bring_in(manager, TWO_NIGHTS)
    member, before = sim.join("Member"), dump(sim)
    await member.command("help")
    # Opening an imported tasting stores its first result.
    harmless = (routes.TASTING, routes.WHOLE, routes.PICK_TASTING, routes.TWIN_CONSENT)
    for route, number in itertools.product([one for one in ROUTES if one not in harmless], (1, 2)):
        await forge(member, route, number)
    assert dump(sim) == before


async def test_an_anonymous_tasting_keeps_its_pseudonyms_everywhere(sim, manager, club_fits):
    phones = {name: sim.join(name) for name in SCORES}
    for title in ("First", "Second"):
        await start(sim, title=title, host=manager)
        await manage(manager, "Options", "Anonymous")
        await name_samples(manager)
        for name, phone in phones.items():
            await score(phone, SCORES[name])
        await phones["Ann"].command("score", sample="3", score="5", note="roasty")
        await reveal(manager)
    shown = await everything(phones["Ann"], "stout")
    await manager.command("history", search="stout")
    shown += (await manager.pick("Midnight Stout")).text
    assert "roasty · *Taster " in shown and "no revealed scores" in shown
    assert not any(f"{name}{end}" in shown for name in SCORES for end in (",", "*", "'s"))
    first, second = ({rating.taster for rating in panel.ratings} for panel in club_fits[0].datasets)
    assert not first & second

    stranger = await other_server(sim)
    await bring_in(stranger, (await manager.command("export")).files["tastings.csv"])
    assert (await stranger.tap("Link names")).menus == []
    assert await exported(stranger) == await exported(manager)
