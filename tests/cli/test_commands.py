import json
import resource
import socket

import pytest

from support.command import environment, perdure, refusal
from support.life import open_life
from support.model_server import ModelServer, Refusal


@pytest.mark.slow
def test_what_one_command_is_told_the_next_remembers(tmp_path, minilm):
    perdure("say", "-", "--data-dir", tmp_path, input="We adopted a greyhound called Pip.")
    assert "greyhound called Pip" in perdure("--data-dir", tmp_path, "say", "What is our dog called?").stdout
    options = ["--data-dir", tmp_path, "--json", "--budget", 300, "--at", "2040-01-01T09:00"]
    first, second = (json.loads(perdure("recall", "my dog", *options).stdout) for _ in range(2))
    assert "Pip" in first["prompt"][-1]["content"] and "1 Jan 2040" in first["prompt"][-1]["content"]
    assert first["history_tokens"] == second["history_tokens"]
    assert "Pip" not in perdure("recall", "my dog", "--data-dir", tmp_path, "--person", "dag").stdout


@pytest.mark.slow
def test_without_the_embedder_it_says_so_and_recalls_by_keyword(tmp_path):
    offline = environment(HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path / "hub"))
    perdure("say", "The gate code is 4471.", "--data-dir", tmp_path, env=offline)
    result = perdure("say", "What is the gate code?", "--data-dir", tmp_path, env=offline)
    assert "4471" in result.stdout and "keyword only" in result.stderr


@pytest.mark.slow
def test_a_provider_that_is_only_detected_is_named_but_not_used(tmp_path):
    with ModelServer("ollama") as server:
        env = environment(PERDURE_DETECT=server.url)
        assert "Noted" in perdure("say", "I keep bees.", "--data-dir", tmp_path, env=env).stdout
        report = perdure("doctor", "--data-dir", tmp_path, env=env)
    assert report.returncode == 0 and "Ollama is available" in report.stdout
    assert server.requests == []


@pytest.mark.slow
async def test_a_failing_provider_fails_say_and_doctor(tmp_path):
    with ModelServer("ollama") as server:
        async with open_life(tmp_path) as life:
            await life.use(server)
        server.queue(Refusal(500, "the runner crashed"))
        assert "Your message is stored" in refusal(perdure("say", "Hello", "--data-dir", tmp_path))
    report = perdure("doctor", "--data-dir", tmp_path)
    assert report.returncode == 1 and "FAIL  Provider" in report.stdout


def test_replay_prints_a_line_for_each_ask_and_leaves_nothing(tmp_path):
    script = '{"op":"say","id":"m","text":"I keep bees."}\n{"op":"ask","id":"q","text":"Any bees?"}'
    result = perdure("replay", "-", "--data-dir", tmp_path, input=script)
    assert [json.loads(line)["ranked"] for line in result.stdout.splitlines()] == [["m"]]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["say", " "], "empty"),
        (["recall", "x", "--at", "soon"], "not a time"),
        (["replay", "missing.jsonl"], "No such file"),
        (["serve", "--host", "0.0.0.0", "--no-browser"], "perdure password"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, arguments, cause):
    assert cause in refusal(perdure(*arguments, "--data-dir", tmp_path))


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"{port}" in refusal(perdure("--port", port, "--no-browser", "--data-dir", tmp_path))


def test_a_corrupt_store_is_named_and_left_alone(tmp_path):
    (tmp_path / "perdure.db").write_bytes(b"not a database" * 500)
    assert "damaged" in refusal(perdure("say", "Hello", "--data-dir", tmp_path))
    assert (tmp_path / "perdure.db").read_bytes() == b"not a database" * 500


@pytest.mark.slow
def test_a_disk_that_takes_no_more_is_named(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    perdure("say", "I keep bees.", "--data-dir", tmp_path)
    result = perdure("say", "-", "--data-dir", tmp_path, input="word " * 30_000, preexec_fn=limit_file_size)
    assert "full" in refusal(result)
    assert "I keep bees." in perdure("recall", "bees", "--data-dir", tmp_path).stdout


@pytest.mark.slow
def test_forget_previews_and_erases_only_when_told_to(tmp_path):
    perdure("say", "I owe Bram 900 euros. I keep bees.", "--data-dir", tmp_path)
    declined = perdure("forget", "BRAM", "--data-dir", tmp_path, input="n\n")
    assert "I owe Bram 900 euros." in declined.stdout and "Nothing was erased" in refusal(declined)
    assert perdure("forget", "BRAM", "--yes", "--data-dir", tmp_path).returncode == 0
    assert b"bram" not in (tmp_path / "perdure.db").read_bytes().lower()
    assert "I keep bees." in perdure("recall", "bees", "--data-dir", tmp_path).stdout


@pytest.mark.slow
async def test_forget_takes_the_trail_only_with_its_flag(tmp_path):
    async with open_life(tmp_path) as life:
        await life.tell("I owe Bram 900 euros.")
        await life.tell("Debts between friends sour quickly.", role="assistant")
    declined = perdure("forget", "Bram", "--data-dir", tmp_path, input="n\n")
    assert "sour" not in declined.stdout and "only with --trail: 1." in declined.stderr
    assert "sour" in perdure("forget", "Bram", "--trail", "--yes", "--data-dir", tmp_path).stdout
    assert b"friends sour" not in (tmp_path / "perdure.db").read_bytes()


@pytest.mark.slow
async def test_tick_catches_up_and_says_what_it_did(tmp_path):
    async with open_life(tmp_path) as life:
        life.wait(days=-4_000)
        await life.tell("I repaired the garden gate yesterday.")
    assert [perdure("tick", "--data-dir", tmp_path).stdout for _ in range(2)] == [
        "1 cooled\n",
        "Nothing was due.\n",
    ]


@pytest.mark.slow
async def test_tick_says_which_reminders_it_gave_and_forget_lists_their_plans(tmp_path):
    async with open_life(tmp_path) as life:
        life.wait(days=-4_000)
        await life.tell("Remind me tomorrow at 5 to buy M&Ms")
    first, second = (perdure("tick", "--data-dir", tmp_path).stdout for _ in range(2))
    assert first.startswith("Reminder: buy M&Ms. This is late") and second == "Nothing was due.\n"
    assert "Plan: buy M&Ms" in perdure("forget", "M&Ms", "--data-dir", tmp_path, input="n\n").stdout
