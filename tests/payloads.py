"""Checks a request against Discord's own API description and the limits that it leaves out."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs
from simcord.components import COMPONENTS_V2_FLAG, validate_components, validate_modal

OPENAPI = Path(__file__).parents[2] / "shared" / "discord-openapi.json"
TEXT_INPUT = 4

_TEMPLATES = {
    r"/interactions/[^/]+/[^/]+/callback": "/interactions/{interaction_id}/{interaction_token}/callback",
    r"/webhooks/[^/]+/[^/]+/messages/[^/]+": "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}",
    r"/webhooks/[^/]+/[^/]+": "/webhooks/{webhook_id}/{webhook_token}",
    r"/channels/\d+/messages/\d+": "/channels/{channel_id}/messages/{message_id}",
    r"/channels/\d+/messages": "/channels/{channel_id}/messages",
    r"/applications/\d+/commands": "/applications/{application_id}/commands",
}


@cache
def _validator(method, template):
    api = json.loads(OPENAPI.read_text("utf-8"))
    schema = api["paths"][template][method.lower()]["requestBody"]["content"]["application/json"]["schema"]
    return jsonschema_rs.Draft202012Validator(schema | {"components": api["components"]})


def _nodes(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _nodes(child)


def _check_layout(body):
    """The simulator knows every component's limits, and where each may stand."""
    try:
        if "title" in body:
            validate_modal(body)
        else:
            validate_components(body["components"], flags=COMPONENTS_V2_FLAG)
    except ValueError as error:
        raise AssertionError(str(error)) from None
    for box in _nodes(body["components"]):
        if box.get("type") == TEXT_INPUT:
            assert len(box.get("value") or "") <= box.get("max_length", 4000), (
                "A box is filled past its limit"
            )
    if "title" not in body:
        assert body["allowed_mentions"]["parse"] == [], "A message could ping whoever it mentions"


def _check_choices(choices):
    assert len(choices) <= 25, f"{len(choices)} choices"
    for choice in choices:
        assert 1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100, f"Bad choice: {choice}"


def _check_commands(commands):
    """Also for their subcommands and options."""
    for command in commands:
        assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"]), f"Bad name: {command['name']}"
        assert 1 <= len(command["description"]) <= 100, f"Bad description: {command['description']}"
        assert all(len(text) <= 100 for text in (command.get("description_localizations") or {}).values())
        _check_choices(command.get("choices") or [])
        options = command.get("options") or []
        required = [bool(option.get("required")) for option in options]
        assert len(options) <= 25, f"{len(options)} options"
        assert required == sorted(required, reverse=True), "A required option follows an optional one"
        _check_commands(options)


def _check_limits(body):
    if body.get("components"):
        _check_layout(body)
    _check_choices(body.get("choices") or [])
    assert len(body.get("content") or "") <= 2000, "Too much text"
    assert len(body.get("attachments") or []) <= 10, "Too many files"
    assert len((body.get("allowed_mentions") or {}).get("users") or []) <= 100, "Too many mentions"
    assert len(str(body.get("nonce") or "")) <= 25, "The nonce is too long"


def check_request(method, path, payload):
    """The API description is used where the shared folder has it; the limits are checked everywhere."""
    if not payload:
        return
    payload = json.loads(json.dumps(payload))
    for node in _nodes(payload):
        # Discord takes ids as numbers too, but describes them as strings.
        for holder in [*(node.get("attachments") or []), *(node.get("default_values") or [])]:
            holder["id"] = str(holder["id"])
        if users := (node.get("allowed_mentions") or {}).get("users"):
            users[:] = map(str, users)
    if isinstance(payload, dict):
        _check_limits(payload.get("data") or payload)
    else:
        _check_commands(payload)
    if OPENAPI.exists():
        template = next(template for pattern, template in _TEMPLATES.items() if re.fullmatch(pattern, path))
        error = next(_validator(method, template).iter_errors(payload), None)
        assert error is None, f"{method} {path}: {error}"
