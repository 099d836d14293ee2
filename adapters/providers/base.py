"""What every provider does alike: stream an answer, and learn what its server will not accept."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from typing import ClassVar

from ...engine.language.tokens import weigh
from ...engine.model.errors import ProviderError
from ...engine.ports.providers import ChatRequest, Finish, ModelInfo
from . import failures
from .addresses import is_loopback
from .answer import Answer, Chunk
from .concessions import Asked
from .endpoint import Endpoint
from .failures import Complaint, Interrupted, OutOfRoom, Refused
from .passing import Kept, Passing
from .payload import list_at
from .room import Room, prompt_size
from .thinking import Habit
from .tool_calls import CallStream

Body = dict[str, object]

# Statuses that blame the request itself. OpenRouter gives 404 when no host supports a parameter.
_BAD_REQUEST = (400, 404, 422, 501)


class HttpProvider(ABC):
    """A dialect supplies the request's body and reads the events; the rest is here."""

    chat_path: ClassVar[str]
    schema_field: ClassVar[str]
    optional_fields: ClassVar[dict[str, str]]
    """Fields that a request can do without, each with the words that show a server objects to it."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._connection = endpoint.connection
        self._url = endpoint.connection.url
        self._hosted = not is_loopback(self._url)
        self._kept = Kept()
        self._refused_fields: dict[str, set[str]] = {}
        self._habits = defaultdict[tuple[str, bool], Habit](Habit)

    @abstractmethod
    async def models(self) -> list[ModelInfo]: ...

    @abstractmethod
    async def describe(self, model: str) -> ModelInfo: ...

    @abstractmethod
    async def _body(self, request: ChatRequest) -> Body:
        """The request as this dialect would best like it."""

    @abstractmethod
    async def _with_passed(self, body: Body, asked: Asked) -> Body:
        """The body with what a client passed."""

    @abstractmethod
    def _chunk(self, event: object) -> Chunk: ...

    def _habit(self, request: ChatRequest) -> Habit:
        return self._habits[request.model, request.think]

    async def _thinks(self, request: ChatRequest) -> bool:
        """Whether reasoning is to be expected. A dialect may know before any answer has shown it."""
        return self._habit(request).thinks

    async def _unopened(self, request: ChatRequest) -> bool:
        """Whether the answer may begin in the middle of a block of reasoning."""
        return bool(self._habit(request).unopened)

    async def _longest_reply(self, request: ChatRequest) -> int | None:
        window = (await self.describe(request.model)).window
        return window and window - prompt_size(request)

    async def _spare(self, request: ChatRequest) -> int | None:
        longest = await self._longest_reply(request)
        return None if longest is None else longest - request.max_tokens

    async def chat(self, request: ChatRequest) -> AsyncGenerator[str | Finish]:
        """Reasoning has room beside the answer's limit, and is given more if it uses that up."""
        room = Room()
        if await self._thinks(request):
            room.widen(await self._spare(request))
        while True:
            roomy, said = replace(request, max_tokens=request.max_tokens + room.tokens), 0.0
            try:
                async with aclosing(self._ask(roomy)) as events:
                    async for event in events:
                        if isinstance(event, Finish):
                            yield room.with_waste(event)
                        elif room.tokens and said >= request.max_tokens:
                            yield Finish(hit_limit=True)  # The room is not for the answer.
                            return
                        else:
                            said += max(1, weigh(event) / 2)  # The fewest tokens that a piece can be.
                            yield event
                return
            except OutOfRoom as attempt:
                self._habit(request).thinks = True
                room.waste(attempt)
                if said or not room.widen(await self._spare(request)):
                    raise
            except ProviderError as error:
                if said or not room.narrow(error):
                    raise

    async def _ask(self, request: ChatRequest) -> AsyncGenerator[str | Finish]:
        """Asks again without a field that was refused, and remembers that for the model if it works."""
        ideal = await self._body(request)
        remembered = self._refused_fields.setdefault(request.model, set())
        refused, passing = frozenset(remembered), Passing(request, self._kept)
        while True:
            body, begun = self._without(ideal, refused), False
            try:
                async with aclosing(self._answer(body, request, passing)) as events:
                    async for event in events:
                        begun = True
                        remembered.update(refused)
                        yield event
                return
            except Refused as refusal:
                if not begun and passing.concede(refusal.complaint):
                    continue
                if begun or not (field := self._field_to_blame(body, refusal.complaint)):
                    raise
                refused |= {field}

    def _without(self, body: Body, fields: frozenset[str]) -> Body:
        return {name: value for name, value in body.items() if name not in fields}

    def _field_to_blame(self, body: Body, complaint: Complaint) -> str | None:
        if complaint.status not in (*_BAD_REQUEST, 200, 500):
            return None
        for field, words in self.optional_fields.items():
            if field in body and complaint.mentions(words):
                return field
        # Servers refuse a schema in too many ways to list, so it is the suspect when nothing is named.
        return self.schema_field if self.schema_field in body and complaint.status in _BAD_REQUEST else None

    async def _answer(
        self, body: Body, request: ChatRequest, passing: Passing
    ) -> AsyncGenerator[str | Finish]:
        answer = Answer(
            self._connection,
            self._habit(request),
            wants_json=request.schema is not None or passing.wants_json,
            unopened=await self._unopened(request),
            hear_thinking=request.hear_thinking,
        )
        body, calls = await self._with_passed(body, passing.asked), CallStream()
        try:
            async with aclosing(self._endpoint.stream(self._url + self.chat_path, body)) as events:
                async for event in events:
                    chunk = self._chunk(event)
                    calls.hear(event)
                    if text := answer.add(chunk):
                        yield text
                    if chunk.last:
                        break
        except Interrupted:
            if not answer.complete:  # Otherwise only the usage report was lost.
                raise
        for event in answer.end(passing.answered(calls)):
            yield event

    async def _list(self, path: str, field: str) -> list[object]:
        entries = list_at(await self._endpoint.fetch(self._url + path), field)
        if entries is None:
            raise failures.unreadable(self._connection)
        return entries


def messages(request: ChatRequest) -> list[Body]:
    return [{"role": turn.role, "content": turn.content} for turn in request.turns]
