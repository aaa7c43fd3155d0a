"""The bot's own format, which is written and read back exactly, with nothing to guess."""
