"""The one exception that users are meant to read."""


class Refusal(Exception):
    """A broken rule or bad input. Its message is a whole sentence for the person who asked."""
