"""The chat completions dialect, which every provider but Ollama speaks."""

from typing import ClassVar

from ...engine.ports.providers import ChatRequest
from .answer import Chunk
from .base import Body, HttpProvider, messages
from .concessions import Asked
from .passed_fields import in_openai_style
from .payload import at, count_at, list_at, text_at
from .streams import DONE


class OpenAIStyle(HttpProvider):
    chat_path = "/chat/completions"
    schema_field = "response_format"
    optional_fields: ClassVar = {
        "max_tokens": r"max_completion_tokens",
        "response_format": r"response.format|schema|grammar|structured.output",
        "stream_options": r"stream_options|include_usage",
        "reasoning": r"reasoning",
        "reasoning_effort": r"reasoning",
        "prompt_cache_options": r"prompt_cache",
        "chat_template_kwargs": r"chat_template_kwargs|enable_thinking",
    }

    async def _body(self, request: ChatRequest) -> Body:
        body: Body = {
            "model": request.model,
            "messages": _with_pictures(request),
            "max_tokens": request.max_tokens,
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        if request.schema is not None:
            schema = {"name": "answer", "strict": True, "schema": dict(request.schema)}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return body

    def _without(self, body: Body, fields: frozenset[str]) -> Body:
        """The reply's limit is never dropped: OpenAI's newer models only want it under another name."""
        if "max_tokens" in fields:
            body = body | {"max_completion_tokens": body["max_tokens"]}
        return super()._without(body, fields)

    async def _with_passed(self, body: Body, asked: Asked) -> Body:
        return in_openai_style(body, asked)

    def _chunk(self, event: object) -> Chunk:
        choice = at(event, "choices", 0)
        delta = at(choice, "delta") or at(choice, "message")
        return Chunk(
            text=_words(at(delta, "content")) or text_at(delta, "refusal"),
            reasoning=_reasoning(delta),
            finish_reason=text_at(choice, "finish_reason"),
            prompt_tokens=count_at(event, "usage", "prompt_tokens"),
            reply_tokens=count_at(event, "usage", "completion_tokens"),
            reasoned=bool(count_at(event, "usage", "completion_tokens_details", "reasoning_tokens")),
            last=event is DONE,
        )


def _with_pictures(request: ChatRequest) -> list[Body]:
    turns = messages(request)
    if urls := [f"data:{picture.media_type};base64,{picture.data}" for picture in request.pictures]:
        pictures = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
        turns[-1]["content"] = [{"type": "text", "text": turns[-1]["content"]}, *pictures]
    return turns


def _words(content: object) -> str:
    """Mistral sends a list of parts while it reasons, and the last such list holds the first words."""
    return text_at(content) or "".join(text_at(part, "text") for part in list_at(content) or [])


def _reasoning(delta: object) -> str:
    return (
        text_at(delta, "reasoning_content")
        or text_at(delta, "reasoning")
        or text_at(delta, "reasoning_details", 0, "text")
        or "".join(_words(at(part, "thinking")) for part in list_at(delta, "content") or [])
    )
