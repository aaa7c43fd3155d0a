"""What a catalogue costs a tap and a reveal: `python -m benchmarks.languages`.

One `blindpour run` holds the same evenings in every language, in shuffled turns. English plays twice, which
shows the noise.
"""

import asyncio
import random
import tempfile

import numpy as np

from benchmarks import stock
from benchmarks.figures import print_figures
from blindpour.languages import AVAILABLE, ENGLISH, _, pgettext, speaking
from blindpour.languages.formats import number
from tests.loopback.evening import Evening
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.loopback.world import snowflake, until

ROUNDS, TARGET = 60, 1.05
rng = np.random.default_rng(0)


async def play(bot, language, scores):
    """Return the seconds of each tap, and those of the reveal until its first chart."""
    evening, taps = Evening(bot.discord, snowflake(), snowflake()), []
    bot.query("INSERT INTO servers (id, language) VALUES (?, ?)", evening.server_id, language.code)
    host, phones = evening.host, [evening.join(f"Taster {rng.integers(10**6)}") for _row in scores]
    for phone in (host, *phones):
        phone.locale = {"en": "en-GB", "es": "es-ES"}.get(language.code, language.code.replace("_", "-"))
    with speaking(language):
        await evening.start(stock.SAMPLES)
        await evening.manage(_("Name the samples"))
        await host.submit("\n".join(f"Helles {rng.integers(10**6)}" for _glass in scores[0]))
        for phone, row in zip(phones, scores, strict=True):
            await phone.tap(pgettext("verb", "Score"), on=evening.board)
            for score in row:
                await phone.tap(number(score))
                taps.append(phone.last.seconds)
        await asyncio.sleep(0.2)
        await evening.manage(pgettext("verb", "Reveal"))
    await until(lambda: any(len(message.files) == 3 for message in evening.public()))
    sent = [at for one in evening.public() for at, files in one.history if "ranking.png" in files]
    return taps, min(sent) - host.last.sent_at


def made_up_scores():
    scores = rng.normal(rng.normal(3.2, 0.6, stock.SAMPLES), 0.7, (stock.TASTERS, stock.SAMPLES))
    return np.clip(np.round(2 * scores) / 2, 1, 5)


async def measure():
    players = {one.name: one for one in AVAILABLE.values()} | {"English again": ENGLISH}
    taps, reveals = {name: [] for name in players}, {name: [] for name in players}
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, folder, BLINDPOUR_CACHE=folder) as bot:
            await bot.start()
            await play(bot, ENGLISH, made_up_scores())
            await asyncio.sleep(20)  # the worker compiles every usual model
            for turn in range(ROUNDS):
                scores = made_up_scores()
                for name in random.Random(turn).sample(list(players), len(players)):
                    waits, seconds = await play(bot, players[name], scores)
                    taps[name] += waits
                    reveals[name].append(seconds)
    for what, seconds in {"A tap": taps, "A reveal": reveals}.items():
        english = np.array(seconds.pop(ENGLISH.name))
        yield f"{what} in English", f"{np.median(english) * 1000:.2f} ms", "", None
        for name, own in seconds.items():
            ratio = float(np.median(own / english))  # within each round, as the machine's pace drifts
            yield f"  {name}", f"{ratio:.3f} ×", f"{TARGET} ×", ratio < TARGET


if __name__ == "__main__":
    asyncio.run(print_figures("Languages", measure()))
