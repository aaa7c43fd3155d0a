"""A club's past on the simulator, made through the bot."""

import csv
import io
import random
import re
import sqlite3
from contextlib import closing

HEADER = "tasting,date,taster,sample,score,note,style,price\n"
LEAN = {"Ann": -0.5, "Ben": 0, "Cleo": 0.5, "Dev": 0}


def night(title, date, drinks, lean=LEAN):
    """A row a score. Each drink gets its level, moved by each taster's lean."""
    return "".join(
        f"{title},{date},{taster},{drink},{level + shift:g},,,\n"
        for taster, shift in lean.items()
        for drink, level in drinks.items()
    )


MARCH = night("March", "2024-03-01", {"Orval": 4.5, "Jever": 2, "Kölsch": 3})
APRIL = night("April", "2025-04-04", {"KOLSCH": 3.5, "Westmalle Tripel": 4, "Carling": 1.5})
TWO_NIGHTS = HEADER + MARCH + APRIL


def styled_club():
    """Stouts are loved, by Ann and Ben most. Dev is harsh. Prices say nothing."""
    noise, lines = random.Random(5), []
    for number in range(24):
        style = "Gose" if number == 23 else ("Stout", "Lager")[number % 2]
        level, price = (3.9 if style == "Stout" else 2.6) + noise.gauss(0, 0.2), noise.choice([2, 3, 5, 8])
        for taster, lean in {"Ann": 0.2, "Ben": 0.2, "Cleo": 0.2, "Dev": -0.9}.items():
            given = min(5, max(1, round(2 * noise.gauss(level + lean, 0.25)) / 2))
            drink = f"{style} {chr(65 + number)}"
            lines.append(
                f"Night {number // 6},2024-0{number // 6 + 1}-15,{taster},{drink},{given},,{style},{price}\n"
            )
    return HEADER + "".join(lines)


async def upload(manager, sheet, name="club.csv", **options):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    return await manager.command("import", file=(name, data), **options)


async def bring_in(manager, sheet, name="club.csv", **options):
    await upload(manager, sheet, name, **options)
    done = await manager.tap("Import")
    assert "Imported" in done.text, done.text
    return done


async def exported(phone):
    (data,) = (await phone.command("export")).files.values()
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def other_server(sim):
    channel = sim.add_server("Other club")
    await sim.env.settle()
    return sim.join("Stranger", manager=True, channel=channel)


async def tap_nth(phone, label, index=0):
    """For a button that stands beside each entry of a list."""
    button = [part for part in phone.screen.components if part.get("label") == label][index]
    return phone._look(await phone.actor.click(phone.screen.handle, custom_id=button["custom_id"]))


def names_to_link(seen):
    """The menus of members on the Link names screen, by the name or the link that each stands for."""
    menus = [menu for menu in seen.menus if "options" not in menu]
    return {menu["placeholder"].removeprefix("Who is ").partition("? · ")[0]: menu for menu in menus}


async def link(manager, name, member):
    await manager.command("import")
    menus = names_to_link(await manager.tap("Link names"))
    return await manager.pick_from(menus[name], [member.actor])


def dump(sim):
    with closing(sqlite3.connect(sim.bot.db.path)) as db:
        return "\n".join(line for line in db.iterdump() if line.startswith("INSERT"))


def places(seen):
    """The names in a ranking, best first."""
    pattern = r"^(?:(🥇 )|[🥈🥉] |=?\d+\\\. )(?:Glass[^·*\n]+ · )?\*\*(.+)\*\* · \S+$"
    on_a_leaderboard = r"^\*\*=?\d+\\\. (🥇 )?(.+) · \S+\*\*"
    found = re.findall(pattern, seen.text, re.MULTILINE) or re.findall(
        on_a_leaderboard, seen.text, re.MULTILINE
    )
    return [medal + name for medal, name in found]
