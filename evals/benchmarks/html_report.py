"""A run as one page that needs no network.

Prompts share most of their lines, so the page holds each line once and writes a prompt out when it is opened.
"""

import base64
import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import jinja2

from .curve import curves_svg
from .evidence import quotations
from .model import Context, Outcome
from .results import Results
from .scoring import failure

_PAGE = Path(__file__).with_name("page")


class _Lines:
    """Numbers each distinct line. A line is its pieces: plain and highlighted by turns."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[str, ...], int] = {}

    def add(self, text: str, evidence: Sequence[str]) -> list[int]:
        quoted = sorted(
            {piece for each in evidence for piece in quotations(each, text)}, key=len, reverse=True
        )
        marks = re.compile(f"({'|'.join(map(re.escape, quoted))})") if quoted else None
        lines = (tuple(marks.split(line)) if marks else (line,) for line in text.split("\n"))
        return [self.numbers.setdefault(line, len(self.numbers)) for line in lines]


def html_report(results: Results) -> str:
    lines, budget = _Lines(), results.benchmark.budget
    questions = [
        _question(dict(zip(results.outcomes, outcomes, strict=True)), budget, lines)
        for outcomes in zip(*results.outcomes.values(), strict=True)
    ]
    script = (_PAGE / "report.js").read_text("utf-8")
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(_PAGE), autoescape=True)
    return pages.get_template("report.html").render(
        results=results,
        curve=curves_svg({results.heading: results.curves()}),
        tables=[(table.title, table.cells) for table in results.tables()],
        budgets=results.budgets,
        categories=sorted({question["category"] for question in questions}, key=str),
        data={"questions": questions, "lines": list(lines.numbers)},
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _question(outcomes: dict[str, Outcome], read_budget: int, lines: _Lines) -> dict[str, object]:
    first = next(iter(outcomes.values()))
    question, texts = first.question, first.history.texts
    return {
        "id": first.history.id if first.history.id == question.id else f"{first.history.id} {question.id}",
        "text": question.text,
        "category": question.category,
        "answer": question.answer,
        "unanswerable": question.unanswerable,
        "evidence": [(id, texts[id]) for id in question.evidence],
        "outdated": [(id, texts[id]) for id in question.outdated],
        "systems": {
            name: {
                str(budget): _view(outcome, budget, context, budget == outcome.read_at(read_budget), lines)
                for budget, context in outcome.contexts.items()
            }
            for name, outcome in outcomes.items()
        },
    }


def _view(outcome: Outcome, budget: int, context: Context, read: bool, lines: _Lines) -> dict[str, object]:
    grade = outcome.grade if read else None
    evidence = [outcome.history.texts[id] for id in outcome.question.evidence if id in context.found]
    return {
        "tokens": context.tokens,
        "found": sorted(context.found),
        "failure": failure(replace(outcome, grade=grade), budget),
        "grade": grade and {"reply": grade.reply, "verdict": grade.verdict},
        "prompt": [(turn.role, lines.add(turn.content, evidence)) for turn in context.prompt],
    }
