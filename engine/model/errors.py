"""Failures that are the person's to know about. Each message names its cause and what to do."""


class PerdureError(Exception):
    """Something went wrong that can be explained without a traceback."""


class BadInput(PerdureError):
    """What was given is empty, too large or malformed. Nothing was changed."""


class NotFound(PerdureError):
    """No such thing exists for this viewer."""


class NotSignedIn(PerdureError):
    """No valid cookie or token says who is asking."""

    def __init__(self, message: str, *, wants_token: bool = False) -> None:
        super().__init__(message)
        self.wants_token = wants_token


class NotAllowed(PerdureError):
    """Whoever is asking may not do this."""


class Throttled(PerdureError):
    """There have been too many wrong passwords."""

    def __init__(self, seconds: int) -> None:
        wait = f"{seconds} seconds" if seconds <= 90 else f"{-(-seconds // 60)} minutes"
        super().__init__(f"Too many wrong passwords. Try again in {wait}.")
        self.seconds = seconds


class StoreError(PerdureError):
    """The store cannot be opened, read or written."""


class ProviderError(PerdureError):
    """A language model gave no complete, usable answer. The message never holds a key."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class NoModelList(ProviderError):
    """A server gave no list of its models, though it may still chat."""


class SenseError(PerdureError):
    """A sense could get no reading. The message never holds an address, which may be a secret."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class ContextOverflow(ProviderError):
    """The prompt did not fit the model's window, so a smaller one may work."""


class RerankerError(PerdureError):
    """The reranker could not score. Recall goes on without it."""


class WouldLeaveTheMachine(BadInput):
    """What was asked would send people's words to a hosted service, and nobody has agreed to that."""
