"""Claude's memories and projects. They come in as files, since none of it is the person speaking."""

from collections.abc import Iterator
from datetime import tzinfo

from ...engine.model.imports import Finding, Note, Said, Talk, fingerprint
from .times import read_time
from .values import Object, as_key, as_list, as_object, as_text, first_of, spoken

_NOTES = "Claude's notes"


def fits_memories(record: Object) -> bool:
    return bool(record.keys() & {"conversations_memory", "project_memories", "memory_files"})


def read_memories(record: Object, zone: tzinfo) -> Iterator[Finding]:
    files = [_file(f"{_NOTES} about you.md", record.get("conversations_memory"), None, zone)]
    for project, text in as_object(record.get("project_memories")).items():
        files.append(_file(f"{_NOTES} on project {project[:8]}.md", text, None, zone))
    for each in map(as_object, as_list(record.get("memory_files"))):
        name = f"{_NOTES}, {as_text(each.get('path')).replace('/', ' ')}"
        files.append(_file(name, each.get("content"), each.get("updated_at"), zone))
    return _kept("memories", files, "a model's notes, so kept as a document and not as your words")


def fits_project(record: Object) -> bool:
    return "docs" in record and bool(record.keys() & {"prompt_template", "is_starter_project", "creator"})


def read_project(record: Object, zone: tzinfo) -> Iterator[Finding]:
    if record.get("is_starter_project"):
        return iter([Talk("Claude", "", []), Note("skipped", "entry", "Claude's own example project")])
    about = [record.get("description"), record.get("prompt_template")]
    name, changed = as_text(record.get("name")) or "Project", first_of(record, "updated_at", "created_at")
    files = [_file(f"{name.replace('/', ' ')} instructions.md", about, changed, zone)]
    for each in map(as_object, as_list(record["docs"])):
        added = each.get("created_at")
        files.append(_file(as_text(each.get("filename")) or "file", each.get("content"), added, zone))
    project = as_key(record.get("uuid")) or name
    return _kept(project, files, "part of a project, so kept as a document and not as your words")


def _file(name: str, content: object, time: object, zone: tzinfo) -> Said:
    """Its words are in its key, so that a changed file comes in again."""
    text = spoken(content)
    return Said(fingerprint("Claude", name, text), "user", text, read_time(time, zone), file=name)


def _kept(group: str, files: list[Said], reason: str) -> Iterator[Finding]:
    files = [each for each in files if each.text]
    yield Talk("Claude", "", [])
    yield from (Talk("Claude", fingerprint("Claude files", group), [each]) for each in files)
    yield Note("changed", "file", reason, len(files))
