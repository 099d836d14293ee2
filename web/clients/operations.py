"""The JSON API's operations. Each is a method of the service, whose signature gives its parameters."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import get_origin

from ...api.service import Service
from .calls import Refusal

PREFIX = "/api/v1"

_KINDS: dict[object, tuple[type, str]] = {
    str: (str, "a string"),
    str | None: (str, "a string"),
    int: (int, "a whole number"),
    bool: (bool, "true or false"),
}


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    run: Callable[..., Awaitable[object]]

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        return {name: each for name, each in inspect.signature(self.run).parameters.items() if name != "self"}

    @cached_property
    def returns(self) -> object:
        return inspect.signature(self.run).return_annotation

    @property
    def lists(self) -> bool:
        """A list goes inside an object, so that fields can be added beside it."""
        return get_origin(self.returns) is list

    def place_of(self, name: str) -> str:
        return "path" if f"{{{name}}}" in self.path else "query" if self.method == "GET" else "body"

    def arguments(self, path: Mapping[str, str], given: Mapping[str, object]) -> dict[str, object]:
        """`given` is the query or the body."""
        for name in given:
            if name not in self.parameters or name in path:
                raise Refusal(f"There is no parameter {name[:60]!r}.", param=name[:60])
        for name, parameter in self.parameters.items():
            if parameter.default is parameter.empty and name not in given and name not in path:
                raise Refusal(f"Give {name!r}.", param=name)
        return {name: self._checked(name, value) for name, value in {**given, **path}.items()}

    def _checked(self, name: str, value: object) -> object:
        parameter = self.parameters[name]
        kind, words = _KINDS[parameter.annotation]
        if self.method == "GET" and kind is int and str(value).isdecimal() and len(str(value)) < 19:
            return int(str(value))
        if type(value) is kind or (value is None and parameter.default is None):
            return value
        raise Refusal(f"Give {name!r} as {words}.", param=name)


OPERATIONS = (
    Operation("POST", "/say", Service.say),
    Operation("POST", "/recall", Service.recall),
    Operation("POST", "/remember", Service.remember),
    Operation("POST", "/record", Service.record),
    Operation("POST", "/forget", Service.forget),
    Operation("GET", "/memories", Service.memories),
    Operation("GET", "/plans", Service.plans),
    Operation("POST", "/plans", Service.add_plan),
    Operation("POST", "/plans/{id}/close", Service.close_plan),
)
