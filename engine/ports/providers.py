"""Language models, and the servers that provide them."""

from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from ..model.attachments import Picture
from ..model.connection import Connection
from ..model.passing import Passed, ToolCall
from ..model.turns import Turn


@dataclass(frozen=True)
class Price:
    """In US dollars for one token."""

    prompt: float
    reply: float


@dataclass(frozen=True)
class ModelInfo:
    name: str
    hosted: bool
    """Whether a prompt sent to this model leaves the machine."""
    window: int | None = None
    """The most tokens that prompt and reply may take together, where the provider says."""
    price: Price | None = None
    sees: bool | None = field(default=None, compare=False, kw_only=True)
    """Whether it takes pictures, where the provider says."""
    uses_tools: bool | None = field(default=None, compare=False, kw_only=True)
    """Whether it can call tools, where the provider says."""


@dataclass(frozen=True)
class ChatRequest:
    model: str
    turns: Sequence[Turn]
    """One system turn, then user and assistant by turns, starting and ending with user."""
    max_tokens: int
    """For the answer. Reasoning is given room beside it."""
    window: int
    """The window to load the model with, for providers that take one with each request."""
    schema: Mapping[str, object] | None = None
    """A JSON schema for the answer. Providers do their best; the caller still validates."""
    think: bool = False
    """Whether the model may reason as it does by default. Otherwise that is turned off or down."""
    hear_thinking: Callable[[str], None] | None = None
    """Given each piece of whatever reasoning comes, and an empty one for text that may yet be reasoning."""
    pictures: Sequence[Picture] = field(default=(), kw_only=True)
    """They go with the last turn."""
    passed: Passed = field(default_factory=Passed, kw_only=True)


@dataclass(frozen=True)
class Finish:
    """The last event of a complete answer."""

    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    hit_limit: bool = False
    """The answer ran into `max_tokens`."""
    cost: float | None = None
    """In US dollars, where the provider says."""
    calls: tuple[ToolCall, ...] = field(default=(), kw_only=True)
    """The tools that the model calls. With any, the answer may have no text."""


class Provider(Protocol):
    """One server. Every failure is a `ProviderError` whose message says what to do."""

    async def models(self) -> list[ModelInfo]:
        """The models that can chat. Raises if the server is unreachable or refuses the key."""
        ...

    async def describe(self, model: str) -> ModelInfo:
        """One model with the window it can really use now. Cheap enough to call every turn."""
        ...

    def chat(self, request: ChatRequest) -> AsyncGenerator[str | Finish]:
        """Pieces of the answer, without any reasoning, then one `Finish`.

        An answer that is empty or cut off raises instead of finishing, and a prompt that is too
        long raises `ContextOverflow`. Closing the generator closes the request.
        """
        ...


@runtime_checkable
class Counting(Protocol):
    """A provider whose server may lend its tokenizer."""

    async def count(self, request: ChatRequest) -> int | None:
        """The prompt's tokens, chat template included, or None if the server will not say."""
        ...


class Providers(Protocol):
    def open(self, connection: Connection) -> Provider:
        """The provider behind a connection. Makes no request."""
        ...

    def check(self, connection: Connection) -> Connection:
        """The connection with its address tidied or defaulted. Raises `BadInput` if it is unusable."""
        ...

    async def detect(self) -> list[Connection]:
        """Local servers that are running and keys that are in the environment.

        Never contacts a hosted service.
        """
        ...
