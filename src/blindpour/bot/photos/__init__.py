"""Adding a bottle's photo, and taking it away. Importing this registers its buttons."""

from blindpour.bot.photos import album  # noqa: F401
