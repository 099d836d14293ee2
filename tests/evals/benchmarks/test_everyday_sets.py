import json
import sys
from dataclasses import replace
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from perdure.engine.model.errors import BadInput
from perdure.engine.model.turns import Turn
from perdure.evals.benchmarks.answer_sentences import LABELS, labelled
from perdure.evals.benchmarks.chart import chart
from perdure.evals.benchmarks.evidence import inspect
from perdure.evals.benchmarks.hashing import digest
from perdure.evals.benchmarks.loading import load_beam, load_msc, load_nameless_locomo
from perdure.evals.benchmarks.model import Outcome
from perdure.evals.benchmarks.other_build import OtherBuild
from perdure.evals.benchmarks.reports import write_reports
from perdure.evals.benchmarks.results import Results
from support.benchmark_data import beam_folder, locomo_sample, msc_sample, write

HOT, COOL, VARY = "Hold the kiln at 1,220 degrees.", "Let it cool overnight.", "Glazes vary a good deal."


@pytest.fixture
def beam(tmp_path):
    return load_beam(beam_folder(tmp_path / "beam"))


def results(benchmark, **prompts):
    """Each system gives one prompt to every question, and cites every message."""
    [history] = benchmark.histories

    def outcome(question, text):
        context = inspect([Turn("system", text)], history.texts, history, question, benchmark.standard)
        return Outcome(history, question, (), {500: context})

    outcomes = {name: [outcome(each, text) for each in history.questions] for name, text in prompts.items()}
    return Results(benchmark, outcomes, dict.fromkeys(prompts, ""), {}, "none", budgets=(500,))


def test_beam_asks_what_has_evidence_and_needs_only_the_later_value(beam):
    [history] = beam.histories
    assert history.texts["0"] == "How should I fire the glaze?"
    assert [question.evidence for question in history.questions] == [("1",), ("3",)]
    assert history.questions[0].at - history.messages[-1].at == timedelta(days=2)


def test_a_beam_chat_without_its_questions_is_refused(beam, tmp_path):
    (tmp_path / "beam/1/probing_questions/probing_questions.json").unlink()
    with pytest.raises(BadInput, match="chat 1 needs one probing_questions"):
        load_beam(tmp_path / "beam")


def test_msc_asks_only_what_was_noted_of_the_first_speaker(tmp_path):
    [history] = load_msc(write(tmp_path / "msc.jsonl", msc_sample())).histories
    assert [said.role for said in history.messages] == ["user", "assistant", "assistant", "user"]
    assert history.messages[2].at - history.messages[0].at == timedelta(weeks=1)
    assert [(each.text, each.evidence) for each in history.questions] == [("I keep bees.", ("0.0",))]


def test_nameless_locomo_has_no_speakers_in_messages_or_questions(tmp_path):
    sample = locomo_sample()
    sample["qa"][0]["question"] = "What does Ines call Kofi's greyhound?"
    [history] = load_nameless_locomo(write(tmp_path / "locomo.json", [sample])).histories
    assert [(said.speaker, said.role) for said in history.messages[:2]] == [("", "user"), ("", "assistant")]
    assert history.questions[0].text == "What do I call your greyhound?"


def test_a_message_can_be_present_without_the_sentence_that_bears_the_answer(beam, tmp_path):
    text = beam.histories[0].texts["1"]
    hot, cool = (["1", text.index(each), text.index(each) + len(each)] for each in (HOT, COOL))
    label = {
        "benchmark": "BEAM",
        "history": "1",
        "question": "information_extraction-0",
        "parts": [[hot], [hot, cool]],
        "check": digest(f"{HOT}\n{HOT}\n{COOL}".encode())[:8],
    }
    marked = replace(labelled(beam, write(tmp_path / "labels.jsonl", label)), budget=500)
    evidence, _, borne, *_ = results(marked, perdure=HOT, half=COOL, beside=VARY).tables()
    assert {row[-1].mean for row in evidence.rows.values()} == {0.5}
    assert "bears the answer" in borne.title
    assert [(each.mean, each.questions) for [each] in borne.rows.values()] == [(1, 1), (0.5, 1), (0, 1)]


def test_other_data_with_a_labelled_questions_ids_is_left_unlabelled(beam):
    [history] = beam.histories
    named = {(row["history"], row["question"]) for row in map(json.loads, LABELS.read_text().splitlines())}
    assert (history.id, history.questions[0].id) in named
    assert not any(question.answer_sentences for question in history.questions)


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (["no-such-perdure"], "cannot be run"),
        ([sys.executable, "-c", "raise SystemExit('No replay here.')"], "status 1. No replay here."),
        ([sys.executable, "-c", "print('Hello')"], "one answer for each ask"),
    ],
)
async def test_a_build_that_cannot_replay_is_refused(beam, command, complaint):
    with pytest.raises(BadInput, match=complaint):
        await anext(OtherBuild(command).answer(beam.histories[0], "sentence"))


def test_the_chart_has_a_panel_for_each_benchmark_and_one_colour_for_each_system(beam, tmp_path):
    runs = {
        "a": results(replace(beam, budget=500), perdure=HOT, bm25=HOT, fusion=HOT),
        "b": results(replace(beam, budget=500, title="Other"), perdure=HOT, fusion=HOT),
        "c": results(replace(beam, budget=500), perdure="Nothing."),
    }
    for name, run in runs.items():
        (tmp_path / name).mkdir()
        write_reports(run, tmp_path / name)
    out = tmp_path / "chart.svg"
    assert (
        CliRunner().invoke(chart, [*(str(tmp_path / name) for name in runs), f"--out={out}"]).exit_code == 0
    )
    dots = [(dot[0].text, dot.get("fill")) for dot in ElementTree.parse(out).iterfind("{*}circle")]
    assert len(dots) == 5
    assert len({(title.split(",")[0], colour) for title, colour in dots}) == 3
    assert [title.split()[5] for title, _ in dots if title.startswith("perdure")] == ["0.0", "50.0"]
    assert "not the summary" in CliRunner().invoke(chart, [str(tmp_path), f"--out={out}"]).output
