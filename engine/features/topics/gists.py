"""What messages are about, from the index's vectors and their own uncommon words."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ...language import words
from ...language.reading.topics import telling_terms
from ...language.sentences import asks
from ...model.embedding import Vector
from ...model.journal import ERASED, Span
from ...model.memory import Memory
from ...model.reading import MessageInContext
from ...model.topics import Gist

_MAX_SENTENCES, _MAX_TERMS = 12, 80
_INERTIA = 30
"""A topic's vector counts for at most this many messages, so that it follows the talk."""
_TELLING_TERMS = 4


def read_gist(
    read: MessageInContext, vectors: Mapping[Span, Vector], model: str, speakers: Collection[str] = ()
) -> tuple[Gist, Span] | None:
    """A message's gist and its most telling sentence. None for small talk. Speakers' names say nothing."""
    message, names = read.message, set(words.terms(" ".join(speakers)))
    said = {
        Span(message.id, start, end): [t for t in telling_terms(message.text[start:end]) if t not in names]
        for start, end in read.earnest[:_MAX_SENTENCES]
        if ERASED not in message.text[start:end]
    }
    said = {span: terms for span, terms in said.items() if terms or is_kept(read, span)}
    if not said:
        return None
    vector = unit(
        [vectors[span] * max(1, len(terms)) ** 0.5 for span, terms in said.items() if span in vectors]
    )

    def worth(span: Span) -> float:
        central = float(vectors[span] @ vector) if vector is not None and span in vectors else 0
        states = not asks(message.text[span.start : span.end])
        return central + 0.1 * min(len(said[span]), _TELLING_TERMS) + 0.15 * states

    terms = {term: 1 for each in said.values() for term in each}
    return Gist(terms, vector, model if vector is not None else "", 1), max(said, key=worth)


def is_kept(read: MessageInContext, sentence: Span) -> bool:
    return any(each.span.overlaps(sentence) for each in read.kept)


def memory_gist(memory: Memory) -> Gist:
    return Gist(dict.fromkeys(telling_terms(memory.text), 1), memory.vector, memory.vector_model, 1)


def joined(old: Gist, new: Gist) -> Gist:
    """Of two terms that are equally frequent, the newer is kept."""
    counts = Counter(new.terms) + Counter(old.terms)
    later = old if new.vector is None else new
    vector, focus = later.vector, later.focus
    if old.vector is not None and new.vector is not None and old.vector_model == new.vector_model:
        share = 1 / (1 + min(old.weight, _INERTIA))
        parts = [old.vector * (old.focus * (1 - share)), new.vector * (new.focus * share)]
        mean = np.asarray(parts[0] + parts[1], dtype=np.float32)
        vector, focus = unit([mean]), float(np.linalg.norm(mean))
    terms = dict(counts.most_common(_MAX_TERMS))
    return Gist(terms, vector, later.vector_model, old.weight + new.weight, focus)


def closeness(a: Gist, b: Gist) -> float | None:
    """About the mean cosine between their messages, or None if they have no vectors in one space.

    The plain cosine with a topic's centre grows with the topic, so the largest would swallow the rest.
    """
    if a.vector is None or b.vector is None or a.vector_model != b.vector_model:
        return None
    return float(a.vector @ b.vector) * a.focus * b.focus


def unit(vectors: Sequence[Vector]) -> Vector | None:
    total = np.sum(vectors, axis=0, dtype=np.float32)
    length = np.float32(np.linalg.norm(total))
    return np.asarray(total / length, dtype=np.float32) if length else None
