"""A tasting is shown to those who took part or can view its channel, and in public only where all can."""

import discord
import pytest
import simcord
from simcord.backend.models import Overwrite as SimulatedOverwrite

from blindpour.bot import routes as tasting_routes
from blindpour.bot.access.permissions import CONNECT, VIEW
from blindpour.bot.history import routes
from blindpour.bot.ui.routing import Route
from tests.bot.history.club import HEADER, TWO_NIGHTS, bring_in, dump, exported, night, tap_nth, upload
from tests.bot.history.test_secrets import ROUTES, everything, forge
from tests.evening import board, name_samples, reveal, score, start

ALLOW, DENY = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (True, False))
SECRETS = ["Orval", "Secret Stout", "Jevver"]
PUBLIC_THREAD, PRIVATE_THREAD = 11, 12


async def channel_for(sim, role):
    bot = sim.bot.user
    overwrites = {sim.server.default_role: DENY, role: ALLOW, bot: ALLOW}
    channel = sim.server.create_text_channel("cellar", overwrites=overwrites)
    await sim.env.settle()
    return channel


async def thread_in(sim, parent, kind, *phones):
    thread = sim.env.backend.create_thread(parent.id, "thread", sim.bot.user.id, type=kind)
    for phone in phones:
        sim.env.backend.add_thread_member(thread.id, phone.actor.id)
    await sim.env.settle()
    return simcord.ChannelHandle(sim.env, sim.server, thread)


async def hold(phone, channel, title="Hush", names=SECRETS):
    """One member's whole tasting, after which they are back in the open channel."""
    phone.channel = channel
    await start(phone.simulator, title=title, host=phone)
    await name_samples(phone, names)
    await score(phone, [2, 5, 3])
    await reveal(phone)
    phone.channel = phone.simulator.channel


async def forget_threads(sim):
    """As after an upgrade from the first release, which did not note them."""
    await sim.bot.db.write(lambda db: db.execute("DELETE FROM threads").rowcount)


async def sees(phone, title="Hush"):
    return title in (await phone.command("history")).text


async def posted(phone, channel=None):
    """The leaderboard that the channel gets."""
    phone.channel = channel or phone.channel
    before = len(phone.simulator.messages(phone.channel))
    await phone.command("leaderboard")
    text = "".join(seen.text for seen in phone.simulator.messages(phone.channel)[before:])
    phone.channel = phone.simulator.channel
    return text


@pytest.fixture
def board_members(sim):
    return sim.server.create_role("Board")


@pytest.fixture
async def near_matches(sim, board_members):
    return await channel_for(sim, board_members)


@pytest.fixture
def insider(sim, board_members):
    return sim.join("Ann", manager=True, roles=[board_members])


async def test_a_private_tasting_changes_nothing_for_an_outsider(
    sim, manager, insider, near_matches, no_model
):
    async def all_they_get():
        shown = await everything(manager, "stout", "hush", "orval")
        for typed in ("orval", "secret", "drink#1", "drink#2"):
            shown += repr((await manager.command("history", search=typed)).components)
        for command, option in (("leaderboard", "category"), ("leaderboard", "year"), ("palate", "category")):
            shown += repr(await manager.suggestions(command, option))
        await manager.command("import")
        shown += (await manager.tap("Link names")).text
        await manager.command("history")
        return shown + (await manager.tap("Near matches")).text

    await bring_in(manager, TWO_NIGHTS)
    before = await all_they_get()
    await hold(insider, near_matches, names=["ORVAL", *SECRETS[1:]])
    assert await all_they_get() == before
    assert "Secret Stout" in await everything(insider, "stout")

    # Nor does a merge give them the name that was kept.
    await insider.command("history")
    await insider.tap("Near matches")
    await tap_nth(insider, "Keep this name", 1)
    assert "now counts as **Jevver**" in insider.screen.text
    assert await all_they_get() == before

    stored, answers = dump(sim), ""
    every = [one for one in vars(tasting_routes).values() if isinstance(one, Route)]
    every += ROUTES[ROUTES.index(routes.TASTING) : ROUTES.index(routes.PICK_DRINK)]
    for route in every:
        answers += await forge(manager, route, 3)
    ids = dict(await sim.bot.db.read(lambda db: db.execute("SELECT name, id FROM items").fetchall()))
    hidden = ids["Secret Stout"]
    for route in (routes.DRINK, routes.NEAR_MATCHES, routes.MERGE, routes.KEEP_APART, routes.SEPARATE):
        answers += await forge(manager, route, hidden)
    for route in (routes.PICK_DRINK, routes.PICK_OTHER, routes.MERGE):  # as their second number
        answers += await forge(manager, route, hidden - 1)
    answers += await forge(manager, routes.DRINK, ids["Jevver"])
    assert not any(word in answers for word in ("Hush", "Secret", "Jevver")) and dump(sim) == stored


async def test_an_opened_tasting_stays_hidden_while_a_flight_runs(
    sim, manager, insider, near_matches, no_model
):
    insider.channel = near_matches
    await start(sim, 4, "Hush", host=insider, format="flights")
    await insider.tap("Flights")
    await insider.submit(flights="Whites\nReds")
    await score(insider, [4, 2])
    await reveal(insider)
    await insider.tap("Open Reds")
    await insider.command("history")
    await insider.tap("Open", "Who sees it", "Open to everyone")
    assert not await sees(manager) and "not here" in await forge(manager, tasting_routes.NEXT_PAD, 1)
    await score(insider, [3, 5])
    await reveal(insider)
    assert await sees(manager)


async def test_an_import_tells_an_outsider_nothing_and_doubles_nothing(
    manager, insider, near_matches, no_model
):
    await hold(insider, near_matches)
    (row, *_) = await exported(insider)
    guess = HEADER + night("Hush", row["date"], {"Orval": 3})
    assert "much like Hush" in (await upload(insider, guess)).text
    assert "much like Hush" not in (await upload(manager, guess)).text
    copy = (await insider.command("export")).files["tastings.csv"]
    assert "nothing to import" in (await upload(manager, copy)).text


async def test_a_public_post_draws_on_what_all_its_readers_see(sim, insider, near_matches, no_model):
    await hold(insider, near_matches)
    assert await posted(insider) == "" and "leaves out 1 tasting" in insider.screen.text
    await insider.command("palate")
    assert "Share it where" in (await insider.tap("Share in this channel")).text

    await hold(insider, sim.channel, "Open night", ["Carling", "Jever", "Orval"])
    assert "Secret Stout" in (await insider.command("palate")).text
    shared = await insider.tap("Share in this channel")
    assert not shared.private and "Jever" in shared.text and "Secret" not in shared.text


async def test_each_channel_gets_its_own_stored_leaderboard(sim, insider, near_matches, club_fits):
    await bring_in(insider, TWO_NIGHTS)
    await hold(insider, near_matches)
    for _ in range(2):
        inside, outside = await posted(insider, near_matches), await posted(insider)
        assert "Secret Stout" in inside and "3 tastings" in inside
        assert "Secret Stout" not in outside and "2 tastings" in outside
        assert insider.screen.private and "leaves out 1 tasting" in insider.screen.text
    await insider.tap("What do we like?", on=sim.messages()[-1])
    assert "Secret Stout" not in (await insider.tap("Leaderboard")).text
    assert [len(job.datasets) for job in club_fits] == [3, 2]


async def test_a_new_board_takes_no_category_from_a_hidden_tasting(sim, insider, near_matches, no_model):
    thread = await thread_in(sim, sim.channel, PUBLIC_THREAD)
    for channel, category in ((thread, "beer"), (near_matches, "moonshine")):
        await hold(insider, channel)
        query = "UPDATE tastings SET category = ? WHERE channel_id = ?"
        await sim.bot.db.write(
            lambda db, *values: db.execute(*values).rowcount, query, (category, channel.id)
        )
    await start(sim, title="Next", host=insider)
    assert "beer" in board(sim).text and "moonshine" not in board(sim).text


async def test_a_server_behind_one_role_has_its_whole_history(
    sim, insider, board_members, near_matches, no_model
):
    lounge = await channel_for(sim, board_members)
    colleague = sim.join("Ben", roles=[board_members], channel=lounge)
    await hold(insider, near_matches)
    assert await sees(colleague) and "Secret Stout" in await posted(colleague, lounge)

    # The same, by taking View Channel from @everyone and giving it to the role.
    backend, everyone = sim.env.backend, sim.server.default_role
    usual = backend.guilds[sim.server.id].everyone_role.permissions
    backend.edit_role(
        sim.server.id, everyone.id, {"permissions": usual & ~discord.Permissions.view_channel.flag}
    )
    backend.edit_role(sim.server.id, board_members.id, {"permissions": usual})
    backend.edit_channel(near_matches.id, {}, overwrites=[])
    await sim.env.settle()
    assert await sees(colleague) and "Secret Stout" in await posted(colleague, sim.channel)


async def test_access_follows_the_channel_and_outlives_it(sim, manager, insider, board_members, no_model):
    near_matches, member = sim.server.create_text_channel("cellar"), sim.join("Member")
    colleague = sim.join("Ben", roles=[board_members])
    await hold(insider, near_matches)
    await hold(insider, near_matches, "Second")
    assert await sees(member) and "Secret Stout" in await posted(member)

    closed = sim.env.backend.channels[(await channel_for(sim, board_members)).id].overwrites
    sim.env.backend.edit_channel(near_matches.id, {}, overwrites=closed)
    await sim.env.settle()
    assert [await sees(one) for one in (member, manager, colleague)] == [False, False, True]

    # Discord makes up the overwrites of a channel that the bot can no longer view.
    made_up = [SimulatedOverwrite(sim.server.id, 0, allow=0, deny=VIEW)]
    sim.env.backend.edit_channel(near_matches.id, {"name": "___hidden___"}, overwrites=made_up)
    await sim.env.settle()
    assert [await sees(one) for one in (manager, colleague, insider)] == [False, False, True]

    sim.env.backend.delete_channel(near_matches.id)
    await sim.restart()
    assert [await sees(one) for one in (member, colleague, manager, insider)] == [False, False, True, True]
    assert await posted(manager) == ""

    await manager.command("history", search="tasting#1")
    await manager.tap("Who sees it", "Open to everyone")
    assert await sees(member) and not await sees(member, "Second")
    assert "Secret Stout" in await posted(member)
    assert "Who sees it" not in (await member.command("history", search="tasting#1")).buttons
    assert "Orval" in await forge(member, tasting_routes.FIGURES, 1)
    await manager.tap("Undo")
    assert not await sees(member)
    await manager.command("history", search="tasting#1")
    await manager.tap("Who sees it", "Open all 2 of that channel")
    assert await sees(member) and await sees(member, "Second")


async def test_a_thread_follows_its_parent_unless_it_is_private(
    sim, insider, board_members, near_matches, no_model
):
    member, colleague, invited = sim.join("Member"), sim.join("Ben", roles=[board_members]), sim.join("Cleo")
    moderators = sim.server.create_role("Mods", permissions=discord.Permissions(manage_threads=True))
    moderator = sim.join("Mod", roles=[moderators])
    threads = {
        "Open": await thread_in(sim, sim.channel, PUBLIC_THREAD),
        "Below": await thread_in(sim, near_matches, PUBLIC_THREAD),
        "Aside": await thread_in(sim, sim.channel, PRIVATE_THREAD, insider, invited),
    }
    for title, thread in threads.items():
        await hold(insider, thread, title, [f"{title} {kind}" for kind in ("Ale", "Bock", "Gose")])

    await forget_threads(sim)

    async def seen_by(phone):
        return [title for title in threads if await sees(phone, f"**{title}**")]

    async def ranked_in(channel):
        board = await posted(insider, channel)
        return [title for title in threads if f"{title} Bock" in board]

    assert await seen_by(member) == ["Open"]
    assert await seen_by(colleague) == ["Open", "Below"]
    assert await seen_by(moderator) == ["Open", "Aside"]
    assert await seen_by(insider) == ["Open", "Below", "Aside"]
    invited.channel = threads["Aside"]
    assert await seen_by(invited) == ["Open", "Aside"]
    assert await ranked_in(sim.channel) == await ranked_in(threads["Open"]) == ["Open"]
    assert await ranked_in(near_matches) == await ranked_in(threads["Below"]) == ["Open", "Below"]
    assert await ranked_in(threads["Aside"]) == ["Open", "Aside"]

    await sim.restart()
    sim.env.backend.delete_channel(threads["Open"].id)
    await sim.env.settle()
    assert await seen_by(colleague) == ["Below"]
    asked = [one.path for one in sim.env.http_requests if one.method == "GET"]
    assert all(asked.count(f"/channels/{thread.id}") == 1 for thread in threads.values())


async def test_a_thread_that_discord_will_not_describe_stays_hidden(sim, manager, insider, no_model):
    parent = sim.server.create_text_channel("lounge")
    thread = await thread_in(sim, parent, PUBLIC_THREAD)
    await hold(insider, thread)
    await forget_threads(sim)
    barred = sim.server.create_text_channel("barred", overwrites={sim.bot.user: DENY})
    sim.env.backend.edit_channel(parent.id, {}, overwrites=sim.env.backend.channels[barred.id].overwrites)
    assert [await sees(one) for one in (manager, manager, insider)] == [False, False, True]
    assert [one.path for one in sim.env.http_requests].count(f"/channels/{thread.id}") == 1

    sim.env.backend.emit("GUILD_DELETE", {"id": str(sim.server.id), "unavailable": True})
    await sim.env.settle()
    assert "try again in a moment" in (await manager.command("export")).text
    assert await manager.suggestions("history", "search") == []


async def test_a_voice_channels_tasting_is_for_those_who_can_connect_to_it(sim, board_members, no_model):
    lounge = sim.server.create_voice_channel("lounge")
    ann, ben = (sim.join(name, roles=[board_members]) for name in ("Ann", "Ben"))
    outsider = sim.join("Otto")
    await hold(ann, lounge)
    assert await sees(outsider) and "Secret Stout" in await posted(ann)

    locked = [
        SimulatedOverwrite(sim.server.id, 0, allow=0, deny=CONNECT),
        SimulatedOverwrite(board_members.id, 0, allow=CONNECT, deny=0),
    ]
    sim.env.backend.edit_channel(lounge.id, {}, overwrites=locked)
    await sim.env.settle()
    assert await sees(ben) and not await sees(outsider) and not await posted(ann)
