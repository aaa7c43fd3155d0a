import asyncio
import subprocess
import sys
from pathlib import Path

import aiohttp

from blindpour.bot.demo import browser
from tests.evening import board, start

BLINDPOUR = Path(sys.executable).with_name("blindpour")


def test_the_demo_prints_a_tasting_and_writes_its_charts(tmp_path):
    demo = subprocess.run([BLINDPOUR, "demo"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Midnight Stout is the clear winner" in demo.stdout and demo.stderr == ""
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


async def test_the_browser_demos_friends_score_a_tasting_that_you_start(sim):
    await start(sim, scale="0-20/0.5")
    friends = [sim.join("Ada"), sim.join("Bruno")]
    assert [await browser.next_friend_scores(sim, friends) for _ in range(3)] == [True, True, False]
    assert "2 of 2 tasters finished" in board(sim).text


def test_the_bot_process_loads_no_numerical_library():
    code = "import sys, blindpour.bot.running.app; print({'jax', 'numpy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
