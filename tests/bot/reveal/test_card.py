from tests.evening import board, manage, play, results, reveal, seat, start

NAMES = [f"Beer {letter}" for letter in "ABCDEFGH"]
SCORES = {
    "Ann": [5, 1, 4.5, 1.5, 4, 2, 5, 1],
    "Ben": [4, 1, 3.5, 1, 3, 1, 4, 1],
    "Cleo": [3, 4, 5, 5, 3, 4, 3, 4],
    "Dev": [2, 1, 1, 3, 2, 2, 1, 2],
}


async def test_a_card_is_private_and_names_a_twin_only_while_they_agree(sim):
    _, phones = await play(sim, SCORES, NAMES)
    ann, ben, (result,) = phones["Ann"], phones["Ben"], results(sim)
    card = await ann.tap("My card", on=result)
    assert card.private and list(card.files) == ["card.png"] and "**Beer C** · 4.5" in card.text
    assert "Ben" not in card.text
    assert "twin" not in (await phones["Dev"].tap("My card", on=result)).text, "nobody scores like Dev"
    await ben.tap("My card", "Show my name", on=result)
    assert "taste twin: **Ben**" in (await ann.tap("My card", on=result)).text
    await ben.tap("Hide my name")
    assert "Ben" not in (await ann.tap("My card", on=result)).text
    assert "Toughest taster: Dev" in result.text and "Most generous: Cleo" in result.text


async def test_an_onlooker_has_no_card(sim):
    await play(sim)
    assert "no card" in (await sim.join("Onlooker").tap("My card", on=board(sim))).text


async def test_anonymous_tasters_are_named_nowhere(sim):
    host = await start(sim, samples=8)
    await manage(host, "Options", "Anonymous")
    phones = await seat(sim, SCORES)
    await manage(host, "Reveal one by one", "Reveal anyway")
    await manage(host, "Show the rest")
    card = await phones["Ann"].tap("My card", on=results(sim)[0])
    assert "you are **Taster" in card.text and "twin" not in card.text
    await manage(host, "People", "Leave out")
    assert host.screen.options == [f"Leave out Taster {n}" for n in range(1, 5)]
    public = "\n".join(message.text for message in sim.messages())
    assert "Taster 1" in public and not [
        word for word in (*SCORES, "Toughest", "Most generous") if word in public
    ]


async def test_pseudonyms_do_not_follow_the_order_of_arrival(sim):
    host = await start(sim, samples=1)
    await manage(host, "Options", "Anonymous")
    phones = await seat(sim, {f"Guest {n}": [3] for n in range(12)})
    result = await reveal(host)
    cards = [(await phone.tap("My card", on=result)).text for phone in phones.values()]
    assert not all(f"**Taster {n}**" in card for n, card in enumerate(cards, start=1))


async def test_long_notes_run_onto_another_page(sim):
    host = await start(sim, samples=12)
    for glass in range(1, 13):
        await host.command("score", sample=str(glass), score="3", note=f"{'malt ' * 58}end {glass}.")
    first = await host.tap("My card", on=await reveal(host))
    both = first.text + (await host.tap("Lower places")).text
    for glass in range(1, 13):
        assert both.count(f"**Glass {glass}** · 3") == both.count(f"end {glass}.") == 1
