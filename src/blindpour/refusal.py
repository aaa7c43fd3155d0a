"""The one exception that users are meant to read."""

from blindpour.languages import _


class Refusal(Exception):
    """A broken rule or bad input. Its message is a whole sentence for the person who asked."""

    def __reduce__(self) -> tuple[object, ...]:
        """Lets one leave a job process whole, whichever arguments its subclass takes."""
        return Exception.__new__, (type(self), *self.args), self.__dict__


class Unchanged(Refusal):
    """A refused change, where someone might wonder whether part of it was saved."""

    def __init__(self, reason: str) -> None:
        super().__init__(_("{reason} Nothing was changed.", reason=reason))
