"""All that the walk knows of labels and wording: how people do things on their phones, and read them."""

import csv
import io
import re
from collections import defaultdict, namedtuple

from tests.evening import board, results

ERASED = "Former member"
SCALES = {"score": "0-20/1", "parts": "Look 5, Taste 15", "ranking": "ranking"}

Turn = namedtuple("Turn", "name glasses part")  # no name is the phone's owner, and no part the whole
Place = namedtuple("Place", "glasses name figure is_winner")
Result = namedtuple("Result", "places winning_bringers left_out")
Row = namedtuple("Row", "flight taster glass name price bringers mark")

_PLACE = re.compile(
    r"^(\S+) (?:\*\*)?Glass(?:es)? ([\d–, and]+)(?: · \*\*(.+))?\*\* · (?:mean place )?([\d.]+)$", re.M
)


def numbers(text):
    """Those of "1–3 and 6"."""
    spans = re.findall(r"(\d+)(?:–(\d+))?", text)
    return [number for low, high in spans for number in range(int(low), int(high or low) + 1)]


def glasses_named(line):
    return [int(glass) for glass in re.findall(r"(?i)(?:glass |#)(\d+)", line)]


def _found(pattern, text):
    match = re.search(pattern, text, re.M)
    return match[1] if match else ""


def _names(text):
    return [name for name in re.split(", | and ", text) if name]


def _texts(payload):
    """Whatever can be read in a message's or a form's components."""
    if isinstance(payload, list):
        return [text for part in payload for text in _texts(part)]
    if not isinstance(payload, dict):
        return []
    keys = ("content", "label", "description", "placeholder", *(["value"] if "type" in payload else []))
    return [payload[key] for key in keys if payload.get(key)] + _texts(list(payload.values()))


def readable(seen):
    return "\n".join([seen.text, *_texts(seen.handle.components)])


def _numbered(values):
    return "\n".join(f"{number}: {value}" for number, value in values.items())


def read_results(sim):
    """Each flight's result that stands in the channel."""
    for seen in results(sim):
        text = seen.text.replace("\u00a0", " ")
        places = [
            Place(numbers(glasses), name, float(figure), medal in "🥇🥂" or medal == "1\\.")
            for medal, glasses, name, figure in _PLACE.findall(text)
        ]
        bringers = _names(_found(r"^🍾 Brought (?:the winner|a winner|by): (.+)", text))
        yield Result(places, bringers, int(_found(r"Left out: (\d+)", text) or 0))


def read_overall(sim):
    """The names that won the whole tasting, and who brought them; None without such a post."""
    for seen in reversed(sim.messages()):
        if "· overall" in seen.text:
            verdict = _found(r"^Best of show: (.+?)\. ", seen.text)
            winners = [name for medal, _, name, _ in _PLACE.findall(seen.text) if medal == "🥇"]
            bringers = _names(_found(r"^🍾 Brought the winner: (.+)", seen.text))
            return re.findall(r"\*\*(.+?)\*\*", verdict) or winners, bringers
    return None


class Hands:
    """A member at their phone. `watch` is told what they do, and all that they can read then."""

    def __init__(self, phone, watch):
        self.phone, self.watch, self.sim = phone, watch, phone.simulator

    @property
    def text(self):
        if self.phone.form:
            return "\n".join(_texts(self.phone.form.modal["components"]))
        return readable(self.phone.screen)

    async def _do(self, what, action):
        await action
        self.watch(what, self.text)

    async def command(self, name, **options):
        await self._do(f"/{name} {options or ''}", self.phone.command(name, **options))

    async def tap(self, *labels, on=None):
        for label in labels:
            await self._do(f"taps {label}", self.phone.tap(label, on=on))
            on = None

    async def tap_any(self, pattern):
        label = next((label for label in self.phone.screen.buttons if re.match(pattern, label)), None)
        if label:
            await self.tap(label)
        return label

    async def pick(self, label):
        await self._do(f"picks {label}", self.phone.pick(label))

    async def pick_members(self, people):
        members = [person.phone.phone.actor for person in people]
        menu = next(menu for menu in self.phone.screen.menus if "options" not in menu)
        await self._do(f"picks {people}", self.phone.pick_from(menu, members))

    async def submit(self, **values):
        await self._do(f"submits {values}", self.phone.submit(**values))

    async def manage(self, *labels):
        await self.command("tasting manage")
        await self.tap(*labels)

    async def change_nickname(self, name):
        """And then save something, which is when the bot learns of it."""
        self.sim.env.backend.edit_member(self.sim.server.id, self.phone.actor.id, {"nick": name})
        await self.command("privacy")
        await self.tap_any("Leave me out")

    # Setting up

    async def start(self, format, samples, sheet, anonymous):
        await self.command("tasting start", title="Cup", samples=samples, format=format, scale=SCALES[sheet])
        await self.manage("Options")
        await self.tap_any("Plain mean")  # so that the winner follows from the scores alone
        if anonymous:
            await self.manage("People", "Entrants")
            await self.tap_any("Count them")
            await self.manage("Options", "Anonymous")

    async def set_dates(self):
        await self.manage("Set the dates")
        await self.submit(first="today", time="0:00", zone="UTC")

    async def bring(self, bottles):
        """Enter all of one's bottles. Returns the glasses to pour them into oneself, by their prices."""
        await self.command("tasting bring")
        names, prices = [one.name for one in bottles], [one.price for one in bottles]
        await self.submit(
            name=_numbered(dict(enumerate(names, 1))), price=_numbered(dict(enumerate(prices, 1)))
        )
        await self.tap_any("Pour as extra")
        told = re.findall(r"^\*\*Glass (\d+)\*\* .* · (\d+)", self.text, re.M)
        return {int(price): int(glass) for glass, price in told}

    async def _edit(self, **boxes):
        """Change some lines of the open form, and leave the others."""
        for box, changes in boxes.items():
            lines = dict(re.findall(r"^(\d+): *(.*)", self.phone.prefilled[box] or "", re.M))
            boxes[box] = _numbered({int(glass): line for glass, line in lines.items()} | changes)
        await self.submit(**boxes)

    async def name_glasses(self, names):
        await self.manage("Name the samples")
        await self._edit(name=names)

    async def price_glasses(self, prices):
        await self.manage("Glasses", "Details")
        await self._edit(price=prices)

    async def style_all(self, style):
        await self.manage("Glasses", "Details")
        await self.submit(styles=f"all: {style}")

    async def type_entrants(self, names):
        await self.manage("People", "Entrants", "Type names")
        await self._edit(entrants={glass: ", ".join(team) for glass, team in names.items()})

    async def pick_entrants(self, glass, people):
        await self.manage("People", "Entrants")
        await self.pick(next(one for one in self.phone.screen.options if glasses_named(one) == [glass]))
        await self.pick_members(people)

    async def tie_entrants(self, judges):
        """Answer the bot's question about those who seem not to judge. `judges` is by typed name."""
        await self.manage("People", "Entrants")
        for typed, judge in judges.items():
            if typed in self.phone.screen.options:
                await self.pick(typed)
                found = [one for one in self.phone.screen.options if one.split(" · ")[0] in judge.names]
                await (self.pick(found[0]) if found else self.tap("Back"))

    # Pouring

    async def choose_pourers(self, pourer, bagger):
        """Returns whether that was on offer."""
        await self.manage()
        if offered := await self.tap_any("Choose who pours"):
            baggers = {"bagger": [bagger.phone.phone.actor]} if bagger else {}
            await self.submit(pourer=[pourer.phone.phone.actor], **baggers)
        return offered

    async def pouring_list(self):
        """What goes into each bag or glass: a bottle's name, a bag's letter or another glass's number."""
        await self.tap("Pouring list", on=board(self.sim))
        found = {}
        for place, what in re.findall(r"^\*\*(?:Bag|Glass) (\w+)\*\* · (.+)", self.phone.screen.text, re.M):
            what = _found(r"^(?:bag|the same as glass) (\w+)", what) or what
            found[int(place) if place.isdigit() else place] = int(what) if what.isdigit() else what
        return found

    async def pour_final(self, pourer):
        await self.manage("A final")
        await self.pick_members([pourer])

    async def cups(self):
        """The glass that fills each cup, by its code."""
        await self.manage("Pouring list")
        await self.tap_any("I pour")
        return {int(code): int(glass) for code, glass in re.findall(r"`(\d+)`\sfrom\s\*\*(\d)", self.text)}

    # Tasting

    async def open_pad(self):
        """Returns whether there is anything to score."""
        if is_open := "Score" in board(self.sim).buttons:
            await self.tap("Score", on=board(self.sim))
        return is_open

    async def add_guest(self, name):
        await self.tap("More", "Add a guest")
        await self.submit(name=name)

    async def next_turn(self):
        """Pass the phone as the pad says, and read what it asks for. None when it asks for nothing."""
        while await self.tap_any("Get .*(glasses|cups)|I'm (?!not)|Pass to "):
            pass
        text = self.phone.screen.text
        if asked := re.search(r"^## (?:(.+)'s turn: glass|Glass) (\d+)", text, re.M):
            part = _found(r"Part (\d) of", text)
            return Turn(asked[1], [int(asked[2])], int(part) - 1 if part else None)
        if asked := re.search(r"^## (?:(.+): )?(Tap your favourite|Which comes|Which cup)", text, re.M):
            keys = [int(key) for key in self.phone.screen.buttons if key.isdigit()]
            return None if "which do you prefer" in text else Turn(asked[1], keys, None)
        return None

    async def key_in(self, names, fill):
        """Hand out ballots, and key them in. `fill(name, glasses)` gives each glass's marks, if any."""
        await self.manage("People", "Paper")
        if await self.tap_any("Add names"):
            await self.submit(people="\n".join(names))
        await self.tap("Key in")
        lists = dict(re.findall(r"^(.+) \[(.+)\]:", self.phone.prefilled["ballots"] or "", re.M))
        lines = []
        for name in names:
            glasses = numbers(lists.get(name) or _found("A ballot a line, (.+)", self.text))
            marks = [" ".join(map(str, one)) or "-" for one in fill(name, glasses)]
            between = " / " if any(" " in one for one in marks) else " "
            lines.append(f"{name}{f' [{lists[name]}]' if name in lists else ''}: {between.join(marks)}")
        await self.submit(ballots="\n".join(lines))
        return "not saved" not in self.text

    # Revealing and repairing

    async def close(self):
        await self.manage("Close scoring")

    async def reveal(self):
        await self.command("reveal")
        await self.tap_any("Reveal anyway")

    async def open_next_flight(self):
        await self.manage()
        return await self.tap_any("Open Flight")

    async def _go_to(self, glass, *labels):
        """Open a page of the flight that has this glass."""
        await self.manage()
        for flight in [None, *self.phone.screen.options]:
            await self.manage()
            if flight:
                await self.pick(flight)
            await self.tap(*labels)
            if [glass] in map(glasses_named, self.phone.screen.options):
                return

    async def void(self, glass):
        await self._go_to(glass, "Glasses", "Void a glass")
        await self.pick(f"Void glass {glass}")

    async def swap(self, first, second):
        await self.manage("Glasses", "Swap names")
        await self.pick(f"Glass {first}")
        await self.pick(f"Glass {second}")

    async def leave_out(self, person):
        await self.manage("People", "Leave out")
        labels = tuple(f"Leave out {name}" for name in person.names)
        await self.pick(min(one for one in self.phone.screen.options if one.startswith(labels)))

    async def erase(self):
        await self.command("privacy")
        await self.tap("Erase me…", "Erase me")

    async def erase_name(self, person):
        await self.manage("People", "Paper", "Erase a name")
        await self.pick(person.name)
        await self.tap(f"Erase {person.name}")

    # Reading what is published

    async def export(self):
        await self.command("export")
        (data,) = self.phone.screen.files.values()
        rows = []
        for cells in csv.DictReader(io.StringIO(data.decode("utf-8-sig"))):
            cell = defaultdict(str, cells)
            mark, price = cell["score"] or cell["place"], cell["price"]
            about = cell["sample"], price and float(price), cell["brought_by"].splitlines()
            rows.append(Row(cell["flight"], cell["taster"], int(cell["glass"]), *about, mark and float(mark)))
        return rows

    async def feedback(self):
        """The glasses that they are told are theirs."""
        offers = [seen for seen in results(self.sim) if "My feedback" in seen.buttons]
        if not offers:
            return set()
        await self.tap("My feedback", on=offers[-1])
        headings = re.findall(r"^(?:\*\*)?Glass(?:es)? ([\d–, and]+)", self.phone.screen.text, re.M)
        return set(numbers(" ".join(headings)))

    async def triangle_result(self):
        """The two drinks by glass, how many were right of how many, and whether this member was."""
        post = self.sim.messages()[-1]
        drinks = {int(glass): name for glass, name in re.findall(r"Glass (\d) · \*\*(.+?)\*\*", post.text)}
        await self.tap("My card", on=post)
        return drinks, numbers(_found(r"\*\*(\d+ of \d+)\*\* found", post.text)), "You found" in self.text
