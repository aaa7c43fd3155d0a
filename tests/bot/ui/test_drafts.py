"""A refused form opens again with what was typed in it."""

from tests.evening import manage, name_samples, play, results, start

AGAIN = "Back to the form"


async def test_a_refused_form_comes_back_with_its_text_and_ticks_until_it_is_right(sim):
    host = await start(sim)
    await manage(host, "Options", "Closing time")
    await host.submit(when="soonish", zone="Berlin", reveal=True)
    await host.tap(AGAIN)
    assert (host.prefilled["when"], host.prefilled["zone"]) == ("soonish", "Berlin")
    assert host.form.modal["components"][-1]["component"]["default"]
    await host.submit(when="later")
    await host.tap(AGAIN)
    assert host.prefilled["when"] == "later"
    assert "Scoring closes" in (await host.submit(when="2h")).text
    await manage(host, "Options", "Closing time")
    assert not host.prefilled["when"]


async def test_so_does_one_that_a_menu_or_a_command_opened_and_only_for_whoever_typed_it(sim):
    host, ann, ben = await start(sim), sim.join("Ann"), sim.join("Ben")
    await manage(host, "Options")
    await host.pick("Write your own questions")
    await host.submit(questions="Price\nAge")
    await host.tap(AGAIN)
    assert host.prefilled == {"questions": "Price\nAge"}
    for phone, name in ((ann, "Orval"), (ben, "Duvel")):
        await phone.command("tasting bring")
        await phone.submit(name=name, price="cheap")
    await ann.tap(AGAIN)
    assert (ann.prefilled["name"], ann.prefilled["price"]) == ("Orval", "cheap")
    assert "1 bottle entered" in (await ann.submit(price="3")).text


async def test_the_people_who_were_picked_come_back(sim):
    host, ann = await start(sim), sim.join("Ann")
    await ann.command("tasting bring")
    await ann.submit(name="Orval\nDuvel")
    await manage(host, "Choose who pours")
    await host.submit(pourer=[ann.actor], bagger=[ann.actor])
    await host.tap(AGAIN)
    menus = [label["component"] for label in host.form.modal["components"] if "component" in label]
    assert [str(picked["id"]) for picked in menus[0]["default_values"]] == [str(ann.actor.id)]


async def test_a_form_that_was_out_of_date_comes_back_with_both_peoples_changes(sim, no_model):
    host, _ = await play(sim)
    manager = sim.join("Manager", manager=True)
    await manage(manager, "Name the samples")
    await name_samples(host, ["Zwickl Pils", "Amber Ale", "Midnight Stout"])
    refusal = await manager.submit(name=manager.prefilled["name"].replace("Amber Ale", "Amber Ales"))
    assert "changed since you opened" in refusal.text
    await manager.tap(AGAIN)
    assert manager.prefilled["name"] == "1: Zwickl Pils\n2: Amber Ales\n3: Midnight Stout"
    await manager.submit()
    assert "Zwickl Pils" in results(sim)[-1].text and "Amber Ales" in results(sim)[-1].text


async def test_after_a_restart_the_button_opens_the_form_and_the_text_is_there_to_copy(sim):
    host = await start(sim, samples=1)
    assert "Orval\nDuvel" in (await name_samples(host, ["Orval", "Duvel"])).text
    await sim.restart()
    await host.tap(AGAIN)
    assert host.prefilled == {"name": None}
