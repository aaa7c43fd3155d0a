"""Made-up photos, each of one colour by which it can be known again."""

import io

from PIL import Image, ImageColor

COLOURS = ["red", "green", "blue", "teal", "orange", "purple", "yellow", "navy", "maroon", "silver"]


def photo(colour):
    Image.new("RGB", (60, 80), colour).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def colours_in(seen):
    """The colour of each photo in a message."""
    pixels = [
        Image.open(io.BytesIO(data)).getpixel((5, 5)) for name, data in seen.files.items() if ".jpg" in name
    ]
    return [min(COLOURS, key=lambda colour: _distance(pixel, colour)) for pixel in pixels]


def _distance(pixel, colour):
    return sum(abs(ours - theirs) for ours, theirs in zip(pixel, ImageColor.getrgb(colour), strict=True))


async def add_photo(phone, colour):
    """Give the bottle on their screen a photo."""
    await phone.tap("Add a photo" if "Add a photo" in phone.screen.buttons else "Replace it")
    return await phone.submit(photo=[("IMG_1.jpg", photo(colour))])
