"""Another build of Perdure on a benchmark, driven through its `replay` command."""

import asyncio
import json
import shlex
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from subprocess import PIPE

from ...engine.model.errors import BadInput
from ...engine.model.turns import Turn
from ..script import Event
from .evidence import inspect
from .model import BUDGETS, TOPS, History, Outcome, Standard


@dataclass(frozen=True)
class _Answer:
    prompt: list[Turn]
    cited: set[str]
    ranked: tuple[str, ...]


@dataclass(frozen=True)
class OtherBuild:
    command: Sequence[str]
    """What runs that build's `perdure`."""
    budgets: tuple[int, ...] = BUDGETS

    @property
    def description(self) -> str:
        return f"the build that `{shlex.join(self.command)}` runs, with default settings"

    async def answer(self, history: History, standard: Standard) -> AsyncGenerator[Outcome]:
        asks = [
            Event("ask", question.id, question.at, question.text, budget=budget)
            for question in history.questions
            for budget in self.budgets
        ]
        if not asks:
            return
        answers = iter(self._answers(await self._replay([*history.messages, *asks]), len(asks)))
        for question in history.questions:
            given = {budget: next(answers) for budget in self.budgets}
            contexts = {
                budget: inspect(each.prompt, each.cited, history, question, standard)
                for budget, each in given.items()
            }
            yield Outcome(history, question, given[self.budgets[-1]].ranked[: max(TOPS)], contexts)

    async def _replay(self, events: Sequence[Event]) -> bytes:
        try:
            process = await asyncio.create_subprocess_exec(
                *self.command, "replay", "-", stdin=PIPE, stdout=PIPE, stderr=PIPE
            )
        except OSError as error:
            raise BadInput(f"{self.command[0]} cannot be run: {error.strerror}.") from None
        try:
            printed, complaint = await process.communicate("\n".join(map(_line, events)).encode())
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        if process.returncode:
            last = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise BadInput(f"The other build's replay ended with status {process.returncode}. {last}".strip())
        return printed

    def _answers(self, printed: bytes, count: int) -> list[_Answer]:
        try:
            answers = [
                _Answer(
                    [Turn(turn["role"], turn["content"]) for turn in answer["prompt"]],
                    {source for item in answer["used"] for source in item["sources"]},
                    tuple(answer["ranked"]),
                )
                for answer in map(json.loads, printed.splitlines())
            ]
        except (ValueError, LookupError, TypeError):
            answers = []
        if len(answers) != count:
            raise BadInput(f"`{shlex.join(self.command)} replay` did not print one answer for each ask.")
        return answers


def _line(event: Event) -> str:
    fields = {name: getattr(event, name) for name in ("op", "id", "text", "role", "speaker", "budget")}
    return json.dumps(fields | {"at": event.at and event.at.isoformat()})
