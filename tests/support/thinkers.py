"""Mock providers whose models reason, and count that against the reply's limit. A word is a token."""

from dataclasses import replace

from support.model_server import ModelServer, Raw, Refusal, Reply

THOUGHT = "wombat "


def limit_of(body):
    return body.get("max_completion_tokens") or body.get("max_tokens") or body["options"]["num_predict"]


class Thinker(ModelServer):
    """It thinks for so many `tokens` before each reply. OpenAI and Gemini show none of it."""

    def __init__(self, kind, model, tokens=3_000, **options):
        super().__init__(kind, models=[model], **options)
        self.tokens = tokens
        self.most = None
        """The highest limit that it accepts."""

    def _next_step(self, body):
        if self.model.startswith(("o3", "gpt-5")) and "max_tokens" in body:
            words = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
            return Refusal(400, words)
        if self.most and limit_of(body) > self.most:
            return Refusal(400, f"`max_tokens` must be less than or equal to `{self.most}`")
        left = limit_of(body) - self.tokens
        reply = super()._next_step(body) if left > 0 else Reply("", hit_limit=True)
        if not isinstance(reply, Reply):
            return reply
        reply = replace(reply, text=reply.pieces[:left], hit_limit=len(reply.pieces) > left)
        return self._with_thoughts(reply, THOUGHT * min(self.tokens, limit_of(body)), body)

    def _with_thoughts(self, reply, thoughts, body):
        return reply if self.kind == "openai" else replace(reply, reasoning=thoughts)


class AlwaysThinking(Thinker):
    """As Qwen3-Thinking in Ollama: its template opens the block, and `think: false` stops only the parser."""

    def __init__(self, tokens=3_000, capabilities=("completion", "thinking")):
        super().__init__("ollama", "qwen3:4b", tokens)
        self.parses = "thinking" in capabilities
        template = "{{ if and $.IsThinkSet .Thinking }}…{{ end }}<|im_start|>assistant\n<think>\n"
        self.routes["/api/show"] = Raw({"capabilities": capabilities, "template": template})

    def _with_thoughts(self, reply, thoughts, body):
        if self.parses and body.get("think") is not False:
            return replace(reply, reasoning=thoughts)
        closing = ["\n</th", "ink>", "\n\n"] if reply.pieces else []
        return replace(reply, text=[thoughts, *closing, *reply.pieces])
