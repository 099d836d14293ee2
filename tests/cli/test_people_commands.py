import httpx
import pytest

from support.command import perdure, refusal, serving
from support.people import PASSWORD


@pytest.mark.slow
def test_a_password_an_invitation_a_token_and_a_reset(tmp_path):
    def run(*arguments, typed=""):
        return perdure(*arguments, "--data-dir", tmp_path, input=typed)

    assert "perdure password" in refusal(run("invite"))
    assert "Sign in as owner" in run("password", typed=f"{PASSWORD}\n").stderr
    with (
        serving("serve", "--data-dir", tmp_path) as (_, url),
        httpx.Client(base_url=url, trust_env=False) as dag,
    ):
        code = httpx.URL(run("invite", "Dag").stdout.strip()).params["code"]
        dag.post("/join", data={"code": code, "username": "dag", "password": PASSWORD})
        assert dag.get("/").status_code == 200
        assert run("token", "--person", "dag").stdout.startswith("perdure_")
        assert "Nobody has" in refusal(run("password", "--person", "dga", typed=PASSWORD))
        assert (
            "API tokens still work" in run("password", "--person", "dag", typed="a new long one\r\n").stderr
        )
        assert dag.get("/").status_code == 401
        assert dag.post("/sign-in", data={"username": "dag", "password": "a new long one"}).status_code == 303
        assert run("people", "--remove", "dag", "--yes").returncode == 0
        assert dag.get("/").status_code == 401
