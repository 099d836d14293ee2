"""Checking a request's body against the types in the vendors' own client libraries."""

from collections.abc import Iterator
from functools import cache

import ollama
from ollama._types import ChatRequest
from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming
from pydantic import TypeAdapter

_OWN_FIELDS = {
    "ollama": {"truncate"},
    "lmstudio": {"top_k", "repeat_penalty"},
    "llamacpp": {"top_k", "repeat_penalty", "chat_template_kwargs"},
    "openrouter": {"top_k", "repetition_penalty", "provider", "plugins", "session_id"},
    "openai": {"top_k", "repetition_penalty"},
}
"""What servers take beyond those types."""


def check_types(kind, body):
    """The types drop a field that they do not know, so a body is right if it comes through unchanged."""
    body = {name: value for name, value in body.items() if name not in _OWN_FIELDS[kind]}
    read = _as_ollama(body) if kind == "ollama" else _whole(_openai().validate_python(body))
    assert read == body


def _as_ollama(body):
    parts = {
        "messages": [ollama.Message(**message) for message in body["messages"]],
        "options": ollama.Options.model_validate(body["options"], strict=True),
    }
    return ChatRequest(**body | parts).model_dump(exclude_none=True)


@cache
def _openai():
    return TypeAdapter(CompletionCreateParamsStreaming)


def _whole(value):
    """Pydantic checks the members of an `Iterable` only as they are read."""
    if isinstance(value, dict):
        return {name: _whole(each) for name, each in value.items()}
    return [_whole(each) for each in value] if isinstance(value, list | Iterator) else value
