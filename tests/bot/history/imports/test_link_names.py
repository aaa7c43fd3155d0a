from tests.bot.history.club import (
    APRIL,
    HEADER,
    MARCH,
    TWO_NIGHTS,
    bring_in,
    dump,
    exported,
    link,
    names_to_link,
    night,
    tap_nth,
)
from tests.bot.history.test_private_channels import channel_for
from tests.bot.hosting.test_paper import key_in
from tests.evening import manage, play, reveal, start


async def open_names(manager):
    await manager.command("import")
    return names_to_link(await manager.tap("Link names"))


async def tasters(manager):
    return {row["taster"] for row in await exported(manager)}


async def test_names_are_linked_only_on_request_and_can_be_unlinked(sim, manager, no_model):
    _, phones = await play(sim, {"Ann": [2, 3, 5], "Zoe": [1, 2, 3]})
    await bring_in(manager, TWO_NIGHTS)
    assert "3 scores" in (await phones["Ann"].command("palate")).text
    assert "same name: Ann." in (await manager.tap("Link names")).text
    await manager.tap("Link them")
    assert "9 scores · 3 tastings" in (await phones["Ann"].command("palate")).text
    assert "under another name" in (await link(manager, "Ben", phones["Ann"])).text
    await open_names(manager)
    assert "Ann is no longer linked" in (await manager.pick("Ann → Ann")).text
    assert "3 scores" in (await phones["Ann"].command("palate")).text


async def test_a_name_takes_one_pick_and_the_list_stays_where_it_was(sim, manager, no_model):
    await play(sim, {"Z": [2, 3, 5]})  # a namesake, so that the screen is as full as it gets
    names = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    await bring_in(
        manager, HEADER + night("Big", "2024-03-01", {"Orval": 4, "Bud": 2}, dict.fromkeys(names, 0))
    )
    await manager.tap("Link names", "More names")
    for name in names[12:24]:
        await manager.pick_from(names_to_link(manager.screen)[name], [sim.join(f"Member {name}").actor])
    assert list(names_to_link(manager.screen)) == [f"{name} → Member {name}" for name in names[12:24]]
    assert "12 of 26 names linked" in manager.screen.text
    await manager.tap("Find a name")
    assert list(names_to_link(await manager.submit(name="z"))) == ["Y", "Z"]


async def test_a_link_goes_with_its_last_sheet_and_a_later_sheet_shows_it(sim, manager):
    await bring_in(manager, HEADER + MARCH)
    await link(manager, "Ann", sim.join("Annie"))
    assert "Linked as in earlier sheets: Ann → Annie." in (await bring_in(manager, HEADER + APRIL)).text
    for left in ({"Annie", "Ben", "Cleo", "Dev"}, None):
        await manager.command("import")
        await tap_nth(manager, "Undo")
        await manager.tap("Undo the import")
        assert left is None or await tasters(manager) == left
    assert "'Ann'" not in dump(sim)
    assert "Annie" not in (await bring_in(manager, HEADER + MARCH)).text
    assert await tasters(manager) == {"Ann", "Ben", "Cleo", "Dev"}


async def test_a_link_that_an_earlier_release_left_behind_takes_no_scores(sim, manager):
    await bring_in(manager, HEADER + MARCH)
    await link(manager, "Ann", sim.join("Annie"))
    left_behind = """INSERT INTO tasters (server_id, name, imported, linked_to)
                     SELECT server_id, 'Eve', 'name', id FROM tasters WHERE name = 'Annie'"""
    await sim.bot.db.write(lambda db: db.execute(left_behind).rowcount)
    await bring_in(manager, HEADER + night("May", "2025-05-02", {"Orval": 4, "Bud": 2}, {"Eve": 0, "Ben": 1}))
    assert "Eve" in await tasters(manager)


async def test_paper_names_are_only_for_a_manager_who_sees_their_finished_tasting(sim, manager, no_model):
    await bring_in(manager, HEADER + MARCH)
    insider = sim.join("Ida", manager=True, roles=[role := sim.server.create_role("Board")])
    insider.channel = await channel_for(sim, role)
    await start(sim, host=insider)
    await key_in(insider, "Sam: 1 2 3")
    await reveal(insider)
    sam = (await open_names(insider))["Sam"]
    assert list(await open_names(manager)) == ["Ann", "Ben", "Cleo", "Dev"]
    assert "0 of 4 names" in manager.screen.text

    await manage(insider, "Reopen scoring")
    assert "Sam" not in await open_names(insider)
    await reveal(insider)

    # The menu itself is no way round: here it is moved to the outsider's screen.
    await open_names(manager)
    message = sim.env.backend.get_message(manager.channel.id, manager.screen.id)
    message.components = [{"type": 1, "components": [sam]}]
    assert "not in the history" in (await manager.pick_from(sam, [manager.actor])).text
    assert "Friday beers" not in (await manager.command("history")).text
