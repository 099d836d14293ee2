"""Scripting what the model for memory reads in the messages that it is shown."""

import json
import re


def stated(quote, message=1, *, replaces=None, effect="update", **fields):
    revises = [{"quote": replaces, "effect": effect}] if replaces else []
    return {"message": message, "quote": quote, "subject": "self", "revises": revises, **fields}


def answer(*statements):
    return json.dumps({"statements": statements}, ensure_ascii=False)


def shown(request):
    return request["messages"][-1]["content"]


def numbered(request):
    """The messages that it is asked to read, by number."""
    lines = re.findall(r'^(\d+)\. \w+: (".*")$', shown(request), re.MULTILINE)
    return {int(number): json.loads(text) for number, text in lines}


def finding(*statements):
    """A step that gives each statement for whichever messages hold its quotation."""

    def step(request):
        asked = numbered(request).items()
        return answer(*(s | {"message": n} for n, text in asked for s in statements if s["quote"] in text))

    return step
