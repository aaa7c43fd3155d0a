import asyncio
import os
import subprocess
import sys

import aiohttp
import pytest

from blindpour.bot.demo import browser
from tests.evening import board, start


def test_the_demo_prints_a_tasting_and_writes_its_charts(tmp_path):
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}  # as Windows sets up a pipe
    env["PYTHONWARNINGS"] = "ignore:cloud_tpu_init"  # Wine shows JAX a /sys that it cannot read
    command = [sys.executable, "-c", "from blindpour.bot.cli import main; main()", "demo"]
    demo = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", check=True)
    assert "🥇" in demo.stdout
    assert "Midnight Stout is the clear winner" in demo.stdout and demo.stderr == ""
    assert "Toughest taster: Bruno" in demo.stdout and "most like the table: Bruno" not in demo.stdout
    assert {path.name for path in tmp_path.rglob("*.*")} == {
        "ranking.png",
        "scores.png",
        "tasters.png",
        "card.png",
    }


async def test_the_browser_demo_serves_a_table_that_is_waiting_for_you(sim):
    url = asyncio.Future()
    serving = asyncio.create_task(browser.serve(sim, url.set_result))
    await asyncio.wait([serving, url], return_when=asyncio.FIRST_COMPLETED)
    async with aiohttp.ClientSession() as session, session.get(url.result()) as page:
        assert page.status == 200 and page.url.host == "127.0.0.1"
    serving.cancel()
    await asyncio.wait([serving])
    assert "6 of 6 tasters finished" in board(sim).text and "Score" in board(sim).buttons


async def beats(party, number):
    return [await party.beat() for _ in range(number)]


@pytest.mark.parametrize("scale", ["0-20/0.5", "0-100/0.1", "Nose 3, Body 40"])
async def test_the_browser_demos_friends_score_all_open_flights_once_you_have_set_up(sim, scale, monkeypatch):
    monkeypatch.setattr(browser, "SETTING_UP", 2)
    host = await start(sim, samples=2, scale=scale, format="flights")
    await host.tap("Open Flight 2")
    party = browser.Party(sim, [sim.join("Ada"), sim.join("Bruno")])
    assert await beats(party, 4) == [False, True, True, False]
    assert "2 of 2 tasters finished" in board(sim).text


async def test_the_browser_demos_friends_judge_their_shares_of_a_competition(sim, monkeypatch):
    monkeypatch.setattr(browser, "SETTING_UP", 0)
    await start(sim, samples=12, format="competition")
    assert await beats(browser.Party(sim, [sim.join("Ada"), sim.join("Bruno")]), 3) == [True, True, False]
    assert "2 of 2 tasters finished" in board(sim).text and "Ada · 8/8" in board(sim).text


async def test_the_browser_demos_days_pass_by_themselves(sim, monkeypatch):
    monkeypatch.setattr(browser, "DAY", 1)
    host = await start(sim, samples=2, format="calendar")
    await host.tap("Set the dates")
    await host.submit(first="1 Dec 2026", zone="Berlin")
    await beats(browser.Party(sim, [sim.join("Ada"), sim.join("Bruno")]), 7)
    assert "overall" in sim.messages()[-1].text and len(sim.messages()) == 4


def test_the_bot_process_loads_no_numerical_library():
    code = "import sys, blindpour.bot.running.app; print({'jax', 'numpy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
