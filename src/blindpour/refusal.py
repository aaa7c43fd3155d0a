"""The one exception that users are meant to read."""


class Refusal(Exception):
    """A broken rule or bad input. Its message is a whole sentence for the person who asked."""

    def __reduce__(self) -> tuple[object, ...]:
        """Lets one leave a job process whole, whichever arguments its subclass takes."""
        return Exception.__new__, (type(self), *self.args), self.__dict__
