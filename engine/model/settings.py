"""What a person can change in Settings. It lives in the store, so every process sees the same."""

from dataclasses import dataclass, replace

from .connection import Connection
from .embedding import EmbedderChoice
from .errors import BadInput
from .journal import checked_name, storable

MIN_BUDGET = 64
MAX_BUDGET = 200_000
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
    budget: int = 4_000
    """The most tokens that a whole prompt may take."""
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
    return replace(settings, name=name, persona=persona, budget=checked_budget(settings.budget))
