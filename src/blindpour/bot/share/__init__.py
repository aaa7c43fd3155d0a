"""A result to pass on: a picture, a report and feedback. Importing a module registers its buttons."""

from blindpour.bot.share import buttons

__all__ = ["buttons"]
