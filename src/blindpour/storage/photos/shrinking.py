"""Making a small, plain JPEG of what a phone sends. Only a job process calls it, and so loads Pillow."""

import io

from blindpour.languages import _
from blindpour.refusal import Refusal

MOST_BYTES = 100_000
MOST_PIXELS = 30_000_000  # that are decoded. A JPEG is decoded at a fraction of its size
_FORMATS = ("JPEG", "HEIF", "PNG", "WEBP", "AVIF", "GIF")
_ATTEMPTS = [(side, quality) for side in (1024, 720, 480, 320) for quality in (82, 65)]


def shrink(data: bytes) -> bytes:
    """The picture upright, in at most `MOST_BYTES`, and with nothing but its pixels."""
    import pillow_heif
    from PIL import ExifTags, Image, ImageOps

    pillow_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None  # which would count a JPEG at its full size
    side = _ATTEMPTS[0][0]
    try:
        sent: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        sent.draft("RGB", (side, side))
        if sent.width * sent.height > MOST_PIXELS:
            raise Refusal(
                _(
                    "That photo has over {megapixels} megapixels. Send a smaller one, or a screenshot.",
                    megapixels=MOST_PIXELS // 10**6,
                )
            )
        sent.thumbnail((side, side))
        # Pillow writes the metadata anew as it turns a picture, and fails at any tag that is faulty.
        exif = sent.getexif()
        for tag in exif.keys() - {ExifTags.Base.Orientation}:
            del exif[tag]
        ImageOps.exif_transpose(sent, in_place=True)
        upright = sent.convert("RGBA")
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # each decoder has its own way to fail
        raise Refusal(_("That file is not a whole photo. Send a JPEG, HEIC, PNG or WebP.")) from None
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    for side, quality in _ATTEMPTS:
        picture.thumbnail((side, side))
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= MOST_BYTES:
            break
    return jpeg.getvalue()
