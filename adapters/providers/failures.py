"""What went wrong with a provider, and what the person can do about it."""

import re
from dataclasses import dataclass, field, replace

import httpx

from ...engine.model.connection import Connection
from ...engine.model.errors import ContextOverflow, NoModelList, ProviderError
from ...engine.ports.providers import Finish
from .addresses import is_loopback
from .keys import redact
from .payload import at, count_at, is_object, list_at, parse, text_at

_LONGEST_QUOTE = 300

_OVERFLOW = (
    r"context[ _](length|size|window)|n_keep|n_ctx|prompt (is )?too long|input length|longer than the context"
)
_OUT_OF_MEMORY = r"out of memory|more system memory|insufficient (system )?(memory|resources)"
_TEMPLATE = r"must be at the beginning|no user query|roles must alternate|got system"
_NO_ROUTE = r"no endpoints|no allowed providers|data policy"
_NO_MODEL = r"model.{0,200}(not.found|not exist)|not a valid model|no models loaded"
_BAD_KEY = r"api key (not valid|expired)|pass a valid api key"
_NO_PAGE = r"unexpected endpoint|page not found|file not found"

_RETRY = "Try again in a moment, or pick another model."
_CHECK_ADDRESS = "Check its address and kind in Settings."
_HOW_TO_START = {
    "ollama": "Open the Ollama app or run `ollama serve`, then try again.",
    "lmstudio": "Start the server in LM Studio's Developer tab, then try again.",
}


@dataclass(frozen=True)
class Complaint:
    """An error as a server reported it. Its words may hold the key, so they stay out of the repr."""

    status: int
    message: str = field(repr=False)
    labels: str = field(default="", repr=False)
    """Codes and types, which are for matching and not for reading."""
    retry_after: float | None = None
    retryable: bool | None = None

    @classmethod
    def read(cls, body: object, status: int, retry_after: float | None = None) -> "Complaint":
        """Make sense of an error body: JSON in any server's shape, or plain text."""
        error = at(body, "error") or at(body, "choices", 0, "error") or at(body, 0, "error") or body
        message = text_at(error) or text_at(error, "message") or text_at(error, "detail") or _faults(error)
        if is_object(at(inner := parse(message), "error")):  # Ollama passes on llama.cpp's JSON as text.
            return cls.read(inner, status, retry_after)
        code = text_at(error, "code")
        if status == 200:  # The stream had begun, so the true status is inside it.
            status = count_at(error, "code") or (int(code) if re.fullmatch(r"\d{3}", code) else 200)
        labels = [code, text_at(error, "type"), text_at(error, "param")]
        labels += [text_at(error, "metadata", "error_type"), text_at(error, "metadata", "raw")]
        retryable = at(error, "availability", "retryable")
        return cls(
            status, message, " ".join(labels), retry_after, retryable if isinstance(retryable, bool) else None
        )

    def mentions(self, pattern: str) -> bool:
        return re.search(pattern, f"{self.message} {self.labels}", re.IGNORECASE) is not None


class Refused(ProviderError):
    """The server answered with an error, which may show how to ask differently."""

    def __init__(self, message: str, complaint: Complaint) -> None:
        super().__init__(message, retry_after=complaint.retry_after)
        self.complaint = complaint


class NoSuchPage(Refused):
    """The server does not have this part of the API, though it may have an older one."""


class Garbled(ProviderError):
    """What came back is not in the API's shape."""


class Interrupted(ProviderError):
    """The connection failed or fell silent."""


class OutOfRoom(ProviderError):
    """Reasoning reached the limit before there was an answer to use."""

    def __init__(self, connection: Connection, finish: Finish) -> None:
        super().__init__(str(empty(connection, reasoned=True)))
        self.finish = finish


def refused(connection: Connection, complaint: Complaint, model: str = "") -> ProviderError:
    quote = _quote(complaint, connection.key)
    if _is_overflow(complaint):
        return ContextOverflow(
            f"The conversation did not fit the model's window in {connection.name}. "
            f"Lower the budget in Settings, or use a model with a larger window.{quote}"
        )
    if _is_missing_page(complaint):
        return NoSuchPage(
            f"{connection.name} has no such API at {connection.url}. {_CHECK_ADDRESS}", complaint
        )
    what, advice = _by_wording(connection, complaint, model) or _by_status(connection, complaint)
    return Refused(f"{connection.name} {what}. {_about_retrying(complaint) or advice}{quote}", complaint)


def interrupted(connection: Connection, error: httpx.HTTPError) -> Interrupted:
    """Never quotes the error, which can hold raw bytes of the request or the response."""
    name, url = connection.name, connection.url
    if isinstance(error, httpx.ConnectError) and "SSL" in str(error):
        return Interrupted(
            f"Could not connect securely to {name} at {url}. Check whether its address should start with "
            "http://, or set SSL_CERT_FILE if it uses a private certificate."
        )
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        return Interrupted(f"Could not reach {name} at {url}. {_how_to_reach(connection)}")
    if isinstance(error, httpx.TimeoutException):
        return too_slow(connection)
    return cut_off(connection)


def too_slow(connection: Connection) -> Interrupted:
    return Interrupted(f"{connection.name} took too long to answer. Try again, or pick a smaller model.")


def cut_off(connection: Connection) -> Interrupted:
    return Interrupted(f"{connection.name} stopped before its answer was complete. {_RETRY}")


def unreadable(connection: Connection) -> ProviderError:
    return Garbled(f"{connection.name} sent something that is not a model's answer. {_CHECK_ADDRESS}")


def no_list(connection: Connection, complaint: Complaint | None = None) -> NoModelList:
    quote = _quote(complaint, connection.key) if complaint else ""
    return NoModelList(
        f"{connection.name} gave no list of models at {connection.url}. {_CHECK_ADDRESS} "
        f"If they are right, type the name of a model there.{quote}"
    )


def unknown_model(connection: Connection, model: str) -> ProviderError:
    return ProviderError(
        f"{connection.name} has no chat model called {model}. {_how_to_get(connection, model)}"
    )


def filtered(connection: Connection) -> ProviderError:
    return ProviderError(
        f"{connection.name}'s content filter stopped the answer. Reword the message, or pick another model."
    )


def empty(connection: Connection, *, reasoned: bool) -> ProviderError:
    if reasoned:
        return ProviderError(
            f"The model in {connection.name} spent its whole reply thinking and gave no answer. "
            "Try again, or pick a model that reasons less."
        )
    if connection.kind == "lmstudio":
        return ContextOverflow(
            f"{connection.name} sent an empty answer, which often means that the conversation did not fit. "
            "Load the model with a longer context, or lower the budget in Settings."
        )
    return ProviderError(f"{connection.name} sent an empty answer. {_RETRY}")


def _faults(error: object) -> str:
    """Mistral lists the fields that it refuses, as Pydantic does."""
    faults = list_at(error, "detail") or list_at(error, "message", "detail") or []
    return "; ".join(f"{text_at(each, 'loc', 1)}: {text_at(each, 'msg')}" for each in faults)


def _is_overflow(complaint: Complaint) -> bool:
    if complaint.status in (401, 402, 403, 429) or complaint.mentions(_OUT_OF_MEMORY):
        return False
    return complaint.status == 413 or complaint.mentions(_OVERFLOW)


def _is_missing_page(complaint: Complaint) -> bool:
    if complaint.retryable is not None:  # Only a page that exists gives an opinion on that.
        return False
    if complaint.status in (404, 405) and not complaint.mentions(f"model|{_NO_ROUTE}"):
        return True
    return complaint.mentions(_NO_PAGE)


def _by_wording(connection: Connection, complaint: Complaint, model: str) -> tuple[str, str] | None:
    """Causes that arrive under a misleading status, or under several."""
    if complaint.status == 402 or complaint.mentions("insufficient_quota"):
        return "says the account is out of credit", "Add credit or raise the key's limit, then try again."
    if complaint.status == 400 and complaint.mentions(_BAD_KEY):
        return _by_status(connection, replace(complaint, status=401))
    if complaint.mentions(_OUT_OF_MEMORY):
        return (
            "has too little memory for this model",
            "Pick a smaller model, or lower the budget in Settings.",
        )
    if complaint.mentions(_TEMPLATE):
        return "could not fit the conversation to this model's chat template", "Pick another model."
    if complaint.mentions(_NO_ROUTE):
        ruled_out = "retain prompts" if connection.zdr else "collect prompts"
        return (
            f"has no host for this model that meets the request, which rules out hosts that {ruled_out}",
            "Pick another model" + ", or turn off zero data retention in Settings" * connection.zdr + ".",
        )
    if complaint.status == 404 or complaint.mentions(_NO_MODEL):
        return f"does not have {model or 'this model'}", _how_to_get(connection, model)
    return None


def _by_status(connection: Connection, complaint: Complaint) -> tuple[str, str]:
    match complaint.status:
        case 401 if connection.kind == "ollama" and not connection.key:
            return "wants you to sign in", "Run `ollama signin`, or pick a model that runs on this machine."
        case 401 if connection.key:
            return "did not accept the key", f"Check it in {connection.key_variable or 'Settings'}."
        case 401:
            return "needs a key", "Enter it in Settings."
        case 403 if connection.kind == "ollama" and not complaint.message:
            return (
                "does not answer to this host name",
                "Use 127.0.0.1 in its address, or set its OLLAMA_HOST.",
            )
        case 403:
            return (
                "blocked the request, by moderation, region or the key's permissions",
                "Reword the message, or pick another model.",
            )
        case 408 | 504:
            return "timed out", _RETRY
        case 429:
            return "is limiting how often you can ask", "Wait a little and try again, or pick another model."
        case 502:
            return "lost touch with the model", _RETRY
        case 503:
            return "is busy or still loading the model", _RETRY
        case status if 300 <= status < 400:
            return "points to another address", "Enter the final address in Settings; it may need https://."
        case status if 400 <= status < 500:
            return "refused the request", "Pick another model, or check the connection in Settings."
        case _:
            return "failed while loading or running the model", _RETRY


def _about_retrying(complaint: Complaint) -> str:
    """The server's own word on trying again outranks what its status suggests."""
    if complaint.retryable is False:
        return "Trying again will not help, so check the account or pick another model."
    if complaint.retry_after:
        return f"Try again in {complaint.retry_after:.0f} s, or pick another model."
    return _RETRY if complaint.retryable else ""


def _how_to_reach(connection: Connection) -> str:
    if not is_loopback(connection.url):
        return "Check your network and its address in Settings, then try again."
    return _HOW_TO_START.get(connection.kind, "Start the server or check its address, then try again.")


def _how_to_get(connection: Connection, model: str) -> str:
    can_pull = model and connection.kind == "ollama"
    return f"Run `ollama pull {model}`, or pick another." if can_pull else "Pick another."


def _quote(complaint: Complaint, key: str) -> str:
    """The server's own words, short and safe to show. A 401 often repeats part of the key."""
    words = " ".join(redact(complaint.message, key).split())
    if not words or words.startswith("<") or complaint.status == 401:
        return ""
    return f" It said: “{words[:_LONGEST_QUOTE]}{'…' if len(words) > _LONGEST_QUOTE else ''}”"
