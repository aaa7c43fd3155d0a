"""A result's messages, and keeping the channel up to date. Importing a module registers its buttons."""

from blindpour.bot.reveal import card, feedback, figures, hiding, notes

__all__ = ["card", "feedback", "figures", "hiding", "notes"]
