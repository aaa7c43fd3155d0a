"""The largest tasting with the worst text. The `sim` fixture checks each payload against Discord's limits."""

import random
import re

from blindpour.inference.scale import Scale
from blindpour.storage import limits
from blindpour.storage.scoring import scores
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member
from tests.evening import board, manage, name_samples, open_pad, results, start

NASTY = "@everyone <@&1> **$x$** [a](https://b.example) بيرة 麦酒 🍺 " + "_*~|" * 100


def nasty(number, limit):
    return f"{number}{NASTY}"[:limit].strip()


def fill_the_table(db, server_id, channel_id):
    tasting, chance = flights.latest(db, server_id, channel_id), random.Random(1)
    for user in range(1, limits.TASTERS - limits.GUESTS + 1):
        member = Member(server_id, user, nasty(user, 32))
        for glass in chance.sample(range(1, limits.GLASSES + 1), 2):
            scores.save(
                db,
                member,
                Turn(tasting.id, 0, glass),
                chance.choice(Scale(0, 10, 0.5).points),
                nasty(user, limits.NOTE),
            )


async def test_everything_fits_and_stays_text_at_the_limits(sim):
    names = [nasty(glass, limits.NAME) for glass in range(limits.GLASSES)]
    host = await start(sim, limits.GLASSES, nasty(0, limits.TITLE), sim.join(nasty(0, 32)), scale="0-10/0.5")
    await name_samples(host, names)
    await manage(host, "Name the samples")
    assert host.prefilled["name"].endswith(names[-1])
    await manage(host, "Options")
    await host.pick("Guess the glasses")
    await manage(host, "Options", "Closing time")
    await host.submit(when="1m")
    await open_pad(host)
    for guest in range(limits.GUESTS):
        await host.tap("More", "Add a guest")
        await host.submit(name=nasty(guest, limits.DETAIL))
    await sim.bot.db.write(fill_the_table, sim.server.id, sim.channel.id)
    await host.tap("10", "Guess")
    await host.pick(names[0])
    for glass in range(1, 21):
        await host.command("score", sample=str(glass), score="5", note=nasty(glass, limits.NOTE))
    assert "table is full" in (await sim.join("One more").command("score", sample="1", score="5")).text
    assert board(sim).text.count("\n- ") == limits.GLASSES

    for taps in (
        ["Glasses", "Void a glass"],
        ["Glasses", "Swap names"],
        ["People", "Leave out", "More tasters"],
    ):
        await manage(host, *taps)
    await sim.env.advance_time(55)
    await manage(host, "Reveal one by one", "Reveal anyway")
    await manage(host, "Show the rest")
    (result,) = results(sim)
    assert len(result.files) == 3
    await host.tap("My card", on=result)
    last_page = await host.tap("Figures", *["Lower"] * 4, on=result)
    assert last_page.buttons == ["Higher", "The result"]
    for message in sim.messages():
        assert not re.search(r"@everyone|(?<!\\)<@&|://|(?<!\\)[\[~|]", message.text)
