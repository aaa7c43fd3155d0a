import asyncio
import json
from types import SimpleNamespace

from click.testing import CliRunner

from blindpour.bot.cli import main
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.ui.context import Context
from blindpour.storage.history.audience import Audience
from tests.bot.history.club import (
    HEADER,
    MARCH,
    TWO_NIGHTS,
    bring_in,
    link,
    night,
    places,
    styled_club,
    tap_nth,
)


async def test_a_drink_is_not_punished_for_meeting_harsh_tasters(sim, manager):
    harsh, kind = {"Ann": -1, "Ben": -1, "Cleo": -1}, {"Dev": 1, "Eve": 1, "Finn": 1}
    both = night("All", "2024-01-05", {"Pils": 2, "Bock": 3, "Alt": 4, "Gose": 2.5}, harsh | kind)
    apart = night("Few", "2024-02-02", {"Fine": 4}, harsh) + night("Rest", "2024-03-01", {"Dull": 2.5}, kind)
    await upload_on_stars(manager, HEADER + both + apart)
    board = await manager.command("leaderboard")
    assert places(board).index("Fine") < places(board).index("Dull")  # their plain means are 3 and 3.5
    assert not board.private and list(board.files) == ["leaderboard.png"]
    assert all(word in board.text for word in ("likely", "Dirichlet", "3 scores"))


async def upload_on_stars(manager, sheet):
    await manager.command("import", file=("club.csv", sheet.encode()))
    await manager.tap("Adjust", "Scale and more")
    await manager.submit(scale="1-5/0.5")
    await manager.tap("Import")


async def test_it_is_kept_until_the_data_change(sim, manager, club_fits):
    await bring_in(manager, TWO_NIGHTS)
    first = await manager.command("leaderboard")
    assert any("Weighing up 2 tastings" in str(request.json) for request in sim.env.http_requests)
    await manager.command("history", search="march")
    await manager.tap("Open")
    await bring_in(manager, HEADER + night("Reds", "2020-01-03", {"Rioja": 4, "Merlot": 2}), category="wine")
    await sim.restart()
    again = await manager.command("leaderboard", category="no category")
    assert places(again) == places(first) and len(club_fits) == 2  # its title now names the category
    assert (await manager.command("leaderboard")).files == again.files and len(club_fits) == 2
    await link(manager, "Ann", sim.join("Annie"))
    await manager.command("leaderboard")
    assert len(club_fits) == 3


async def test_many_who_ask_at_once_share_one_fit(sim, manager, club_fits):
    await bring_in(manager, TWO_NIGHTS)

    async def show(screen):
        pass

    ctx = Context(SimpleNamespace(client=sim.bot, data={}))
    ctx.show = show
    scope = await fitting.scope_of(ctx, Audience(sim.server.id, None), None, 0)
    boards = await asyncio.gather(*(fitting.board_of(ctx, scope) for _ in range(5)))
    assert len(club_fits) == 1 and all(board == boards[0] for board in boards)


async def test_a_year_and_all_time_each_get_their_own_chart_when_asked_at_once(sim, manager):
    await bring_in(manager, HEADER + MARCH)

    async def show(screen):
        pass

    ctx = Context(SimpleNamespace(client=sim.bot, data={}))
    ctx.show = show
    scopes = [await fitting.scope_of(ctx, Audience(sim.server.id, None), None, year) for year in (0, 2024)]
    all_time, year = await asyncio.gather(*(fitting.board_of(ctx, scope) for scope in scopes))
    assert (
        all_time.charts["leaderboard en"] != year.charts["leaderboard en"]
    )  # each has its period as its title


async def test_categories_and_years_are_never_mixed(manager, no_model):
    await bring_in(manager, TWO_NIGHTS, category="Beer")
    await bring_in(manager, HEADER + night("Reds", "2025-06-06", {"Rioja": 4, "Merlot": 2}), category="wine")
    assert await manager.suggestions("leaderboard", "category") == ["wine", "beer"]
    assert await manager.suggestions("leaderboard", "year") == ["2025", "2024"]
    assert places(await manager.command("leaderboard")) == ["Rioja", "Merlot"]
    assert len(places(await manager.pick("beer"))) == 5 and manager.screen.private
    assert places(await manager.pick("2024")) == ["Orval", "Kölsch", "Jever"]
    assert "from 2024 and 2025" in (await manager.command("leaderboard", category="BEER", year=1999)).text
    assert "No revealed tasting" in (await manager.command("leaderboard", category="tea")).text

    await manager.command("history")
    await tap_nth(manager, "Open", 1)
    await manager.tap("Category")
    await manager.submit(category="Wine")
    assert len(places(await manager.command("leaderboard", category="beer"))) == 3


async def test_without_the_model_it_ranks_by_dirichlet_on_one_scale(manager, no_model, monkeypatch):
    others = {"Gus": 0, "Hal": 1}
    await bring_in(manager, HEADER + MARCH)
    await bring_in(manager, HEADER + night("Big", "2024-05-03", {"Poor": 82, "Great": 95}, others))
    board = await manager.command("leaderboard")
    assert places(board) == ["Orval", "Great", "Kölsch", "Poor", "Jever"]
    assert all(words in board.text for words in ("could not run", "share no taster", "converted to 1–5"))
    monkeypatch.undo()
    assert "likely" in (await manager.command("leaderboard")).text


async def test_styles_and_price_paging_and_the_same_fit_as_analyze(sim, manager, tmp_path):
    await bring_in(manager, styled_club())
    board = await manager.command("leaderboard")
    answers = await manager.tap("What do we like?")
    assert "👍 **Stout**" in answers.text and "👎 **Lager**" in answers.text
    assert "Too few to tell: Gose" in answers.text and "Not that we can tell" in answers.text
    assert "No drink has an origin" in answers.text and list(answers.files) == ["effects.png"]
    pages = [board, await manager.tap("Leaderboard", "Lower"), await manager.tap("Lower")]

    # Charts that are ready are still uploaded only after the answer that Discord waits three seconds for.
    assert (await manager.command("leaderboard")).files and (await manager.tap("What do we like?")).files
    first_answers = [one.json for one in sim.env.http_requests if one.path.endswith("/callback")]
    assert first_answers and "attachment://" not in repr(first_answers)

    (file := tmp_path / "export.csv").write_bytes((await manager.command("export")).files["tastings.csv"])
    printed = CliRunner().invoke(main, ["analyze", str(file), "--combined", "--json"]).stdout
    (club,) = json.loads(printed)["tastings"]
    assert [name for page in pages for name in places(page)] == [one["name"] for one in club["samples"]]
    assert all(f"{one['name']} · {one['adjusted']:.2f}**" in board.text for one in club["samples"][:10])


async def test_a_palate_is_private_until_shared_and_names_only_a_willing_twin(sim, manager):
    await bring_in(manager, styled_club())
    ben, dev = sim.join("Benjamin"), sim.join("Devi")
    assert "no revealed scores" in (await dev.command("palate")).text
    await link(manager, "Ben", ben)
    await link(manager, "Dev", dev)
    own = await dev.command("palate")
    assert own.private and list(own.files) == ["palate.png"] and sim.messages() == []
    assert "below** the club" in own.text and "🤝" not in own.text
    assert "**Favourite drinks**\nStout" in own.text and "**Favourite styles**\nStout (12 drinks)" in own.text

    await ben.command("palate")
    await ben.tap("Show my name")
    assert "twin: **Benjamin**" in (await dev.command("palate")).text
    await ben.tap("Hide my name")
    await dev.tap("Share in this channel")
    (shared,) = sim.messages()
    assert "Devi's palate" in shared.text and "Benjamin" not in shared.text and shared.buttons == []
