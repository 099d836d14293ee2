"""Each prompt in the sittings of work holds and lacks what its script says."""

import pytest

from perdure.evals.work.scoring import FOLDER, faults


@pytest.mark.slow
@pytest.mark.parametrize("script", sorted(FOLDER.glob("*.jsonl")), ids=lambda script: script.stem)
async def test_a_sitting_of_work(script, minilm):
    found = await faults(script, minilm)
    assert found
    assert {id: wrong for id, wrong in found.items() if wrong} == {}
