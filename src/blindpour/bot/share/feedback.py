"""The feedback that a host passes on, as one document in which each entrant starts a page."""

from sqlite3 import Connection

from blindpour.bot.reveal.feedback import against_the_field
from blindpour.bot.share import blocks, pictures
from blindpour.bot.share.report import read_notes
from blindpour.bot.ui.drinks import glass_label
from blindpour.bot.ui.text import isolated
from blindpour.inference.pdf.report import Banner, Block, Document, Heading
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.reveal import reveals
from blindpour.storage.share import occasions
from blindpour.storage.share.occasions import Occasion
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member


def compose(db: Connection, host: Member, occasion: Occasion) -> Document:
    first = flights.hosted(db, host, occasion.flights[0].id)
    if not (entrants := occasions.to_pass_on(db, host, first)):
        raise Refusal(_("There is no feedback to pass on."))
    subtitle = " · ".join(filter(None, [isolated(first.title), pictures.when(occasion.dates.values())]))
    pages: list[list[Block]] = [
        [Banner(_("Feedback for {name}", name=one.name), subtitle)] for one in entrants
    ]
    room_for_a_glass = blocks.FEEDBACK_ROOM / sum(len(one.glasses) for one in entrants)
    for flight in occasion.flights:
        reveal = reveals.for_buttons(db, flight.server_id, flight.id)
        entries = [
            (page, item)
            for item, glasses in reveal.revision.pours.items()
            for page, entrant in zip(pages, entrants, strict=True)
            if not entrant.glasses.isdisjoint(glasses)
        ]
        items = list(dict.fromkeys(item for _page, item in entries))
        room = room_for_a_glass * len(items)
        quotes = blocks.quotes(read_notes(db, reveal, items), len(items), room)
        for page, item in entries:
            where = [glass_label(reveal.revision.pours[item]), flight.name]
            page.append(Heading(reveal.name(item), 2, " · ".join(filter(None, where))))
            page += blocks.paragraphs(against_the_field(reveal, item))
            page += quotes.get(item, [])
    return Document(first.title, [block for page in pages for block in page])
