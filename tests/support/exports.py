"""Small model-written exports in each program's shape. Turns alternate, starting with the person's."""

import io
import json
import zipfile
from datetime import UTC, datetime

MARCH_2023 = 1678352400
"""9 March 2023, 09:00 UTC."""


def _turns(texts, at):
    return [(f"n{n}", ("user", "assistant")[n % 2], text, at + 60 * n) for n, text in enumerate(texts)]


def _iso(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat().replace("+00:00", "Z")


def node(parent, role, *parts, at=None, kind="text", **more):
    content = {"content_type": kind, "parts": list(parts)}
    return {
        "parent": parent,
        "message": {"author": {"role": role}, "create_time": at, "content": content, **more},
    }


def chatgpt(*texts, id="c1", at=MARCH_2023):
    mapping, last = {"root": {"parent": None, "message": None}}, "root"
    for key, role, text, time in _turns(texts, at):
        mapping[key], last = node(last, role, text, at=time), key
    return {"id": id, "title": None, "create_time": at, "current_node": last, "mapping": mapping}


def claude(*texts, id="c1", at=MARCH_2023):
    messages = [
        {
            "uuid": key,
            "sender": "human" if role == "user" else role,
            "created_at": _iso(time),
            "text": text,
            "content": [{"type": "text", "text": text}],
        }
        for key, role, text, time in _turns(texts, at)
    ]
    return {"uuid": id, "name": "", "created_at": _iso(at), "chat_messages": messages}


def open_webui(*texts, id="c1", at=MARCH_2023):
    messages, last = {}, None
    for key, role, text, time in _turns(texts, at):
        messages[id + key], last = (
            {"parentId": last, "role": role, "content": text, "timestamp": time},
            id + key,
        )
    return {"chat": {"title": "", "history": {"currentId": last, "messages": messages}}}


def lm_studio(*texts, at=MARCH_2023):
    def version(role, text):
        content = [{"type": "text", "text": text}]
        thought = {"content": [{"type": "text", "text": "Hmm."}], "style": {"type": "thinking"}}
        return {
            "role": role,
            **({"content": content} if role == "user" else {"steps": [thought, {"content": content}]}),
        }

    turns = [
        {"versions": [version(role, text)], "currentlySelected": 0} for _, role, text, _ in _turns(texts, at)
    ]
    return {"name": "", "createdAt": at * 1000, "messages": turns}


def silly_tavern(*texts, at=MARCH_2023):
    turns = [
        {"name": role, "is_user": role == "user", "send_date": time * 1000, "mes": text}
        for _, role, text, time in _turns(texts, at)
    ]
    return [{"user_name": "unused", "chat_metadata": {}}, *turns]


def plain(*texts, at=MARCH_2023):
    return [{"role": role, "text": text, "at": _iso(time)} for _, role, text, time in _turns(texts, at)]


FORMATS = {
    "ChatGPT": lambda *texts: [chatgpt(*texts)],
    "Claude": lambda *texts: [claude(*texts)],
    "Open WebUI": lambda *texts: [open_webui(*texts)],
    "LM Studio": lambda *texts: [lm_studio(*texts)],
    "SillyTavern": silly_tavern,
    "JSON Lines": plain,
}


def lines(records, **options):
    return "".join(json.dumps(record, **options) + "\n" for record in records)


def as_bytes(content):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    return text if isinstance(text, bytes) else text.encode()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, as_bytes(content))
    return file.getvalue()


async def begin(life, content, name="export", person=None, **options):
    path = life.folder / "given" / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(as_bytes(content))
    return await life.entity.imports.begin(person or life.me, str(path), name, **options)


async def bring(life, content, name="export", person=None, *, settle=True, **options):
    """Import something, and return the import as it ended."""
    imports = life.entity.imports
    begun = await begin(life, content, name, person, **options)
    await imports.read(begun)
    if settle:
        await imports.backlog.worker.drain()
        await life.entity.settle()
    return await imports.get(person or life.me, begun.id)


def counts(done, outcome):
    return {note.reason: note.count for note in done.report.under(outcome)}
