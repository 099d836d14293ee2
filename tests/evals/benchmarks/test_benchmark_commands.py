import gzip
import json
import shlex
import subprocess
import threading

import pytest
from playwright.async_api import expect

from support.benchmark_data import MARKUP, beam_folder, locomo_sample, longmemeval_samples, msc_sample, write
from support.browser import chromium
from support.command import COMMAND, environment, perdure, refusal
from support.model_server import ModelServer, Reply


@pytest.fixture
def locomo(tmp_path):
    data = write(tmp_path / "locomo.json", [locomo_sample()])
    return ["eval", "locomo", "--data", data, "--cache", tmp_path / "cache", "--out", tmp_path / "run"]


def graded_by(reader, judge):
    return [
        *("--reader", f"{reader.kind}:{reader.model}", "--reader-url", reader.url),
        *("--judge", f"{judge.kind}:{judge.model}", "--judge-url", judge.url),
    ]


def figures(folder, title):
    """The means in the table whose title starts so, by row and column."""
    tables = json.loads((folder / "summary.json").read_text())["tables"]
    table = next(table for table in tables if table["title"].startswith(title))
    return {
        name: {column: cell and cell["mean"] for column, cell in zip(table["columns"], row, strict=True)}
        for name, row in table["rows"].items()
    }


@pytest.mark.browser
async def test_the_report_shows_each_prompt_with_its_evidence_and_runs_none_of_it(locomo, tmp_path):
    result = perdure(*locomo)
    assert "LoCoMo: 2 questions" in result.stdout, result.stderr
    recall = figures(tmp_path / "run", "Evidence in the ranking")
    assert [recall[name]["500 tokens"] for name in ("perdure", "bm25", "fusion")] == [1, 1, 1]
    assert (recall["full-history"]["500 tokens"], recall["full-history"]["4,000 tokens"]) == (0, 1)
    assert "fusion" in (tmp_path / "run/curve.svg").read_text()

    async with chromium() as browser:
        page, requests = await browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        await page.goto((tmp_path / "run/report.html").as_uri())
        await page.get_by_text("What is the <b>kayak</b> named?").click()
        await expect(page.locator("mark")).to_have_text(MARKUP)
        await expect(page.locator("img, b")).to_have_count(0)
        await page.select_option("[name=failure]", "retrieval miss")
        await expect(page.locator("details")).to_have_count(0)
        await page.select_option("[name=system]", "full-history")
        await page.select_option("[name=budget]", "500")
        await expect(page.locator("summary .tag")).to_have_text(["retrieval miss"] * 2)
        assert len(requests) == 1


@pytest.mark.slow
def test_a_killed_run_resumes_without_repeating_what_it_had_done(locomo, tmp_path):
    asked_again, never = threading.Event(), threading.Event()

    def hang(request):
        asked_again.set()
        return Reply("Hard to say.", gate=never)

    with ModelServer("ollama", default=hang) as reader, ModelServer("openai", default="WRONG") as judge:
        reader.queue("Biscuit.")
        judge.queue("Correct.")
        arguments = [*map(str, locomo), "--peers", "none", *graded_by(reader, judge)]
        with subprocess.Popen([*COMMAND, *arguments], env=environment(), stderr=subprocess.DEVNULL) as first:
            reached = asked_again.wait(100)
            first.kill()
        assert reached
        reader.default = "Something else."
        result = perdure(*arguments)
    assert "2 from an earlier run" in result.stderr
    assert ["greyhound called?" in each["messages"][-1]["content"] for each in reader.requests] == [1, 0, 0]
    assert "model-graded: read by ollama:mock-model, judged by openai:mock-model" in result.stdout
    assert figures(tmp_path / "run", "Model-graded answers")["perdure"]["correct"] == 0.5
    assert r"reader\u0027s error" in (tmp_path / "run/report.html").read_text()


@pytest.mark.slow
def test_two_configurations_are_never_mixed(locomo, tmp_path):
    assert perdure(*locomo, "--peers", "none").returncode == 0
    assert "different settings" in refusal(perdure(*locomo, "--without", "recall"))
    write(tmp_path / "locomo.json", [locomo_sample("another")])
    assert "different data" in refusal(perdure(*locomo))


@pytest.mark.slow
def test_updates_and_abstention_are_reported(tmp_path):
    data = tmp_path / "updates.json.gz"
    data.write_bytes(gzip.compress(json.dumps(longmemeval_samples()).encode()))

    def verdict(request):
        return "ABSTAINED" if "ferns" in request["messages"][-1]["content"] else "WRONG"

    with ModelServer("openai") as reader, ModelServer("ollama", default=verdict) as judge:
        options = ["--data", data, "--cache", tmp_path, "--out", tmp_path, "--peers", "bm25,full-history"]
        result = perdure("eval", "longmemeval", *options, *graded_by(reader, judge))
    assert result.returncode == 0, result.stderr
    stale = figures(tmp_path, "Old evidence without the new")
    assert (stale["bm25"]["500 tokens"], stale["full-history"]["500 tokens"]) == (1, 0)
    answers = figures(tmp_path, "Model-graded answers")["bm25"]
    assert (answers["correct"], answers["abstained wrongly"], answers["abstained rightly"]) == (0, 0, 1)
    assert "nine now" in reader.requests[2]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--peers", "bm52"], "some of full-history,bm25"),
        (["--reader", "ollama:small"], "both --reader and --judge"),
        (["--reader", "small", "--judge", "small"], "like ollama:"),
    ],
)
def test_a_mistaken_option_is_explained(locomo, options, advice):
    assert advice in refusal(perdure(*locomo, *options))


@pytest.mark.slow
def test_beam_and_msc_run_beside_the_baselines_at_the_budget_asked(tmp_path):
    data = {"beam": beam_folder(tmp_path / "chats"), "msc": write(tmp_path / "msc.jsonl", msc_sample())}
    for name, path in data.items():
        options = ["--data", path, "--cache", tmp_path, "--out", tmp_path / name, "--budget", 700]
        result = perdure("eval", name, *options)
        assert result.returncode == 0, result.stderr
        recall = figures(tmp_path / name, "Evidence in the ranking")
        assert list(recall) == ["perdure", "full-history", "bm25", "fusion"]
        assert recall["bm25"] == {"top 10": 1, "top 20": 1, "700 tokens": 1}


@pytest.mark.slow
def test_a_build_scores_the_same_through_its_replay(locomo, tmp_path):
    options = [*locomo, "--nameless", "--peers", "none", "--budget", 300, "--budget", 2000]
    assert "Nameless LoCoMo: 2 questions" in perdure(*options).stdout
    result = perdure(*options, "--out", tmp_path / "other", "--build", shlex.join(map(str, COMMAND)))
    assert "the build that" in result.stdout, result.stderr
    here, there = (json.loads((tmp_path / run / "summary.json").read_text()) for run in ("run", "other"))
    assert (there["curves"], there["tables"]) == (here["curves"], here["tables"])
    assert there["curves"]["perdure"][1]["recall"]["mean"] == 1
