"""The host's forms store what they show, and only what was changed in them."""

from tests.evening import NAMES, manage, name_samples, play, results, start


async def names_shown(phone):
    await manage(phone, "Name the samples")
    return phone.prefilled["name"]


async def test_a_line_that_is_gone_is_removed_and_the_receipt_reads_all_back(sim):
    host = await start(sim, samples=4)
    await name_samples(host, ["Pils", "Ale", "Sour", "Stout"])
    receipt = await name_samples(host, ["1. FC Kölsch", "#9", "Stout"])
    assert "`#1` 1\\. FC Kölsch\n`#2` \\#9\n`#3` Stout\n`#4` *no name*" in receipt.text
    await manage(host, "Glasses", "Void a glass")
    await host.pick("Void glass 2")
    assert await names_shown(host) == "1: 1. FC Kölsch\n2 (voided): #9\n3: Stout\n4: "
    assert "Nothing was changed" in (await host.submit()).text
    await manage(host, "Glasses", "Details")
    assert "`#3` Porter · 3.30" in (await host.submit(styles="3: Porter", price="1:1 €\n3:3.30")).text
    await name_samples(host, [])
    assert await names_shown(host) == "1: \n2 (voided): \n3: \n4: "


async def test_a_refused_text_is_handed_back_whole_however_short_or_long(sim):
    host = await start(sim, samples=1)
    assert "```\na\nb\n```" in (await name_samples(host, ["a", "b"])).text
    refusal = await name_samples(host, ["x" * 3900])
    assert list(refusal.files.values()) == [b"x" * 3900]


async def test_an_old_form_undoes_nobodys_change_and_takes_nobodys_names(sim):
    host, _ = await play(sim)
    manager = sim.join("Manager", manager=True)
    old_forms = []
    for _ in range(2):
        await manage(manager, "Name the samples")
        old_forms.append(manager.form)
    await name_samples(host, ["Zwickl Pils", *NAMES[1:]])
    assert "Nothing was changed" in (await manager.submit()).text
    manager.form = old_forms[0]
    refusal = await manager.submit(name="Zwickel Pils\nAmber Ales\nMidnight Stout")
    assert "changed since you opened" in refusal.text and "Amber Ales" in refusal.text
    await name_samples(manager, ["Zwickl Pils", "Amber Ales", NAMES[2]])
    (result,) = results(sim)
    assert "Zwickl Pils" in result.text and "Amber Ales" in result.text and "Revision" not in result.text
    await manage(host, "Reopen scoring")
    assert await names_shown(host) == "1: Zwickl Pils\n2: Amber Ales\n3: Midnight Stout"


async def test_names_or_prices_that_change_a_revealed_result_are_announced(sim):
    host, _ = await play(sim)
    assert "a marked revision" in (await name_samples(host, NAMES[::-1])).text
    latest = results(sim)[-1].text
    assert "Revision 2:** Glasses 1 and 3 have swapped names." in latest
    assert "**Zwickel Pils** is the clear winner" in latest
    for prices, is_announced in {"1\n2\n9": False, "1\n2\n8": False, "1\n9\n2": True}.items():
        await manage(host, "Glasses", "Details")
        assert ("a marked revision" in (await host.submit(price=prices)).text) == is_announced
    assert "Revision 3" in results(sim)[-1].text and "Best value: Zwickel Pils" in results(sim)[-1].text


async def test_a_title_form_left_open_saves_only_the_box_that_was_edited(sim):
    host, manager = await start(sim), sim.join("Manager", manager=True)
    for phone in (host, manager):
        await manage(phone, "Options", "Title, category")
    await host.submit(title="Stout night")
    await manager.submit(category="beer")
    await manage(host, "Options", "Title, category")
    assert host.prefilled == {"title": "Stout night", "category": "beer"}
