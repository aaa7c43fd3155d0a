"""A result's messages, and keeping the channel up to date. Importing a module registers its buttons."""

from blindpour.bot.reveal import card, figures, notes

__all__ = ["card", "figures", "notes"]
