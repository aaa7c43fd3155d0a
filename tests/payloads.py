"""Checks a request against Discord's own API description and the limits that it leaves out."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

OPENAPI = Path(__file__).parents[2] / "shared" / "discord-openapi.json"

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


def _check_limits(body):
    components = [node for node in _nodes(body.get("components")) if isinstance(node.get("type"), int)]
    custom_ids = [component["custom_id"] for component in components if "custom_id" in component]
    assert len(components) <= 40, f"{len(components)} components"
    assert len(set(custom_ids)) == len(custom_ids), f"A custom id is repeated: {custom_ids}"
    assert all(len(custom_id) <= 100 for custom_id in custom_ids)
    assert sum(len(component.get("content", "")) for component in components) <= 4000, "Too much text"
    assert len(body.get("attachments") or []) <= 10
    assert len(body.get("choices") or []) <= 25
    if components and "title" not in body:  # a message rather than a form
        assert body["allowed_mentions"]["parse"] == [], "A message could ping whoever it mentions"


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
    if OPENAPI.exists():
        template = next(template for pattern, template in _TEMPLATES.items() if re.fullmatch(pattern, path))
        error = next(_validator(method, template).iter_errors(payload), None)
        assert error is None, f"{method} {path}: {error}"
