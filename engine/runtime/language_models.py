"""Connecting providers and choosing a model. Nothing here is ever chosen unasked."""

from contextlib import aclosing, suppress
from dataclasses import dataclass, field, replace

from ..model.connection import Connection
from ..model.errors import BadInput, NoModelList, NotFound, ProviderError
from ..model.journal import checked_name
from ..model.settings import ModelChoice, Settings
from ..model.turns import Turn
from ..ports.providers import ChatRequest, ModelInfo, Provider, Providers
from ..ports.store import SettingsStore
from .budgeting import PLAIN_REPLY_TOKENS, automatic_budget, sizes
from .masking import Masking

MAX_MODEL_CHARS = 300
_TRIAL = (Turn("system", "Answer in one word."), Turn("user", "Hello"))


@dataclass(frozen=True)
class ReadyModel:
    """A chosen model, with the sizes that every request to it must keep to."""

    provider: Provider
    info: ModelInfo
    window: int
    reply_tokens: int
    budget: int
    accepts: int | None = field(default=None, kw_only=True)
    """The most to send, once it has refused a prompt that its window should have held."""

    @property
    def room(self) -> int:
        """For the whole prompt, with whatever lies outside the budget."""
        return min(self.window - self.reply_tokens, self.accepts or self.window)


def fit_to_window(
    provider: Provider, info: ModelInfo, budget: int, reply_limit: int = PLAIN_REPLY_TOKENS, loaded: int = 0
) -> ReadyModel:
    fitted = sizes(info, budget, reply_limit, loaded)
    return ReadyModel(provider, info, fitted.window, fitted.reply_tokens, fitted.budget)


@dataclass(frozen=True)
class Models:
    settings: SettingsStore
    providers: Providers
    _hosted: dict[tuple[Connection | None, str], bool] = field(
        default_factory=dict[tuple[Connection | None, str], bool]
    )
    """What each provider last said of its models, so that queueing work need not ask it."""
    _windows: dict[ModelChoice, int] = field(default_factory=dict[ModelChoice, int])
    """The widest asked of each model. No later request asks for less, which would reload it."""

    async def offers(self) -> list[Connection]:
        """Providers that were found and are not connected yet."""
        known = (await self.settings.load()).connections
        return [offer for found in await self.providers.detect() if (offer := _offer(found, known))]

    async def connect(self, connection: Connection, model: str = "") -> list[ModelInfo]:
        """Store a connection once it has answered, over any of the same name, and list its models.

        A `model` that it does not list is tried, and listed from then on. A server with no list needs one.
        """
        name = checked_name(connection.name, "A provider's name")
        if not name:
            raise BadInput("Give the provider a name.")
        connection = self.providers.check(replace(connection, name=name))
        provider, model = self.providers.open(connection), _model_name(model)
        try:
            models = await provider.models()
        except NoModelList:
            if not model:
                raise
            models = []
        if model and all(each.name != model for each in models):
            models = [*models, await self._tried(provider, model)]
            connection = replace(
                connection, typed_models=tuple(dict.fromkeys([*connection.typed_models, model]))
            )
        self._hosted.update({(connection, each.name): each.hosted for each in models})
        old = await self.settings.load()
        await self.settings.save(old, _with(old, connection))
        return models

    async def add(self, connection: Connection, usual_name: str, model: str = "") -> None:
        """Connect one more, and chat with `model` if one is given.

        Without a name it gets the usual one, numbered if that is taken.
        """
        settings = await self.settings.load()
        given = connection.name.strip()
        numbered = (f"{usual_name} {number}" for number in range(2, len(settings.connections) + 2))
        for name in [given] if given else [usual_name, *numbered]:
            new, earlier = self.providers.check(replace(connection, name=name)), settings.connection(name)
            if earlier in (None, new) or (given and earlier and (earlier.url == new.url or not earlier.key)):
                await (self._connect_and_choose(new, model) if model.strip() else self.connect(new))
                return
        raise BadInput(f"{given} is connected already, with a key. Choose another name, or disconnect it.")

    async def change_key(self, name: str, key: str) -> None:
        """The old key stays unless the provider accepts the new one."""
        connection = _connection(await self.settings.load(), name)
        if not key.strip():
            raise BadInput("Type the new key.")
        changed = replace(connection, key=key)
        try:
            await self.connect(changed)
        except NoModelList:
            if not connection.typed_models:
                raise
            await self.connect(changed, connection.typed_models[-1])

    async def choose_typed(self, name: str, model: str) -> None:
        """Chat with a model by its name. Nothing changes unless it is listed, or answers."""
        if not model.strip():
            raise BadInput("Type the model's name.")
        await self._connect_and_choose(_connection(await self.settings.load(), name), model)

    async def disconnect(self, name: str) -> None:
        """Forget a connection and its key. Any of its models that was chosen is chosen no more."""
        old = await self.settings.load()
        await self.settings.save(old, _without(old, name))

    async def require_zdr(self, name: str, required: bool) -> None:
        """Have OpenRouter use only hosts with zero data retention, or stop asking for that."""
        old = await self.settings.load()
        connection = _connection(old, name)
        if connection.kind != "openrouter":
            raise BadInput("Only OpenRouter can be asked for zero data retention.")
        changed = tuple(
            replace(each, zdr=required) if each == connection else each for each in old.connections
        )
        await self.settings.save(old, replace(old, connections=changed))

    async def available(self, name: str) -> list[ModelInfo]:
        """What the provider lists, then the models whose names were typed."""
        connection = _connection(await self.settings.load(), name)
        provider = self.providers.open(connection)
        try:
            models = await provider.models()
        except NoModelList:
            if not connection.typed_models:
                raise
            models = []
        for typed in connection.typed_models:
            if all(each.name != typed for each in models):
                with suppress(ProviderError):  # One that has since been removed must not hide the rest.
                    models = [*models, await provider.describe(typed)]
        return models

    async def choose(self, choice: ModelChoice | None) -> None:
        """Use this model from the next reply on, or recall mode for None."""
        self.forget_windows()
        old = await self.settings.load()
        await self.settings.save(old, replace(old, chat_model=self._checked(old, choice)))

    async def choose_for_memory(self, choice: ModelChoice | None, *, enabled: bool = True) -> None:
        """Refine what is learnt with this model. None means the chat model, while that is on this machine."""
        old = await self.settings.load()
        new = replace(old, memory_model=self._checked(old, choice), learn_with_model=enabled)
        await self.settings.save(old, new)

    async def ready(
        self, settings: Settings, choice: ModelChoice, sitting: float | None = None
    ) -> ReadyModel:
        """Sized for a reply in the page if the tokens of its `sitting` are given."""
        connection = settings.connection(choice.connection)
        if connection is None:
            raise ProviderError(f"{choice.connection} is no longer connected. Choose another model.")
        provider = self.providers.open(connection)
        info = await provider.describe(choice.model)
        self._hosted[connection, choice.model] = info.hosted
        provider = Masking(provider) if info.hosted else provider
        budget, limit = settings.budget, settings.reply_tokens(hosted=info.hosted)
        if sitting is not None and settings.automatic:
            budget = automatic_budget(info, await self.settings.reading_speed(info.name), sitting)
        window = self._windows.get(choice, 0)
        if choice == settings.chat_model:  # Whatever else it does, it is loaded as the page needs it.
            window = self._windows[choice] = sizes(info, budget, limit, window).window
        return fit_to_window(provider, info, budget, PLAIN_REPLY_TOKENS if sitting is None else limit, window)

    def widened(self, choice: ModelChoice, model: ReadyModel, tokens: int) -> ReadyModel:
        """With a window that holds so many tokens beside the budget, as far as the model allows."""
        if model.budget + tokens <= model.room:
            return model
        wider = sizes(model.info, model.budget + tokens, model.reply_tokens, model.window).window
        self._windows[choice] = wider
        return replace(model, window=wider)

    def forget_windows(self) -> None:
        """So that smaller sizes in Settings free the memory that a model took."""
        self._windows.clear()

    def chat_is_hosted(self, settings: Settings) -> bool | None:
        """None if there is no chat model, or its provider has not been asked yet."""
        chat = settings.chat_model
        return self._hosted.get((settings.connection(chat.connection), chat.model)) if chat else None

    def for_memory(self, settings: Settings) -> ModelChoice | None:
        """The model that refines what is learnt, as far as can be told without a request."""
        if not settings.learn_with_model:
            return None
        return settings.memory_model or (None if self.chat_is_hosted(settings) else settings.chat_model)

    async def ready_for_memory(self, settings: Settings) -> ReadyModel | None:
        """The model that refines what is learnt, if any. A hosted one is used only when chosen for that."""
        choice = self.for_memory(settings)
        if choice is None:
            return None
        model = await self.ready(settings, choice)
        return None if model.info.hosted and settings.memory_model is None else model

    def _checked(self, settings: Settings, choice: ModelChoice | None) -> ModelChoice | None:
        if choice:
            _connection(settings, choice.connection)
            if not choice.model.strip():
                raise BadInput("Choose a model.")
        return choice

    async def _connect_and_choose(self, connection: Connection, model: str) -> None:
        await self.connect(connection, model)
        await self.choose(ModelChoice(checked_name(connection.name, "A provider's name"), _model_name(model)))

    async def _tried(self, provider: Provider, model: str) -> ModelInfo:
        """Only an answer shows that the address, the key and the name are right. Its first word will do."""
        ready = fit_to_window(provider, await provider.describe(model), (await self.settings.load()).budget)
        request = ChatRequest(model, _TRIAL, ready.reply_tokens, ready.window)
        async with aclosing(provider.chat(request)) as answer:
            await anext(answer)
        return ready.info


def _connection(settings: Settings, name: str) -> Connection:
    if connection := settings.connection(name):
        return connection
    raise NotFound(f"No provider called {name!r} is connected.")


def _model_name(typed: str) -> str:
    name = typed.strip()
    if len(name) > MAX_MODEL_CHARS or not name.isprintable():
        raise BadInput(f"A model's name is one line of at most {MAX_MODEL_CHARS} characters.")
    return name


def _offer(found: Connection, known: tuple[Connection, ...]) -> Connection | None:
    """A server is connected once, but a key in a variable can stand beside other keys to the same service."""
    names = {each.name for each in known}
    if not found.key_variable:
        return None if found.name in names or any(each.url == found.url for each in known) else found
    if found.name in names:
        found = replace(found, name=f"{found.name} ({found.key_variable})")
    in_use = found.name in names or any(each.key_variable == found.key_variable for each in known)
    return None if in_use else found


def _with(settings: Settings, connection: Connection) -> Settings:
    """At the same address it keeps its place, its typed models and whatever was chosen of it."""
    earlier = settings.connection(connection.name)
    if earlier is None or earlier.url != connection.url:
        rest = _without(settings, connection.name)
        return replace(rest, connections=(*rest.connections, connection))
    typed = tuple(dict.fromkeys([*earlier.typed_models, *connection.typed_models]))
    new = replace(connection, typed_models=typed)
    return replace(
        settings, connections=tuple(new if each is earlier else each for each in settings.connections)
    )


def _without(settings: Settings, name: str) -> Settings:
    def kept(choice: ModelChoice | None) -> ModelChoice | None:
        return None if choice and choice.connection == name else choice

    return replace(
        settings,
        connections=tuple(each for each in settings.connections if each.name != name),
        chat_model=kept(settings.chat_model),
        memory_model=kept(settings.memory_model),
    )
