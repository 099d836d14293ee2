"""A scriptable model server on a real loopback socket, speaking each provider's dialect.

It runs in its own thread, so synchronous tests, asynchronous tests and subprocesses can all use it.

    with ModelServer("ollama", window=4096) as server:
        server.queue("Hello there.", Reply("Two words", error="upstream closed"), Refusal(429))
        provider = HttpProviders({"PERDURE_DETECT": "off"}).open(server.connection)
        ...  # chat with `server.model`; once the queue is empty, `server.default` answers
        assert server.requests[0]["messages"][-1]["content"] == "hi"

To hold a reply half way, give it a gate:

    gate = threading.Event()
    server.queue(Reply("First this, then that.", gate=gate, gate_after=2))
    ...  # "First this," has arrived
    gate.set()
"""

import json
import re
import select
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from perdure.engine.model.connection import Connection
from support.tool_calls import Use, call_deltas, loop_fault, roles_outside_loops, whole_calls

KINDS = ("ollama", "lmstudio", "openrouter", "llamacpp", "openai")
MODEL = "mock-model"
EMBEDDER = "mock-embedding"
DEFAULT_REPLY = "This is the mock model's reply."


@dataclass(frozen=True)
class Reply:
    """A streamed answer. A bare string in the script stands for `Reply(string)`."""

    text: str | Sequence[str] = DEFAULT_REPLY
    """Sent a word at a time, or in exactly these pieces."""
    reasoning: str = ""
    delay: float = 0
    """Seconds to wait before each piece."""
    gate: threading.Event | None = None
    gate_after: int = 1
    """How many pieces to send before waiting for the gate."""
    error: str = ""
    """Follow the text with this error, inside the 200 stream."""
    cut_off: bool = False
    """Follow the text with nothing at all."""
    hit_limit: bool = False
    prompt_tokens: int | None = None
    """The usage to report, in place of the server's own count."""
    calls: Sequence[Use] = ()
    """Tools to call, after the text."""

    @property
    def pieces(self):
        return re.findall(r"\s*\S+|\s+", self.text) if isinstance(self.text, str) else list(self.text)


@dataclass(frozen=True)
class Refusal:
    """An HTTP error, in the dialect's own shape."""

    status: int
    message: str = "Something went wrong."
    retry_after: int | None = None


@dataclass(frozen=True)
class Overflow:
    """The dialect's own way of saying that the prompt is too long."""


@dataclass(frozen=True)
class Raw:
    """Exactly this body: bytes and text as they are, anything else as JSON."""

    body: object
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    headers: Mapping[str, str]
    """With names in lower case."""


class ModelServer:
    """One mock provider. `kind` is one of `KINDS`; every attribute can be changed while it runs."""

    def __init__(
        self, kind="ollama", *, models=(MODEL,), window=32_768, key=None, default=DEFAULT_REPLY, name=None
    ):
        self.kind = kind
        self.name = name or f"Mock {kind}"
        self.models = list(models)
        self.window = window
        """Longer prompts overflow. Every dialect but `openai` also advertises it."""
        self.key = key if key is not None else "sk-mock-0123456789" if kind == "openrouter" else ""
        self.default = default
        """What answers when nothing is queued: a step, or a function from the request's body to one."""
        self.count_tokens = lambda text: (len(text.encode(errors="replace")) + 3) // 4
        self.refuses_schema = False
        self.uses_tools = True
        """Otherwise a request with tools is refused, and Ollama's list says so beforehand."""
        self.pricing = None
        """What `openrouter` lists for each model."""
        self.routes = {}
        """Steps by path, which take the place of the dialect's own answers."""

        self.requests = []
        """The body of every chat request."""
        self.calls = []
        """Every request of any kind."""
        self.truncated = False
        """Whether Ollama has silently cut a prompt."""
        self.hung_up = threading.Event()
        """Set when a client leaves in the middle of a reply."""

        self._dialect = _DIALECTS[kind](self)
        self._script = deque()
        self._closing = threading.Event()

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.mock = self
        threading.Thread(target=self._http.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        """Go away, as a server that was quit does."""
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    @property
    def url(self):
        """The address a person would enter, or `PERDURE_DETECT` would list."""
        return f"http://127.0.0.1:{self._http.server_port}{self._dialect.base}"

    @property
    def connection(self):
        return Connection(self.name, "openai" if self.kind == "llamacpp" else self.kind, self.url, self.key)

    @property
    def model(self):
        return self.models[0]

    def queue(self, *steps):
        """Script the next valid chat requests: strings, `Reply`, `Refusal`, `Overflow` or `Raw`."""
        self._script.extend(steps)

    def _answer(self, call, body):
        self.calls.append(call)
        path = urlsplit(call.path).path
        is_chat = call.method == "POST" and path == self._dialect.chat_path
        if is_chat:
            self.requests.append(body)
        if path in self.routes:
            return self.routes[path]
        if self._lacks_key(call) and path not in self._dialect.public_paths:
            return Refusal(401, f"Incorrect API key provided: {call.headers.get('authorization')}")
        if is_chat:
            return self._dialect.objection(body) or self._next_step(body)
        return self._dialect.look_up(path, body)

    def _lacks_key(self, call):
        return self.key and call.headers.get("authorization") != f"Bearer {self.key}"

    def _next_step(self, body):
        step = self._script.popleft() if self._script else self.default
        step = step(body) if callable(step) else step
        return Reply(step) if isinstance(step, str) else step

    def _prompt_tokens(self, body):
        return sum(self.count_tokens(_words(message.get("content"))) for message in body["messages"])


class _Dialect:
    """What all servers share: they refuse unknown models, disordered turns and long prompts."""

    base = ""
    public_paths = ()
    schema_field = "response_format"
    no_tools = Refusal(400, "'tools' is not supported with this model.")

    def __init__(self, server):
        self.server = server

    def objection(self, body):
        roles = roles_outside_loops(body["messages"])
        if body["model"] not in self.server.models:
            return Refusal(404, f"model '{body['model']}' not found")
        if "s" in roles[1:]:
            return Refusal(500, "System message must be at the beginning.")
        if not re.fullmatch("s?u(au)*", roles):
            return Refusal(500, "Conversation roles must alternate user/assistant/user/assistant/...")
        if body.get("tools") and not self.server.uses_tools:
            return self.no_tools
        if fault := loop_fault(body["messages"], native=self.server.kind == "ollama"):
            return Refusal(400, fault)
        if self.server.refuses_schema and self.schema_field in body:
            return Refusal(400, f"'{self.schema_field}' is not supported by this model")
        return self.overflow(body)

    def overflow(self, body):
        return Overflow() if self.server._prompt_tokens(body) > self.server.window else None

    def look_up(self, path, body):
        pages = self.pages()
        return Raw(pages[path]) if path in pages else self.unknown(path)

    def unknown(self, path):
        return Raw("404 page not found", 404)


class _Ollama(_Dialect):
    chat_path = "/api/chat"
    content_type = "application/x-ndjson"
    schema_field = "format"
    no_tools = Refusal(400, f"registry.ollama.ai/library/{MODEL}:latest does not support tools")
    too_long = Raw({"error": "the input length exceeds the context length"}, 400)

    def pages(self):
        return {"/api/tags": {"models": [{"name": name} for name in [*self.server.models, EMBEDDER]]}}

    def look_up(self, path, body):
        if path != "/api/show":
            return super().look_up(path, body)
        if body["model"] not in [*self.server.models, EMBEDDER]:
            return Refusal(404, f"model '{body['model']}' not found")
        facts = {"general.architecture": "llama", "llama.context_length": self.server.window}
        capability = "embedding" if body["model"] == EMBEDDER else "completion"
        tools = ["tools"] if self.server.uses_tools else []
        return Raw({"capabilities": [capability, *tools], "model_info": facts})

    def overflow(self, body):
        window = min(body.get("options", {}).get("num_ctx", 4096), self.server.window)
        if self.server._prompt_tokens(body) <= window:
            return None
        if body.get("truncate") is False:
            return Overflow()
        self.server.truncated = True
        return None

    def error(self, status, message):
        return {"error": message}

    def opening(self, reply):
        return self._line({"content": "", "thinking": reply.reasoning}) if reply.reasoning else ""

    def piece(self, text):
        return self._line({"content": text})

    def calls(self, uses):
        return "".join(map(self._line, whole_calls(uses)))

    def failure(self, message):
        return _json({"error": message}) + "\n"

    def ending(self, reason, prompt_tokens, reply_tokens, body):
        counts = {"prompt_eval_count": prompt_tokens, "eval_count": reply_tokens}
        return self._line({"content": ""}, done=True, done_reason=reason, **counts)

    def _line(self, message, done=False, **rest):
        return _json({"message": {"role": "assistant", **message}, "done": done, **rest}) + "\n"


class _OpenAI(_Dialect):
    base = "/v1"
    chat_path = "/v1/chat/completions"
    content_type = "text/event-stream"
    reasoning_field = "reasoning_content"
    too_long = Raw({"error": {"code": "context_length_exceeded", "message": "Reduce the messages."}}, 400)

    def pages(self):
        return {"/v1/models": {"data": [{"id": name} for name in [*self.server.models, EMBEDDER]]}}

    def error(self, status, message):
        return {"error": {"code": status, "message": message}}

    def opening(self, reply):
        delta = {"role": "assistant", "content": None, self.reasoning_field: reply.reasoning or None}
        return ": PROCESSING\n\n" + self._choice(delta)

    def piece(self, text):
        return self._choice({"content": text})

    def calls(self, uses):
        return "".join(map(self._choice, call_deltas(uses)))

    def failure(self, message):
        return self._event(self.error(502, message))

    def ending(self, reason, prompt_tokens, reply_tokens, body):
        usage = {"prompt_tokens": prompt_tokens, "completion_tokens": reply_tokens}
        report = self._event({"choices": [], "usage": usage}) if self.reports_usage(body) else ""
        return self._choice({}, reason) + report + "data: [DONE]\n\n"

    def reports_usage(self, body):
        return body.get("stream_options", {}).get("include_usage")

    def _choice(self, delta, reason=None):
        return self._event({"choices": [{"delta": delta, "finish_reason": reason}]})

    def _event(self, data):
        return f"data: {_json(data)}\n\n"


class _LlamaCpp(_OpenAI):
    public_paths = ("/health",)
    no_tools = Refusal(500, "tools param requires --jinja flag")
    too_long = Raw({"error": {"code": 400, "type": "exceed_context_size_error", "message": "..."}}, 400)

    def objection(self, body):
        # With one model, and so no router, it answers to any name.
        return super().objection(
            body | {"model": self.server.model} if len(self.server.models) == 1 else body
        )

    def look_up(self, path, body):
        if path == "/apply-template":
            return Raw({"prompt": "".join(_words(message.get("content")) for message in body["messages"])})
        if path == "/tokenize":
            return Raw({"tokens": [0] * self.server.count_tokens(body["content"])})
        return super().look_up(path, body)

    def pages(self):
        models = [
            {"id": name, "owned_by": "llamacpp", "meta": {"n_ctx_train": 1_000_000}}
            for name in self.server.models
        ]
        return {
            "/health": {"status": "ok"},
            "/props": {"default_generation_settings": {"n_ctx": self.server.window}},
            "/v1/models": {"data": models},
        }


class _LMStudio(_OpenAI):
    base = ""
    too_long = Raw({"error": "The number of tokens to keep is greater than the context length"}, 400)

    def pages(self):
        loaded = [{"config": {"context_length": self.server.window}}]
        models = [
            {"key": name, "type": "llm", "max_context_length": 1_000_000, "loaded_instances": loaded}
            for name in self.server.models
        ]
        embedder = {"key": EMBEDDER, "type": "embedding", "loaded_instances": []}
        return super().pages() | {"/api/v1/models": {"models": [*models, embedder]}}

    def objection(self, body):
        if body.get("response_format", {}).get("type") == "json_object":
            return Refusal(400, "'response_format.type' must be 'json_schema' or 'text'")
        if isinstance(body.get("tool_choice"), dict):
            return Refusal(
                400, "Invalid tool_choice type: 'object'. Supported string values: none, auto, required"
            )
        # Whichever model is loaded answers to a name that the server does not know.
        return super().objection(body | {"model": self.server.model})

    def unknown(self, path):
        return Raw({"error": f"Unexpected endpoint or method. ({path}). Returning 200 anyway"})

    def error(self, status, message):
        return {"error": message}

    def failure(self, message):
        return "event: error\n" + super().failure(message)


class _OpenRouter(_OpenAI):
    base = "/api/v1"
    chat_path = "/api/v1/chat/completions"
    public_paths = ("/api/v1/models",)
    reasoning_field = "reasoning"
    no_tools = Refusal(404, "No endpoints found that support tool use.")
    too_long = Raw(
        {"error": {"code": 400, "message": "...", "metadata": {"error_type": "context_length_exceeded"}}}, 400
    )

    def pages(self):
        facts = {"context_length": self.server.window, "pricing": self.server.pricing}
        models = [{"id": name, **facts} for name in self.server.models]
        return {"/api/v1/key": {"data": {"limit_remaining": None}}, "/api/v1/models": {"data": models}}

    def objection(self, body):
        if "max_tokens" not in body:
            return Refusal(402, "This request requires more credits, or fewer max_tokens.")
        if body["model"] not in self.server.models:
            return Refusal(400, f"{body['model']} is not a valid model ID")
        return super().objection(body)

    def reports_usage(self, body):
        return True


_DIALECTS = dict(zip(KINDS, (_Ollama, _LMStudio, _OpenRouter, _LlamaCpp, _OpenAI), strict=True))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.mock, self.dialect = self.server.mock, self.server.mock._dialect
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        call = Call(self.command, self.path, {name.lower(): value for name, value in self.headers.items()})
        try:
            self._perform(self.mock._answer(call, body), body)
        except ConnectionError:
            self.mock.hung_up.set()

    do_GET = do_POST

    def log_message(self, *_):
        pass

    def _perform(self, step, body):
        match step:
            case Reply():
                self._stream(step, body)
            case Overflow():
                self._send(self.dialect.too_long)
            case Refusal(status, message, retry_after):
                headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
                self._send(Raw(self.dialect.error(status, message), status, headers))
            case _:
                self._send(step)

    def _send(self, raw):
        body = raw.body if isinstance(raw.body, str | bytes) else _json(raw.body)
        data = body.encode() if isinstance(body, str) else body
        self._begin(raw.status, {"Content-Length": str(len(data)), **raw.headers})
        self.wfile.write(data)

    def _stream(self, reply, body):
        self._begin(200, {"Content-Type": self.dialect.content_type, "Transfer-Encoding": "chunked"})
        self._chunk(self.dialect.opening(reply))
        for sent, text in enumerate([*map(self.dialect.piece, reply.pieces), self._last(reply, body)]):
            if reply.gate and sent == min(reply.gate_after, len(reply.pieces)):
                self._wait_for(reply.gate)
            self.mock._closing.wait(reply.delay)
            self._chunk(text)
        self.wfile.write(b"0\r\n\r\n")

    def _last(self, reply, body):
        if reply.error:
            return self.dialect.failure(reply.error)
        if reply.cut_off:
            return ""
        prompt_tokens = reply.prompt_tokens or self.mock._prompt_tokens(body)
        called = reply.calls and self.mock.kind != "ollama"
        reason = "length" if reply.hit_limit else "tool_calls" if called else "stop"
        return self.dialect.calls(reply.calls) + self.dialect.ending(
            reason, prompt_tokens, len(reply.pieces), body
        )

    def _wait_for(self, gate):
        while not gate.wait(0.005):
            # The request has been read, so a readable socket means that the client has left.
            if self.mock._closing.is_set() or select.select([self.connection], [], [], 0)[0]:
                raise ConnectionAbortedError

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Connection": "close", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _chunk(self, text):
        if self.mock._closing.is_set():
            raise ConnectionAbortedError
        if data := text.encode():
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))


def _words(content):
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content or ())


def _json(value):
    return json.dumps(value, ensure_ascii=False)
