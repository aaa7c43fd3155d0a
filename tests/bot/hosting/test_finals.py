"""A competition with a final, and a final that settles an evening."""

import re

import pytest

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Fit
from blindpour.inference.scale import Scale
from blindpour.storage import limits
from blindpour.storage.hosting import qualifying
from tests.bot.hosting.test_flights import split
from tests.bot.hosting.test_plans import get_list
from tests.evening import board, manage, name_samples, play, results, reveal, score, start, winners

ENTRIES = [f"Entry {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
LEADERS = {3: 4.5, 9: 5, 14: 4.5, 22: 4.5}  # by glass; the others get 1 to 2.5


async def poured_from(pourer):
    listing = (await pourer.tap("Pouring list", on=board(pourer.simulator))).text
    return {
        int(new): int(old) for new, old in re.findall(r"Glass (\d+)\*\* · the same as glass (\d+)", listing)
    }


def closing_post(sim):
    (post,) = [message for message in sim.messages() if " · overall" in message.text]
    return post.text


async def test_a_competition_of_24_entries_and_8_judges_is_decided_by_its_final(sim):
    host, steward = await start(sim, 24, "Homebrew", format="competition"), sim.join("Steward")
    assert "their own 8 glasses" in host.screen.text
    await name_samples(host, ENTRIES)
    judges = [sim.join(f"Judge {number}") for number in range(8)]
    for number, judge in enumerate(judges):
        marks = [LEADERS.get(glass, 1.5 + glass % 3 / 2) - number % 2 / 2 for glass in await get_list(judge)]
        await judge.tap(*(f"{mark:g}" for mark in marks))
    assert "8 of 8 tasters finished" in board(sim).text and "Judge 7 · 8/8" in board(sim).text

    terms = (await manage(host, "A final")).text
    assert "The best 4" in terms and "final's scores alone decide the winner" in terms
    assert (
        "Steward pours the leaders into glasses 25–28"
        in (await host.pick_from(host.screen.menus[0], [steward.actor])).text
    )
    assert not results(sim) and "alone decide" in board(sim).text
    assert "Pouring list" not in (await manage(host)).buttons
    assert "only for whoever" in (await host.tap("Pouring list", on=board(sim))).text
    sources = await poured_from(steward)
    assert set(sources.values()) == set(LEADERS)

    await name_samples(host, [name.replace("Entry N", "Night Owl") for name in ENTRIES])
    await sim.restart()
    for number, judge in enumerate(judges):
        marks = [
            5 if sources[glass] == 14 else 2 + (glass + number) % 3 / 2 for glass in await get_list(judge)
        ]
        await judge.tap(*(f"{mark:g}" for mark in marks))
    assert "This first reveals **Heats**" in (await host.command("reveal")).text
    await host.tap("Reveal anyway")
    heats, final = results(sim)
    assert "Homebrew · Heats" in heats.text and winners(final) == ["Night Owl"]
    assert "Best of show: **Night Owl**\nIt won the final clearly." in sim.messages()[-1].text[:90]
    assert "The final decides the winner." in heats.text and len(heats.files) == 1
    assert "🥇 Entry I" in closing_post(sim) and "**Final**\n🥇 Night Owl" in closing_post(sim)

    await manage(host, "Glasses", "Swap names")
    await host.pick("Glass 1")
    await host.pick("Glass 14")
    assert winners(results(sim)[-1]) == ["Entry A"] and "was renamed" in results(sim)[-1].text
    assert "Best of show: **Entry A**" in closing_post(sim) and "Revised" in closing_post(sim)
    await host.tap("Swap names")
    await host.pick("Glass 1")
    assert "only with another of the final" in (await host.pick("Glass 25")).text


async def test_a_close_evening_is_offered_a_final_which_can_be_poured_afresh_after_a_repair(sim):
    close = {"Ann": [4, 4.5, 1], "Ben": [4.5, 4, 1.5], "Cleo": [4, 4, 1]}
    host, phones = await play(sim, close)
    assert "Too close to call?" in host.screen.text
    second_copy = await manage(host, "A final")
    await manage(host, "A final", "Pour the final")
    assert "Pouring list" in host.screen.buttons
    assert "the same as glass 1" in (await manage(host, "Pouring list")).text
    assert sorted((await poured_from(host)).values()) == [1, 2]
    assert "has its final" in (await host.tap("Pour the final", on=second_copy)).text
    assert "only the leaders" in (await phones["Ann"].command("tasting bring")).text

    await manage(host)
    await host.pick("Heats · Revealed")
    await host.tap("Glasses", "Void a glass")
    assert "the same goes for the final" in (await host.pick("Void glass 1")).text
    assert "the same as glass 1 (voided since" in (await host.tap("Pouring list", on=board(sim))).text
    await manage(host, "Cancel…", "Cancel flight")
    await manage(host, "Glasses", "A final", "Pour the final")
    sources = await poured_from(host)
    assert sorted(sources) == [6, 7] and sorted(sources.values()) == [2, 3]
    for phone in phones.values():
        await score(phone, [3, 3])
    await reveal(host)
    assert "They tied in the final." in closing_post(sim) and "Zwickel" not in closing_post(sim)


async def test_a_final_is_shared_out_as_its_heats_were(cheap_sim):
    sim = cheap_sim
    host = await start(sim, 8)
    await manage(host, "People", "Who tastes what")
    await host.pick("2 glasses each")
    judges = [sim.join(f"Judge {number}") for number in range(8)]
    for judge in judges:
        await judge.tap(*["5" if glass <= 4 else "2" for glass in await get_list(judge)])
    assert "Everyone tastes 2 of them." in (await manage(host, "A final")).text
    await host.tap("Pour the final")
    served = [glass for judge in judges for glass in await get_list(judge)]
    assert sorted(served) == sorted([9, 10, 11, 12] * 4)
    assert "Judge 7" in (await judges[0].tap("Who gets what", on=board(sim))).text


async def test_a_finalist_that_is_voided_in_the_heats_is_voided_in_the_final_at_its_reveal(cheap_sim):
    sim = cheap_sim
    host, ann = await start(sim), sim.join("Ann")
    await name_samples(host, ["Orval", "Duvel", "Chimay"])
    await score(ann, [5, 4, 1])
    await manage(host, "Close scoring", "Glasses", "A final", "Pour the final")
    sources = await poured_from(host)
    await manage(host)
    await host.pick("Heats · Scoring is closed")
    await host.tap("Glasses")
    for glass, label in ((1, "Void a glass"), (3, "Void or restore")):  # finalist or not, it says the same
        await host.tap(label)
        assert "If it is a finalist" in (await host.pick(f"Void glass {glass}")).text
    assert "voided" not in board(sim).text
    await score(ann, [5 if source == 1 else 2 for source in sources.values()])
    await reveal(host)
    (orval,) = (glass for glass in sources if sources[glass] == 1)
    assert f"Voided in the heats, and so here too: glass {orval}." in results(sim)[-1].text
    assert "Best of show: **Duvel**" in closing_post(sim) and "in the final too: Orval." in closing_post(sim)

    await manage(host)
    await host.pick("Heats · Revealed")
    await host.tap("Glasses", "Void or restore")
    await host.pick("Restore glass 1")
    assert "Best of show: **Orval**" in closing_post(sim) and "Voided" not in closing_post(sim)


@pytest.mark.parametrize("marks", [[], [4], [4, 3, 2]])
async def test_a_final_whose_scored_glasses_are_all_voided_says_so_and_can_be_cancelled(cheap_sim, marks):
    sim = cheap_sim
    host, ann = await start(sim, 6), sim.join("Ann")
    await name_samples(host, ENTRIES[:6])
    await score(ann, [5, 4.5, 4, 3, 2, 1])
    await manage(host, "Close scoring", "Glasses", "A final", "Pour the final")
    sources = list((await poured_from(host)).values())
    await score(ann, marks[: len(sources)])
    await manage(host, "Options", "Closing time")
    await host.submit(when="1m", reveal=True)
    await manage(host)
    await host.pick("Heats · Scoring is closed")
    await host.tap("Glasses")
    for number, glass in enumerate(sources[:1] if marks == [4] else sources):
        await host.tap("Void or restore" if number else "Void a glass")
        await host.pick(f"Void glass {glass}")
    await sim.env.advance_time(75)
    assert not results(sim) and "voided" not in board(sim).text.lower()

    if "Reveal anyway" in (await host.command("reveal")).buttons:
        await host.tap("Reveal anyway")
    assert "voided in the heats" in host.screen.text
    await host.tap("Cancel the final")
    assert "A final" in (await manage(host, "Glasses")).buttons
    assert winners(await reveal(host))


async def test_flights_with_judges_of_their_own_each_send_their_winner_and_get_a_podium(sim):
    host = await start(sim, 6, format="flights")
    await manage(host, "Open Flight 2", "People", "Who tastes what")
    await host.pick("The flights that I give them")
    for name, marks in {"Ann": [5, 4.5, 4], "Ben": [1, 2, 1], "Cleo": [5, 4.5, 4], "Dev": [1, 2, 1]}.items():
        phone = sim.join(name)
        await phone.tap(*[f"{marks[(glass - 1) % 3]:g}" for glass in await get_list(phone)])
    await reveal(host)
    await reveal(host)
    assert "cannot be compared" in closing_post(sim) and "**Flight 2**" in closing_post(sim)
    assert "🥇 Glass 1\n🥈 Glass 2\n🥉 Glass 3" in closing_post(sim)
    assert "Each flight's winner" in (await host.tap("A final")).text
    await host.tap("Pour the final")
    assert {1, 5} < set((await poured_from(host)).values())


async def test_an_announced_winner_reaches_the_final_and_an_untasted_heat_holds_nothing_up(cheap_sim):
    sim = cheap_sim
    host = await start(sim, 7)
    await split(host, "One: 3\nTwo: 3\nSpare: 1")
    await name_samples(host, list("ABCADEF"))
    await manage(host, "Open all")
    ann, ben = sim.join("Ann"), sim.join("Ben")
    await score(ann, [5, 4.5, 4.5])
    for glass, mark in {4: "1", 5: "5", 6: "4.5"}.items():  # over both flights, A is last
        await ben.command("score", sample=str(glass), score=mark)
    assert winners(await reveal(host)) == ["A"]
    await manage(host, "Close scoring", "Glasses", "A final", "Pour the final")
    assert {1, 5} < set((await poured_from(host)).values())
    await score(ann, [5, 4, 3, 2])
    await reveal(host)
    assert "Best of show" in closing_post(sim)


async def test_a_dealt_bottle_is_poured_again_by_name_and_keeps_its_bringer_through_a_show(sim):
    host, ann, ben = await start(sim), sim.join("Ann"), sim.join("Ben")
    await ann.command("tasting bring")
    await ann.submit(name="Orval\nDuvel\nChimay")
    await manage(host, "Choose who pours")
    await host.submit(pourer=[ben.actor])

    async def pouring_list():
        listing = (await ben.tap("Pouring list", on=board(sim))).text
        return {int(glass): name for glass, name in re.findall(r"Glass (\d)\*\* · (\w+)", listing)}

    dealt = await pouring_list()
    await score(ann, [5, 4])
    terms = (await manage(host, "Close scoring", "Glasses", "A final")).text
    assert "Ben pours" in terms and "Nobody has tasted glass 3" in terms
    await host.tap("Pour the final")
    finalists = await pouring_list()
    assert set(finalists.values()) == {dealt[1], dealt[2]}
    await manage(host, "Glasses", "Swap names")
    await host.pick("Glass 1")
    assert "only with another of the final" in (await host.pick("Glass 4")).text
    await manage(host)
    await host.pick("Heats · Scoring is closed")
    await host.tap("Glasses", "Swap names")
    await host.pick("Glass 1")
    await host.pick("Glass 3")
    assert await pouring_list() == finalists
    await score(ann, [2, 5])
    await manage(host, "Reveal one by one", "Reveal anyway")
    assert finalists[4] in sim.messages()[-1].text and len(results(sim)) == 1
    await manage(host, "Show the rest")
    assert f"Best of show: **{finalists[5]}**" in closing_post(sim)
    assert "Brought the winner: Ann" in closing_post(sim)


async def test_a_secret_tie_at_the_cut_is_settled_by_lot_and_shows_in_nothing_before_the_reveal(cheap_sim):
    sim = cheap_sim
    host, ann = await start(sim, 6), sim.join("Ann")
    await score(ann, [5, 4.5, 4, 3.5, 3, 1])
    await manage(host, "Close scoring")
    without_a_tie = (await manage(host, "Glasses", "A final")).text
    await manage(host, "Reopen scoring")
    for glass in "2345":
        await ann.command("score", sample=glass, score="5")
    assert (await manage(host, "Close scoring", "Glasses", "A final")).text == without_a_tie
    await host.tap("Pour the final")
    sources = await poured_from(host)
    (dropped,) = {1, 2, 3, 4, 5} - set(sources.values())
    await score(ann, [5, 4, 3, 2])
    await reveal(host)
    assert f"Out by lot: Glass {dropped}." in closing_post(sim)


def field_of(scores, **facts):
    """One taster's scores as the only heat, or as `scored` divides them."""
    ratings = [Rating(0, glass, mark) for glass, mark in enumerate(scores, 1)]
    glasses = [rating.item for rating in ratings]
    dataset = Dataset(Scale(1, 5, 0.5), glasses, ratings)
    usual = {"scored": {1: set(glasses)}, "by_flight": False, "usual_size": 4, "winners": {}, "announced": {}}
    field = qualifying.Field([], dataset, item_in={glass: glass for glass in glasses}, **usual | facts)
    return field, fallback_result(Fit(dataset, "robust", "mean"))


TWO_TABLES = {"scored": {1: {1, 2, 3}, 2: {4, 5, 6}}, "by_flight": True, "usual_size": 2}


@pytest.mark.parametrize(
    "scores, facts, size, certain, drawn",
    [
        ([5, 5, 5, 5, 5, 1], {}, 4, set(), {1, 2, 3, 4, 5}),
        ([5, 4, 4, 3, 3, 1], {}, 4, {1, 2, 3}, {4, 5}),
        ([5, 5, 5, 5, 3, 3], {}, 4, {1, 2, 3, 4}, set()),
        ([5] * 5 + [1], {"announced": dict.fromkeys(range(1, 6), 1) | {6: 6}}, 5, {1, 2, 3, 4, 5}, set()),
        ([5] + [4] * 9, {"announced": {1: 1} | dict.fromkeys(range(2, 11), 2)}, 8, {1}, set(range(2, 11))),
        ([5, 4, 4, 2, 2, 1], TWO_TABLES, 2, {1}, {4, 5}),
        ([5, 4, 4, 2, 2, 1], TWO_TABLES | {"winners": {2: {4, 5}}}, 3, {1, 4, 5}, set()),
    ],
)
def test_no_glass_number_settles_a_tie(scores, facts, size, certain, drawn):
    field, fit = field_of(scores, **facts)
    finals = [qualifying.choose(field, None if field.announced else fit) for _ in range(300)]
    assert field.size == size and all(len(one.items) == size and one.drawn == drawn for one in finals)
    chosen = [set(one.items) for one in finals]
    assert set.intersection(*chosen) == certain and set.union(*chosen) == certain | drawn


async def test_an_announced_tie_goes_through_whole_and_the_host_is_told_the_size(cheap_sim):
    host, _ = await play(cheap_sim, {"Ann": [5, 5, 5, 5, 5, 1]}, list("ABCDEF"))
    assert "The best 5 by" in (await manage(host, "Glasses", "A final")).text
    await host.tap("Pour the final")
    assert sorted((await poured_from(host)).values()) == [1, 2, 3, 4, 5]


async def test_a_final_that_is_refused_leaves_the_heats_open(cheap_sim, monkeypatch):
    host, ann = await start(cheap_sim, 6, format="competition"), cheap_sim.join("Ann")
    await ann.tap(*["3" for _ in await get_list(ann)])
    await manage(host, "A final")
    monkeypatch.setattr(limits, "ALL_GLASSES", 9)
    assert "no room for 4 more" in (await host.tap("Pour the final")).text
    panel = await manage(host)
    assert "Open for scores" in panel.text and "A final" not in panel.buttons


async def test_the_heats_name_no_winner_beside_the_finals_and_feedback_has_the_judges_own_total(sim):
    host = await start(sim, format="competition", scale="Look 5, Taste 10")
    await name_samples(host, ["Orval", "Duvel", "Chimay"])
    await manage(host, "Entrants", "Type names")
    await host.submit(entrants="Olga\nPiet\nRuth")
    judges = [sim.join(f"Judge {number}") for number in range(6)]
    for number, judge in enumerate(judges):
        for glass, sheet in enumerate([f"5 {9 + number % 2}", f"3 {5 + number % 3}", "1 2"], 1):
            await judge.command("score", sample=str(glass), score=sheet)
    assert "**Orval** is the clear winner" in (await reveal(host)).text
    await manage(host, "A final", "Pour the final")
    await manage(host, "Cancel…", "Cancel flight")
    assert "clear winner" in results(sim)[0].text
    await manage(host, "A final", "Pour the final")
    for glass, source in (await poured_from(host)).items():
        await judges[0].command("score", sample=str(glass), score="5 9" if source == 2 else "2 4")
    await reveal(host)
    heats, closing = results(sim)[0].text, sim.messages()[-1]
    assert "**Orval** leads this heat." in heats and "Brought the winner" not in heats
    assert "Best of show: **Duvel**" in closing.text and "Brought the winner: Piet" in closing.text
    feedback = (await sim.join("Piet").tap("My feedback", on=closing)).text
    assert re.search(r"14\.00? from 1 score\.\n-# It is ranked at 1[0-3]\.\d+, which allows", feedback)
    assert "Look **5.0**/5" in feedback and "Taste **9.0**/10" in feedback


async def test_the_list_of_entries_pasted_again_after_the_final_keeps_the_finalists_names(cheap_sim):
    host, phones = await play(cheap_sim)
    await manage(host, "Glasses", "A final", "Pour the final")
    for phone in phones.values():
        await score(phone, [3, 3])
    await reveal(host)
    await name_samples(host, ["Zwickel Pils", "Amber Ale", "Noon Porter"])
    assert sorted(winners(results(cheap_sim)[-1])) == ["Amber Ale", "Noon Porter"]


async def test_reopening_a_final_is_announced_once_and_revives_no_earlier_notice(sim, no_model):
    def invitations():
        return [post.text for post in sim.messages() if "Scoring for" in post.text and post.buttons]

    host, phones = await play(sim, {"Ann": [4, 4.5, 1], "Ben": [4.5, 4, 1.5]})
    await manage(host, "Glasses", "A final", "Pour the final")
    assert "the leaders again" in "".join(invitations())
    await score(phones["Ann"], [4, 3])
    for _round in range(2):
        await reveal(host)
        assert not invitations()
        await manage(host, "Reopen scoring")
        (news,) = invitations()
        assert "is open again" in news
