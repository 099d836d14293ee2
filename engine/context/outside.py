"""A client's system message, tools and tool results. They lie outside the budget, and are never learnt."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from ..language.tokens import TURN_TOKENS, count, shorten
from ..model.journal import storable
from ..model.passing import Passed, Step
from ..model.receipt import Item, Part, Receipt
from ..model.turns import Turn
from . import prompt

REASON = "Sent by the app that you used, outside the budget"
UNREAD = "Audio, files and pictures given by address were left out."
_NO_TOOLS = "The model cannot use tools, so it answered without them."
_REDACTED = "Keys, or words on something local-only, were left out of what the app sent."
_INSTRUCTIONS_CUT = "The app's instructions were shortened to fit the model's window."
_STEPS_CUT = "Tool results were shortened to fit the model's window."
_TOOLS_CUT = "Some of the app's tools were left out to fit the model's window."
NOTICES = (UNREAD, _NO_TOOLS, _REDACTED, _INSTRUCTIONS_CUT, _STEPS_CUT, _TOOLS_CUT)

_LEFT_OUT = "[left out]"
_PART_TOKENS = 3 * TURN_TOKENS
"""What a chat template spends around a call or a result, with its id."""
_STRUCTURE = ("type", "name", "required")

Redact = Callable[[str], str]


@dataclass(frozen=True)
class Outside:
    instructions: str = ""
    passed: Passed = field(default_factory=Passed)
    notices: tuple[str, ...] = ()
    plain: bool = False
    """Whether the steps are written into the last turn, for a model that has no tools."""

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """All but the instructions, as a receipt shows them."""
        passed = self.passed
        tools = [Part("The app's tools", "\n".join(map(_json, passed.tools)))] if passed.tools else []
        form = [Part("The format asked for", _json(passed.response_format))] if passed.response_format else []
        return (*tools, *form, *_step_parts(passed.steps))

    @cached_property
    def tokens(self) -> int:
        """No less than it adds to a request."""
        return (count(self.instructions) + 1 if self.instructions else 0) + sum(map(_cost, self.parts))

    def without_tools(self) -> "Outside":
        passed = replace(self.passed, tools=(), tool_choice=None, parallel_tool_calls=None)
        return replace(self, passed=passed, plain=True)._noting(_NO_TOOLS, bool(self.passed.tools))

    def redacted(self, redact: Redact) -> "Outside":
        old = self.passed
        passed = replace(
            old,
            tools=tuple(_each_text(tool, redact, _STRUCTURE) for tool in old.tools),
            response_format=_each_text(old.response_format, redact, _STRUCTURE),
            steps=tuple(_redacted_step(step, redact) for step in old.steps),
        )
        clean = replace(self, instructions=redact(self.instructions), passed=passed)
        return clean._noting(_REDACTED, (clean.instructions, clean.parts) != (self.instructions, self.parts))

    def within(self, tokens: int) -> "Outside":
        """Whole if it fits. A tool or a call cannot be shortened, so those may have half, and no more."""
        fitted = self
        if fitted.tokens > tokens:
            fitted = fitted._with_tools_within(tokens // 2)
        while fitted.tokens > tokens and fitted.passed.steps and fitted._capped(0).tokens > tokens * 3 // 4:
            fitted = fitted._without_first_round()
        if fitted.tokens <= tokens:
            return fitted
        texts = [fitted.instructions, *(_readable(step.content) for step in fitted.passed.steps)]
        room = tokens - fitted._capped(0).tokens - 1 - _PART_TOKENS * len(fitted.passed.steps)
        return fitted._capped(_fair_share(list(map(count, texts)), room))

    def added_to(self, turns: Sequence[Turn]) -> tuple[Turn, ...]:
        system, *talk = turns
        told = [Turn("system", self.instructions)] if self.instructions else []
        steps = _step_parts(self.passed.steps) if self.plain else []
        done = [Turn("user", f"[{part.label}]\n{part.text}") for part in steps]
        return prompt.merged([system, *told, *talk, *done])

    @property
    def to_pass(self) -> Passed:
        return replace(self.passed, steps=()) if self.plain else self.passed

    def noted_in(self, receipt: Receipt, composed: Sequence[Turn], scale: float) -> Receipt:
        """Its words go with the exact prompt, and so are kept no longer than that."""
        receipt = replace(receipt, notices=(*receipt.notices, *self.notices))
        if not self.tokens:
            return receipt
        costs = [("The app's own instructions", count(self.instructions))] * bool(self.instructions)
        costs += [(part.label, _cost(part)) for part in self.parts]
        items = [Item("persona", f"[{label}]", REASON, tokens=int(cost * scale)) for label, cost in costs]
        return replace(
            receipt,
            prompt=self.added_to(receipt.prompt),
            tokens=receipt.tokens + int(self.tokens * scale),
            used=(*receipt.used, *items),
            beside=tuple(part for part in self.parts if not (self.plain and part.label in _STEP_LABELS)),
            composed=tuple(composed),
        )

    def _noting(self, notice: str, applies: bool) -> "Outside":
        return (
            replace(self, notices=(*self.notices, notice)) if applies and notice not in self.notices else self
        )

    def _with_tools_within(self, tokens: int) -> "Outside":
        """Those that are called or insisted on come first."""
        old = self.passed
        wanted = {_name(old.tool_choice), *(call.name for step in old.steps for call in step.calls)}
        kept: set[str] = set()
        room = tokens - _PART_TOKENS
        for tool in sorted(old.tools, key=lambda tool: _name(tool) not in wanted):
            if (cost := count(_json(tool)) + 1) <= room:
                kept.add(_name(tool))
                room -= cost
        tools = tuple(tool for tool in old.tools if _name(tool) in kept)
        can_choose = tools and (isinstance(old.tool_choice, str) or _name(old.tool_choice) in kept)
        passed = replace(
            old,
            tools=tools,
            tool_choice=old.tool_choice if can_choose else None,
            parallel_tool_calls=old.parallel_tool_calls if tools else None,
        )
        return replace(self, passed=passed)._noting(_TOOLS_CUT, len(tools) < len(old.tools))

    def _without_first_round(self) -> "Outside":
        steps = self.passed.steps
        second = next((at for at, step in enumerate(steps) if at and step.role == "assistant"), len(steps))
        return replace(self, passed=replace(self.passed, steps=steps[second:]))._noting(_STEPS_CUT, True)

    def _capped(self, tokens: int) -> "Outside":
        """With no text longer than this."""

        def cut(step: Step) -> Step:
            if count(text := _readable(step.content)) <= tokens:
                return step
            return replace(step, content=shorten(text, tokens) or _LEFT_OUT * (step.role == "tool"))

        steps, instructions = tuple(map(cut, self.passed.steps)), shorten(self.instructions, tokens)
        capped = replace(self, instructions=instructions, passed=replace(self.passed, steps=steps))
        capped = capped._noting(_INSTRUCTIONS_CUT, instructions != self.instructions)
        return capped._noting(_STEPS_CUT, steps != tuple(self.passed.steps))


_CALL, _RESULT = _STEP_LABELS = "The model's call", "A tool's result"


def _step_parts(steps: Sequence[Step]) -> list[Part]:
    def part(step: Step) -> Part:
        calls = (f"{call.name} {_readable(call.arguments)}" for call in step.calls)
        text = "\n".join(filter(None, [_readable(step.content), *calls]))
        return Part(_RESULT if step.role == "tool" else _CALL, text)

    return list(map(part, steps))


def _cost(part: Part) -> int:
    return count(part.text) + _PART_TOKENS


def _fair_share(sizes: Sequence[int], room: int) -> int:
    """The most that each may have, once the smaller ones have had all that they need."""
    for done, size in enumerate(sorted(sizes)):
        if size > (share := max(0, room) // (len(sizes) - done)):
            return share
        room -= size
    return max(sizes)


def _name(tool: object) -> str:
    match tool:
        case {"function": {"name": str(name)}}:
            return name
        case _:
            return ""


def _json(value: object) -> str:
    return storable(json.dumps(value, ensure_ascii=False))


def _data(text: str) -> object:
    """None unless it is JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _readable(text: str) -> str:
    """JSON without the escapes that would hide a name in it from erasure."""
    return _json(data) if "\\u" in text and (data := _data(text)) is not None else text


def _redacted_step(step: Step, redact: Redact) -> Step:
    calls = [replace(call, arguments=_redacted(call.arguments, redact)) for call in step.calls]
    calls = [call if _data(call.arguments) is not None else replace(call, arguments="{}") for call in calls]
    content = _redacted(step.content, redact)
    return replace(step, content=content or _LEFT_OUT * bool(step.content), calls=tuple(calls))


def _redacted(text: str, redact: Redact) -> str:
    """In JSON each value is judged without its escapes, and then with the name that may mark it as a key."""
    if (data := _data(text)) is None:
        return redact(text)
    clean = redact(_json(_each_text(data, redact)))
    return text if clean == _json(data) else clean


def _each_text(value: Any, change: Redact, spared: Sequence[str] = ()) -> Any:
    if isinstance(value, str):
        return change(value) or _LEFT_OUT * bool(value)
    if isinstance(value, Mapping):
        pairs = cast("Mapping[str, object]", value).items()
        return {
            key: each if key in spared and not isinstance(each, dict) else _each_text(each, change, spared)
            for key, each in pairs
        }
    if isinstance(value, list):
        return [_each_text(each, change, spared) for each in cast("list[object]", value)]
    return value
