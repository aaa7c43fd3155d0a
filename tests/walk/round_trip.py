"""An export, imported into an empty server and exported from there, is the same file."""

import difflib

from discord import ButtonStyle

from tests.walk import anchors


async def _export(phone):
    return next(iter((await phone.command(anchors.EXPORT)).files.items()), None)


async def round_trip_faults(sim, phone):
    if not (first := await _export(phone)):
        return []
    channel = sim.add_server("Another club")
    await sim.env.settle()
    stranger = sim.join("Stranger", manager=True, channel=channel)
    preview = await stranger.command(anchors.IMPORT, file=first)
    onwards = [part["label"] for part in preview.components if part.get("style") == ButtonStyle.primary.value]
    if not onwards:
        return [("exports come back", f"The import does not go on:\n{preview.text}\n{first[1].decode()}")]
    await stranger.tap(onwards[0])
    before, after = (data.decode().splitlines() for _, data in (first, await _export(stranger) or ("", b"")))
    if before != after:
        return [("exports come back", "\n".join([before[0], *difflib.unified_diff(before, after, n=0)][:20]))]
    return []
