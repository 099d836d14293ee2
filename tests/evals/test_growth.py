"""Time is linear in the size of a text, for every pattern and parser in the package."""

import re

import pytest

from perdure.evals.stall.growth import faults, slow_on
from perdure.evals.stall.parsers import parsers
from perdure.evals.stall.patterns import patterns


def test_no_pattern_is_superlinear():
    found = patterns()
    assert len(found) > 300
    assert list(faults(found, seed=1, pumped=25)) == []


def test_no_parser_is_superlinear():
    found = parsers()
    assert {"engine.language.sentences.sentences", "web.views.markdown.to_html"} <= found.keys()
    when = (
        "timing.timing",
        "intentions.intention",
        "phrases.phrases",
        "requests.request",
        "spelling.respelt",
    )
    assert {f"engine.language.when.{name}" for name in when} <= found.keys()
    assert list(faults(found, seed=1, pumped=3)) == []


@pytest.mark.parametrize("source", [r"[\d,]+ ?mg\b", r"\s+$", r"\bwhen\b.*\bthen\b", r"(?:a|aa)+b"])
def test_a_slow_pattern_is_caught(source):
    assert slow_on(re.compile(source).search, source, seed=1, pumped=60)
