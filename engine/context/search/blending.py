"""Joining the reranker's judgement to the fitted rank."""

from collections.abc import Mapping, Sequence
from statistics import median

from .ranking import Hit

RERANKER_WEIGHT = 0.4
"""What one logit of the reranker counts for against one of the fitted score."""


def blend(hits: Sequence[Hit], logits: Mapping[str, float | None]) -> list[Hit]:
    """The hits in a new order. `logits` are for the leading ones, which stay ahead of the rest.

    A message that the reranker could not read is taken to be a middling one.
    """
    read = [logit for logit in logits.values() if logit is not None]
    if not read:
        return list(hits)
    lowest, middling = min(read), median(read)

    def raised(hit: Hit) -> Hit:
        logit = logits.get(hit.id, lowest)
        lead = (middling if logit is None else logit) - lowest
        return hit._replace(score=hit.score + RERANKER_WEIGHT * lead)

    return sorted(map(raised, hits), key=lambda hit: -hit.score)
