"""The errors that users are meant to read."""


class StudioError(Exception):
    """Something the user can put right. The message is one line that names the cause."""


class Cancelled(StudioError):
    """The user stopped the job."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)
