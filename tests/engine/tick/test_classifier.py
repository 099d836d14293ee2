"""The committed weights, on the pairs that they were not fitted to."""

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.tick.revision.judge import by_rules
from perdure.engine.tick.revision.verdict import Verdict
from perdure.engine.tick.revision.weights import CLASSIFIERS
from perdure.evals.fit_revision import pairs


@pytest.mark.parametrize("lexical", [False, True], ids=["minilm", "lexical"])
@pytest.mark.slow
async def test_it_retires_what_the_rules_miss_and_seldom_what_is_true(minilm, lexical):
    tested = await pairs("held_out", LexicalEmbedder() if lexical else minilm)
    missed = [pair for pair in tested if all(by_rules(*each).verdict < Verdict.LIKELY for each in pair)]
    retired = [pair.update for pair in missed if pair.retired(CLASSIFIERS)]
    assert retired.count(True) >= 3
    assert retired.count(False) <= 3
