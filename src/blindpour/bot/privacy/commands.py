"""`/privacy`. No button names a person: each acts on whoever taps it."""

import msgspec
from discord import app_commands

from blindpour.bot.help import operator_details
from blindpour.bot.privacy.retention import Retention
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.portraits import consent_button
from blindpour.bot.ui.routing import Route
from blindpour.bot.ui.screen import Attachment, Screen, button, choice, danger, rows
from blindpour.bot.ui.text import count, lines, plain
from blindpour.languages.formats import listed
from blindpour.storage.photos import albums
from blindpour.storage.privacy import erasure, holdings, personal, servers
from blindpour.storage.privacy.holdings import Holdings
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.flights import UNFINISHED

OVERVIEW = Route[()]("privacy")
CONSENT = Route[bool]("privacytwin")
STAY_OUT = Route[bool]("privacyranks")
_PHOTOS_A_FILE = 80  # Discord takes 10 MiB

PHOTOS = Route[int]("myphotos")  # the first to hand over, from 0
COPY = Route[()]("mydata")
ASK_ERASE = Route[()]("erase?")
ERASE = Route[bool]("erase!")  # in every server?

WHAT_REMAINS = "Messages that are already posted, and the operator's old backups, remain as they are."
UNLINKED = "-# A name in an imported sheet counts as yours only once a server manager has linked it to you."
GUESTS_SECRET = "What your guests entered is in it once revealed, unless the tasting is anonymous."
WHO_SEES = (
    "-# Nobody else sees your scores or notes before the reveal. Whoever runs the bot can read its "
    f"database. A server's data is deleted {servers.KEPT_DAYS} days after the bot is removed from it."
)


@app_commands.command(name="privacy", description="See, copy or erase what the bot stores about you")
async def privacy_command(interaction: Interaction) -> None:
    await _overview(Context(interaction))


def _names(names: list[str]) -> str:
    return listed([f"**{plain(name, 120)}**" for name in names], 3)


def _stored(held: Holdings) -> str:
    if not held.stored:
        return (
            "Nothing is stored about you in this server. Once you take part, the bot keeps your Discord id "
            "and name, and the scores, notes, guesses, bottles, photos and guests that you enter."
        )
    return lines(
        "In this server the bot stores:",
        "- your Discord id and name",
        f"- your part in {count(held.tastings, 'tasting')}: {count(held.scores, 'score')}, "
        f"{count(held.notes, 'note')}, and any guesses, bottles and photos",
        f"- what you entered for {_names(held.guests)}" if held.guests else None,
        f"- what was imported or typed under {_names(held.sheet_names)}" if held.sheet_names else None,
    )


@OVERVIEW.handler
async def _overview(ctx: Context) -> None:
    held = await ctx.db.read(holdings.count_for, ctx.member)
    twins = choice(
        f"🤝 Others {'may' if held.twin_consent else 'do not'} see you as their taste twin.",
        consent_button(held.twin_consent, CONSENT),
    )
    is_out = held.stays_out
    rankings = choice(
        f"👥 `/leaderboard` {'does not rank' if is_out else 'ranks'} you by your bottles and guesses.",
        button("Count me in" if is_out else "Leave me out", STAY_OUT(not is_out)),
    )
    actions = rows(
        button("Get a copy", COPY()) if held.stored else None,
        danger("Erase me…", ASK_ERASE()) if held.stored or held.other_servers else None,
    )
    heading = lines("### Your data", _stored(held), UNLINKED if held.unlinked_sheets else None)
    choices = [*twins, *rankings] if held.stored else None
    await ctx.show(Screen(heading, choices, actions, WHO_SEES, operator_details(ctx)))


@CONSENT.handler
async def _set_consent(ctx: Context, consent: bool) -> None:
    await ctx.db.write(tasters.set_twin_consent, ctx.member, consent)
    await _overview(ctx)


@STAY_OUT.handler
async def _set_stays_out(ctx: Context, out: bool) -> None:
    await ctx.db.write(tasters.set_stays_out, ctx.member, out)
    await _overview(ctx)


@COPY.handler
async def _copy(ctx: Context) -> None:
    await ctx.defer()
    copy = await ctx.db.read_list(personal.copy, ctx.member)
    has_photos = await ctx.db.read(albums.added_by, ctx.member)
    await ctx.show(
        Screen(
            lines(
                "### Your copy",
                "A sample that you did not name yourself has no name until its reveal.",
                GUESTS_SECRET if copy.guests else None,
            ),
            Attachment("my-blindpour-data.json", msgspec.json.format(msgspec.json.encode(copy))),
            rows(button("My photos", PHOTOS(0)) if has_photos else None),
            rows(button("Back", OVERVIEW())),
        )
    )


@PHOTOS.handler
async def _photos(ctx: Context, start: int) -> None:
    await ctx.defer()
    archive, more = await ctx.db.read_list(albums.as_zip, ctx.member, max(start, 0), _PHOTOS_A_FILE)
    onward = button("More photos", PHOTOS(start + _PHOTOS_A_FILE)) if more else None
    file = Attachment("my-blindpour-photos.zip", archive)
    await ctx.show(Screen("### The photos that you added", file, rows(button("Back", OVERVIEW()), onward)))


async def _namesakes(ctx: Context, everywhere: bool) -> str:
    """The imported names like theirs that erasing leaves alone, ready for a sentence."""
    member = ctx.member
    server_id = None if everywhere else member.server_id
    found = await ctx.db.read(erasure.namesakes, member.user_id, server_id, member.name)
    return _names(sorted(set(found.values())))


def _namesakes_stay(names: str) -> str:
    if not names:
        return ""
    return (
        f"⚠️ {names} in an imported sheet is not linked to you, so that name and its notes **stay**. "
        "If that is you, have a server manager link it to you in `/import`, and erase yourself then."
    )


@ASK_ERASE.handler
async def _ask_erase(ctx: Context) -> None:
    held = await ctx.db.read(holdings.count_for, ctx.member)
    guests, running, hosting = _names(held.guests), _names(held.running), _names(held.hosting)
    consequences = lines(
        "### Erase your data?",
        "- Your id, name, notes and photos are deleted for good.",
        guests and f"- The same goes for whoever scored on your phone: {guests}.",
        f"- Past rankings stand, with your scores under “{erasure.FORMER_MEMBER}”.",
        running and f"- Your unrevealed scores in {running} are deleted.",
        hosting and f"- You stop hosting {hosting}. A co-host or server manager can finish it.",
        f"- {WHAT_REMAINS}",
        _namesakes_stay(await _namesakes(ctx, everywhere=held.other_servers > 0)),
    )
    everywhere = choice(
        f"The bot also knows you in {count(held.other_servers, 'other server')}.",
        danger("Erase everywhere", ERASE(True)),
    )
    here = danger("Erase me here" if held.other_servers else "Erase me", ERASE(False))
    await ctx.show(
        Screen(
            consequences,
            rows(button("Keep my data", OVERVIEW()), here if held.stored else None),
            everywhere if held.other_servers else None,
        )
    )


@ERASE.handler
async def _erase(ctx: Context, everywhere: bool) -> None:
    namesakes = await _namesakes(ctx, everywhere)
    touched = await ctx.db.write(erasure.erase, ctx.member.user_id, None if everywhere else ctx.server_id)
    for flight in touched:
        if flight.state in UNFINISHED:
            ctx.service(Boards).refresh(flight.server_id, flight.id)
    ctx.service(Retention).erased()
    where = "any server" if everywhere else "this server"
    await ctx.show(
        Screen(
            lines(
                "### Erased",
                f"The bot no longer knows you in {where}. If you take part again, you start afresh.",
                _namesakes_stay(namesakes),
                f"-# {WHAT_REMAINS}",
            )
        )
    )
