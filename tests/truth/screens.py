"""All that the walk knows of labels and wording: how people do things on their phones, and read them."""

import csv
import io
import re
from collections import defaultdict, namedtuple
from unittest.mock import patch

from tests.evening import board, results
from tests.languages.made_up import in_english
from tests.pdfs import read_pdf

ERASED = "Former member"
SCALES = {"score": "0-20/1", "parts": "Look 5, Taste 15", "ranking": "ranking"}

Turn = namedtuple("Turn", "name glasses part")  # without a name, it is the phone's owner's
Place = namedtuple("Place", "glasses name figure is_winner")
Result = namedtuple("Result", "places winning_bringers left_out")
Row = namedtuple("Row", "taster glass name style price bringers mark")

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


def _drink(name):
    """Its name, without what tells it from a namesake."""
    return re.sub(r" \(glass \d+\)$", "", name)


def _names(text):
    return [name for name in re.split(", | and ", text) if name]


def _texts(payload):
    """Whatever can be read in a message's or a form's components."""
    if isinstance(payload, list):
        return [text for part in payload for text in _texts(part)]
    if not isinstance(payload, dict):
        return []
    keys = ("content", "label", "description", "placeholder", *(["value"] if "type" in payload else []))
    return [in_english(payload[key]) for key in keys if payload.get(key)] + _texts(list(payload.values()))


def readable(seen):
    return "\n".join(_texts(seen.handle.components)) or seen.text


def _numbered(values):
    return "\n".join(f"{number}: {value}" for number, value in values.items())


def read_results(sim):
    """Each flight's result that stands in the channel."""
    for seen in results(sim):
        text = seen.text.replace("\u00a0", " ")
        places = [
            Place(numbers(glasses), _drink(name), float(figure), medal in "🥇🥂" or medal == "1\\.")
            for medal, glasses, name, figure in _PLACE.findall(text)
        ]
        bringers = _names(_found(r"^🍾 Brought (?:the winner|a winner|by): (.+)", text))
        yield Result(places, bringers, int(_found(r"Left out: (\d+)", text) or 0))


def read_overall(sim):
    """The names that won the whole tasting, and who brought them; None without such a post."""
    for seen in reversed(sim.messages()):
        if "· overall" in seen.text:
            verdict = _found(r"Best of show: (.+?)(?:\. |$)", seen.text)
            winners = [name for medal, _, name, _ in _PLACE.findall(seen.text) if medal == "🥇"]
            bringers = _names(_found(r"^🍾 Brought the winner: (.+)", seen.text))
            return list(map(_drink, re.findall(r"\*\*(.+?)\*\*", verdict) or winners)), bringers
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
        members = [person.hands.phone.actor for person in people]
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
            await self.tap("Anonymous")

    async def set_dates(self):
        await self.manage("Set the dates")
        await self.submit(first="today", time="0:00", zone="UTC")

    async def add_day(self):
        await self.manage("Calendar")
        await self.submit(days=str(int(self.phone.prefilled["days"]) + 1))

    async def appoint_cohost(self, person):
        await self.manage("People")
        await self.pick_members([person])

    async def bring(self, bottles, is_late=False):
        """Enter all of one's bottles, by name and price. Returns the glasses to pour them into, by price."""
        await self.command("tasting bring")
        names, prices = ({line: one[key] for line, one in enumerate(bottles, 1)} for key in (0, 1))
        await self.submit(name=_numbered(names), price=_numbered(prices))
        if is_late:
            await self.tap_any("Pour as extra")
        told = re.findall(r"(?im)^\*\*(?:.+, )?glass (\d+)\*\* .* · (\d+)", self.text)
        return {int(price): int(glass) for glass, price in told}

    async def save_bottles_unchanged(self):
        await self.command("tasting bring")
        if self.phone.form and self.phone.prefilled["name"]:
            await self.submit()

    async def save_forms_unchanged(self):
        for page in (["Name the samples"], ["Glasses", "Details"], ["People", "Entrants"]):
            await self.manage(*page)
            if self.phone.form or await self.tap_any("Type names"):
                await self.submit()

    async def _panel_of(self, glass):
        """Open the panel of the flight that has this glass."""
        await self.manage()
        for flight in self.phone.screen.options:
            await self.manage()
            await self.pick(flight)
            is_listed = await self.tap_any("Glasses") and await self.tap_any("Void")
            if is_listed and [glass] in map(glasses_named, self.phone.screen.options):
                return await self.tap("Back", "Back")
        await self.manage()

    async def _edit(self, **boxes):
        """Change some lines of the open form, and leave the others."""
        for box, changes in boxes.items():
            lines = dict(re.findall(r"^(\d+): *(.*)", self.phone.prefilled[box] or "", re.M))
            boxes[box] = _numbered({int(glass): line for glass, line in lines.items()} | changes)
        await self.submit(**boxes)

    async def name_glasses(self, names):
        await self._panel_of(min(names))
        await self.tap("Name the samples")
        if not self.phone.form:
            await self.tap("Type names")
        await self._edit(name=names)

    async def pick_bottles(self, bottles):
        """Say which of the brought bottles is in each of these glasses."""
        await self._panel_of(min(bottles))
        await self.tap("Name the samples", "Pick the bottles")
        await self.tap_any("Show the list")
        while glass := int(_found(r"Which bottle is in glass (\d+)", self.text) or 0):
            if bottle := bottles.get(glass):
                names = [ERASED] if bottle.makers[0].is_erased else bottle.makers[0].names
                labels = tuple(f"{bottle.name} · {name}" for name in names)
                await self.pick(next(one for one in self.phone.screen.options if one.startswith(labels)))
            elif not await self.tap_any("Next glass"):
                return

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

    def doubts(self, typed):
        """Whether the screen asks about bottles, and those of the typed names whose people it asks about."""
        text = " ".join(re.findall(r"^(?:👥|⚠️).*", self.text, re.M))
        asked = {name: one for name, one in typed.items() if re.search("|".join([*one.names, " more"]), text)}
        buttons = self.phone.screen.buttons
        return "Pick the bottles" in buttons, asked if "Who is who" in buttons else {}

    async def _pick_in(self, placeholder, *beginnings):
        """Pick the shortest option that begins so from one menu, and return whether it has any."""
        for menu in self.phone.screen.menus:
            fitting = [one for one in menu.get("options", []) if one["label"].startswith(beginnings)]
            if fitting and menu["placeholder"].startswith(placeholder):
                option = min(fitting, key=lambda one: len(one["label"]))
                await self._do(f"picks {option['label']}", self.phone.pick_from(menu, [option["value"]]))
                return True
        return False

    async def say_who_is_who(self, typed):
        for name, person in typed.items():
            await self.manage("People", "Entrants")
            if not await self.tap_any("Who is who"):
                return
            if await self._pick_in("Change one", name):
                if person.hands and not person.is_erased:
                    await self.pick_members([person])
                else:
                    await self._pick_in("Someone at", person.name)
            if person.borrows_phone and await self._pick_in("An entrant scores as", *person.names):
                await self._pick_in("Pick the entrant", *person.names)

    # Pouring

    async def choose_pourers(self, pourer, bagger):
        await self.manage("Choose who pours")
        baggers = {"bagger": [bagger.hands.phone.actor]} if bagger else {}
        await self.submit(pourer=[pourer.hands.phone.actor], **baggers)

    async def pouring_list(self):
        """What goes into each bag or glass: a bottle's name, a bag's letter or another glass's number."""
        await self.tap("Pouring list", on=board(self.sim))
        found = {}
        for place, what in re.findall(r"(?im)^\*\*(?:.+, )?(?:bag|glass) (\w+)\*\* · (.+)", self.text):
            what = _found(r"^(?:bag|the same as glass) (\w+)", what) or what
            found[int(place) if place.isdigit() else place] = int(what) if what.isdigit() else what
        return found

    async def ask_for_final(self):
        await self.manage()
        if not await self.tap_any("A final"):
            await self.tap("Glasses", "A final")

    async def pour_final(self, pourer):
        await self.ask_for_final()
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
            return Turn(asked[1], [int(asked[2])], int(part or 1) - 1)
        if asked := re.search(r"^## (?:(.+): )?(Tap your favourite|Which comes|Which cup)", text, re.M):
            keys = [int(key) for key in self.phone.screen.buttons if key.isdigit()]
            return None if "which do you prefer" in text else Turn(asked[1], keys, 0)
        return None

    async def give(self, mark):
        await self.tap("Skip" if mark is None else str(mark))

    async def tap_and_undo(self):
        if await self.open_pad() and await self.next_turn():
            await self.tap_any(r"\d+$")
            await self.tap("Undo")

    async def key_in(self, name, fill, is_added=True):
        """Hand out a ballot, key in the marks that `fill` gives, and return whether it is saved."""
        await self.manage("People", "Paper")
        if is_added and await self.tap_any("Add names"):
            await self.submit(people=name)
        await self.tap("Key in")
        listed = _found(rf"^{name} (\[.+\]):", self.text)
        marks = fill(numbers(listed or _found("A ballot a line, (.+)", self.text))).values()
        between = " / " if any(len(parts) > 1 for parts in marks) else " "
        line = between.join(" ".join(map(str, parts)) or "-" for parts in marks)
        await self.submit(ballots=f"{name} {listed}: {line}")
        return not any(marks) or "not saved" not in self.text

    # Revealing and repairing

    async def close(self):
        await self.manage("Close scoring")

    async def reopen(self):
        await self.manage("Reopen scoring")

    async def ask_to_reveal(self, one_by_one):
        """Returns whether the bot asks before it reveals."""
        await (self.manage("Reveal one by one") if one_by_one else self.command("reveal"))
        return "Reveal anyway" in self.phone.screen.buttons

    async def reveal(self, one_by_one=False):
        if await self.ask_to_reveal(one_by_one):
            await self.tap("Reveal anyway")

    async def finish_show(self):
        while onward := {"Next place", "Show the ranking"} & set((post := self.sim.messages()[-1]).buttons):
            await self.tap(*onward, on=post)

    async def open_next_flight(self):
        await self.manage()
        return await self.tap_any("Open Flight")

    async def void(self, glass):
        await self._panel_of(glass)
        await self.tap("Glasses")
        await self.tap_any("Void")
        await self.pick(f"Void glass {glass}")

    async def swap(self, first, second):
        await self._panel_of(first)
        await self.tap("Glasses", "Swap names")
        await self.pick(f"Glass {first}")
        await self.pick(f"Glass {second}")

    async def leave_out(self, person):
        await self.manage("People", "Leave out")
        await self._pick_in("Who?", *(f"Leave out {name}" for name in person.names))

    async def erase(self):
        """Returns whether the bot knew them."""
        await self.command("privacy")
        return await self.tap_any("Erase me…") and await self.tap_any("Erase me")

    async def erase_name(self, name):
        await self.manage("People", "Paper", "Erase a name")
        await self.pick(name)
        await self.tap(f"Erase {name}")

    # Reading what is published

    async def report(self):
        """Its text. It is made in this process, since a job's own would take most of the walk's time."""

        async def at_once(function, *arguments, is_huge=False):
            return function(*arguments)

        await self.tap("Share", on=results(self.sim)[-1])
        with patch.object(self.sim.bot.jobs, "run", at_once):
            await self.tap_any("Full report|All days")
        (pdf,) = self.phone.screen.files.values()
        return in_english(read_pdf(pdf)[0])

    async def hide_note(self):
        """Hide the only note there is, and return whether a result had one."""
        for result in results(self.sim):
            if "Notes" in result.buttons:
                await self.tap("Notes", on=result)
                await self.pick(*self.phone.screen.options)
                return True
        return False

    async def export(self):
        await self.command("export")
        (data,) = self.phone.screen.files.values()
        rows = []
        for cells in csv.DictReader(io.StringIO(data.decode("utf-8-sig"))):
            cell = defaultdict(str, cells)
            mark, price = cell["score"] or cell["place"], cell["price"]
            about = cell["sample"], cell["style"], price and float(price), cell["brought_by"].splitlines()
            rows.append(Row(cell["taster"], int(cell["glass"]), *about, mark and float(mark)))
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
