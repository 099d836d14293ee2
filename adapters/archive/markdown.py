"""An export for reading. It cannot be imported."""

from collections.abc import AsyncGenerator, Iterable
from datetime import UTC, datetime

from ...engine.features.plans.wording import rule
from ...engine.language.markdown import literal
from ...engine.model.journal import Message, Person
from ...engine.model.memory import Memory
from ...engine.model.plans import Plan
from ...engine.people.exporting import all_memories
from ...engine.ports.store import Store

_PAGE, _ALL = 500, 2**31
_UNDATED = "Undated"
_LONG_AGO = datetime(1800, 1, 1, tzinfo=UTC)
_HEADINGS = {
    "fact": "Facts",
    "preference": "Preferences",
    "instruction": "Instructions",
    "episode": "Episodes",
    "facet": "Facets",
}
_PAST = {"superseded": "replaced", "expired": "expired"}


async def markdown(store: Store, person: Person, now: datetime) -> AsyncGenerator[str]:
    names = {"user": person.name or "You", "assistant": (await store.settings.load()).name}
    yield f"# {literal(names['user'])} and {literal(names['assistant'])}\n\n"
    yield f"Exported on {now.astimezone(person.tz):%Y-%m-%d}.\n"
    known = await all_memories(store.memories, person.id)
    for kind, heading in _HEADINGS.items():
        yield _section(heading, (_memory(m) for m in known if m.kind == kind and m.holds))
    yield _section("No longer so", (_memory(m) for m in known if m.state in _PAST))
    plans = [*await store.plans.pending(person.id), *await store.plans.closed(person.id, _ALL)]
    yield _section("Plans", (_plan(plan, person) for plan in plans))

    yield "\n## Conversation\n"
    day, point = None, _LONG_AGO
    while page := await store.journal.after(person.id, point, _PAGE, parts="all"):
        point = page[-1]
        for message in (each for each in page if each.text):
            if (heading := message.said_at.date() if message.dated else _UNDATED) != day:
                day = heading
                yield f"\n### {day}\n"
            yield _message(message, message.citation or message.speaker or names[message.role])


def _section(heading: str, entries: Iterable[str]) -> str:
    listed = "".join(f"- {entry}\n" for entry in entries)
    return f"\n## {heading}\n\n{listed}" if listed else ""


def _memory(memory: Memory) -> str:
    flags = [flag for flag in ("critical", "pinned", "muted", "edited") if getattr(memory, flag)]
    notes = [
        memory.speaker,
        f"{memory.dated:%Y-%m-%d}" if memory.dated else _UNDATED,
        _PAST.get(memory.state),
        *flags,
    ]
    return _entry(memory.text, notes)


def _plan(plan: Plan, person: Person) -> str:
    due = plan.due_at and f"{plan.due_at.astimezone(person.tz):%Y-%m-%d{'' if plan.all_day else ' %H:%M'}}"
    repeat = rule(plan.schedule) if plan.schedule and plan.repeats else ""
    return _entry(plan.text, [plan.state, due, repeat, plan.cue and f"about {plan.cue}"])


def _entry(text: str, notes: Iterable[str | None]) -> str:
    return f"{literal(' '.join(text.split()))} ({', '.join(literal(note) for note in notes if note)})"


def _message(message: Message, author: str) -> str:
    """Quoted, so that a heading or an unclosed code block in one message cannot swallow the next."""
    lines = message.text.splitlines()
    lines = lines if message.role == "assistant" else map(literal, lines)
    quoted = "".join(f"> {line}\n" if line else ">\n" for line in lines)
    clock = f", {message.said_at:%H:%M}" if message.dated else ""
    return f"\n**{literal(author)}**{clock}\n\n{quoted}"
