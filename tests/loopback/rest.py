"""The routes of Discord's REST API that the bot uses. Each takes the stand-in and a `Call`."""

import time

from tests.loopback.world import APPLICATION, BOT_USER, Message

REPLY, THINKING, DEFERRED_EDIT, EDIT, FORM = 4, 5, 6, 7, 9


class Failure(Exception):
    """An HTTP status and one of Discord's error codes."""

    def __init__(self, status, code=0):
        self.status, self.code = status, code


def me(discord, call):
    return BOT_USER


def application(discord, call):
    about = {"name": "blindpour", "description": "", "icon": None, "verify_key": "", "owner": BOT_USER}
    return about | {"id": str(APPLICATION), "bot_public": True, "bot_require_code_grant": False}


def gateway(discord, call):
    logins = {
        "total": 1000,
        "remaining": discord.logins_left,
        "reset_after": 86_400_000,
        "max_concurrency": 1,
    }
    return {"url": f"ws://127.0.0.1:{discord.port}/gateway", "shards": 1, "session_start_limit": logins}


def servers(discord, call):
    later = [server for server in sorted(discord.gateway.servers) if server > int(call.ids.get("after", 0))]
    return [{"id": str(server), "name": "Club"} for server in later[: int(call.ids.get("limit", 200))]]


def server(discord, call):
    if int(call.ids["server"]) not in discord.gateway.servers:
        raise Failure(404, 10004)
    return {"id": call.ids["server"], "name": "Club"}


def sync(discord, call):
    return []


def answer(discord, call):
    interaction = discord.interactions[call.ids["token"]]
    if interaction.expired:
        raise Failure(404, 10062)
    if interaction.answered.is_set():
        raise Failure(400, 40060)
    kind, data = call.payload["type"], call.payload.get("data", {})
    if kind in (REPLY, THINKING):
        interaction.answer = discord.add(Message(interaction.channel_id).update(data, call.files))
    elif kind in (EDIT, DEFERRED_EDIT):
        interaction.answer = interaction.source.update(data, call.files)
    elif kind == FORM:
        interaction.form = data
    interaction.seconds = time.perf_counter() - interaction.sent_at
    interaction.answered.set()
    receipt = {"interaction": {"id": str(interaction.id)}}
    if kind in (REPLY, EDIT):
        receipt["interaction"]["response_message_id"] = str(interaction.answer.id)
        receipt["resource"] = {"type": kind, "message": interaction.answer.payload()}
    return receipt


def _answered(discord, call):
    interaction = discord.interactions[call.ids["token"]]
    if interaction.expired or not interaction.answered.is_set():
        raise Failure(401, 50027)
    return interaction


def edit_answer(discord, call):
    return _answered(discord, call).answer.update(call.payload, call.files).payload()


def follow_up(discord, call):
    interaction = _answered(discord, call)
    interaction.followups.append(
        discord.add(Message(interaction.channel_id).update(call.payload, call.files))
    )
    return interaction.followups[-1].payload()


def _channel(discord, call):
    channel_id = int(call.ids["channel"])
    if channel_id in discord.deleted_channels:
        raise Failure(404, 10003)
    if channel_id in discord.forbidden_channels:
        raise Failure(403, 50013)
    return channel_id


def send(discord, call):
    channel_id = _channel(discord, call)
    discord.archived_threads.discard(channel_id)  # a new message reopens a thread
    nonce = call.payload.get("nonce") if call.payload.get("enforce_nonce") else None
    for message in discord.messages.values() if nonce else []:
        if message.nonce == nonce:
            return message.payload()
    return discord.add(Message(channel_id, nonce=nonce).update(call.payload, call.files)).payload()


def _message(discord, call):
    if _channel(discord, call) in discord.archived_threads:
        raise Failure(400, 50083)
    if int(call.ids["message"]) not in discord.messages:
        raise Failure(404, 10008)
    return discord.messages[int(call.ids["message"])]


def edit(discord, call):
    return _message(discord, call).update(call.payload, call.files).payload()


def delete(discord, call):
    del discord.messages[_message(discord, call).id]


ROUTES = {
    me: ("GET", "/users/@me"),
    application: ("GET", "/oauth2/applications/@me"),
    gateway: ("GET", "/gateway/bot"),
    servers: ("GET", "/users/@me/guilds"),
    server: ("GET", "/guilds/{server}"),
    sync: ("PUT", "/applications/{application}/commands"),
    answer: ("POST", "/interactions/{interaction}/{token}/callback"),
    edit_answer: ("PATCH", "/webhooks/{application}/{token}/messages/@original"),
    follow_up: ("POST", "/webhooks/{application}/{token}"),
    send: ("POST", "/channels/{channel}/messages"),
    edit: ("PATCH", "/channels/{channel}/messages/{message}"),
    delete: ("DELETE", "/channels/{channel}/messages/{message}"),
}
