"""A real Ollama and a real `llama-server` of the tests' own, with a model small enough for any machine.

    with real_ollama() as (connection, model):
        provider = HttpProviders({"PERDURE_DETECT": "off"}).open(connection)

The first use downloads the model (270 MB), and Ollama converts it for both servers into the user's cache
folder. It is good for testing the wire and bad output, not the quality of answers. Each server has one thread
and a loopback port of its own, so any that is already running is left alone.
"""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path

from perdure.engine.model.connection import Connection

SOURCE = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL = "smollm2-live:latest"
DEFAULT_WINDOW = 256
"""What this Ollama loads unless a request says otherwise. Small, so that a short prompt exceeds it."""

_MODELFILE = '''FROM .
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER temperature 0
PARAMETER num_thread 1
'''


@contextmanager
def real_ollama():
    """Yields a `Connection` and the name of its model."""
    program = _find("ollama", "PERDURE_TEST_OLLAMA", "https://ollama.com/download", "ollama")
    url = f"http://127.0.0.1:{_free_port()}"
    with tempfile.TemporaryDirectory() as home:
        environ = _without("OLLAMA_") | {
            "HOME": home,
            "OLLAMA_HOST": url,
            "OLLAMA_MODELS": str(_models()),
            "OLLAMA_CONTEXT_LENGTH": str(DEFAULT_WINDOW),
            "OLLAMA_NO_CLOUD": "1",
            "OLLAMA_NOPRUNE": "1",  # Another test run may be writing to the same folder.
        }
        with _serving([program, "serve"], environ, f"{url}/api/tags"):
            if not _manifest().exists():
                _create_model(program, environ, Path(home) / "model")
            yield Connection("Ollama", "ollama", url), MODEL


@contextmanager
def real_llama_cpp(window=8192):
    """Yields a `Connection` and the name of its model."""
    page = "https://github.com/ggml-org/llama.cpp/releases"
    program, port = _find("llama-server", "PERDURE_TEST_LLAMA_SERVER", page, "llama.cpp"), _free_port()
    command = [program, "--model", str(_weights()), "--alias", MODEL, "--ctx-size", str(window)]
    command += ["--host", "127.0.0.1", "--port", str(port), "--threads", "1", "--temp", "0", "--offline"]
    command += ["--override-kv", "tokenizer.ggml.pre=str:smollm"]  # Ollama's conversion does not name it.
    with _serving(command, _without("LLAMA_"), f"http://127.0.0.1:{port}/health"):
        yield Connection("llama.cpp", "openai", f"http://127.0.0.1:{port}/v1"), MODEL


def _find(name, variable, page, package):
    if program := shutil.which(os.environ.get(variable) or name):
        return program
    pytest.fail(
        f"The live tests need `{name}`. Get it from {page}, or with `micromamba create -p FOLDER "
        f"-c conda-forge '{package}=*=cpu*'`, in a folder of its own: the two servers' libraries clash. "
        f"Then put it on PATH, or set {variable} to its path.",
        pytrace=False,
    )


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _without(prefix):
    """The environment, less the person's own settings for a server."""
    return {name: value for name, value in os.environ.items() if not name.startswith(prefix)}


@contextmanager
def _serving(command, environ, health):
    with tempfile.TemporaryFile() as log:
        server = subprocess.Popen(command, env=environ, stdout=log, stderr=log)
        try:
            if not _comes_up(server, health):
                log.seek(0)
                pytest.fail(f"{command[0]} did not start:\n{log.read()[-2000:].decode(errors='replace')}")
            yield
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(15)
            server.kill()
            server.wait()


def _comes_up(server, health):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(health, trust_env=False).is_success:
                return True
        time.sleep(0.1)
    return False


def _models():
    return user_cache_path("perdure", ensure_exists=True) / "test-ollama"


def _manifest():
    return _models().joinpath("manifests", "registry.ollama.ai", "library", *MODEL.split(":"))


def _weights():
    """The GGUF file that Ollama made."""
    if not _manifest().exists():
        with real_ollama():
            pass
    layers = json.loads(_manifest().read_text())["layers"]
    digest = next(layer["digest"] for layer in layers if layer["mediaType"].endswith(".model"))
    return _models() / "blobs" / digest.replace(":", "-")


def _create_model(program, environ, folder):
    """From a copy, because Ollama refuses the links that the download cache is made of."""
    download = snapshot_download(SOURCE, allow_patterns=["*.safetensors", "config.json", "*token*.json"])
    shutil.copytree(download, folder)
    (folder / "Modelfile").write_text(_MODELFILE)
    result = subprocess.run(
        [program, "create", MODEL], cwd=folder, env=environ, capture_output=True, text=True
    )
    if result.returncode:
        pytest.fail(f"Ollama could not create {MODEL}:\n{result.stderr[-2000:]}")
