from random import Random

import pytest

from perdure.engine.chat.conversation import Conversation
from perdure.engine.chat.history import History
from perdure.engine.model.errors import StoreError
from perdure.evals.crowd.findings import Findings
from perdure.evals.crowd.gathering import gather
from perdure.evals.crowd.talk import secret_words
from support.command import perdure
from support.live_server import live_server


@pytest.mark.slow
def test_a_small_crowd_meets_no_error_and_no_leak():
    result = perdure("eval", "crowd", "--people", 3, "--seconds", 4, "--pause", 0.2)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.split()[-4:] == ["Errors", "0", "Leaks", "0"]


@pytest.mark.slow
async def test_a_word_that_crosses_is_found_wherever_it_shows(tmp_path, monkeypatch):
    owners_word, send = secret_words(2, Random(1))[0], Conversation.send
    async with live_server(tmp_path) as server:

        async def misfile_and_send(conversation, person, text, id):
            if text == "What is my boat called?" and not person.is_owner:
                await conversation.record(person, f"My boat is called {owners_word.title()}.")
                await server.entity.settle()
            return await send(conversation, person, text, id)

        monkeypatch.setattr(Conversation, "send", misfile_and_send)
        findings = await gather(server.url, 2, 2, 0.1, seed=1)
    assert {surface for surface, _ in findings.leaks} == {"reply", "stream", "receipt", "page"}
    assert "Leak: guest001's word reached guest002's page /export" in findings.report()
    assert "guest002's word" not in findings.report()
    assert not findings.clean


@pytest.mark.slow
async def test_a_failing_page_is_an_error(tmp_path, monkeypatch):
    async def locked(*_):
        raise StoreError("The store is locked.")

    async with live_server(tmp_path) as server:
        monkeypatch.setattr(History, "find", locked)
        findings = await gather(server.url, 2, 1, 0.1, seed=1)
    assert [error for error in findings.errors if "/search answered 5" in error]
    assert not (findings.clean or findings.leaks)


def test_a_run_that_saw_nothing_does_not_pass():
    findings = Findings({"noor": "pellham"})
    findings.close()
    assert not findings.clean
