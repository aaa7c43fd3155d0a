"""What the walk's members type and pick, going by what a form, a menu or a command says of itself."""

import itertools
import re

from discord import AppCommandOptionType as Option
from discord import ComponentType as Kind

from tests.photos import photo
from tests.walk import anchors

SECRET = re.compile(r"Secret\d+x")  # typed once, so that wherever it shows it can be traced
DRINKS = ["Orval", "orval", "Orvall", "Jever", "Kölsch"]
AWKWARD = [
    "1. FC Kölsch",
    "#9",
    "8",
    "12 - Year Malt",
    "@everyone **x** `y`",
    "=1+1",
    '黒, "the" 🍺',
    "-",
    " ",
]
_NUMBER = re.compile(r"^\W?\d+\W ?")


def boxes(form):
    """A form's inputs, without their labels."""
    return [part["component"] for part in form["components"] if "component" in part]


class Answers:
    def __init__(self, rng, people, roles):
        self.rng = rng
        self.people = people
        self.roles = roles
        self.exports = []  # files that every member may read
        self._serial = itertools.count(1)

    def line(self, about):
        if self.rng.random() < 0.06:
            return self.rng.choice([*AWKWARD, "*_" * 200])
        for word, answers in anchors.ANSWERS.items():
            if word in about.lower():
                return str(self.rng.choice(answers))
        return self.rng.choice(DRINKS) if self.rng.random() < 0.3 else f"Secret{next(self._serial)}x"

    def text(self, box):
        """One line, a list typed afresh, or the list that is there with its lines changed or reordered."""
        about, limit = box["custom_id"], box.get("max_length") or 4000
        if limit < 1000:
            return self.line(about)[:limit]
        lines = (box.get("value") or "").splitlines()
        numbers = ["".join(_NUMBER.findall(line)) for line in lines]
        values = [_NUMBER.sub("", line) for line in lines]
        if not lines or self.rng.random() < 0.2:
            return "\n".join(self.line(about) for _ in range(self.rng.choice([1, 2, 3, 3])))[:limit]
        if all(values) and self.rng.random() < 0.5:
            self.rng.shuffle(values)
        else:
            values = [old if old and self.rng.random() < 0.6 else self.line(about) for old in values]
        return "\n".join(number + value for number, value in zip(numbers, values, strict=True))[:limit]

    def _choices(self, menu, channel):
        if menu["type"] in (Kind.user_select.value, Kind.mentionable_select.value):
            return self.people[channel.id]
        if menu["type"] == Kind.role_select.value:
            return self.roles
        if menu["type"] == Kind.channel_select.value:
            return [channel]
        return [option["value"] for option in menu["options"]]

    def picks(self, menu, channel):
        choices = self._choices(menu, channel)
        fewest = menu.get("min_values", 1) or int(menu.get("required") or self.rng.random() < 0.8)
        most = min(menu.get("max_values", 1), len(choices), fewest + 1)
        return self.rng.sample(choices, self.rng.randint(fewest, most))

    def as_shown(self, box, channel):
        """What an input sends if nobody touches it."""
        if box["type"] == Kind.text_input.value:
            return box.get("value") or ""
        if box["type"] == Kind.checkbox.value:
            return bool(box.get("default"))
        if box["type"] == Kind.file_upload.value:
            return []
        if "options" in box:
            ticked = [option["value"] for option in box["options"] if option.get("default")]
            return next(iter(ticked), None) if box["type"] == Kind.radio_group.value else ticked
        ids = {int(default["id"]) for default in box.get("default_values") or []}
        return [choice for choice in self._choices(box, channel) if choice.id in ids]

    def changed(self, box, channel):
        if box["type"] == Kind.text_input.value:
            return self.text(box) or "-"
        if box["type"] == Kind.checkbox.value:
            return not box.get("default")
        if box["type"] == Kind.radio_group.value:
            return self.rng.choice(self._choices(box, channel))
        if box["type"] == Kind.file_upload.value:
            return [("photo.jpg", photo("teal") if self.rng.random() < 0.8 else b"no picture")]
        return self.picks(box, channel)

    def sheet(self):
        if self.exports and self.rng.random() < 0.3:
            return self.exports[-1]
        rng, day = self.rng, self.rng.randint(1, 3)
        date = rng.choice(
            [f"2025-03-0{day}", f"2025-03-0{day}", f"03/0{day + 3}/2025"]
        )  # the last is unclear
        rows = ["tasting,date,taster,sample,score,price"]
        for drink in rng.sample(DRINKS[1:], 3):
            for taster in ("Ann", "Ben", "Zoe"):
                rows.append(f"Night {day},{date},{taster},{drink},{rng.randint(1, 5)},{len(drink)}")
        return "club.csv", "\n".join(rows).encode()

    def option(self, option, channel):
        kind = Option(option["type"])
        if option.get("choices"):
            return self.rng.choice(option["choices"])["value"]
        if kind is Option.attachment:
            return self.sheet()
        if kind is Option.boolean:
            return self.rng.random() < 0.5
        if kind in (Option.user, Option.role, Option.channel):
            menu = {"type": Kind[f"{kind.name}_select"].value}
            return self.rng.choice(self._choices(menu, channel))
        if kind is Option.string:
            return self.line(option["name"])[: option.get("max_length") or 6000]
        return self.rng.choice(anchors.ANSWERS.get(option["name"], [option.get("min_value") or 1]))
