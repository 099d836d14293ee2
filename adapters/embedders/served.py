"""A provider's embedding model."""

import hashlib
from collections.abc import Callable, Sequence

import numpy as np

from ...engine.model.connection import Connection
from ...engine.model.embedding import EmbedderChoice, Vector
from ...engine.model.errors import BadInput, ProviderError
from ...engine.ports.embedder import EmbedderStatus
from ..providers.embeddings import Embeddings
from ..providers.endpoint import Endpoint
from ..providers.failures import Refused

_AT_ONCE = 32
_MAX_CHARS = 1_000
_BLAMES_THE_TEXT = (400, 413, 422, 500)
_SIGNATURE_DIMENSIONS = 32
_SAME_MODEL = 0.98
_SET_PHRASES = (
    "The bus was late again this morning.",
    "I would rather have tea than coffee.",
    "How do you reverse a list in Python?",
    "My aunt has sold her flat.",
    "Interest rates fell by half a point.",
    "Thanks, that helps.",
    "The dog needs his injections.",
    "What a dull film that was!",
    "Simmer the lentils for twenty minutes.",
    "We lost the match on penalties.",
    "Glaciers carve wide valleys.",
    "Can you make this email shorter?",
    "I slept badly and my back hurts.",
    "The treaty was signed in 1648.",
    "She is learning the cello.",
    "Remind me to water the plants.",
)


class ServedEmbedder:
    """Many models put all texts near one another, and the engine expects unrelated ones to be near 0.

    So vectors are measured from the centre of some set phrases. That centre also identifies the model: if it
    moves, something else now answers to the name, and its vectors would be nonsense beside the stored ones.
    """

    def __init__(
        self, choice: EmbedderChoice, connection: Connection | None, reach: Callable[[Connection], Endpoint]
    ) -> None:
        mark = hashlib.blake2b(repr((choice.dimensions, choice.signature)).encode(), digest_size=4)
        self.name = f"{choice.model}#{mark.hexdigest()}"
        self.status = EmbedderStatus("loading")
        self._choice, self._connection, self._reach = choice, connection, reach
        self._centre: Vector = np.zeros(choice.dimensions, np.float32)

    async def prepare(self) -> None:
        try:
            await self._recognise()
        except ProviderError as error:
            self.status = EmbedderStatus("unavailable", str(error))
        else:
            self.status = EmbedderStatus("ready")

    async def embed(self, texts: Sequence[str]) -> list[Vector | None]:
        wanted = [text for text in dict.fromkeys(texts) if text.strip()]
        vectors: dict[str, Vector] = {}
        try:
            if not self.status.ready:
                raise ProviderError(self.status.detail)
            for start in range(0, len(wanted), _AT_ONCE):
                vectors |= await self._vectors(wanted[start : start + _AT_ONCE])
        except ProviderError as error:
            # A refusal can quote the text, and everyone sees the status. Trying the set phrases says more.
            self.status = EmbedderStatus(
                "unavailable", f"{self._choice.connection} has stopped giving vectors."
            )
            raise ProviderError(self.status.detail) from error
        return [vectors.get(text) for text in texts]

    async def _vectors(self, texts: Sequence[str]) -> dict[str, Vector]:
        """A text that the model refuses is left out, so that it cannot hold up the rest."""
        try:
            rows = await self._source().of([text[:_MAX_CHARS] for text in texts])
        except Refused as refusal:
            if refusal.complaint.status not in _BLAMES_THE_TEXT:
                raise
            await self._recognise()
            half = len(texts) // 2
            return await self._vectors(texts[:half]) | await self._vectors(texts[half:]) if half else {}
        if rows.shape[1] != len(self._centre):
            raise self._changed()
        centred = zip(texts, rows - self._centre, strict=True)
        return {text: row / np.linalg.norm(row) for text, row in centred if row.any()}

    async def _recognise(self) -> None:
        source = self._source()
        centre = await _centre(source)
        if not _is_same(self._choice, centre) or (await source.hosted() and not self._choice.hosted):
            raise self._changed()
        self._centre = centre

    def _source(self) -> Embeddings:
        """Agreeing to one address is not agreeing to whatever later takes the provider's name."""
        choice, connection = self._choice, self._connection
        if connection is None or connection.url != choice.url:
            raise ProviderError(
                f"{choice.connection} is no longer connected. Choose an embedder in Settings."
            )
        try:
            return Embeddings(self._reach(connection), choice.model)
        except BadInput as problem:
            raise ProviderError(f"{connection.name} cannot be used. {problem}") from None

    def _changed(self) -> ProviderError:
        return ProviderError(
            f"{self._choice.model} is not the model that it was. Choose it again in Settings."
        )


async def examine(endpoint: Endpoint, model: str, known: EmbedderChoice | None) -> EmbedderChoice:
    source, connection = Embeddings(endpoint, model), endpoint.connection
    centre = await _centre(source)
    signature = tuple(round(float(value), 5) for value in centre[:_SIGNATURE_DIMENSIONS])
    if known and _is_same(known, centre):
        signature = known.signature
    return EmbedderChoice(
        model, connection.name, connection.url, await source.hosted(), len(centre), signature
    )


async def _centre(source: Embeddings) -> Vector:
    return (await source.of(_SET_PHRASES)).mean(axis=0)


def _is_same(choice: EmbedderChoice, centre: Vector) -> bool:
    if choice.dimensions != len(centre):
        return False
    then, now = np.array(choice.signature), centre[:_SIGNATURE_DIMENSIONS]
    return bool(then @ now >= _SAME_MODEL * np.linalg.norm(then) * np.linalg.norm(now))
