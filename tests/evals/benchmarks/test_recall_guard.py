"""Recall over one real conversation, a little under what it is, so that a regression shows."""

import os
import warnings
from pathlib import Path

import pytest

from perdure.evals.benchmarks.loading import load_locomo
from perdure.evals.benchmarks.product import Product
from perdure.evals.benchmarks.scoring import estimate, in_prompt, in_top
from perdure.evals.caching import CachingEmbedder

CONVERSATION = "conv-26"
FLOOR_TOP_10 = 0.79
FLOOR_PROMPT = 0.86


async def test_recall_on_one_locomo_conversation_has_not_fallen(minilm, tmp_path):
    file = Path(os.environ.get("PERDURE_TEST_LOCOMO", ""))
    if not file.is_file():
        notice = "Recall is not guarded. Set PERDURE_TEST_LOCOMO to the path of LoCoMo's locomo10.json."
        warnings.warn(notice, stacklevel=1)
        pytest.skip(notice)
    benchmark = load_locomo(file)
    [history] = [each for each in benchmark.histories if each.id == CONVERSATION]
    product = Product(CachingEmbedder(minilm, tmp_path / "vectors.db"), budgets=(2_000,))
    outcomes = [outcome async for outcome in product.answer(history, benchmark.standard)]
    assert estimate(in_top(10), outcomes).mean >= FLOOR_TOP_10
    assert estimate(in_prompt(2_000), outcomes).mean >= FLOOR_PROMPT
