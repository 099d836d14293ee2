"""The Python facade, as its page describes it."""

import dataclasses
import inspect
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from perdure import api
from support.command import environment

REFERENCE = (Path(__file__).parents[2] / "docs/reference.md").read_text("utf-8")
PAGE = REFERENCE.partition("\n## Python and JSON\n")[2].partition("\n## ")[0]


@pytest.mark.slow
def test_the_documented_example_runs(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert len(example.splitlines()) <= 10
    command = [sys.executable, "-W", "error::ResourceWarning", "-c", example]
    run = subprocess.run(
        command, cwd=tmp_path, env=environment(), capture_output=True, text=True, timeout=120
    )
    assert (run.returncode, run.stderr) == (0, "")
    recalled, _, reply = run.stdout.partition("Here is what I remember")
    assert "sesame" in recalled
    assert "Porto" in reply


def test_the_page_lists_exactly_the_public_names():
    listed = dict(re.findall(r"^\| `([A-Z]\w+)` \| (.*) \|$", PAGE, re.MULTILINE))
    assert sorted(listed) == sorted(api.__all__)
    for name, kind in vars(api).items():
        if name in listed and dataclasses.is_dataclass(kind):
            fields = re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", listed[name]))
            assert fields == [field.name for field in dataclasses.fields(kind)]
    calls = dict(re.findall(r"^\| `([a-z_]+)\((.*?)\)`", PAGE, re.MULTILINE))
    methods = {name: method for name, method in vars(api.Perdure).items() if not name.startswith("_")}
    assert calls.keys() == methods.keys()
    for name, method in methods.items():
        own = inspect.signature(method)
        bare = [each.replace(annotation=each.empty) for each in own.parameters.values()][1:]
        assert str(inspect.Signature(bare)) == f"({calls[name]})".replace('"', "'")


async def test_it_works_inside_a_running_loop_and_raises_only_its_own_error(tmp_path, monkeypatch):
    monkeypatch.setenv("PERDURE_DETECT", "off")
    with api.Perdure(tmp_path, person="noor") as perdure:
        plan = perdure.add_plan("Renew my passport", due=date(2999, 6, 1))
        assert (perdure.plans(), plan.due_at.date(), plan.all_day) == ([plan], date(2999, 6, 1), True)
        assert perdure.close_plan(plan.id, drop=True).state == "dropped"
        perdure.record("I keep bees.", id="one")
        assert [memory.text for memory in perdure.memories("bees")] == ["I keep bees."]
        assert perdure.forget("bees", confirmation=perdure.forget("bees").confirmation).erased
        for code, call in [("bad_input", perdure.say), ("not_found", perdure.close_plan)]:
            with pytest.raises(api.Error) as failure:
                call(" ")
            assert failure.value.code == code
    with pytest.raises(api.Error, match="closed"):
        perdure.plans()
    (tmp_path / "file").touch()
    with pytest.raises(api.Error):
        api.Perdure(tmp_path / "file")
