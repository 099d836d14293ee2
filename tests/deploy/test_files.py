"""The files in deploy/, against the app and against whichever of their own tools is installed."""

import json
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest
import yaml

from perdure.cli.serve import serve
from support.command import environment, perdure, serving

DEPLOY = Path(__file__).parents[2] / "deploy"
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
UNIT = (DEPLOY / "perdure.service").read_text()
PASSWORD = "a long walk by the river"


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def test_the_commands_and_variables_are_the_apps_own():
    probe, command = (json.loads(each) for each in re.findall(r"CMD (\[.*\])", DOCKERFILE))
    for name, *arguments in (command, re.search(r"ExecStart=\S+ (.*)", UNIT)[1].split()):
        assert name == "serve"
        assert str(serve.make_context(name, arguments).params["port"]) in probe[-1]
    named = set(re.findall(r"PERDURE_\w+", "".join(file.read_text() for file in DEPLOY.glob("[!.]*"))))
    assert named - {option.envvar for option in serve.params} == {"PERDURE_UPSTREAM"}


@pytest.mark.slow
def test_the_health_check_needs_no_sign_in_and_fails_when_the_app_is_down(tmp_path, minilm):
    perdure("password", "--data-dir", tmp_path, input=PASSWORD).check_returncode()
    with serving("--data-dir", tmp_path) as (_, address):
        code = json.loads(re.search(r"CMD (\[.*\])", DOCKERFILE)[1])[-1]
        probe = [sys.executable, "-c", code.replace("8420", address.rpartition(":")[2])]
        assert run(*probe).returncode == 0
    assert run(*probe).returncode == 1


@needs("systemd-analyze")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "perdure.service"
    unit.write_text(UNIT.replace("/opt/perdure/bin/perdure", sys.executable))
    result = run("systemd-analyze", "verify", unit)
    assert (result.returncode, unit.name in result.stderr) == (0, False), result.stderr


@needs("docker-compose")
def test_compose_accepts_the_file_and_trusts_only_caddy():
    result = run("docker-compose", "--profile", "*", "config", "--format", "json", cwd=DEPLOY)
    assert result.returncode == 0, result.stderr
    services = json.loads(result.stdout)["services"]
    app, caddy = services["perdure"], services["caddy"]
    assert app["environment"]["PERDURE_TRUSTED_PROXIES"] == caddy["networks"]["default"]["ipv4_address"]
    assert [port["host_ip"] for port in services["network"]["ports"]] == ["127.0.0.1"]


def test_ollama_shares_perdures_loopback_through_a_container_that_outlasts_both():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    [shared] = {services[name].get("network_mode") for name in ("perdure", "ollama")}
    holder = services[shared.removeprefix("service:")]
    assert not holder.keys() & {"build", "profiles", "depends_on", "network_mode"}
    assert services["ollama"]["environment"]["OLLAMA_HOST"].startswith("127.0.0.1:")
    upstream = services["caddy"]["environment"]["PERDURE_UPSTREAM"].partition(":")[0]
    assert upstream in holder["networks"]["default"]["aliases"]


@contextmanager
def caddy_before(address, public_url, folder):
    """The shipped Caddyfile, kept to loopback and out of the system's trust store."""
    confined = (
        "{\nadmin off\nskip_install_trust\nlocal_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects"
    )
    (folder / "Caddyfile").write_text((DEPLOY / "Caddyfile").read_text().replace("{", confined, 1))
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    env = {**homes, "PERDURE_PUBLIC_URL": public_url, "PERDURE_UPSTREAM": address.removeprefix("http://")}
    command = [shutil.which("caddy"), "run"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=env, stderr=log) as caddy,
    ):
        try:
            for _ in range(300):
                with suppress(OSError, httpx.TransportError):
                    trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
                    httpx.get(f"{public_url}/healthz", verify=trust, trust_env=False)
                    break
                time.sleep(0.1)
            else:
                pytest.fail((folder / "log").read_text())
            headers = {"Origin": public_url}
            with httpx.Client(
                base_url=public_url, headers=headers, verify=trust, trust_env=False, timeout=30
            ) as client:
                yield client
        finally:
            caddy.terminate()


@needs("caddy")
def test_signing_in_and_streaming_through_caddy(tmp_path, minilm):
    data = tmp_path / "data"
    perdure("password", "--data-dir", data, input=PASSWORD).check_returncode()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        url = f"https://localhost:{spare.getsockname()[1]}"
    env = environment(PERDURE_PUBLIC_URL=url, PERDURE_TRUSTED_PROXIES="127.0.0.1")
    with (
        serving("--data-dir", data, env=env) as (app, address),
        caddy_before(address, url, tmp_path) as client,
    ):
        assert client.post("/send", data={"text": "Hello"}).status_code == 401
        assert client.get("/static/manifest.webmanifest").status_code == 200
        signed_in = client.post("/sign-in", data={"username": "owner", "password": PASSWORD})
        assert "secure" in signed_in.headers["set-cookie"].lower()
        with client.stream("GET", "/events", params={"since": 0}) as stream:
            client.post("/send", data={"text": "I keep bees."}).raise_for_status()
            assert any("I keep bees." in line for line in stream.iter_lines())
        app.terminate()
        assert app.wait(20) == 0
        assert client.get("/search", params={"q": "Quillfeather"}).status_code == 502
    log = (tmp_path / "log").read_text()
    assert "502" in log
    assert "Quillfeather" not in log
