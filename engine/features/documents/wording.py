"""How a version is labelled for a model, and shown in recall mode."""

import re

from ...language.calendar_words import spell_date
from ...language.markdown import literal
from ...model.documents import Document, difference
from .choosing import Choice


def version_label(document: Document, number: int) -> str:
    standing = "current" if number == document.number else f"outdated: the current one is {document.number}"
    return f"{document.name}, version {number} ({standing})"


def label(choice: Choice) -> str:
    document, edition = choice.opened.document, choice.edition
    if choice.since:
        return f"Changes from version {choice.since.number} to {version_label(document, edition.number)}"
    version = edition.version
    author = "attached" if version.attached else "by the user" if version.role == "user" else "by you"
    return f"{version_label(document, edition.number)}, {author}, {spell_date(version.said_at)}"


def changes(choice: Choice) -> str:
    lines = difference(choice.since.text, choice.edition.text) if choice.since else []
    return "\n".join(lines) or "Nothing changed."


def shown(choice: Choice) -> str:
    """As Markdown. The text is fenced, so that none of it can pass for the entity's own words."""
    document, edition = choice.opened.document, choice.edition
    text = changes(choice) if choice.since else edition.text
    heading = label(choice) if choice.since else version_label(document, edition.number)
    heading = heading if edition in choice.opened.editions else f"From {heading}"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    language = "diff" if choice.since else edition.version.language
    unread = any(span.message not in choice.opened.messages for span in edition.version.spans)
    rest = "\n\nThat is its start. All of it is on the Documents page." * unread
    return f"{literal(heading)}:\n\n{fence}{language}\n{text}\n{fence}{rest}"
