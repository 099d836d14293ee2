"""Questions with their candidates, as examples to fit to."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from tqdm import tqdm

from ...engine.context.search.features import features, line_features
from ...engine.context.search.network import Network
from ...engine.context.search.query import Query
from ...engine.context.search.ranking import shares
from ...engine.language import words
from ...engine.ports.embedder import Embedder
from ...engine.ports.index import Hits
from ..benchmarks.model import History, Question
from .fitting import Example
from .folds import FOLDS
from .sets import DataSet
from .shelves import shelve

_BY_KEYWORD, _EVERY = 0.04, 8
"""Every so many questions are also asked with no vector, as before the embedder is ready, for this share."""


@dataclass(frozen=True)
class Asked:
    data: DataSet
    fold: int
    history: History
    question: Question
    query: Query
    found: Hits


async def asked(data: DataSet, embedder: Embedder) -> AsyncIterator[Asked]:
    unread = replace(data, name="by keyword", share=_BY_KEYWORD, lines=0)
    for history in tqdm(data.benchmark.histories, desc=data.name, disable=None):
        shelf = await shelve(history, embedder)
        answerable = [each for each in history.questions if each.evidence and not each.unanswerable]
        for place, question in enumerate(answerable[:: data.step], 1):
            query = await shelf.query(question, embedder)
            ways = [(data, query), (unread, replace(query, vector=None))]
            for way, each in ways[: 1 + (place % _EVERY == 0)]:
                if (found := shelf.search(each)) and found.ids:
                    yield Asked(way, history.place % FOLDS, history, question, each, found)


def line_examples(questions: Sequence[Asked]) -> Iterator[Example]:
    """The line that is wanted of a piece of evidence is the one with most of the answer's words."""
    for each in (each for each in questions if each.data.lines):
        found, columns = each.found, line_features(each.query, each.found)
        answer = set(words.terms(each.question.answer)) - set(each.query.terms)
        for row in np.flatnonzero(np.isin(found.ids, each.question.evidence)).tolist():
            own, text = found.lines.owners == row, each.history.texts[found.ids[row]]
            spans = zip(found.lines.starts[own].tolist(), found.lines.ends[own].tolist(), strict=True)
            shared = np.array([len(answer.intersection(words.index_terms(text[a:b]))) for a, b in spans])
            if not (best := shared == shared.max()).all():
                kept, evidence = {name: column[own] for name, column in columns.items()}, int(best.sum())
                weight = each.data.lines / len(each.question.evidence)
                yield Example(each.data.name, each.fold, kept, best, evidence, weight)


def message_examples(questions: Sequence[Asked], within: Network) -> Iterator[Example]:
    sizes = Counter(each.data.name for each in questions)
    for each in questions:
        columns = features(each.query, each.found, shares(within, each.query, each.found))
        name, evidence = each.data.name, each.question.evidence
        wanted = np.isin(each.found.ids, evidence)
        yield Example(name, each.fold, columns, wanted, len(evidence), each.data.share / sizes[name])
