"""The channel shows one result, the one that stands. Whatever it showed before says so."""

from blindpour.bot.tasting.messages import Messages
from tests.evening import board, manage, name_samples, play, results, reveal, seat, start

GONE = "-# ↩️ The result that was here no longer stands."


def below_the_board(sim):
    return [(message.text, message.buttons, message.files) for message in sim.messages()[1:]]


async def test_reopening_withdraws_the_result_and_says_so(sim):
    host, _ = await play(sim)
    await manage(host, "Reopen scoring")
    old, news = below_the_board(sim)
    assert old == (f"{GONE} Scoring was reopened.", [], {})
    assert "is open again" in news[0] and news[1] == ["Score"]

    await reveal(host)
    still_old, news, new = below_the_board(sim)
    assert still_old == old and news[1] == [] and "**Revision 2:** Scoring was reopened." in new[0]


async def test_a_revision_shrinks_a_show_and_every_copy_of_its_ranking(sim):
    host = await start(sim)
    await name_samples(host)
    await seat(sim)
    await manage(host, "Reveal one by one")
    await manage(host, "Next place", "Next place", "Next place", "Post again")
    assert below_the_board(sim)[3] == ("-# Posted again further down.", [], {})
    assert sum("🥇" in message.text for message in sim.messages()) == 2

    await sim.restart()
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Dev")
    *old, new = below_the_board(sim)
    assert len(old) == 5 and "Revision 2" in new[0]
    for text, buttons, files in old:
        assert "no longer stands" in text and "\n" not in text and not buttons and not files


async def test_an_anonymous_reveal_is_final_and_the_host_is_told_first(sim):
    host = await start(sim)
    assert "cannot be reopened" in (await manage(host, "Options", "Anonymous")).text
    await name_samples(host)
    await seat(sim)
    closed = await manage(host, "Close scoring")
    assert "cannot be reopened" in (await host.command("reveal")).text and results(sim) == []
    await host.tap("Reveal anyway")
    assert "Reopen scoring" not in (await manage(host)).buttons
    assert "cannot be reopened" in (await host.tap("Reopen scoring", on=closed)).text
    assert len(results(sim)) == 1 and "Revealed" in board(sim).text


async def test_a_notice_follows_a_new_title(sim):
    host, _ = await play(sim)
    await manage(host, "Reopen scoring", "Options", "Title, category")
    await host.submit(title="Saturday beers")
    assert "Saturday beers** is open again" in sim.messages()[-1].text


def edited_since(sim, request_count):
    edits = [request for request in sim.env.http_requests[request_count:] if request.method == "PATCH"]
    return [int(edit.path.rsplit("/", 1)[1]) for edit in edits if edit.path.startswith("/channels")]


async def test_old_posts_are_edited_three_at_a_time_newest_first_and_once_each(sim, no_model, monkeypatch):
    host = await start(sim, samples=5)
    await name_samples(host, list("ABCDE"))
    await seat(sim, {"Ann": [1, 2, 3, 4, 5]})
    await manage(host, "Reveal one by one")
    await manage(host, *["Next place"] * 5)
    newest_first = [message.id for message in reversed(sim.messages())]
    await sim.skip(2 * 3600)
    monkeypatch.setattr(sim.bot.services[Messages], "_seconds", 2)
    before = len(sim.env.http_requests)
    await name_samples(host, list("abcde"))
    assert edited_since(sim, before) == newest_first[:3]

    await manage(host, "Reopen scoring")
    assert "is open again" in sim.messages()[-1].text, "news does not wait for the edits"
    assert len(edited_since(sim, before)) == 3
    for _ in range(3):
        before_tick = len(sim.env.http_requests)
        await sim.skip(0)
        assert 0 < len(edited_since(sim, before_tick)) <= 3
    assert sorted(edited_since(sim, before)[3:], reverse=True) == newest_first
    assert all("no longer stands" in message.text for message in sim.messages()[1:-1])
