"""A real Ollama of the tests' own, serving a model small enough for any machine.

    with real_ollama() as (connection, model):
        provider = HttpProviders({"PERDURE_DETECT": "off"}).open(connection)

The first use downloads and converts the model (270 MB) into the user's cache folder. It is good for testing
the wire and bad output, not the quality of answers. An Ollama that is already running is left alone.
"""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path

from perdure.engine.model.connection import Connection

MODEL = "smollm2-test:latest"
SOURCE = "HuggingFaceTB/SmolLM2-135M-Instruct"

_MODELFILE = '''FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER temperature 0
'''


@contextmanager
def real_ollama():
    """Yields a `Connection` and the name of its model."""
    binary, url = _find_binary(), f"http://127.0.0.1:{_free_port()}"
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        environ = _environment(url, home)
        with _serving(binary, environ, home / "serve.log"):
            if not any(model["name"] == MODEL for model in _tags(url)):
                _create_model(binary, environ, home / "model")
            yield Connection("Ollama", "ollama", url), MODEL


def _find_binary():
    if binary := shutil.which(os.environ.get("PERDURE_TEST_OLLAMA") or "ollama"):
        return binary
    raise RuntimeError(
        "The live tests need Ollama. Install it from https://ollama.com/download or conda-forge "
        "(`ollama=*=cpu*`), then put it on PATH or set PERDURE_TEST_OLLAMA to the program's path."
    )


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _environment(url, home):
    """Free of the person's own Ollama settings, models and identity."""
    models = user_cache_path("perdure") / "test-ollama"
    models.mkdir(parents=True, exist_ok=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("OLLAMA_")}
    return inherited | {
        "HOME": str(home),
        "OLLAMA_HOST": url,
        "OLLAMA_MODELS": str(models),
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_NOPRUNE": "1",  # Another test run may be writing to the same folder.
    }


@contextmanager
def _serving(binary, environ, log):
    with log.open("w") as output:
        server = subprocess.Popen([binary, "serve"], env=environ, stdout=output, stderr=output)
    try:
        _wait_until_up(server, environ["OLLAMA_HOST"], log)
        yield
    finally:
        server.terminate()
        with suppress(subprocess.TimeoutExpired):
            server.wait(15)
        server.kill()
        server.wait()


def _wait_until_up(server, url, log):
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            _tags(url)
            return
        time.sleep(0.1)
    raise RuntimeError(f"Ollama did not start:\n{log.read_text()[-2000:]}")


def _tags(url):
    return httpx.get(f"{url}/api/tags", trust_env=False).json()["models"]


def _create_model(binary, environ, folder):
    """From a copy, because Ollama refuses the links that the download cache is made of."""
    download = snapshot_download(SOURCE, allow_patterns=["*.safetensors", "config.json", "*token*.json"])
    shutil.copytree(download, folder)
    (folder / "Modelfile").write_text(_MODELFILE)
    result = subprocess.run(
        [binary, "create", MODEL], cwd=folder, env=environ, capture_output=True, text=True
    )
    if result.returncode:
        raise RuntimeError(f"Ollama could not create {MODEL}:\n{result.stderr[-2000:]}")
