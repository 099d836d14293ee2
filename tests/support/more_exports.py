"""Model-written exports of LibreChat, Le Chat, llama.cpp and Gemini. Turns alternate, from the person's."""

from datetime import UTC, datetime
from html import escape
from itertools import pairwise

from .exports import MARCH_2023, _iso, _turns


def librechat(*texts, tree=False):
    messages, parent = [], "00000000-0000-0000-0000-000000000000"
    for key, role, text, time in _turns(texts, MARCH_2023):
        words = {"sender": "Noor", "text": text}
        if role == "assistant":
            parts = [{"type": "think", "think": "Hmm."}, {"type": "text", "text": text}]
            words = {"sender": "GPT-4o", "text": "", "content": parts}
        ids = {"messageId": key, "parentMessageId": parent}
        messages.append({**ids, **words, "isCreatedByUser": role == "user", "createdAt": _iso(time)})
        parent = key
    if tree:
        for above, below in pairwise(messages):
            above["children"] = [below]
    held = {"messagesTree": messages[:1]} if tree else {"messages": messages}
    return {"conversationId": "c1", "exportAt": "16:33:32 GMT+0200", "recursive": tree, **held}


def le_chat(*texts):
    same = {"version": 0, "chatId": "c1", "contentChunks": None, "files": []}
    return [
        {"id": key, **same, "role": role, "content": text, "createdAt": _iso(time)}
        for key, role, text, time in _turns(texts, MARCH_2023)
    ]


def llama_cpp(*texts):
    messages = [{"id": "root", "type": "root", "role": "system", "content": "", "parent": None}]
    for key, role, text, time in _turns(texts, MARCH_2023):
        placed = {"id": key, "convId": "c1", "type": "text", "parent": messages[-1]["id"]}
        messages.append({**placed, "role": role, "content": text, "timestamp": time * 1000})
    return {"conv": {"id": "c1", "name": "", "currNode": messages[-1]["id"]}, "messages": messages}


def llama_cpp_session(*texts):
    whole = llama_cpp(*texts)
    header = {"type": "session", "harness": "llama.app", **whole["conv"]}
    return [header, *({"type": "message", "message": each} for each in whole["messages"])]


def _exchanges(texts):
    return [(MARCH_2023 + 60 * n, *texts[n : n + 2]) for n in range(0, len(texts), 2)][::-1]


def gemini(*texts):
    return [
        {
            "header": "Gemini Apps",
            "title": f"Prompted {prompt}",
            "time": _iso(time).replace("Z", ".250Z"),
            "safeHtmlItem": [{"html": f"<p>{escape(reply)}</p>\n"}],
        }
        for time, prompt, reply in _exchanges(texts)
    ]


def activity_page(*cells, product="Gemini Apps"):
    content = '<div class="content-cell mdl-cell mdl-typography--{}">{}</div>'.format
    entries = "".join(
        '<div class="outer-cell mdl-cell"><div class="mdl-grid"><div class="header-cell mdl-cell">'
        f'<p class="mdl-typography--title">{product}<br></p></div>'
        f"{content('body-1', cell)}{content('caption', '<b>Products:</b>')}</div></div>"
        for cell in cells
    )
    return f"<html><head><style>{'.mdl-grid{margin:0}' * 500}</style></head><body>{entries}</body></html>"


def gemini_page(*texts):
    return activity_page(
        *(
            f"Prompted\xa0{escape(prompt).replace(chr(10), '<br>')}<br>"
            f"{datetime.fromtimestamp(time - 8 * 3600, UTC):%b %d, %Y, %I:%M:%S\u202f%p} PST<br>"
            f"<p>{escape(reply)}</p>\n<br>"
            for time, prompt, reply in _exchanges(texts)
        )
    )
