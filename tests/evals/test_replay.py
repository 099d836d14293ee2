import json

import pytest

from perdure.adapters.embedders.lexical import LexicalEmbedder
from perdure.engine.model.errors import BadInput
from perdure.evals.replay import replay
from perdure.evals.script import read_script

SCRIPT = """
{"op":"say","id":"m1","at":"2026-03-01T23:30:00+07:00","text":"The gate code at Zoë's is 4471."}
{"op":"say","id":2,"role":"assistant","text":"A gate, noted."}
{"op":"say","id":"m3","person":"noor","speaker":"Dag","text":"Our gate is green."}
{"op":"tick","at":"2026-03-12T09:00:00+07:00"}
{"op":"ask","id":"q1","text":"Which gate?","budget":2000}
{"op":"ask","id":"q2","person":"noor","text":"Which gate?"}
{"op":"reset"}
{"op":"ask","id":"q3","text":"Which gate?"}
"""


async def test_a_script_drives_people_time_and_resets():
    mine, noors, empty = [
        a.as_json() async for a in replay(read_script(SCRIPT.encode()), LexicalEmbedder()) if a
    ]
    assert list(mine) == ["id", "prompt", "tokens", "history_tokens", "used", "unused", "ranked", "ms"]
    assert list(mine["used"][0]) == ["kind", "text", "sources", "tokens", "reason"]
    assert set(mine["ranked"]) == {"m1", 2}
    assert "Thu 12 Mar 2026, 09:01" in mine["prompt"][-1]["content"]
    assert "[Sun 1 Mar 2026]" in mine["prompt"][-1]["content"]
    assert 'Dag: "Our gate is green."' in noors["prompt"][-1]["content"] and "4471" not in json.dumps(noors)
    assert (empty["id"], empty["ranked"], empty["history_tokens"]) == ("q3", [], 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_script_reads_the_same_however_it_was_saved(encoding):
    assert read_script(SCRIPT.replace("\n", "\r\n").encode(encoding)) == read_script(SCRIPT.encode())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{op: say}", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[1]", "one object"),
        (b'{"op":"shout"}', "'shout'"),
        (b'{"op":"say"}', "needs a"),
        (b'{"op":"say","text":5}', "must be text"),
        (b'{"op":"say","text":"caf\xe9"}', "UTF-8"),
        (b'{"op":"say","text":"x","id":"a"}', "earlier message"),
        (b'{"op":"say","text":"x","role":"system"}', "role"),
        (b'{"op":"tick","at":"noon"}', "not a time"),
        (b'{"op":"tick","at":"0001-01-01T00:00+07:00"}', "out of range"),
        (b'{"op":"ask","text":" "}', "empty"),
        (b'{"op":"ask","text":"x","budget":true}', "whole number"),
        (b'{"op":"ask","text":"x","budget":3}', "budget must be from"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    with pytest.raises(BadInput, match=f"Line 2.*{cause}"):
        read_script(b'{"op":"say","id":"a","text":"Fine"}\n' + line)
