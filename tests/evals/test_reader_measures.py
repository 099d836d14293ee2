from collections import Counter
from dataclasses import replace

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.language.reading.judgement import Passage
from perdure.evals.intervals import Rate
from perdure.evals.reader import keeping, labels, retiring
from perdure.evals.reader.agreement import kappa
from perdure.evals.reader.corpus import Conversation, Turn
from perdure.evals.reader.learning import Learning

LEARNING = Learning(LexicalEmbedder())
HOME, MOVE = "I live in Leeds.", "I live in Bristol now."


def test_kappa_discounts_agreement_by_chance():
    assert kappa([(1, 1)] * 20 + [(1, 0)] * 5 + [(0, 1)] * 10 + [(0, 0)] * 15) == pytest.approx(0.4)


async def test_a_memory_is_deserved_only_where_it_overlaps_a_deserving_clause():
    text = f"Hello there! {HOME}"
    [made] = await LEARNING.each_alone([Turn("user", text, "")])
    passage = Passage(text, [(0, 12), (13, len(text))])
    right = labels.LabelledPassage(passage, [labels.targets("-"), labels.targets("fs.home")], "msc")
    wrong = replace(right, targets=right.targets[::-1])
    assert keeping.deserved([(right, made), (wrong, made), (right, [])]) == (Rate(1, 2), Rate(1, 3))


async def test_pairs_are_played_apart_from_each_other():
    texts = [(HOME, MOVE), (HOME, "I have a cat."), ("Hello there!", MOVE)]
    pairs = [labels.LabelledPair(*each, "update", labels.WRITTEN) for each in texts]
    assert await retiring.fates(LEARNING, pairs) == ["retired", "untouched", "never kept"]


async def test_retirements_are_listed_only_for_histories_that_were_set_aside():
    aside = Conversation("msc", "1", [[Turn("user", HOME, "")], [Turn("user", MOVE, "")]], held_out=True)
    histories = list(retiring.set_aside([aside, replace(aside, held_out=False)]))
    report = await retiring.retirements(LEARNING, histories)
    assert report.split("\n\n")[1] == f"- msc: {HOME} => {MOVE}"


@pytest.mark.slow
async def test_half_of_the_stale_values_set_aside_are_retired_and_hardly_a_true_one(minilm):
    pairs = list(labels.written_pairs("held_out/stale.txt"))
    fates = await retiring.fates(Learning(minilm), pairs)
    retired = Counter(pair.effect for pair, fate in zip(pairs, fates, strict=True) if fate == "retired")
    assert retired["update"] + retired["ending"] >= 60
    assert retired["both"] <= 1
