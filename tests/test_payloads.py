import pytest

from tests import payloads

CALLBACK = "POST", "/interactions/1/token/callback"
TEXT = {"type": 10, "content": "x"}


def message(*components):
    data = {"components": list(components), "flags": 1 << 15, "allowed_mentions": {"parse": []}}
    return *CALLBACK, {"type": 4, "data": data}


def row(*components):
    return message({"type": 1, "components": list(components)})


def buttons(count=1, label="x"):
    return row(*({"type": 2, "style": 1, "label": label, "custom_id": str(n)} for n in range(count)))


def menu(count=1, label="x"):
    options = [{"label": label, "value": str(n)} for n in range(count)]
    return row({"type": 3, "custom_id": "menu", "options": options})


def form(count=1, title="x", label="x", value="x"):
    box = {"type": 4, "style": 1, "value": value, "max_length": 10}
    fields = [{"type": 18, "label": label, "component": box | {"custom_id": str(n)}} for n in range(count)]
    return *CALLBACK, {"type": 9, "data": {"custom_id": "form", "title": title, "components": fields}}


def suggestion(name):
    return *CALLBACK, {"type": 8, "data": {"choices": [{"name": name, "value": "x"}]}}


def command(description):
    return "PUT", "/applications/1/commands", [{"name": "help", "description": description}]


LIMITS = {
    "components": (40, lambda n: message(*[TEXT] * n)),
    "text": (4000, lambda n: message(TEXT, TEXT | {"content": "x" * (n - 1)})),
    "buttons in a row": (5, buttons),
    "a button's label": (80, lambda n: buttons(label="x" * n)),
    "options": (25, menu),
    "an option's label": (100, lambda n: menu(label="x" * n)),
    "fields": (5, form),
    "a form's title": (45, lambda n: form(title="x" * n)),
    "a field's label": (45, lambda n: form(label="x" * n)),
    "a field's text": (10, lambda n: form(value="x" * n)),
    "a suggestion": (100, lambda n: suggestion("x" * n)),
    "a command's description": (100, lambda n: command("x" * n)),
}


@pytest.mark.parametrize(("limit", "request_with"), LIMITS.values(), ids=LIMITS)
def test_limits_hold_without_the_api_description(monkeypatch, tmp_path, limit, request_with):
    monkeypatch.setattr(payloads, "OPENAPI", tmp_path / "missing.json")
    payloads.check_request(*request_with(limit))
    with pytest.raises(AssertionError):
        payloads.check_request(*request_with(limit + 1))
