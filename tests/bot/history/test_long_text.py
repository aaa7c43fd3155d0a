"""A sheet's text has no limits and is full of markup. The `sim` fixture checks every payload."""

from tests.bot.history.club import bring_in, link, names_to_link, tap_nth, upload


def loud(label):
    return f"{label} @everyone [a](https://b.c) " + "*_" * 150


async def test_every_screen_fits_and_keeps_text_as_text(manager, no_model):
    rows = [
        f"{loud(night)},{loud(taster)},{loud(drink)},{2 + drink % 4},"
        f"{loud('note') * 9},{loud(drink % 4)},{loud('')}\n"
        for night in range(7)
        for taster in "ABCD"
        for drink in range(night * 3, night * 3 + 4)
    ]
    sheet = "tasting,taster,sample,score,note,style,category\n" + "".join(rows)
    screens = [await upload(manager, sheet, "*_" * 60 + ".csv"), await bring_in(manager, sheet)]
    screens += [await manager.tap("Link names")]
    screens += [
        await link(manager, next(iter(names_to_link(manager.screen))), manager),
        await manager.command("palate"),
    ]
    screens += [await manager.command("leaderboard")]
    screens += [await manager.command("history", search=loud(3)[:100])]
    screens += [await manager.pick(manager.screen.options[0]), await manager.command("history")]
    screens += [await tap_nth(manager, "Open"), await manager.tap("Delete")]
    assert await manager.suggestions("history", "search", "everyone")
    for screen in screens:
        assert screen.buttons and len(screen.text) <= 4000
        assert not any(live in screen.text for live in ("@everyone", "[a](", "https://", "*_*_"))
