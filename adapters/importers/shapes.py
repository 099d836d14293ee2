"""Telling formats apart by the shape of each record, never by a file's name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import tzinfo

from ...engine.model.errors import BadInput
from ...engine.model.imports import Finding, ImportReport, Note
from ...engine.people.importing.wording import note_line
from ..decoding import text_of
from . import chatgpt, claude, claude_files, librechat, llama_cpp, lm_studio, loose, open_webui
from .records import Record, Unreadable
from .runs import Run, joined
from .unpacking import READ_ERRORS, Document, read_failure
from .values import Object, as_object

_CONVERSATIONS: Sequence[tuple[Callable[[Object], bool], Callable[[Object, tzinfo], Iterator[Finding]]]] = (
    (chatgpt.fits, chatgpt.read),
    (claude.fits, claude.read),
    (claude_files.fits_memories, claude_files.read_memories),
    (claude_files.fits_project, claude_files.read_project),
    (librechat.fits, librechat.read),
    (llama_cpp.fits, llama_cpp.read),
    (open_webui.fits, open_webui.read),
    (lm_studio.fits, lm_studio.read),
    (loose.fits_list, loose.read_list),
)
_PATIENCE = 1_000
"""After so many records of no known shape, and none that has one, a file is something else."""


def findings(records: Iterable[Record], name: str, zone: tzinfo) -> Iterator[Finding]:
    """All that one file holds. What is strange counts as failed only in a file that holds conversations."""
    lines, known = loose.LineReader(zone), False
    strange: list[Note] = []
    try:
        for record in joined(records):
            place = f"{name}, {record.place}"
            if found := _read(record, lines, zone):
                known = True
                yield from strange
                strange.clear()
                yield from (_at(place, finding) for finding in found)
                continue
            assert isinstance(record, Record)
            note = Note("failed", "entry", record.problem or "not a conversation or a message", place=place)
            if known or record.too_large:
                yield note
            elif len(strange) < _PATIENCE:
                strange.append(note)
            else:
                break
    except (Unreadable, *READ_ERRORS) as error:
        reason = str(error) if isinstance(error, Unreadable) else read_failure(error)
        yield Note("failed", "file", reason, place=name)
    else:
        if not known:
            yield Note("skipped", "file", "holds no conversations")


def refusal(name: str, documents: Sequence[Document], report: ImportReport) -> BadInput:
    """Why an export gave no conversation at all."""
    if failed := report.under("failed"):
        return BadInput(f"Nothing could be read. {'. '.join(map(note_line, failed))}.")
    for document in documents:
        start = text_of(document.head, "ignore")
        if (
            "https://" in start
            and "conversations" in start
            and (".zip" in start or "manifest" in document.name)
        ):
            return BadInput(
                f"{name} is a list of download links and holds no chats. "
                "Download conversations-000.zip from its link, and import that."
            )
    return BadInput(
        f"{name} holds no conversations in a format that Perdure knows. It reads Gemini's activity from "
        "Google Takeout, the JSON exports of ChatGPT, Claude, Le Chat, LibreChat, Open WebUI, llama.cpp, "
        "SillyTavern, LM Studio and Perdure, and JSON Lines that say who the speaker is, such as "
        '{"role": "user", "text": "Hello", "at": "2024-05-03T21:05"}.'
    )


def _read(record: Record | Run, lines: loose.LineReader, zone: tzinfo) -> Iterator[Finding] | None:
    if isinstance(record, Run):
        return record.read(zone)
    value = as_object(record.value)
    found = next((read(value, zone) for fits, read in _CONVERSATIONS if fits(value)), None)
    return found or (lines.read(value) if lines.fits(value) else None)


def _at(place: str, finding: Finding) -> Finding:
    failed = isinstance(finding, Note) and finding.outcome == "failed"
    return replace(finding, place=place) if failed else finding
