"""What a person can change in Settings. It lives in the store, so every process sees the same."""

from dataclasses import dataclass, replace

from .connection import Connection
from .embedding import EmbedderChoice
from .errors import BadInput
from .journal import checked_name, storable

MIN_BUDGET = 64
MAX_BUDGET = 200_000
DEFAULT_BUDGET = 4_000
MIN_REPLY_TOKENS, MAX_REPLY_TOKENS = 64, 32_768
MAX_PERSONA_CHARS = 4_000

DEFAULT_PERSONA = "You are a thoughtful companion with a long memory: warm, plain-spoken and brief."


@dataclass(frozen=True)
class ModelChoice:
    connection: str
    """The name of one of the stored connections."""
    model: str


@dataclass(frozen=True)
class Settings:
    name: str = "Perdure"
    persona: str = DEFAULT_PERSONA
    budget: int = DEFAULT_BUDGET
    """The most tokens that a whole prompt may take."""
    automatic: bool = True
    """Whether, in the page, the model and the sitting decide the budget instead."""
    local_reply_tokens: int = 8_192
    hosted_reply_tokens: int = 4_096
    think: bool = False
    """Whether a model that can reason before a reply in the page is left to."""
    thorough: bool = False
    """Whether the reranker rereads the best matches, which takes longer."""
    deep: bool = False
    """Whether the memory model reads the map before each reply, and says what else to load."""
    deep_opening: bool = False
    """Whether it may also write the reply's first sentence."""
    deep_tokens: int = 0
    """How far past the budget what deep recall finds may take a prompt."""
    embedder: EmbedderChoice | None = None
    """Without one, the default is used."""
    connections: tuple[Connection, ...] = ()
    chat_model: ModelChoice | None = None
    """Without one, the entity answers in recall mode."""
    memory_model: ModelChoice | None = None
    """The model that refines what is learnt. Without one the chat model does, if it is on this machine."""
    learn_with_model: bool = True
    daily_calls: int = 500
    """The most calls that background work may make to the memory model in a day."""
    private_calendars: bool = False
    """Whether people other than the owner may add a calendar by http, or from a private network."""

    def reply_tokens(self, *, hosted: bool) -> int:
        return self.hosted_reply_tokens if hosted else self.local_reply_tokens

    def connection(self, name: str) -> Connection | None:
        return next((each for each in self.connections if each.name == name), None)


def checked_budget(budget: int) -> int:
    if not MIN_BUDGET <= budget <= MAX_BUDGET:
        raise BadInput(f"The budget must be from {MIN_BUDGET} to {MAX_BUDGET:,} tokens, not {budget:,}.")
    return budget


def checked_settings(settings: Settings) -> Settings:
    name = checked_name(settings.name, "The entity's name")
    if not name:
        raise BadInput("The entity needs a name.")
    persona = storable(settings.persona.replace("\r\n", "\n").strip())
    if len(persona) > MAX_PERSONA_CHARS:
        raise BadInput(f"The persona has {len(persona):,} characters and the limit is {MAX_PERSONA_CHARS:,}.")
    if not 0 <= settings.deep_tokens <= MAX_BUDGET:
        raise BadInput(f"Deep recall's extra tokens must be from 0 to {MAX_BUDGET:,}.")
    for limit in (settings.local_reply_tokens, settings.hosted_reply_tokens):
        if not MIN_REPLY_TOKENS <= limit <= MAX_REPLY_TOKENS:
            raise BadInput(f"A reply's limit must be from {MIN_REPLY_TOKENS} to {MAX_REPLY_TOKENS:,} tokens.")
    return replace(settings, name=name, persona=persona, budget=checked_budget(settings.budget))
