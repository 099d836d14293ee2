"""What a provider keeps between the requests of a client: its concessions, and a tool loop's thoughts."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import TypeVar

from ...engine.model.passing import Step, ToolCall
from ...engine.ports.providers import ChatRequest
from .concessions import CONCESSIONS, Asked
from .failures import Complaint
from .tool_calls import CallStream

_MOST_KEPT = 64
_MAY_BLAME_THE_REQUEST = (200, 400, 404, 422, 500, 501)

T = TypeVar("T")


class Kept:
    def __init__(self) -> None:
        self.concessions: dict[bytes, list[int]] = {}
        """By model and settings, so that one client's bad value costs no other client anything."""
        self.calls: dict[bytes, tuple[tuple[ToolCall, ...], Mapping[str, object]]] = {}
        """With the reasoning behind them. Most clients send a call back without its signature."""


class Passing:
    """What a client passed with one request, for as many tries as that takes."""

    def __init__(self, request: ChatRequest, kept: Kept) -> None:
        self._request, self._kept = request, kept
        passed = request.passed
        if passed.response_format and passed.response_format.get("type") == "text":
            passed = replace(passed, response_format=None)
        self.wants_json = bool(passed.response_format)
        sampling = {name: name == "seed" or value for name, value in passed.sampling.items()}
        self._settings = _key(request.model, request.think, replace(passed, steps=(), sampling=sampling))
        self._made = list(kept.concessions.get(self._settings, ()))
        self.asked = self._restored(Asked(passed))
        for made in self._made:
            self.asked = CONCESSIONS[made][1](self.asked)

    def concede(self, complaint: Complaint) -> bool:
        """Ask for less, if the complaint is about something that can be done without."""
        if complaint.status not in _MAY_BLAME_THE_REQUEST:
            return False
        for number, (words, concession) in enumerate(CONCESSIONS):
            if number in self._made or not complaint.mentions(words):
                continue
            if (less := concession(self.asked)) != self.asked:
                self.asked = less
                self._made.append(number)
                return True
        return False

    def answered(self, stream: CallStream) -> tuple[ToolCall, ...]:
        """The answer's calls. Any that a model makes when it was offered no tools are disregarded."""
        if self._made:
            _keep(self._kept.concessions, self._settings, self._made)
        calls = stream.calls() if self.asked.passed.tools else ()
        if calls and (stream.thoughts() or any(call.extra for call in calls)):
            place = len(self._request.passed.steps)
            _keep(self._kept.calls, self._step_key(place, calls[0]), (calls, stream.thoughts()))
        return calls

    def _restored(self, asked: Asked) -> Asked:
        steps: list[Step] = []
        thoughts: dict[int, Mapping[str, object]] = {}
        for place, step in enumerate(asked.passed.steps):
            extras: dict[str, Mapping[str, object]] = {}
            if step.calls and (kept := self._kept.calls.get(self._step_key(place, step.calls[0]))):
                extras, thoughts[place] = {call.id: call.extra for call in kept[0]}, kept[1]
            calls = (replace(call, extra={**call.extra, **extras.get(call.id, {})}) for call in step.calls)
            steps.append(replace(step, calls=tuple(calls)))
        return replace(asked.but(steps=tuple(steps), stop=tuple(asked.passed.stop)), thoughts=thoughts)

    def _step_key(self, place: int, call: ToolCall) -> bytes:
        """An id alone could be another person's too, since some servers count from nought."""
        return _key(self._request.model, self._request.turns[-1], place, call.id)


def _key(*parts: object) -> bytes:
    return sha256(ascii(parts).encode()).digest()


def _keep(kept: dict[bytes, T], key: bytes, value: T) -> None:
    kept.pop(key, None)
    kept[key] = value
    if len(kept) > _MOST_KEPT:
        del kept[next(iter(kept))]
