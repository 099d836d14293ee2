"""Whether a message calls for a workflow: by its name, as "the usual", or by its task in other words."""

import re
from collections.abc import Sequence

from ...language import words
from ...language.patterns import pattern
from ...model.workflows import Workflow
from .teaching import FORMAT

_SURE, _LIKELY = 0.6, 0.45
"""Cosines between a message and a task: enough alone, and enough if the person is setting about something."""

_WORD = re.compile(r"\w+")
_A_FORMAT = pattern(rf"{FORMAT}$")
_USUAL_FORMAT = pattern(rf"\b(?:usual|normal|regular|standard|same|my|our) {FORMAT}\b")
_AS_USUAL = pattern(
    r"\b(?:the usual(?: way|\W*$)|as usual|(?:like|as) last time|(?:way|how) i like (?:it|them))"
)
_SETTING_ABOUT = pattern(r"""
    \b(?:(?:have|has|need|got|going|about|want|time|ought) to|gotta|must|should|let's|time for|due|help me
    |how (?:do|should) (?:i|we)|i'll|i'm \w+ing|can you|could you|please|need (?:an?|the|my|another))\b
""")
_LIGHT = frozenset(
    words.terms("""
    do make write draft send give get put prepare create run take start set go new next week weekly month
    monthly today day team quick short help need want please time use ask work turn thing
    """)
)
_ALIKE = """
    invoice bill billing charge; report status summary recap; email mail letter; meeting call standup;
    minutes notes; trip travel journey holiday vacation flight; pack packing suitcase luggage;
    release deploy deployment ship publish; expenses reimbursement reimburse; client customer;
    presentation slides deck; groceries shopping supermarket; hire hiring recruit interview;
    quote estimate bid tender proposal; workout exercise gym; post article blog; review proofread
"""
_CONCEPTS = {term: group[0] for group in map(words.terms, _ALIKE.split(";")) for term in group}
_A_NAME = re.compile(r"(?<=\w )[A-Z]\w+")


def named_in(text: str, workflows: Sequence[Workflow]) -> Workflow | None:
    """The one with the longest name that stands in the text. "The Friday one" finds "the Friday format"."""
    said = f" {' '.join(_WORD.findall(words.fold(text)))} "
    found = [each for each in workflows if any(f" {form} " in said for form in _forms(each.name))]
    return max(found, key=lambda each: len(each.name), default=None)


def concepts(text: str) -> set[str]:
    """What a task is about. A name is left as it is, so that Bill is no invoice."""
    names = {term for name in _A_NAME.findall(text) for term in words.terms(name)}
    return {
        term if term in names else _CONCEPTS.get(term, term)
        for term in words.terms(text)
        if term not in _LIGHT
    }


def same_task(one: str, other: str) -> bool:
    a, b = concepts(one), concepts(other)
    return bool(a) and 3 * len(a & b) >= 2 * len(a | b)


def called_for(
    text: str, workflows: Sequence[Workflow], cosines: Sequence[float], *, requests: bool
) -> Workflow | None:
    """`workflows` come latest first, each with the cosine between its task and the text."""
    said, intends = concepts(text), requests or bool(_SETTING_ABOUT.search(text))
    usual = bool(_USUAL_FORMAT.search(text) or _AS_USUAL.search(text))
    misleading = any(_CONCEPTS.get(term, term) != term for term in said)  # The embedder ignores case.
    scored: list[tuple[float, Workflow]] = []
    for workflow, cosine in zip(workflows, cosines, strict=True):
        task, cosine = concepts(workflow.task), 0 if misleading else cosine
        shared = len(task & said) / min(len(task), 4) if task else 0
        fits = (intends and (shared >= 0.5 or cosine >= _LIKELY)) or (usual and shared > 0)
        if fits or cosine >= _SURE:
            scored.append((shared + cosine, workflow))
    if scored:
        return max(scored, key=lambda pair: pair[0])[1]
    if _USUAL_FORMAT.search(text):
        formats = (
            w for w in workflows if _A_FORMAT.search(w.name) or any(p.role == "change" for p in w.parts)
        )
        return next(formats, None)
    return None


def _forms(name: str) -> list[str]:
    """A name of one word, such as "Friday", counts only where it is used as a name."""
    *first, last = _WORD.findall(words.fold(name)) or [""]
    stem = " ".join(first if first and _A_FORMAT.fullmatch(last) else [*first, last])
    whole = [" ".join([*first, last])] if first else [f"the {last}", f"my {last}"]
    return [*whole, *(f"{stem} {noun}" for noun in ("format", "template", "style", "one"))] if last else []
