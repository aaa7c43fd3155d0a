from blindpour.bot.tasting.messages import Content
from blindpour.bot.ui.screen import Attachment, Screen, button, choice, menus, primary, rows


async def test_a_digest_changes_with_anything_that_a_screen_shows():
    def digests():
        one, two = button("One", "1"), button("Two", "2")
        parts = [
            *("Text", "Other text", choice("Why", one), choice("Why", two), choice("Why not", one)),
            *(rows(one), rows(button("Uno", "1")), rows(button("One", "2")), rows(primary("One", "1"))),
            *(rows(one, two), rows(one, two, width=1)),
            *(menus("m", "Pick", [option]) for option in ((1, "A"), (1, "B"), (2, "A"))),
            *(menus("m", "Choose", [(1, "A")]), Attachment("a.pdf", b""), Attachment("b.pdf", b"")),
            *(
                Attachment("a.png", b"", "Alt"),
                Attachment("b.png", b"", "Alt"),
                Attachment("a.png", b"", "Other"),
            ),
        ]
        return [Content(Screen(part)).digest() for part in parts]

    assert digests() == digests() and len(set(digests())) == len(digests())
