from simcord.backend import serializers

from tests.evening import NAMES, board, manage, name_samples, open_pad, reveal, score, seat, start


async def test_only_hosts_and_managers_get_the_panel_or_reveal(sim):
    await start(sim)
    ann = (await seat(sim))["Ann"]
    assert "Only the host" in (await ann.command("reveal")).text
    assert "Only the host" in (await ann.tap("Host", on=board(sim))).text
    assert "clear winner" in (await reveal(sim.join("Manager", manager=True))).text


async def test_a_cohost_runs_the_tasting_but_cannot_see_or_wipe_the_hosts_names(sim):
    host, helper = await start(sim), sim.join("Helper")
    await name_samples(host, NAMES[:2])
    await manage(host, "People")
    await host.pick_from(host.screen.menus[0], [helper.actor])

    await manage(helper, "Name the samples")
    assert helper.prefilled == {"name": "1: (hidden)\n2: (hidden)\n3: "}
    await helper.submit(name="1: (hidden)\n2: \n3: Porter")
    assert "Someone else named glass 1" in (await name_samples(helper, ["Oops"])).text
    await manage(host, "Name the samples")
    assert host.prefilled == {"name": "1: Zwickel Pils\n2: Amber Ale\n3: (hidden)"}

    await manage(host, "People")
    await host.pick_from(host.screen.menus[0], [])
    assert "Only the host" in (await manage(helper)).text


async def test_scoring_can_be_limited_to_a_role_and_opened_again(sim):
    host, club = await start(sim), sim.server.create_role("Club")
    member, outsider = sim.join("Ann", roles=[club]), sim.join("Ben")
    old_pad = await open_pad(outsider)
    await manage(host, "People")
    await host.pick_from(host.screen.menus[1], [club])
    assert "limited scoring" in (await outsider.tap("3", on=old_pad)).text
    assert "Saved" in (await score(member, [3])).text
    await host.pick_from(host.screen.menus[1], [])
    assert "Saved" in (await score(outsider, [3])).text


async def test_until_discord_has_sent_the_roles_nobody_is_told_that_they_lack_one(sim):
    host, club = await start(sim), sim.server.create_role("Club")
    member = sim.join("Ann", roles=[club])
    await manage(host, "People")
    await host.pick_from(host.screen.menus[1], [club])
    pad = await open_pad(member)
    server = serializers.guild_create_payload(sim.env.backend, sim.env.backend.guilds[sim.server.id])
    sim.env.backend.emit("GUILD_DELETE", {"id": server["id"]})
    assert "still starting" in (await member.tap("3", on=pad)).text
    sim.env.backend.emit("GUILD_CREATE", server)
    assert "Saved" in (await member.tap("3", on=pad)).text


async def test_a_manager_takes_over_from_a_host_who_left(sim):
    host = await start(sim)
    await name_samples(host)
    sim.server.remove_member(host.actor)
    manager = sim.join("Manager", manager=True)
    await manage(manager, "Take over as host")
    assert "Hosted by Manager" in board(sim).text
    await manager.tap("Name the samples")
    assert "Pils" not in manager.prefilled["name"]


async def test_the_result_marks_a_host_who_tasted_knowing_the_order(sim):
    host = await start(sim)
    await name_samples(host)
    await seat(sim)
    assert "knew the order" not in (await reveal(host)).text
    await manage(host, "Reopen scoring")
    await score(host, [2, 3, 4])
    assert "Host knew the order" in (await reveal(host)).text


async def test_a_host_who_unwraps_after_the_close_tasted_blind(sim):
    host = await start(sim)
    await score(host, [2, 3, 4])
    await manage(host, "Close scoring")
    await name_samples(host)
    assert "knew the order" not in (await reveal(host)).text
