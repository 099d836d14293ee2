"""An import's report and estimate in words, the same on the page and on the command line."""

from datetime import timedelta

from ...model.imports import Import, ImportReport, Note


def headline(report: ImportReport) -> str:
    source = f" from {', '.join(report.formats)}" if report.formats else ""
    if not report.messages:
        return f"Nothing new was imported{source}."
    new = f", with {_counted(report.conversations, 'new conversation')}" if report.conversations else ""
    return f"Imported {_counted(report.messages, 'message')}{source}{new}."


def undo_question(done: Import) -> str:
    return (
        f"Remove the {_counted(done.report.messages, 'message')} that {done.name} added, and all that was "
        "learnt from them? What they had replaced comes back, and you can import the file again."
    )


def undone(done: Import) -> str:
    return f"Removed the {_counted(done.report.messages, 'message')} that {done.name} had added."


def note_line(note: Note) -> str:
    place = f" ({'first: ' if note.count > 1 else ''}{note.place})" if note.place else ""
    return f"{_counted(note.count, note.unit)}: {note.reason}{place}"


def time_left(left: timedelta) -> str:
    minutes = round(left / timedelta(minutes=1))
    if minutes >= 120:
        return f"about {round(minutes / 60)} hours left"
    return f"about {_counted(minutes, 'minute')} left" if minutes else "under a minute left"


def _counted(count: int, noun: str) -> str:
    plural = "entries" if noun == "entry" else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"
