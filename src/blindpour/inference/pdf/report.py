"""A document that flows over its pages, such as a tasting's report: the blocks that it is made of."""

import struct

from msgspec import Struct

from blindpour.inference.pdf import typeset


class Block(Struct, tag_field="layout"):
    """Its tag names the function of `report.typ` that lays it out."""


class Banner(Block, tag="banner"):
    """It starts a page."""

    title: str
    subtitle: str


class Heading(Block, tag="heading"):
    text: str
    level: int  # 1 for a flight or an entry, 2 for a part of one, 3 for a drink
    aside: str = ""


class Card(Block, tag="card"):
    label: str
    name: str
    details: list[str]


class Line(Block, tag="line"):
    text: str
    is_small: bool = False


class Row(Struct):
    rank: str
    name: str
    figure: str
    small_print: list[str] = []
    is_first: bool = False


class Ranking(Block, tag="ranking"):
    rows: list[Row]


class Quotes(Block, tag="quotes"):
    quotes: list[tuple[str, str]]  # each text, and who wrote it


class Png(Struct):
    data: bytes
    width: int
    height: int


def png(data: bytes) -> Png:
    return Png(data, *struct.unpack_from(">II", data, 16))  # every PNG has its size here


class Charts(Block, tag="charts"):
    pngs: list[Png]


class Document(Struct):
    title: str  # at the foot of each page
    blocks: list[Block]


def draw(document: Document) -> bytes:
    return typeset("report.typ", document)
