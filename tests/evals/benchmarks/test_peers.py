import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from perdure.evals.benchmarks.peers.catalogue import DESCRIPTIONS, PUBLISHED, open_peer
from perdure.evals.benchmarks.peers.environment import WORKERS
from perdure.evals.benchmarks.peers.interface import Document, PeerError
from perdure.evals.benchmarks.peers.worker import open_worker

DOCUMENTS = [
    Document("dog", "My greyhound sleeps all day."),
    Document("thai", "ฉันชอบกินข้าวผัด"),
    Document("tax", "The tax return is due in April."),
]

# Stands in for a published package, which is too large to install here.
SCRIPT = f"""
import os, sys
sys.path.insert(0, {str(WORKERS)!r})
import httpx, numpy
from json_lines import serve

class Store:
    def __init__(self, folder, url, dimensions):
        assert os.environ["MEM0_TELEMETRY"] == "False" and "SOME_API_KEY" not in os.environ
        print("A library's banner")
        self.client, self.vectors = httpx.Client(base_url=url), dict()
    def embed(self, text):
        return self.client.post("/embeddings", json=dict(input=text)).json()["data"][0]["embedding"]
    def add(self, documents):
        self.vectors.update((each["id"], self.embed(each["text"])) for each in documents)
    def search(self, text, limit):
        assert text, "nothing to search for"
        return sorted(self.vectors, key=lambda id: -numpy.dot(self.vectors[id], self.embed(text)))[:limit]
    def close(self):
        self.client.close()

serve(Store)
"""


@pytest.fixture
def peer_named(tmp_path, minilm, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "not for peers")
    (script := tmp_path / "worker.py").write_text(SCRIPT)

    @asynccontextmanager
    async def opened(name):
        worker = open_worker(name, Path(sys.executable), script, minilm)
        async with worker if name == "worker" else open_peer(name, minilm, tmp_path) as peer:
            yield peer

    return opened


@pytest.mark.parametrize(
    ("name", "question"),
    [("bm25", "greyhounds"), ("fusion", "Which pet naps?"), ("worker", "Which pet naps?")],
)
async def test_a_peer_finds_what_was_added_until_it_is_reset(peer_named, name, question):
    async with peer_named(name) as peer:
        assert await peer.add(DOCUMENTS[1:]) > 0
        await peer.search(question, 1)
        await peer.add(DOCUMENTS[:1])
        assert (await peer.search(question, 1)).ids == ["dog"]
        await peer.reset()
        assert (await peer.search(question, 1)).ids == []


@pytest.mark.slow
async def test_a_worker_that_fails_says_why(peer_named):
    async with peer_named("worker") as peer:
        with pytest.raises(PeerError, match="nothing to search for"):
            await peer.search("", 1)


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_peer_is_labelled_with_the_version_that_is_pinned(name):
    package, version, *_ = DESCRIPTIONS[name].split()
    assert f"{package}=={version}" in (WORKERS / f"{name}.txt").read_text().splitlines()
