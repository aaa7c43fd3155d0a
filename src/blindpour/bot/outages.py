"""The ways in which a call to Discord fails, and which of them pass by themselves."""

import aiohttp
import discord

CALL_FAILED = (discord.HTTPException, aiohttp.ClientError, OSError)
TOO_MANY_OLD_EDITS = 30046


def is_outage(error: BaseException) -> bool:
    """Whether Discord or the network is in trouble, rather than refusing this very call."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429 or error.code == TOO_MANY_OLD_EDITS
    return isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError)


def is_too_late(error: BaseException) -> bool:
    """Whether the interaction's token has expired, or it has had its answer."""
    return isinstance(error, discord.HTTPException) and error.code in (10062, 10015, 50027, 40060)


def describe(error: BaseException) -> str:
    """Name an error for the log, without its own message, which may quote a token, a name or a score."""
    if isinstance(error, discord.HTTPException):
        detail = f"HTTP {error.status}, code {error.code}"
    else:
        detail = getattr(error, "sqlite_errorname", None) or getattr(error, "strerror", None) or ""
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def unreachable(error: BaseException) -> str:
    """Why a call did not get through, and what the operator can do about it."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "Discord's certificate cannot be verified. This machine probably lacks root certificates: "
            "install ca-certificates, or on macOS run Python's Install Certificates.command. A wrong clock "
            "or a proxy can cause it too."
        )
    return f"Discord cannot be reached ({describe(error)}): check the network, or discordstatus.com."
