"""One evening is played twice with different secrets. Everyone else must be sent exactly the same."""

import json
import re

import pytest

from blindpour.bot.demo.simulator import simulate
from blindpour.storage.db.database import Database
from tests.evening import board, manage, name_samples, open_pad, results, score, start
from tests.pdfs import page_texts
from tests.photos import add_photo
from tests.walk.walk import BrokenWorker

SECRETS = [
    {"names": ["Xanthos", "Ygdrasil", "Zephyros"], "scores": [1, 4.5, 3], "note": "quince", "price": "77.31"},
    {
        "names": ["Zephyros", "Xanthos", "Ygdrasil"],
        "scores": [1, 2, 5],
        "note": "wet slate",
        "price": "12.93",
    },
]
ANYONE_CAN_RUN = ["help", "history", "leaderboard", "palate", "export", "privacy", "tasting board"]


class Evening:
    """Keeps what is sent to the channel at any time, and to the people who hold no secret."""

    def __init__(self, sim):
        self.sim, self.sent, self._read = sim, [], 0
        self.nosy = [sim.join("Nosy manager", manager=True), sim.join("Nosy taster")]

    def collect(self, public_only):
        requests = self.sim.env.http_requests
        for request in requests[self._read :]:
            callback = request.json if isinstance(request.json, dict) else {}
            is_public_reply = (
                callback.get("type") in (4, 5) and not callback.get("data", {}).get("flags", 0) & 64
            )
            if not public_only or request.path.startswith("/channels") or is_public_reply:
                text = json.dumps(request.json, ensure_ascii=False)
                self.sent.append(re.sub(r'"(nonce|id)": "?\d+"?|#[0-9a-f]{8}|\d{15,}', "", text))
        self._read = len(requests)

    async def share(self, phone, result):
        """Files are not in the requests' text, so each PDF's words are kept too."""
        offer = await phone.tap("Share", on=result)
        assert offer.buttons
        for label in offer.buttons:
            (pdf,) = (await phone.tap(label, on=offer)).files.values()
            self.sent += page_texts(pdf)

    async def snoop(self):
        """Look at every screen, form and suggestion that changes nothing."""
        self.collect(public_only=True)
        for phone in self.nosy:
            for command in ANYONE_CAN_RUN:
                await phone.command(command)
            for command in self.sim.bot.tree.walk_commands():
                for option in getattr(command, "parameters", []):
                    if option.autocomplete:
                        await phone.suggestions(command.qualified_name, option.display_name)
            await phone.command("tasting bring")
            await phone.command("score", sample="9", score="3")
            for label in board(self.sim).buttons:
                await phone.tap(label, on=board(self.sim))
            for result in results(self.sim):
                await self.share(phone, result)
                if "Notes" in result.buttons:
                    await phone.tap("Notes", on=result)
        manager = self.nosy[0]
        pages = [
            ["Name the samples"],
            ["Glasses", "Details"],
            ["Glasses", "Swap names"],
            ["Glasses", "Photos"],
            ["People", "Leave out"],
            ["Options"],
        ]
        for taps in pages:
            await manage(manager)
            for label in taps:
                if label in manager.screen.buttons:
                    await manager.tap(label)
        self.collect(public_only=False)


async def taste(phone, secret):
    await score(phone, secret["scores"])
    await phone.command("score", sample="2", score=str(secret["scores"][1]), note=secret["note"])


async def with_names_guests_and_repairs(evening, host, ann, secret):
    await name_samples(host, secret["names"])
    await manage(host, "Glasses", "Photos")
    await host.pick(f"Glass {secret['names'].index('Xanthos') + 1} · Xanthos")
    await add_photo(host, "blue")
    await manage(host, "Glasses", "Details")
    await host.submit(
        styles=f"2: {secret['note']}", origin=f"2: {secret['note']}", price=f"2: {secret['price']}"
    )
    await manage(host, "People")
    await host.pick_from(host.screen.menus[0], [evening.nosy[1].actor])
    await taste(ann, secret)
    await ann.tap("More", "Add a guest")
    await ann.submit(name="Sam")
    await ann.tap(str(secret["scores"][1]), "More", "Swap two of Ann's")
    await ann.pick_from(ann.screen.menus[0], ["1"])
    await ann.pick_from(ann.screen.menus[0], ["2"])
    await manage(host, "Glasses", "Swap names")
    await host.pick("Glass 1")
    await host.pick("Glass 2")
    await host.tap("Add a glass", "Void a glass")
    await host.pick("Void glass 3")
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Ann")
    await evening.snoop()
    await manage(host, "Close scoring")
    await evening.snoop()
    await manage(host, "Cancel tasting")


async def with_a_lineup(evening, host, ann, secret):
    await name_samples(host, secret["names"])
    await manage(host, "Options")
    await host.pick("Guess the glasses")
    await taste(ann, secret)
    await ann.tap("Guess")
    await ann.pick(secret["names"][0])
    await evening.snoop()


async def with_questions_and_their_answers(evening, host, ann, secret):
    await manage(host, "Options")
    await host.pick("Whisky: Age, Strength, Region")
    region = "Islay" if secret is SECRETS[0] else "Japan"
    await host.tap("Answers")
    await host.submit(q_age=secret["price"], q_region=region)
    await taste(ann, secret)
    await ann.tap("Guess", "Type Age and Strength")
    await ann.submit(q_strength=secret["price"])
    await ann.pick(region)
    await evening.snoop()


async def with_prices_anonymity_and_a_deadline(evening, host, ann, secret):
    await manage(host, "Options", "Anonymous", "Plain mean")
    await host.pick("Guess the prices")
    await host.tap("Back", "Closing time")
    await host.submit(when="1m")
    await taste(ann, secret)
    await ann.tap("Guess")
    await ann.submit(prices=secret["price"])
    await evening.snoop()
    await evening.sim.env.advance_time(70)


async def with_bottles(evening, host, ann, secret):
    await ann.command("tasting bring")
    await ann.submit(name="\n".join(secret["names"]), price=secret["price"])
    await ann.tap("Add a photo")
    await ann.pick("Xanthos")
    await add_photo(ann, "red")
    await evening.snoop()
    await manage(host, "Choose who pours")
    await host.submit(pourer=[host.actor], bagger=[ann.actor])
    for phone in (host, ann):
        await phone.tap("Pouring list", on=board(evening.sim))
    await taste(ann, secret)


async def with_bottles_for_a_later_date(evening, host, ann, secret):
    await manage(host, "Options", "A later date")
    await host.submit(when="2 days")
    await ann.tap("Bring a bottle", on=board(evening.sim))
    await ann.submit(name="\n".join(secret["names"]), price=secret["note"])
    await ann.tap("Back to the form")
    await ann.submit(price=secret["price"])
    await evening.snoop()
    await evening.sim.skip(2 * 24 * 60 * 60)
    await taste(ann, secret)


async def with_parts(evening, host, ann, secret):
    await manage(host, "Options", "Scoresheet", "Type one")
    await host.submit(scoresheet="Nose 5/0.5, Body 5/0.5")
    await score(ann, secret["scores"])
    await ann.tap("Comment")
    await ann.submit(**{"2:0": secret["note"]})


async def with_a_ranking(evening, host, ann, secret):
    await name_samples(host, secret["names"])
    await manage(host, "Options", "Scoresheet", "Type one")
    await host.submit(scoresheet="ranking")
    await score(ann, sorted([1, 2, 3], key=lambda glass: secret["scores"][glass - 1]))


async def with_a_triangle_test(evening, host, ann, secret):
    await manage(host, "Cancel tasting")
    await start(evening.sim, samples=2, format="triangle", host=host)
    await name_samples(host, secret["names"][:2])
    await open_pad(ann)
    cups = (await ann.tap("Get my cups")).buttons
    await ann.tap(*([cups[0], "The odd one"] if secret is SECRETS[0] else [cups[2], "The other two"]))
    assert cups[0] in (await manage(host, "Pouring list", "I pour: show the list")).text


async def with_one_of_three_flights_revealed(evening, host, ann, secret):
    """In one of the two evenings, the revealed drink comes again in the last flight."""
    await manage(host, "Glasses", "Split them")
    await host.submit(flights="Whites: 1\nReds: 2\nSweet: 1")
    await name_samples(host, ["Last", *secret["names"][:2], "Last" if secret is SECRETS[0] else "Ygdrasil"])
    await manage(host, "Open Reds")
    await score(ann, secret["scores"][:1])
    await ann.tap("Next flight", *map(str, secret["scores"][1:]))
    await ann.command("score", sample="2", score=str(secret["scores"][1]), note=secret["note"])
    await ann.command("score", sample="1", score="1", note="Flat")
    await manage(host, "Reveal", "Reveal anyway")
    assert "Last" in results(evening.sim)[0].text
    await host.tap("Notes", on=results(evening.sim)[0])
    assert "hidden 1 note" in (await host.pick("Glass 1 · Ann: Flat")).text


async def with_a_plan_and_a_final(evening, host, ann, secret):
    """Other glasses lead each time, and only one of them has a name."""
    await name_samples(host, secret["names"][:1])
    await manage(host, "People", "Who tastes what")
    await host.pick("Every glass, in their own order")
    for glass, mark in enumerate([5, 4, 1] if secret is SECRETS[0] else [1, 4, 5], start=1):
        await ann.command("score", sample=str(glass), score=str(mark))
    nosy = evening.nosy[0]
    evening.collect(public_only=True)
    await manage(nosy, "A final")
    await nosy.pick_from(nosy.screen.menus[0], [ann.actor])
    evening.collect(public_only=False)
    await evening.snoop()
    assert "the same as glass 2" in (await ann.tap("Pouring list", on=board(evening.sim))).text


async def with_entrants_and_paper(evening, host, ann, secret):
    """The same people have made other glasses, and the paper ballots differ."""
    ben = evening.sim.join("Ben")
    await manage(host, "People", "Entrants", "Leave them out")
    await host.pick("Glass 1")
    for phone in (ben, evening.nosy[1]) if secret is SECRETS[0] else (evening.nosy[1], ben):
        await host.pick_from(host.screen.menus[0], [phone.actor])
    await manage(host, "Glasses", "Add a glass")
    await manage(host, "Entrants", "Type names")
    others = "\n3: Olga\n4: Pia" if secret is SECRETS[0] else "\n3: Pia\n4: Olga"
    await host.submit(entrants="\n".join(host.prefilled["entrants"].splitlines()[:2]) + others)
    await manage(host, "People", "Paper", "Key in")
    scores = " ".join(map(str, secret["scores"]))
    assert "2 ballots saved" in (await host.submit(ballots=f"Olga: {scores} 2\nPia: 2 {scores}")).text
    await taste(ben, secret)
    await score(evening.nosy[1], [3])
    evening.collect(public_only=True)
    await manage(evening.nosy[0], "Entrants", "Type names")
    await manage(evening.nosy[0], "People", "Paper", "Key in")
    await evening.nosy[0].submit(ballots="Olga: 1 4.5 3 2")
    await manage(evening.nosy[0], "People", "Paper")
    assert (await evening.nosy[0].tap("Erase a name")).options == ["Olga", "Pia"]
    evening.collect(public_only=False)


async def with_a_show_stopped_at_last_place(evening, host, ann, secret):
    """Glass 1 comes last both times, and is all that may be known."""
    await name_samples(host, ["Last", *secret["names"][1:]])
    await taste(ann, secret)
    await manage(host, "Options")
    await manage(host, "Reveal one by one")
    assert "3rd place" in evening.sim.messages()[-1].text and results(evening.sim) == []


async def with_a_calendar_on_its_second_day(evening, host, ann, secret):
    """Day 1 is the same both times. Ann has locked day 2, and day 3 is to come."""
    await manage(host, "Options", "Reveal to me")
    await manage(host, "Glasses", "Calendar")
    await host.submit(first="today", time="0:00", zone="UTC")
    await name_samples(host, ["Last", *secret["names"][:2]])
    await score(ann, [1])
    await evening.sim.skip(24 * 60 * 60)
    await ann.command("score", sample="2", score=str(secret["scores"][1]), note=secret["note"])
    assert secret["names"][0] in (await ann.tap("Reveal to me", "Lock and reveal")).text
    await evening.snoop()
    for day in ("Day 1 · revealed, to catch up", "Day 2 · open"):
        await evening.nosy[1].tap("All days", on=board(evening.sim))
        await evening.nosy[1].pick(day)
    await evening.nosy[1].tap("More", "Reveal to me")
    evening.collect(public_only=False)


@pytest.mark.parametrize(
    "play",
    [
        with_names_guests_and_repairs,
        with_a_lineup,
        with_questions_and_their_answers,
        with_prices_anonymity_and_a_deadline,
        with_bottles,
        with_bottles_for_a_later_date,
        with_parts,
        with_entrants_and_paper,
        with_a_ranking,
        with_a_triangle_test,
        with_one_of_three_flights_revealed,
        with_a_calendar_on_its_second_day,
        with_a_plan_and_a_final,
        with_a_show_stopped_at_last_place,
    ],
)
async def test_nothing_that_others_see_depends_on_a_secret(play, shared_worker, tmp_path):
    seen = []
    # With a result out, the snoopers' commands would each wait for a fit.
    has_result = play in (with_one_of_three_flights_revealed, with_a_calendar_on_its_second_day)
    worker = BrokenWorker() if has_result else shared_worker
    for number, secret in enumerate(SECRETS):
        async with Database(tmp_path / f"{number}.db") as db, simulate(db, worker) as sim:
            evening, host, ann = Evening(sim), await start(sim), sim.join("Ann")
            await open_pad(ann)
            await play(evening, host, ann, secret)
            await evening.snoop()
        words = [secret["note"], secret["price"], *([] if play is with_a_lineup else secret["names"])]
        assert not [word for word in words if word in "".join(evening.sent)]
        # The last place's own figures come from a fit of all the scores.
        seen.append([re.sub(r"\d\.\d\d", "", text) if "3rd place" in text else text for text in evening.sent])
    assert len(seen[0]) > 20
    # A flight's notice and the board's edits race each other.
    if has_result or play in (with_a_plan_and_a_final, with_bottles_for_a_later_date):
        seen = [set(sent) for sent in seen]
    assert seen[0] == seen[1]
